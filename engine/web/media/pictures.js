// Decodes the pictures in a module's file system, so that the engine's renderer can have them at once, at any size.
// An SVG is only ever the source of an image, where it can run no script and ask for no other file.
import { filesIn, plainPath } from "./files.js";

const largestSide = 16384;
/** Along the longer side of a drawing that states no size. */
const usualUnits = 64;

/** @typedef {{image: HTMLImageElement, numbers: Map<string, number>}} Picture */

/** @param {Uint8Array} bytes */
function typeOf(bytes) {
  const start = String.fromCharCode(...bytes.subarray(0, 64));
  if (start.startsWith("\x89PNG")) return "image/png";
  if (start.startsWith("\xff\xd8\xff")) return "image/jpeg";
  return /^[\s\0\xef\xbb\xbf\xfe\xff]*</.test(start) ? "image/svg+xml" : "";
}

/**
 * @param {Blob} blob
 * @param {"readAsDataURL" | "readAsText"} how
 * @returns {Promise<string>}
 */
function read(blob, how) {
  return new Promise((resolve, reject) => {
    const reader = Object.assign(new FileReader(), { onload: () => resolve(String(reader.result)), onerror: reject });
    reader[how](blob);
  });
}

/** @param {Blob} blob */
async function imageOf(blob) {
  const image = Object.assign(new Image(), { src: URL.createObjectURL(blob) });
  try {
    await new Promise((onload, onerror) => Object.assign(image, { onload, onerror }));
  } catch {
    throw new Error("is damaged or cut short");
  } finally {
    URL.revokeObjectURL(image.src);
  }
  return image;
}

export class Pictures {
  #fs;
  /** @type {Map<string, {stamp: string, picture?: Picture, fault: string}>} */
  #known = new Map();

  /** @param {import("./files.js").FileSystem} fs */
  constructor(fs) {
    this.#fs = fs;
  }

  /**
   * Decodes the pictures in and below a folder that are new or have changed. A bad one is an error when it is used.
   * @param {string} folder
   * @param {(path: string) => boolean} isWanted
   */
  async decode(folder, isWanted = () => true) {
    const due = filesIn(this.#fs, folder).filter(
      ([path, stamp]) => isWanted(path) && this.#known.get(path)?.stamp !== stamp,
    );
    await Promise.all(
      due.map(async ([path, stamp]) => {
        try {
          this.#known.set(path, { stamp, picture: await this.#picture(path), fault: "" });
        } catch (error) {
          this.#known.set(path, { stamp, fault: error instanceof Error ? error.message : "cannot be read" });
        }
      }),
    );
  }

  /**
   * The end of a sentence about the picture; empty if it is sound.
   * @param {string} path
   */
  fault(path) {
    return this.#known.get(plainPath(path))?.fault ?? "is not among the files";
  }

  /**
   * `width`, `height`, `pixels` (1 for a PNG or a JPEG), or an attribute of an SVG's root.
   * @param {string} path
   * @param {string} name
   */
  number(path, name) {
    return this.#known.get(plainPath(path))?.picture?.numbers.get(name) ?? NaN;
  }

  /**
   * Red, green, blue and alpha of each pixel.
   * @param {string} path
   * @param {number} width
   * @param {number} height
   */
  draw(path, width, height) {
    const canvas = Object.assign(document.createElement("canvas"), { width, height });
    const brush = canvas.getContext("2d", { willReadFrequently: true });
    const image = this.#known.get(plainPath(path))?.picture?.image;
    if (!brush || !image) return new Uint8ClampedArray();
    brush.imageSmoothingQuality = "high";
    brush.drawImage(image, 0, 0, width, height);
    const { data } = brush.getImageData(0, 0, width, height);
    canvas.width = 0; // or a phone runs out of memory for canvases before it collects any
    return data;
  }

  /** @param {string} path */
  #blob(path) {
    const bytes = this.#fs.readFile(path);
    const type = typeOf(bytes);
    if (!type) throw new Error("is not a PNG, a JPEG or an SVG");
    // A browser would show as much as there is.
    const end = { "image/png": "IEND", "image/jpeg": "\xff\xd9", "image/svg+xml": "" }[type];
    if (end && !new TextDecoder("latin1").decode(bytes).includes(end)) throw new Error("is cut short");
    return new Blob([bytes], { type });
  }

  /**
   * @param {string} path
   * @returns {Promise<Picture>}
   */
  async #picture(path) {
    const blob = this.#blob(path);
    if (blob.type === "image/svg+xml") return this.#drawing(path, await read(blob, "readAsText"));
    const image = await imageOf(blob);
    const { width, height } = image;
    if (Math.max(width, height) > largestSide) throw new Error(`may have at most ${largestSide} pixels a side`);
    return { image, numbers: new Map(Object.entries({ width, height, pixels: 1 })) };
  }

  /**
   * @param {string} path
   * @param {string} text
   */
  async #drawing(path, text) {
    const spaced = text.replace(/<svg(?![^>]*\sxmlns\s*=)/, '$& xmlns="http://www.w3.org/2000/svg"');
    const root = new DOMParser().parseFromString(spaced.trimStart(), "image/svg+xml").documentElement;
    if (!(root instanceof SVGSVGElement) || root.querySelector("parsererror")) throw new Error("is not a sound SVG");
    const numbers = new Map([...root.attributes].map(({ name, value }) => [name, parseFloat(value)]));
    const stated = [root.width, root.height].map(({ baseVal }) =>
      baseVal.unitType === SVGLength.SVG_LENGTHTYPE_PERCENTAGE ? 0 : baseVal.value,
    );
    const box = root.viewBox.baseVal?.width ? root.viewBox.baseVal : null;
    const shape = box ? box.width / box.height : 1;
    const width = stated[0] || stated[1] * shape || box?.width || usualUnits;
    const height = stated[1] || width / shape;
    const units = stated[0] ? (numbers.get("width") ?? width) / width : 1;
    numbers.set("width", width * units).set("height", height * units).set("pixels", 0);
    if (!box) root.setAttribute("viewBox", `0 0 ${width} ${height}`);
    const scale = 1024 / Math.max(width, height); // an image's size is in whole pixels
    root.setAttribute("width", String(width * scale));
    root.setAttribute("height", String(height * scale));
    for (const { href } of root.querySelectorAll("image")) {
      if (href.baseVal.startsWith("data:")) continue;
      try {
        href.baseVal = await read(this.#blob(plainPath(`${path}/../${decodeURI(href.baseVal)}`)), "readAsDataURL");
      } catch {
        throw new Error(`shows ${href.baseVal}, which is not a picture among the files`);
      }
    }
    const image = await imageOf(new Blob([new XMLSerializer().serializeToString(root)], { type: "image/svg+xml" }));
    return { image, numbers };
  }
}

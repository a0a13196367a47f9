// Stock sprites and the scenes' own pictures, cut into square frames. docs/drawing.md explains their `data-` traits.
/** @import { Catalogue } from "./library.js" */
import { makeCanvas } from "./elements.js";
import { fetched } from "./library.js";

export const frameSide = 128;
/** An SVG is turned into pixels once, at this height or at that of a frame. */
const backgroundHeight = 1080;

/**
 * @typedef {object} Picture
 * @property {HTMLImageElement} image
 * @property {number} frames
 * @property {number} size
 * @property {number} body
 * @property {number} shadow
 */

/** @param {string} url @param {number} height @returns {Promise<Picture>} */
async function loadPicture(url, height) {
  let blob = await (await fetched(url)).blob();
  /** @type {DOMStringMap} */
  let traits = {};
  if (url.endsWith(".svg")) {
    const parsed = new DOMParser().parseFromString(await blob.text(), "image/svg+xml");
    const svg = /** @type {SVGSVGElement} */ (parsed.querySelector("svg"));
    const box = svg.viewBox.baseVal;
    if (box?.height) {
      svg.setAttribute("width", String(Math.round((height * box.width) / box.height)));
      svg.setAttribute("height", String(height));
    }
    traits = svg.dataset;
    blob = new Blob([new XMLSerializer().serializeToString(svg)], { type: "image/svg+xml" });
  }
  const image = new Image();
  image.src = URL.createObjectURL(blob);
  await image.decode();
  const { frames = 1, size = 8, body = 1, shadow = 0 } = traits;
  return { image, frames: Number(frames), size: Number(size), body: Number(body), shadow: Number(shadow) };
}

export class Pictures {
  /** Undefined while one is on its way, or if it never came. @type {Map<string, Picture | undefined>} */
  #pictures = new Map();
  /** @type {Map<string, HTMLCanvasElement>} */
  #frames = new Map();
  #catalogue;
  #onArrival;

  /** @param {Catalogue} catalogue @param {(failure?: unknown) => void} onArrival */
  constructor(catalogue, onArrival) {
    this.#catalogue = catalogue;
    this.#onArrival = onArrival;
  }

  /** @param {string} name */
  exists(name) {
    return this.#catalogue.sprites.includes(name) || this.#catalogue.pictures.includes(name);
  }

  /** The first call for a name sends for it. @param {string} name */
  get(name) {
    if (!this.#pictures.has(name) && this.exists(name)) {
      this.#pictures.set(name, undefined);
      const path = encodeURIComponent(name);
      const own = this.#catalogue.pictures.includes(name);
      const url = own ? `scenes/${path}` : `sprites/${path}.svg`;
      loadPicture(url, own ? backgroundHeight : frameSide).then((picture) => {
        this.#pictures.set(name, picture);
        this.#onArrival();
      }, this.#onArrival);
    }
    return this.#pictures.get(name);
  }

  /**
   * One of so many frames, in the middle of a square.
   * @param {Picture} picture @param {number} index @param {number} frames
   */
  frame({ image }, index, frames, tint = "") {
    const key = `${image.src} ${index} ${frames} ${tint}`;
    const known = this.#frames.get(key);
    if (known) return known;
    const pen = makeCanvas(frameSide, frameSide);
    const width = image.width / frames;
    const scale = frameSide / Math.max(width, image.height);
    const [wide, high] = [width * scale, image.height * scale];
    const [left, top] = [(frameSide - wide) / 2, (frameSide - high) / 2];
    const draw = () => pen.drawImage(image, index * width, 0, width, image.height, left, top, wide, high);
    draw();
    if (tint) {
      pen.globalCompositeOperation = "multiply";
      pen.fillStyle = tint;
      pen.fillRect(0, 0, frameSide, frameSide);
      pen.globalCompositeOperation = "destination-in";
      draw();
    }
    this.#frames.set(key, pen.canvas);
    return pen.canvas;
  }
}

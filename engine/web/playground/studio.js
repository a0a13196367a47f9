// The engine as the playground has it: one instance for all scenes, which also draws them and makes their packs.
/** @import { Point } from "../package/throng.js" */
import { Pictures } from "../media/pictures.js";
import { Engine, home } from "../package/detail/engine.js";
import { Simulation } from "../package/detail/simulation.js";

/**
 * @typedef {Map<string, string | Uint8Array>} Contents Of files, by their paths from the scene.
 *
 * @typedef {object} WrittenPoint
 * @property {string} path
 * @property {number} index
 * @property {Point} at
 * @property {Point} offsets Where its x and its y start in the text, in bytes of UTF-8.
 */

export const stepsPerSecond = 60;
/** So that a slip of the finger in a `count` cannot freeze the page. */
const capacity = 250_000;
/** The game's data folder, in the instance's own file system. */
const data = "/data";
/** The entry of a pack that names its scene. */
const packNote = "throng-pack.json";

/** To decode all the stock sprites would take most of the page's start, so this notes which are wanted. */
class WantedPictures extends Pictures {
  /** @type {Set<string>} */
  wanted = new Set();

  /** @param {string} path */
  fault(path) {
    if (path.startsWith(`${data}/`)) this.wanted.add(path);
    return super.fault(path);
  }
}

export class Studio {
  #engine;
  #pictures;
  /** What the engine has. @type {Contents} */
  #files = new Map();
  #decoded = Promise.resolve();
  #hasNewPictures = false;

  /** Also returns the stock files but for the sprites. */
  static async start() {
    const [engine, response] = await Promise.all([Engine.start(), fetch("stock.zip")]);
    if (!response.ok) throw new Error(`cannot fetch ${response.url}: status ${response.status}`);
    const studio = new Studio(engine);
    /** @type {Map<string, Uint8Array>} */
    const stock = new Map();
    for (const [path, bytes] of studio.#unzip(new Uint8Array(await response.arrayBuffer()))) {
      const file = path.replace(/^(data\/\w+|docs\/examples\/scripts)\//, "");
      if (path.startsWith("data/sprites/")) engine.addFiles({ [`/${path}`]: bytes });
      else stock.set(file, bytes);
    }
    engine.give(data);
    engine.call("_open_studio", capacity);
    return { studio, stock };
  }

  /** @param {Engine} engine */
  constructor(engine) {
    this.#engine = engine;
    this.#pictures = engine.wasm.pictures = new WantedPictures(engine.wasm.FS);
  }

  /**
   * Gets ready to `show` a scene, once this has settled.
   * @param {string} text @param {Contents} files Those that it is to find beside it.
   */
  prepare(text, files) {
    const { wanted } = this.#pictures;
    for (const [, word] of text.toLowerCase().matchAll(/"(\w+)"/g)) wanted.add(`${data}/sprites/${word}.svg`);
    for (const file of new Set([...this.#files.keys(), ...files.keys()])) {
      const content = files.get(file);
      if (content === this.#files.get(file)) continue;
      if (this.#files.delete(file)) this.#engine.wasm.FS.unlink(`${home}/${file}`);
      if (content !== undefined) {
        this.#engine.addFiles({ [file]: content });
        this.#files.set(file, content);
      }
      this.#hasNewPictures ||= !file.endsWith(".lua");
    }
    const decode = (/** @type {string} */ folder) =>
      this.#pictures.decode(folder, (path) => folder === home || wanted.has(path));
    this.#decoded = this.#decoded.then(async () => void (await Promise.all([home, data].map(decode))));
    return this.#decoded;
  }

  /** The simulations that `show` has returned are of no use afterwards. */
  clear() {
    this.#engine.call("_drop_simulation");
  }

  /**
   * Goes on with an edited scene, or after `clear` starts one. Throws, and changes nothing, if it has errors.
   * Returns nothing if the engine has asked for a stock sprite that the text does not name: `prepare`, and try again.
   * @param {string} text
   */
  show(text) {
    const engine = this.#engine;
    const wantedBefore = this.#pictures.wanted.size;
    try {
      engine.give(text);
      const scene = engine.json("_show_text", this.#hasNewPictures);
      this.#hasNewPictures = false;
      return new Simulation(engine, { ...scene, warnings: engine.withKeys(scene.warnings) }, stepsPerSecond);
    } catch (error) {
      if (this.#pictures.wanted.size === wantedBefore) throw error;
      return undefined;
    }
  }

  /** As a click does in the game. Returns the radius. @param {readonly number[]} at */
  blast(at) {
    return this.#engine.view("_click_blast", at[0], at[1]).getFloat32(0, true);
  }

  /** @returns {WrittenPoint[]} */
  points() {
    return this.#engine.json("_read_points");
  }

  /** All that the scene on show reads. @returns {string[]} */
  usedFiles() {
    return this.#engine.json("_read_used_files").map((/** @type {string} */ file) => this.#engine.keyOf(file));
  }

  /** @param {CanvasRenderingContext2D} pen @param {number} share How far through the last step. */
  draw(pen, share) {
    const { width, height } = pen.canvas;
    const address = this.#engine.view("_draw_frame", width, height, share).getUint32(0, true);
    const memory = /** @type {ArrayBuffer} */ (this.#engine.wasm.HEAPU8.buffer);
    pen.putImageData(new ImageData(new Uint8ClampedArray(memory, address, 4 * width * height), width), 0, 0);
  }

  /** The bytes of a pack for `throng play`. @param {Contents} files @param {string} scene One of them. */
  pack(files, scene) {
    const entries = [...files, [packNote, JSON.stringify({ version: 1, level: scene })]];
    entries.forEach(([, content], index) => this.#engine.wasm.FS.writeFile(`/tmp/${index}`, content));
    this.#engine.give(JSON.stringify(Object.fromEntries(entries.map(([file], index) => [file, `/tmp/${index}`]))));
    return this.#engine.call("_zip_files").slice();
  }

  /** The files of a pack. @param {Uint8Array} bytes */
  unpack(bytes) {
    return this.#unzip(bytes).filter(([file]) => file !== packNote);
  }

  /** @param {Uint8Array} bytes @returns {[file: string, bytes: Uint8Array][]} */
  #unzip(bytes) {
    const engine = this.#engine;
    engine.wasm.FS.writeFile("/tmp/zip", bytes);
    engine.give("/tmp/zip");
    /** @type {[string, number, number][]} */
    const entries = engine.json("_unzip_file");
    return entries.map(([file, address, size]) => [file, engine.wasm.HEAPU8.slice(address, address + size)]);
  }
}

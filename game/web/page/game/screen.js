// The canvas: WebGL 2 on a real graphics card, and otherwise the game's bitmap, copied in.
import { ask } from "./program.js";

/** After so many lost contexts the card is left alone. */
const mostLosses = 3;
/** A bitmap's pixels cost time that the steps need, so it gets fewer while frames are slow. In milliseconds. */
const slowFrame = 70;
const easyFrame = 25;
const judgingTime = 600;
const densities = [1, 1.5, 2, Infinity];

/** Where the processor only imitates WebGL, the bitmap is many times as fast. */
function hasGraphicsCard() {
  const gl = document.createElement("canvas").getContext("webgl2", { failIfMajorPerformanceCaveat: true });
  const named = gl?.getExtension("WEBGL_debug_renderer_info")?.UNMASKED_RENDERER_WEBGL;
  const name = gl?.getParameter(named ?? gl.RENDERER);
  gl?.getExtension("WEBGL_lose_context")?.loseContext();
  return Boolean(gl) && !/swiftshader|llvmpipe|software|basic render/i.test(name);
}

export class Screen {
  #module;
  #lost;
  #canvas = /** @type {HTMLCanvasElement} */ (document.getElementById("screen"));
  /** @type {CanvasRenderingContext2D | null} */
  #brush = null;
  #losses = 0;
  #level = densities.length - 1;
  /** Since the last judging. @type {{start: number, work: number}[]} */
  #frames = [];
  #wasSlow = false;
  /** Each fall makes the next rise wait longer, so that it does not go up and down. */
  #wait = 2000;
  #risesFrom = 0;

  /**
   * @param {import("./wasm.js").Module} module
   * @param {string | null} renderer "gl" or "bitmap", as for --renderer.
   * @param {() => void} lost
   */
  constructor(module, renderer, lost) {
    this.#module = module;
    this.#lost = lost;
    this.#open(renderer === "gl" || (renderer !== "bitmap" && hasGraphicsCard()));
  }

  /**
   * A canvas keeps its first kind of context for ever, so each attempt gets a new one.
   * @param {boolean} gl
   */
  #open(gl) {
    const fresh = /** @type {HTMLCanvasElement} */ (this.#canvas.cloneNode());
    this.#canvas.replaceWith(fresh);
    this.#canvas = fresh;
    fresh.addEventListener("webglcontextlost", () => {
      this.#lost();
      this.#open(++this.#losses < mostLosses);
    });
    if (ask(this.#module, "surface", { gl }).gl) return;
    if (gl) this.#open(false);
    else this.#brush = fresh.getContext("2d", { alpha: false });
  }

  /** Gives the canvas a pixel for each of the display's, if it can afford them, and returns its measures. */
  fit() {
    const canvas = this.#canvas;
    const most = 4096 / Math.max(canvas.clientWidth, canvas.clientHeight, 1);
    const density = Math.min(devicePixelRatio, most, densities[this.#level]);
    const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((side) => Math.round(side * density) || 1);
    const isNew = canvas.width !== width || canvas.height !== height;
    if (isNew) Object.assign(canvas, { width, height });
    return { width, height, density, isNew };
  }

  /**
   * For each frame that no finger or button is down in, since a gesture is measured in pixels.
   * @param {number} start When the frame began.
   */
  judge(start) {
    const frames = this.#frames;
    if (!this.#brush) return;
    frames.push({ start, work: performance.now() - start });
    if (frames.length < 5 || start - frames[0].start < judgingTime) return;
    const median = (/** @type {number[]} */ times) => times.sort((a, b) => a - b)[times.length >> 1];
    const gap = median(frames.slice(1).map((frame, index) => frame.start - frames[index].start));
    const [own, next] = [0, 1].map((up) => Math.min(densities[this.#level + up] ?? Infinity, devicePixelRatio));
    const work = median(frames.map((frame) => frame.work));
    if (gap > slowFrame && this.#wasSlow && own > 1) {
      this.#level = densities.findIndex((density) => density >= own) - 1;
      this.#risesFrom = start + (this.#wait = Math.min(1.5 * this.#wait, 20_000));
    } else if (next > own && start > this.#risesFrom && work * (next / own) ** 2 < easyFrame) {
      this.#level++;
    }
    this.#wasSlow = gap > slowFrame;
    this.#frames = [];
  }

  /** @param {number} address Of the frame's pixels, if they are in a bitmap. */
  show(address) {
    const { width, height } = this.#canvas;
    const pixels = address && new Uint8ClampedArray(this.#module.HEAPU8.buffer, address, 4 * width * height);
    if (pixels) this.#brush?.putImageData(new ImageData(pixels, width, height), 0, 0);
  }
}

// The canvas: WebGL 2 on a real graphics card, and otherwise the game's bitmap, copied in.
import { ask } from "./program.js";

/** After so many lost contexts the card is left alone. */
const mostLosses = 3;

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

  /** Gives the canvas a pixel for each of the display's, and returns its measures. */
  fit() {
    const canvas = this.#canvas;
    const density = Math.min(devicePixelRatio, 4096 / Math.max(canvas.clientWidth, canvas.clientHeight, 1));
    const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((side) => Math.round(side * density) || 1);
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    return { width, height, density };
  }

  /** @param {number} address Of the frame's pixels, if they are in a bitmap. */
  show(address) {
    const { width, height } = this.#canvas;
    const pixels = address && new Uint8ClampedArray(this.#module.HEAPU8.buffer, address, 4 * width * height);
    if (pixels) this.#brush?.putImageData(new ImageData(pixels, width, height), 0, 0);
  }
}

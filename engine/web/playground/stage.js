// Keeps a simulation stepping and on show, and passes the pointer and its blasts on to it.
/** @import { Point, Simulation } from "../package/throng.js" */
/** @import { Studio } from "./studio.js" */
import { element, make } from "./elements.js";
import { stepsPerSecond } from "./studio.js";
import { onTap } from "./taps.js";

/** A crowd that needs more of a frame than this slows down, and the page stays usable. */
const frameBudgetMs = 24;
const longestFrameSeconds = 0.25;
/** The processor draws each pixel, so a larger picture is stretched. */
const mostPixels = 3_000_000;
/** Each edit has ground painted anew. While they come faster than this, as in a drag, the picture has fewer pixels. */
const hurryMs = 200;
/** For how long after a birth was refused the page says that it is full. */
const fullSeconds = 2;

export class Stage {
  paused = false;
  /** Simulated seconds to get through as fast as it can. */
  headStart = 0;
  /** @type {Simulation | undefined} */
  simulation;
  #canvas = /** @type {HTMLCanvasElement} */ (element("crowd"));
  #pen = /** @type {CanvasRenderingContext2D} */ (this.#canvas.getContext("2d", { alpha: false }));
  #studio;
  #listeners;
  #isStale = true;
  /** As shares of the picture's sides. @type {Point} */
  #pointer = [0.5, 0.5];
  /** Steps by which the simulation is ahead of the clock. */
  #lead = 0;
  #lastFrame = 0;
  #stepMs = 0;
  #refused = 0;
  /** In simulated seconds. */
  #fullUntil = 0;
  #scriptErrors = 0;
  #lastShown = -Infinity;
  #isHurried = false;

  /** @param {Studio} studio @param {{onFailure: (error: unknown) => void, onScriptError: () => void}} listeners */
  constructor(studio, listeners) {
    this.#studio = studio;
    this.#listeners = listeners;
    this.#canvas.addEventListener("pointermove", (event) => this.#point(this.#sharesOf(event)));
    this.#canvas.addEventListener("contextrestored", () => (this.#isStale = true));
    onTap(element("stage"), (press) => this.#blast(this.#sharesOf(press)));
    new ResizeObserver(() => (this.#isStale = true)).observe(this.#canvas);
    requestAnimationFrame(this.#frame);
  }

  /** Drops the simulation, and shows nothing. */
  clear() {
    this.#studio.clear();
    this.simulation = undefined;
    this.#canvas.hidden = true;
    this.#pointer = [0.5, 0.5];
    this.#refused = this.#fullUntil = 0;
    element("alive").textContent = element("cost").textContent = "0";
  }

  /** As Studio's `show`, and returns whether it is shown. @param {string} text */
  show(text) {
    const isHurried = performance.now() - this.#lastShown < hurryMs;
    const simulation = this.#studio.show(text);
    if (!simulation) return false;
    this.#isHurried ||= isHurried;
    this.#lastShown = performance.now();
    this.simulation = simulation;
    this.#scriptErrors = this.simulation.scriptErrors().length;
    this.#point(this.#pointer);
    this.#canvas.hidden = false;
    this.#isStale = true;
    const [width, height] = this.simulation.scene.size;
    element("view").style.setProperty("--shape", String(width / height));
    return true;
  }

  /** @param {number} now */
  #frame = (now) => {
    requestAnimationFrame(this.#frame);
    const seconds = Math.min((now - this.#lastFrame) / 1000, longestFrameSeconds);
    this.#lastFrame = now;
    if (!this.simulation) return;
    if (this.#isHurried && now - this.#lastShown > 2 * hurryMs) {
      this.#isHurried = false;
      this.#isStale = true;
    }
    try {
      if (!this.paused) this.#advance(this.simulation, seconds);
      if (this.#isStale) this.#draw(this.simulation);
    } catch (error) {
      this.#isStale = false;
      this.#listeners.onFailure(error);
    }
  };

  /** @param {Simulation} simulation @param {number} seconds */
  #advance(simulation, seconds) {
    const start = performance.now();
    let steps = 0;
    this.#lead -= seconds * stepsPerSecond;
    while ((this.#lead < 0 || simulation.time < this.headStart) && performance.now() - start < frameBudgetMs) {
      simulation.step();
      if (this.#lead < 0) this.#lead++;
      steps++;
    }
    this.#lead = Math.max(this.#lead, 0);
    if (steps > 0) this.#stepMs += ((performance.now() - start) / steps - this.#stepMs) / 10;
    this.#isStale = true;
    const scriptErrors = simulation.scriptErrors().length;
    if (scriptErrors > this.#scriptErrors) this.#listeners.onScriptError();
    this.#scriptErrors = scriptErrors;
  }

  /** @param {Simulation} simulation */
  #draw(simulation) {
    const canvas = this.#canvas;
    const sides = [canvas.clientWidth, canvas.clientHeight];
    const density = Math.min(this.#isHurried ? 1 : devicePixelRatio, Math.sqrt(mostPixels / (sides[0] * sides[1])));
    const [width, height] = sides.map((side) => Math.max(Math.round(side * density), 1));
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    this.#studio.draw(this.#pen, 1 - this.#lead);
    this.#isStale = false;
    const { alive, refused } = simulation.census();
    element("alive").textContent = alive.toLocaleString("en");
    if (refused > this.#refused) this.#fullUntil = simulation.time + fullSeconds;
    this.#refused = refused;
    element("alive-label").textContent = simulation.time < this.#fullUntil ? "alive (full)" : "alive";
    element("cost").textContent = this.#stepMs.toFixed(this.#stepMs < 10 ? 2 : 0);
  }

  /** @param {PointerEvent} event @returns {Point} */
  #sharesOf({ clientX, clientY }) {
    const { left, top, width, height } = element("stage").getBoundingClientRect();
    return [(clientX - left) / width, (clientY - top) / height];
  }

  /** Returns the place in the world. @param {Point} shares */
  #point(shares) {
    this.#pointer = shares;
    const [width, height] = this.simulation?.scene.size ?? [0, 0];
    /** @type {Point} */
    const at = [shares[0] * width, shares[1] * height];
    this.simulation?.setPointer(at);
    return at;
  }

  /** @param {Point} shares */
  #blast(shares) {
    if (!this.simulation) return;
    const { size } = this.simulation.scene;
    const radius = this.#studio.blast(this.#point(shares));
    const flash = make("div", "blast");
    flash.style.left = `${100 * shares[0]}%`;
    flash.style.top = `${100 * shares[1]}%`;
    flash.style.width = `${(200 * radius) / size[0]}%`;
    flash.addEventListener("animationend", () => flash.remove());
    element("stage").append(flash);
  }
}

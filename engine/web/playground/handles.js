// A button on each path point, to drag or to move with the arrow keys.
/** @import { Point } from "../package/throng.js" */
/** @import { WrittenPoint } from "./studio.js" */
import { element, make } from "./elements.js";
import { hasStrayed } from "./taps.js";

/** More would hide the crowd. */
const mostHandles = 200;
/** An arrow key moves a point by this share of the scene's width. */
const keyStride = 1 / 128;
/** In pixels. A hand that slides a handle along the edge wavers by less. */
const pullInward = 10;
/** @type {Record<string, Point | undefined>} */
const arrows = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * Where a drag takes one coordinate. The handle of a point beyond the picture is shown at its edge: once that is pulled
 * inward, the point comes to it.
 * @param {number} from @param {number} shown @param {number} by @param {number} pixel All in world units.
 */
function dragged(from, shown, by, pixel) {
  const inward = Math.abs(shown - from) > pixel ? by * Math.sign(shown - from) : 0;
  if (inward > pullInward * pixel) return shown + by;
  return inward > 0 ? from : from + by;
}

export class Handles {
  #holder = element("handles");
  /** @type {WrittenPoint[]} */
  #points = [];
  /** @type {Point} */
  #size = [1, 1];
  #onMove;
  #onRelease;

  /** @param {(point: WrittenPoint, to: Point) => void} onMove @param {() => void} onRelease */
  constructor(onMove, onRelease) {
    this.#onMove = onMove;
    this.#onRelease = onRelease;
  }

  /**
   * The buttons stay, so that a drag outlives the edits that it makes.
   * @param {WrittenPoint[]} points @param {Point} size
   */
  show(points, size) {
    this.#points = points.slice(0, mostHandles);
    this.#size = size;
    const buttons = this.#holder.children;
    while (buttons.length > this.#points.length) this.#holder.lastChild?.remove();
    while (buttons.length < this.#points.length) this.#holder.append(this.#handle(buttons.length));
    this.#points.forEach(({ path, index, at }, number) => {
      const button = /** @type {HTMLElement} */ (buttons[number]);
      button.title = `Point ${index + 1} of ${path}`;
      button.style.setProperty("--x", `${(100 * at[0]) / size[0]}%`);
      button.style.setProperty("--y", `${(100 * at[1]) / size[1]}%`);
    });
  }

  /** @param {number} number */
  #handle(number) {
    const button = make("button", "");
    /**
     * How the drag began: where the point was, and where its handle was shown.
     * @type {{press: PointerEvent, at: Point, shown: Point, pixel: number, moves: boolean} | undefined}
     */
    let grip;
    button.addEventListener("pointerdown", (press) => {
      if (press.button !== 0) return;
      this.#onRelease();
      button.setPointerCapture(press.pointerId);
      const [stage, { x, y, width }] = [element("stage").getBoundingClientRect(), button.getBoundingClientRect()];
      const pixel = this.#size[0] / stage.width;
      /** @type {Point} */
      const shown = [(x + width / 2 - stage.x) * pixel, (y + width / 2 - stage.y) * pixel];
      grip = { press, at: this.#points[number].at, shown, pixel, moves: false };
    });
    button.addEventListener("pointermove", (event) => {
      if (!grip || !(grip.moves ||= hasStrayed(grip.press, event))) return;
      const { press, at, shown, pixel } = grip;
      const by = [event.clientX - press.clientX, event.clientY - press.clientY];
      this.#move(number, at, (axis) => dragged(at[axis], shown[axis], by[axis] * pixel, pixel));
    });
    button.addEventListener("lostpointercapture", () => {
      grip = undefined;
      this.#onRelease();
    });
    button.addEventListener("keydown", (event) => {
      const arrow = arrows[event.key];
      if (!arrow) return;
      event.preventDefault();
      const { at } = this.#points[number];
      this.#move(number, at, (axis) => at[axis] + arrow[axis] * keyStride * this.#size[0]);
    });
    button.addEventListener("blur", () => this.#onRelease());
    return button;
  }

  /**
   * Writes no more decimals than a pixel can tell.
   * @param {number} number @param {Point} from @param {(axis: 0 | 1) => number} to
   */
  #move(number, from, to) {
    const decimals = Math.min(Math.max(Math.ceil(Math.log10(300 / this.#size[0])), 0), 9);
    const moved = (/** @type {0 | 1} */ axis) =>
      to(axis) === from[axis] ? from[axis] : Number(to(axis).toFixed(decimals));
    this.#onMove(this.#points[number], [moved(0), moved(1)]);
  }
}

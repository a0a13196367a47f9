// Gathers what the player does into the Input of game/view/ui/input.hpp. Places are in CSS pixels until they are taken.

const isTouchScreen = matchMedia("(pointer: coarse)").matches;

/** As that file numbers them. */
const namedKeys = new Map(
  Object.entries({
    ...{ Backspace: 8, Tab: 9, Enter: 13, Escape: 27, Delete: 127, "=": 43 },
    ...{ ArrowLeft: 257, ArrowRight: 258, ArrowUp: 259, ArrowDown: 260, Home: 261, End: 262 },
  }),
);

/**
 * Digits go by their place, and so do the letters of a layout that has no Latin ones. 0 for a key of no use.
 * @param {KeyboardEvent} event
 */
function keyOf({ key, code }) {
  const isPlain = key.length === 1 && key < "\x7f" && !code.startsWith("Digit");
  const letter = isPlain ? key : (/^(?:Digit|Key)(.)$/.exec(code)?.[1] ?? "\0");
  return (code.startsWith("Digit") ? undefined : namedKeys.get(key)) ?? letter.toLowerCase().charCodeAt(0);
}

/** @typedef {{pointer: number[], fingers: number[][], down: boolean, dragging: boolean, touch: boolean}} Pose */

export class Hands {
  #field = /** @type {HTMLInputElement} */ (document.getElementById("field"));
  /** @type {Map<number, number[]>} */
  #fingers = new Map();
  /** @type {Pose} */
  #pose = { pointer: [-1, -1], fingers: [], down: false, dragging: false, touch: isTouchScreen };
  /** Each press and release gets a frame of its own, so that none is lost on a slow device. @type {Pose[]} */
  #changes = [];
  #taken = this.#pose;
  #held = new Set();
  #shift = false;
  #since = Hands.#nothing();

  static #nothing() {
    return { wheel: 0, typed: "", keys: /** @type {number[]} */ ([]), strokes: /** @type {number[]} */ ([]) };
  }

  /** @param {() => void} released Called within the gesture, where a page may copy, or ask for a file. */
  constructor(released) {
    const isOurs = (/** @type {Event} */ event) => event.target instanceof HTMLCanvasElement;
    for (const type of /** @type {const} */ (["pointerdown", "pointermove", "pointerup", "pointercancel"])) {
      addEventListener(type, (event) => {
        if (!isOurs(event)) return;
        if (type === "pointerdown") /** @type {Element} */ (event.target).setPointerCapture(event.pointerId);
        this.#follow(event);
        if (type === "pointerup") released();
      });
    }
    // The first would take the focus from a field that the same tap has just opened.
    for (const type of ["touchend", "contextmenu", "gesturestart"]) {
      addEventListener(type, (event) => isOurs(event) && event.cancelable && event.preventDefault());
    }
    addEventListener("wheel", (event) => this.#scroll(event), { passive: false });
    addEventListener("keydown", (event) => this.#press(event));
    addEventListener("keyup", (event) => {
      this.#held.delete(event.key);
      this.#shift = event.shiftKey;
    });
    addEventListener("blur", () => this.#held.clear());
    // The field holds one space, since a phone's keyboard tells of a backspace only by deleting something.
    this.#field.addEventListener("input", () => {
      if (this.#field.value === "") this.#stroke(8, false);
      this.#since.typed += this.#field.value.trim();
      this.#field.value = " ";
    });
  }

  /** @param {PointerEvent} event */
  #follow(event) {
    const at = [event.clientX, event.clientY];
    const touch = event.pointerType === "touch";
    const before = this.#pose;
    if (!touch) {
      const [down, dragging] = [1, 6].map((buttons) => (event.buttons & buttons) !== 0);
      this.#pose = { pointer: at, fingers: [], down, dragging, touch };
    } else {
      if (event.buttons) this.#fingers.set(event.pointerId, at);
      else this.#fingers.delete(event.pointerId);
      const fingers = [...this.#fingers.values()];
      const last = event.type === "pointercancel" ? [-1, -1] : at;
      this.#pose = { pointer: fingers[0] ?? last, fingers, down: fingers.length > 0, dragging: false, touch };
    }
    const buttonsOf = (/** @type {Pose} */ pose) => `${pose.down} ${pose.dragging} ${pose.fingers.length}`;
    if (buttonsOf(before) === buttonsOf(this.#pose)) return;
    if (before.down && this.#changes.at(-1) !== before) this.#changes.push(before); // where a quick drag got to
    this.#changes.push(this.#pose);
  }

  /** @param {WheelEvent} event */
  #scroll(event) {
    event.preventDefault();
    const pinch = event.ctrlKey ? 10 : 1; // as a touchpad sends it
    this.#since.wheel -= Math.max(-3, Math.min(3, (pinch * event.deltaY) / (event.deltaMode === 0 ? 100 : 3)));
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const key = keyOf(event);
    this.#shift = event.shiftKey;
    if (!key || event.ctrlKey || event.metaKey || event.altKey || event.target instanceof HTMLButtonElement) return;
    if (event.target === this.#field && event.key.length === 1) return;
    event.preventDefault();
    this.#held.add(event.key);
    this.#stroke(key, event.repeat);
  }

  /**
   * @param {number} key
   * @param {boolean} repeated
   */
  #stroke(key, repeated) {
    this.#since.strokes.push(key);
    if (!repeated) this.#since.keys.push(key);
  }

  /** Whether presses or releases still wait for a frame. */
  get isBehind() {
    return this.#changes.length > 0;
  }

  /** @param {{density: number, isNew: boolean}} canvas A press waits until a new canvas has been laid out once. */
  take({ density, isNew }) {
    const pose = (this.#taken = isNew ? this.#taken : (this.#changes.shift() ?? this.#pose));
    const pixel = (/** @type {number[]} */ at) => at.map((length) => length * density);
    const axis = (/** @type {string[]} */ keys) => Number(this.#held.has(keys[0])) - Number(this.#held.has(keys[1]));
    const arrows = [axis(["ArrowRight", "ArrowLeft"]), axis(["ArrowDown", "ArrowUp"])];
    const since = this.#since;
    this.#since = Hands.#nothing();
    const pixels = { pointer: pixel(pose.pointer), fingers: pose.fingers.map(pixel) };
    return { ...pose, ...pixels, ...since, arrows, shift: this.#shift };
  }

  /**
   * Lays an unseen field over the game's own, for a phone's keyboard and for pasting.
   * @param {number[][] | undefined} corners In pixels.
   * @param {number} density
   */
  expectText(corners, density) {
    const field = this.#field;
    if (!corners) {
      field.hidden = true;
      return;
    }
    const [left, top, right, bottom] = corners.flat().map((length) => length / density);
    field.style.cssText = `left: ${left}px; top: ${top}px; width: ${right - left}px; height: ${bottom - top}px`;
    const isNew = field.hidden;
    if (isNew) Object.assign(field, { hidden: false, value: " " });
    if (isNew || !this.#pose.touch) field.focus(); // a phone's keyboard may be put away
  }

  /** @param {string} text */
  copy(text) {
    Promise.resolve()
      .then(() => navigator.clipboard.writeText(text))
      .catch(() => prompt("Copy this:", text)); // only a page from https may use the clipboard
  }
}

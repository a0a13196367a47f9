// The user's work on one file: its text, the history of that, and the last text that ran.
// The browser's storage is the only copy, so the work outlasts a reload, and all tabs share one history.
import { Shelf } from "./shelf.js";

/**
 * @typedef {[at: number, removed: string, added: string]} Change
 *
 * @typedef {object} History
 * @property {string} text What the changes that are done have led to.
 * @property {Change[]} done
 * @property {Change[]} undone The last is the next to redo.
 */

/** The whole history is written at each key. */
const mostChanges = 1000;

const texts = new Shelf("draft");
const goodTexts = new Shelf("good");
const histories = new Shelf("history");
/** Where version 0.1 left the text that Revert gave up. A history starts with it. */
const revertedTexts = new Shelf("reverted");

/** Whether leaving the page would lose a text. */
export const isAtRisk = () => texts.atRisk || histories.atRisk;
export const editedFiles = () => texts.files;

/** Makes `text` the end of the history. @param {History} history @param {string} text */
function extend(history, text) {
  const before = history.text;
  if (text === before) return;
  const shared = Math.min(before.length, text.length);
  let head = 0;
  while (head < shared && before[head] === text[head]) head++;
  let tail = 0;
  while (head + tail < shared && before.at(-1 - tail) === text.at(-1 - tail)) tail++;
  history.done.push([head, before.slice(head, before.length - tail), text.slice(head, text.length - tail)]);
  history.undone = [];
  history.text = text;
}

export class Draft {
  /** The texts before and after the gesture that was last written. @type {string[]} */
  #gesture = [];

  /** @param {string} file @param {string} original */
  constructor(file, original) {
    this.file = file;
    this.original = original;
  }

  get text() {
    return texts.get(this.file) ?? this.original;
  }

  get lastGood() {
    return goodTexts.get(this.file) ?? this.original;
  }

  set lastGood(text) {
    goodTexts.set(this.file, text === this.original ? undefined : text);
  }

  /** How many changes can be undone, and redone. */
  get reach() {
    const { done, undone } = this.#history();
    return { back: done.length, forward: undone.length };
  }

  /** @param {string} text @param {boolean} continues The gesture before: the two are then undone as one. */
  write(text, continues) {
    const history = this.#history();
    const [before, after] = this.#gesture;
    if (continues && after === history.text && before !== after) {
      history.done.pop();
      history.text = before;
    }
    this.#gesture = [history.text, text];
    extend(history, text);
    this.#store(history);
  }

  /**
   * Undoes or redoes a change. Returns the index in the text at which that ends, if there was one.
   * @param {"undo" | "redo"} way
   */
  travel(way) {
    const history = this.#history();
    const [from, to] = way === "undo" ? [history.done, history.undone] : [history.undone, history.done];
    const change = from.pop();
    if (!change) return undefined;
    const [at, removed, added] = change;
    to.push([at, added, removed]);
    history.text = history.text.slice(0, at) + removed + history.text.slice(at + added.length);
    this.#gesture = [];
    this.#store(history);
    return at + removed.length;
  }

  /** It ends with the text, also if the stock file has changed, or the browser stored only one of the two. */
  #history() {
    const stored = histories.get(this.file);
    /** @type {History} */
    const history = stored ? JSON.parse(stored) : { text: this.original, done: [], undone: [] };
    if (!stored) extend(history, revertedTexts.get(this.file) ?? this.original);
    extend(history, this.text);
    return history;
  }

  /** @param {History} history */
  #store(history) {
    texts.set(this.file, history.text === this.original ? undefined : history.text);
    histories.set(this.file, JSON.stringify({ ...history, done: history.done.slice(-mostChanges) }));
  }
}

// A textarea over coloured lines, with the problems listed below it.
/** @import { Diagnostic } from "../package/throng.js" */
import { element, make } from "./elements.js";

/** Each group is named for the class that it gets. */
const jsonWords = [
  /(?<key>"(?:[^"\\]|\\.)*"(?=\s*:))|(?<string>"(?:[^"\\]|\\.)*")/,
  /(?<comment>\/\/.*)|(?<number>-?\d[\d.eE+-]*|true|false|null)/,
];
const luaWords = [
  /(?<string>"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*')|(?<comment>--.*)|(?<number>\b(?:\d[\w.]*|true|false|nil)\b)/,
  /\b(?<key>and|break|do|else|elseif|end|for|function|goto|if|in|local|not|or|repeat|return|then|until|while)\b/,
];
const markupWords = [/(?<string>"[^"]*")|(?<comment><!--.*?(?:-->|$))|(?<key><\/?[\w:-]+)/];
/** A longer line is not coloured, which would take too long at each key. */
const longestColoured = 5000;
/** Any other input, such as a paste or a new line, is undone by itself. @type {Record<string, string | undefined>} */
const keyKinds = {
  insertText: "types",
  insertCompositionText: "types",
  deleteContentBackward: "erases",
  deleteContentForward: "erases",
};

/** @param {string} file */
function wordsOf(file) {
  const words = /\.lua$/.test(file) ? luaWords : /\.(svg|t[ms]?x|xml)$/i.test(file) ? markupWords : jsonWords;
  return new RegExp(words.map(({ source }) => source).join("|"), "g");
}

/** @param {string} line @param {RegExp} words */
function coloured(line, words) {
  const row = make("div", "");
  let done = 0;
  for (const match of line.length <= longestColoured ? line.matchAll(words) : []) {
    const [kind] = Object.entries(match.groups ?? {}).find(([, word]) => word) ?? [""];
    row.append(line.slice(done, match.index), make("span", kind, match[0]));
    done = match.index + match[0].length;
  }
  row.append(line.slice(done));
  return row;
}

export class Editor {
  #field = /** @type {HTMLTextAreaElement} */ (element("text"));
  #rows = element("lines");
  /** @type {string[]} */
  #lines = [];
  /** Where the last key left the caret, and what it did. @type {{caret: number, kind: string} | undefined} */
  #lastKey;
  #continues = false;
  #file = "";
  /** @type {Diagnostic[]} */
  #diagnostics = [];
  #onOpen;

  /**
   * A key continues the one before if it types on at the same place, or erases on.
   * @param {(continues: boolean) => void} onTyping
   * @param {(file: string) => void} onOpen Is to show the file that a problem lies in.
   */
  constructor(onTyping, onOpen) {
    this.#onOpen = onOpen;
    this.#field.addEventListener("beforeinput", ({ inputType }) => {
      const { selectionStart, selectionEnd } = this.#field;
      const last = this.#lastKey;
      const inPlace = selectionStart === last?.caret && selectionEnd === last.caret;
      this.#continues = inPlace && (keyKinds[inputType] === "types" || keyKinds[inputType] === last.kind);
    });
    this.#field.addEventListener("input", (event) => {
      const kind = keyKinds[/** @type {InputEvent} */ (event).inputType];
      this.#lastKey = kind ? { caret: this.#field.selectionEnd, kind } : undefined;
      this.light();
      this.#colour();
      onTyping(this.#continues);
      this.#continues = false;
    });
    // The field scrolls by itself when its text outgrows it, a moment before the lines make room.
    this.#field.addEventListener("scroll", () => this.#field.scrollTo(0, 0));
  }

  get text() {
    return this.#field.value;
  }

  /**
   * @param {string} file @param {string} text
   * @param {boolean} isText If not, there is nothing to edit.
   */
  show(file, text, isText) {
    const isOther = file !== this.#file;
    this.#field.readOnly = !isText;
    this.#field.placeholder = isText ? `Type here to make ${file}.` : `${file} is not a text that can be edited here.`;
    this.#field.ariaLabel = file;
    if (!isOther && text === this.text) return;
    const caret = isOther ? 0 : this.#field.selectionEnd;
    if (isOther) {
      this.#file = file;
      this.#lines = [];
      this.#rows.replaceChildren();
      element("editor").scrollTo(0, 0);
    }
    this.#field.value = text;
    this.#field.setSelectionRange(caret, caret);
    this.#lastKey = undefined;
    this.#colour();
    if (isOther) this.#mark();
  }

  /** @param {Diagnostic[]} diagnostics @param {string[]} notes @param {string} scene The file of those with none. */
  showProblems(diagnostics, notes, scene) {
    this.#diagnostics = diagnostics.map((each) => ({ ...each, file: each.file || scene }));
    this.#mark();
    const entries = diagnostics.map(({ severity, file, line, column, message }) => {
      const entry = make("button", severity, make("b", "", `${file || "Line"} ${line}:${column}`), message);
      entry.addEventListener("click", () => {
        this.#onOpen(file || scene);
        this.#goTo(line, column);
      });
      return entry;
    });
    element("problems").replaceChildren(...entries, ...notes.map((note) => make("p", "", note)));
  }

  #mark() {
    for (const row of this.#rows.querySelectorAll(".error, .warning")) row.classList.remove("error", "warning");
    for (const { severity, file, line } of this.#diagnostics) {
      if (file === this.#file) this.#rows.children[line - 1]?.classList.add(severity);
    }
  }

  /** Puts the caret at an index of the text, and lights its line; or lights none. @param {number} [index] */
  light(index) {
    this.#rows.querySelector(".moved")?.classList.remove("moved");
    if (index === undefined) return;
    const before = this.text.slice(0, index).split("\n");
    this.#field.setSelectionRange(index, index);
    this.#rows.children[before.length - 1].classList.add("moved");
    this.#reveal(before.length, before[before.length - 1].length);
  }

  /** @param {number} line @param {number} column */
  #goTo(line, column) {
    const start = this.#lines.slice(0, line - 1).reduce((sum, each) => sum + each.length + 1, 0);
    const within = [...(this.#lines[line - 1] ?? "")].slice(0, column - 1).join("").length;
    this.#field.setSelectionRange(start + within, start + within);
    this.#field.focus({ preventScroll: true });
    this.#reveal(line, within);
  }

  /** Scrolls to the coloured word nearest before an index of a line. @param {number} line @param {number} index */
  #reveal(line, index) {
    let target = this.#rows.children[line - 1];
    let passed = 0;
    for (const node of target?.childNodes ?? []) {
      if (passed <= index && node instanceof Element) target = node;
      passed += node.textContent?.length ?? 0;
    }
    target?.scrollIntoView({ block: "nearest" });
  }

  /** Only the lines between the first and the last that changed. */
  #colour() {
    const before = this.#lines;
    const after = this.text.split("\n");
    const shared = Math.min(before.length, after.length);
    let head = 0;
    while (head < shared && before[head] === after[head]) head++;
    let tail = 0;
    while (head + tail < shared && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
    for (const row of [...this.#rows.children].slice(head, before.length - tail)) row.remove();
    const fresh = new DocumentFragment();
    const words = wordsOf(this.#file);
    for (const line of after.slice(head, after.length - tail)) fresh.append(coloured(line, words));
    this.#rows.insertBefore(fresh, this.#rows.children[head] ?? null);
    this.#lines = after;
  }
}

// The one folder in which all scenes and their files lie: the stock, the user's edits of that, and their own files.
/** @import { Contents } from "./studio.js" */
import { bytesOf, lettersOf } from "../media/files.js";
import { Draft, editedFiles, isAtRisk } from "./draft.js";
import { Shelf } from "./shelf.js";

/** In bytes. A longer text would be slow to edit, and its history would fill the browser's storage. */
const longestText = 200_000;

/** The user's files that are no text to edit, with a character for each byte. */
const binaries = new Shelf("bytes");

/** As a textarea has it; nothing if it is not for editing. @param {Uint8Array} bytes */
function textOf(bytes) {
  if (bytes.length > longestText || bytes.includes(0)) return undefined;
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes).replace(/\r\n?/g, "\n");
  } catch {
    return undefined;
  }
}

/** What might be the names of files in a scene, which need not be sound. @param {string} text */
function namesIn(text) {
  const strings = Array.from(text.matchAll(/"((?:[^"\\\n]|\\.)*)"/g), ([, string]) => string);
  return strings.map((string) => string.replaceAll("\\\\", "/").replace(/^(\.\/)+/, ""));
}

export class Folder {
  #stock;
  /** @type {Map<string, Draft>} */
  #drafts = new Map();
  /** So that a file which has not changed gives the same array. @type {Map<string, [string, Uint8Array]>} */
  #decoded = new Map();

  /** @param {Map<string, Uint8Array>} stock */
  constructor(stock) {
    this.#stock = new Map(Array.from(stock, ([file, bytes]) => [file, textOf(bytes) ?? bytes]));
  }

  /** Whether leaving the page would lose a file. */
  get atRisk() {
    return isAtRisk() || binaries.atRisk;
  }

  /** That of a file which is not there is empty, and writing to it makes the file. @param {string} file */
  draft(file) {
    const original = this.#stock.get(file);
    const draft = this.#drafts.get(file) ?? new Draft(file, typeof original === "string" ? original : "");
    this.#drafts.set(file, draft);
    return draft;
  }

  /** @param {string} file */
  isStock(file) {
    return this.#stock.has(file);
  }

  /** @param {string} file */
  isText(file) {
    return typeof this.content(file) === "string";
  }

  /** Whether `revert` would change it. @param {string} file */
  isChanged(file) {
    return binaries.get(file) !== undefined || this.draft(file).text !== this.draft(file).original;
  }

  /** @param {string} file @param {"text" | "lastGood" | "original"} version */
  content(file, version = "text") {
    const stored = binaries.get(file);
    if (stored === undefined) {
      const stock = this.#stock.get(file);
      return this.draft(file)[version] || this.draft(file).text || (stock instanceof Uint8Array ? stock : "");
    }
    if (this.#decoded.get(file)?.[0] !== stored) {
      this.#decoded.set(file, [stored, bytesOf(stored)]);
    }
    return this.#decoded.get(file)?.[1] ?? "";
  }

  /** The JSON files at the top, but for those of the user's that another names. The user's come first. */
  scenes() {
    const all = this.#files().filter((file) => /^[^/]*\.json$/.test(file) && this.isText(file));
    const named = new Set(all.flatMap((file) => namesIn(this.draft(file).text).filter((name) => name !== file)));
    const own = all.filter((file) => !this.isStock(file) && !named.has(file));
    return [...own, ...all.filter((file) => this.isStock(file))];
  }

  /** All but the scenes. @param {"text" | "lastGood" | "original"} version @returns {Contents} */
  contents(version) {
    return new Map(this.#besideScenes().map((file) => [file, this.content(file, version)]));
  }

  /** The files that a scene names, and those of its scripts that are yet to be written. @param {string} scene */
  namedBy(scene) {
    const files = this.#besideScenes();
    const isScript = (/** @type {string} */ name) => /^([^./][^/]*\/)*[^./][^/]*\.lua$/.test(name);
    return [...new Set(namesIn(this.draft(scene).text))].filter((name) => files.includes(name) || isScript(name));
  }

  /** The user's own files that no scene names. */
  unnamed() {
    const named = new Set(this.scenes().flatMap((scene) => namesIn(this.draft(scene).text)));
    return this.#besideScenes().filter((file) => !this.isStock(file) && !named.has(file));
  }

  /**
   * Replacing a text can be undone.
   * @param {string} file @param {Uint8Array} bytes
   */
  add(file, bytes) {
    const text = textOf(bytes);
    if (text !== undefined) this.draft(file).write(text, false);
    binaries.set(file, text === undefined ? lettersOf(bytes) : undefined);
  }

  /**
   * A browser does not tell a file's folder, so it goes where a scene looks for it.
   * @param {string} name @param {string} scene
   */
  placeFor(name, scene) {
    const names = namesIn(this.draft(scene).text);
    const isPlace = (/** @type {string} */ path) => path.endsWith(`/${name}`) && !/(^|\/)\.*\//.test(path);
    return names.includes(name) ? name : (names.find(isPlace) ?? name);
  }

  /** Brings back the stock file, or removes one of the user's own. @param {string} file */
  revert(file) {
    binaries.set(file, undefined);
    this.draft(file).write(this.draft(file).original, false);
  }

  #files() {
    return [...new Set([...this.#stock.keys(), ...editedFiles(), ...binaries.files])].sort();
  }

  #besideScenes() {
    const scenes = this.scenes();
    return this.#files().filter((file) => !scenes.includes(file));
  }
}

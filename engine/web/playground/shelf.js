/** A text for each file. What the browser will not store is held for as long as the page is. */
export class Shelf {
  /** @type {Map<string, string | undefined>} */
  #unstored = new Map();
  #prefix;

  /** @param {string} name */
  constructor(name) {
    this.#prefix = `throng:${name}:`;
  }

  /** Whether leaving the page would lose a text. */
  get atRisk() {
    return [...this.#unstored.values()].some((text) => text !== undefined);
  }

  /** Those that it has a text for. */
  get files() {
    /** @type {string[]} */
    let keys = [];
    try {
      keys = Object.keys(localStorage).filter((key) => key.startsWith(this.#prefix));
    } catch {
      // the user has turned storage off
    }
    const stored = keys.map((key) => key.slice(this.#prefix.length));
    return [...stored, ...this.#unstored.keys()].filter((file) => this.get(file) !== undefined);
  }

  /** @param {string} file */
  get(file) {
    if (this.#unstored.has(file)) return this.#unstored.get(file);
    try {
      return localStorage.getItem(this.#prefix + file) ?? undefined;
    } catch {
      return undefined; // the user has turned storage off
    }
  }

  /** @param {string} file @param {string | undefined} text */
  set(file, text) {
    try {
      if (text === undefined) localStorage.removeItem(this.#prefix + file);
      else localStorage.setItem(this.#prefix + file, text);
      this.#unstored.delete(file);
    } catch {
      this.#unstored.set(file, text);
    }
  }
}

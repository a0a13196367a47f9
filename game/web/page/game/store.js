// Mirrors the player's folder in IndexedDB. The folder holds what is true, so a failure here loses nothing while the
// page is open. What other tabs store is read into it, and the game merges with that as with another copy of itself.
import { filesIn, putFile } from "../../../../engine/web/media/files.js";
import { forget, leave, left } from "./last_changes.js";

export const playerFolder = "/player";
const millisecondsToRetry = 5000;
const notStored = "not stored";

/** @typedef {import("./last_changes.js").Change} Change */

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

function openDatabase() {
  const request = indexedDB.open("throng", 1);
  request.onupgradeneeded = () => request.result.createObjectStore("files");
  return resultOf(request);
}

export class Store {
  #fs;
  #tell;
  #tabs = new BroadcastChannel("throng");
  /** @type {IDBDatabase | undefined} */
  #database;
  /** Each file's stamp when it was last read, or sent to be stored. @type {Map<string, string>} */
  #stamps = new Map();
  /** The latest change to each file, until it is stored. @type {Map<string, Change>} */
  #unconfirmed = new Map();
  #retryAt = 0;
  #told = false;

  /**
   * @param {import("../../../../engine/web/media/files.js").FileSystem} fs
   * @param {(text: string) => void} tell
   */
  constructor(fs, tell) {
    this.#fs = fs;
    this.#tell = tell;
    fs.mkdirTree(playerFolder);
  }

  /** @param {() => void} changed Another tab may have changed the folder. */
  async open(changed) {
    // A page that is out of sight may miss messages, so it looks again when it comes back.
    const look = () => document.hidden || (this.#database && this.#read(this.#database).then(changed, () => {}));
    this.#tabs.onmessage = look;
    document.addEventListener("visibilitychange", look);
    try {
      const database = await openDatabase();
      await this.#read(database);
      this.#database = database; // only now: what could not be read must not be written over
      for (const [path, bytes] of left()) {
        if (bytes) putFile(this.#fs, path, bytes);
        else if (this.#stamps.has(path)) this.#fs.unlink(path);
        this.#stamps.set(path, notStored);
      }
    } catch (error) {
      this.#fail(error);
    }
  }

  /**
   * Stores what has changed.
   * @param {boolean} closing The page may be gone before that is done. It then also tries soon after a failure.
   */
  sync(closing = false) {
    if (!this.#database || (!closing && performance.now() < this.#retryAt)) return;
    const before = this.#stamps;
    this.#stamps = new Map(filesIn(this.#fs, playerFolder));
    /** @type {Change[]} */
    const changes = [...new Set([...before.keys(), ...this.#stamps.keys()])]
      .filter((path) => before.get(path) !== this.#stamps.get(path))
      .map((path) => [path, this.#stamps.has(path) ? this.#fs.readFile(path) : null]);
    // Stars may fit where a battle does not, and a won battle may go only together with them.
    const isSmall = (/** @type {Change} */ [path, bytes]) => !bytes || path.lastIndexOf("/") === playerFolder.length;
    for (const part of [changes.filter(isSmall), changes.filter((change) => !isSmall(change))]) {
      if (part.length > 0) this.#write(this.#database, part);
    }
    // For the same reason stars come first here, then what is deleted, and then the rest by size.
    const rank = (/** @type {Change} */ change) => (change[1] ? (isSmall(change) ? -2 : change[1].length) : -1);
    if (closing) leave([...this.#unconfirmed.values()].sort((a, b) => rank(a) - rank(b)));
  }

  /**
   * @param {IDBDatabase} database
   * @param {Change[]} changes
   */
  #write(database, changes) {
    const failed = (/** @type {unknown} */ error) => {
      for (const [path] of changes) this.#stamps.set(path, notStored);
      this.#fail(error);
    };
    for (const change of changes) this.#unconfirmed.set(change[0], change);
    try {
      const transaction = database.transaction("files", "readwrite");
      const files = transaction.objectStore("files");
      transaction.onabort = () => failed(transaction.error);
      transaction.oncomplete = () => {
        const paths = changes.filter((change) => this.#unconfirmed.get(change[0]) === change).map(([path]) => path);
        for (const path of paths) this.#unconfirmed.delete(path);
        forget(paths);
        this.#told &&= performance.now() < this.#retryAt + 2 * millisecondsToRetry;
        this.#tabs.postMessage("stored");
      };
      for (const [path, bytes] of changes) {
        if (bytes) files.put(bytes, path);
        else files.delete(path);
      }
      transaction.commit();
    } catch (error) {
      failed(error);
      // A phone may close the database of a page that has been out of sight.
      openDatabase().then((again) => (this.#database = again), () => {});
    }
  }

  /**
   * Makes the folder as the database has it, but for the files that this page has changed meanwhile.
   * @param {IDBDatabase} database
   */
  async #read(database) {
    const sent = new Map(this.#stamps);
    const files = database.transaction("files").objectStore("files");
    const [paths, contents] = await Promise.all([resultOf(files.getAllKeys()), resultOf(files.getAll())]);
    /** @type {Map<string, Uint8Array>} */
    const stored = new Map(paths.map((path, index) => [String(path), contents[index]]));
    const own = new Map(filesIn(this.#fs, playerFolder));
    const settled = [...new Set([...stored.keys(), ...own.keys()])].filter(
      (path) => own.get(path) === sent.get(path) && own.get(path) === this.#stamps.get(path),
    );
    for (const path of settled) {
      const bytes = stored.get(path);
      if (!bytes) this.#fs.unlink(path);
      else if (!own.has(path) || indexedDB.cmp(bytes, this.#fs.readFile(path)) !== 0) putFile(this.#fs, path, bytes);
      this.#stamps.delete(path);
    }
    for (const [path, stamp] of filesIn(this.#fs, playerFolder)) {
      if (settled.includes(path)) this.#stamps.set(path, stamp);
    }
  }

  /** @param {unknown} error */
  #fail(error) {
    this.#retryAt = performance.now() + millisecondsToRetry;
    if (this.#told) return;
    this.#told = true;
    const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
    this.#tell(
      `${isFull ? "This browser's storage is full" : "This browser refuses to store anything for Throng"}. ` +
        "You can play on, and what it stored before is safe. To keep what you do now, export your save from the " +
        "settings before you close the page.",
    );
  }
}

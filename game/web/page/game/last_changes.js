// A browser may drop what a closing page has begun to write to IndexedDB. What is put in localStorage is there at once,
// so the last changes wait in that until they are known to be stored.
import { bytesOf, lettersOf } from "../../../../engine/web/media/files.js";

const prefix = "unconfirmed by throng:";
/** It holds about five million characters in all. */
const mostBytes = 4 << 20;

/** @typedef {[path: string, bytes: Uint8Array | null]} Change */

/** @param {() => void} use Where storage is full or refused, IndexedDB's own write is all that there is. */
function attempt(use) {
  try {
    use();
  } catch {
    return;
  }
}

/** @param {Change[]} changes It takes them in order, until there is no room. */
export function leave(changes) {
  attempt(() => {
    forget(changes.map(([path]) => path)); // an older one must not outlast a newer that finds no room
    for (const [path, bytes] of changes) {
      if (bytes && bytes.length > mostBytes) return;
      localStorage.setItem(prefix + path, bytes ? `+${lettersOf(bytes)}` : "-");
    }
  });
}

/** @param {string[]} paths */
export function forget(paths) {
  attempt(() => paths.forEach((path) => localStorage.removeItem(prefix + path)));
}

/** What earlier pages have left. */
export function left() {
  /** @type {Change[]} */
  const changes = [];
  attempt(() => {
    for (const [key, text] of Object.entries(localStorage).filter(([name]) => name.startsWith(prefix))) {
      changes.push([key.slice(prefix.length), text === "-" ? null : bytesOf(text.slice(1))]);
    }
  });
  return changes;
}

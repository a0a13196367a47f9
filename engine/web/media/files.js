// What a page needs of a WebAssembly module's file system.

/**
 * @typedef {object} FileSystem
 * @property {(folder: string) => string[]} readdir
 * @property {(path: string) => {mode: number, ino: number, size: number, mtime: Date}} stat
 * @property {(mode: number) => boolean} isDir
 * @property {(path: string) => Uint8Array<ArrayBuffer>} readFile
 * @property {(path: string, bytes: Uint8Array) => void} writeFile
 * @property {(folder: string) => void} mkdirTree
 * @property {(path: string) => void} unlink
 * @property {(folder: string) => void} rmdir
 */

/**
 * Each file in and below a folder, with a stamp that changes when the file does.
 * @param {FileSystem} fs
 * @param {string} folder
 * @returns {[path: string, stamp: string][]}
 */
export function filesIn(fs, folder) {
  return fs.readdir(folder).flatMap((name) => {
    if (name === "." || name === "..") return [];
    const path = `${folder}/${name}`;
    const { mode, ino, size, mtime } = fs.stat(path);
    return fs.isDir(mode) ? filesIn(fs, path) : [[path, `${ino} ${size} ${mtime.getTime()}`]];
  });
}

/**
 * @param {FileSystem} fs
 * @param {string} path
 * @param {Uint8Array} bytes
 */
export function putFile(fs, path, bytes) {
  fs.mkdirTree(path.slice(0, path.lastIndexOf("/")));
  fs.writeFile(path, bytes);
}

/**
 * Without `.` and `..`.
 * @param {string} path
 */
export function plainPath(path) {
  /** @type {string[]} */
  const parts = [];
  for (const part of path.split("/")) {
    if (part === "..") parts.pop();
    else if (part && part !== ".") parts.push(part);
  }
  return `/${parts.join("/")}`;
}

/** A character for each byte, for storage that takes only text. @param {Uint8Array} bytes */
export function lettersOf(bytes) {
  const atOnce = 8192;
  let letters = "";
  for (let at = 0; at < bytes.length; at += atOnce) letters += String.fromCharCode(...bytes.subarray(at, at + atOnce));
  return letters;
}

/** The reverse. @param {string} letters */
export function bytesOf(letters) {
  return Uint8Array.from(letters, (letter) => letter.charCodeAt(0));
}

// Files that the player gives to the page, or gets from it.
import { putFile } from "../../../../engine/web/media/files.js";

const mostFiles = 2000;
const mostBytes = 256 << 20;

/** @typedef {import("../../../../engine/web/media/files.js").FileSystem} FileSystem */
/** @typedef {[name: string, file: File][]} Parcel */

/**
 * @param {FileSystemEntry} entry
 * @param {Parcel} parcel
 */
async function gather(entry, parcel) {
  if (entry.name.startsWith(".") || parcel.length > mostFiles) return;
  if (entry.isFile) {
    const leaf = /** @type {FileSystemFileEntry} */ (entry);
    parcel.push([entry.fullPath.slice(1), await new Promise((resolve, reject) => leaf.file(resolve, reject))]);
    return;
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  for (let some; (some = await new Promise((resolve, reject) => reader.readEntries(resolve, reject))).length > 0; ) {
    for (const inner of some) await gather(inner, parcel);
  }
}

/**
 * The files of a drop, with those in its folders.
 * @param {DataTransfer} transfer
 */
export async function parcelOf(transfer) {
  const entries = [...transfer.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  /** @type {Parcel} */
  const parcel = entries.length > 0 ? [] : [...transfer.files].map((file) => [file.name, file]);
  for (const entry of entries) await gather(entry, parcel);
  return parcel;
}

/**
 * Returns their paths.
 * @param {FileSystem} fs
 * @param {string} folder
 * @param {Parcel} parcel
 */
export async function unwrap(fs, folder, parcel) {
  if (parcel.length > mostFiles || parcel.reduce((sum, [, file]) => sum + file.size, 0) > mostBytes) {
    throw new Error(`the page takes at most ${mostFiles} files at once, of ${mostBytes >> 20} MiB in all`);
  }
  for (const [name, file] of parcel) putFile(fs, `${folder}/${name}`, new Uint8Array(await file.arrayBuffer()));
  return parcel.map(([name]) => `${folder}/${name}`);
}

/**
 * @param {FileSystem} fs
 * @param {string} path
 */
export function handOver(fs, path) {
  const href = URL.createObjectURL(new Blob([fs.readFile(path)], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: path.split("/").at(-1) }).click();
  fs.unlink(path);
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

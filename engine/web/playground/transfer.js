// How files come into the page, and leave it.
import { element, make } from "./elements.js";

/** In bytes. The page holds several copies of each. */
const largestFile = 32 << 20;

/** @param {(files: File[]) => void} take Those that are picked, or dropped anywhere on the page. */
export function onFiles(take) {
  const picker = /** @type {HTMLInputElement} */ (element("picker"));
  element("add").addEventListener("click", () => picker.click());
  picker.addEventListener("change", () => {
    take([...(picker.files ?? [])]);
    picker.value = ""; // or the same file could not be picked again
  });
  addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
  addEventListener("drop", (event) => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    take([...event.dataTransfer.files]);
  });
}

/** @param {File} file */
export async function bytesOf(file) {
  if (file.size > largestFile) throw new Error(`a file may have at most ${largestFile >> 20} MiB`);
  if (file.size === 0) throw new Error("it is empty, or a folder");
  return new Uint8Array(await file.arrayBuffer());
}

/** @param {string} name @param {string | Uint8Array<ArrayBuffer>} content */
export function download(name, content) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  Object.assign(make("a", ""), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

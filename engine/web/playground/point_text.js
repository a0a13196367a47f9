/** @import { Point } from "../package/throng.js" */

/**
 * The index in a text of what the engine, which skips byte order marks, finds at an offset in bytes.
 * @param {string} text @param {number} offset
 */
export function indexAt(text, offset) {
  const marks = text.search(/[^\uFEFF]|$/);
  return marks + new TextDecoder().decode(new TextEncoder().encode(text.slice(marks)).subarray(0, offset)).length;
}

/**
 * The text with the numbers at two offsets replaced, and all else as it was.
 * @param {string} text @param {Point} offsets @param {Point} to
 */
export function withPoint(text, offsets, to) {
  const edits = offsets.map((offset, axis) => ({ index: indexAt(text, offset), number: to[axis] }));
  let result = text;
  for (const { index, number } of edits.sort((a, b) => b.index - a.index)) {
    result = result.slice(0, index) + result.slice(index).replace(/^[\d.eE+-]+/, String(number));
  }
  return result;
}

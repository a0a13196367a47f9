// WebAssembly turns any argument into some number, so a caller's mistakes are caught here.

/** @param {unknown} value */
function mention(value) {
  if (typeof value === "string") return `"${value}"`;
  if (Array.isArray(value)) return `a list of ${value.length}`;
  return value instanceof Object ? `a value of type ${value.constructor?.name}` : String(value);
}

/** A Map or a number would pass for an empty one. @param {string} name @param {unknown} value */
export function checkKeyed(name, value) {
  if (Object.prototype.toString.call(value) !== "[object Object]") {
    throw new TypeError(`${name} must be a plain object, not ${mention(value)}`);
  }
}

/** @param {string} name @param {unknown} value */
export function checkText(name, value) {
  if (typeof value !== "string") throw new TypeError(`${name} must be the text of its JSON, not ${mention(value)}`);
}

/** It must be finite as a 32-bit float too. @param {string} name @param {unknown} value */
export function checkNumber(name, value) {
  if (typeof value !== "number") throw new TypeError(`${name} must be a number, not ${mention(value)}`);
  if (!Number.isFinite(Math.fround(value))) throw new RangeError(`${name} must be finite, not ${value}`);
}

/** @param {string} name @param {number | bigint} value @param {number} bits How many hold it. */
export function checkWhole(name, value, bits) {
  if (typeof value !== "bigint") checkNumber(name, value);
  if ((typeof value === "number" && !Number.isSafeInteger(value)) || value < 0) {
    throw new RangeError(`${name} must be a whole number, and not negative; it is ${value}`);
  }
  if (value >= 2 ** bits) throw new RangeError(`${name} is too large: ${value}`);
}

/** @param {string} name @param {ArrayLike<unknown>} value */
export function checkPoint(name, value) {
  if (value?.length !== 2) throw new TypeError(`${name} must be [x, y], not ${mention(value)}`);
  checkNumber(`${name}'s x`, value[0]);
  checkNumber(`${name}'s y`, value[1]);
}

/** Returns a copy. @param {string} name @param {ArrayLike<number>} value */
export function checkedIds(name, value) {
  // Any other typed array would have rounded them.
  if (!Array.isArray(value) && !(value instanceof Float64Array)) {
    throw new TypeError(`${name} must be an array or a Float64Array, not ${mention(value)}`);
  }
  const wrong = value.findIndex((id) => !Number.isSafeInteger(id) || id < 0);
  if (wrong >= 0) throw new TypeError(`${name}[${wrong}] must be a particle's id, not ${mention(value[wrong])}`);
  return Float64Array.from(value);
}

/** For the engine to check. JSON would write null for a number that is not finite. @param {unknown} value */
export function checkedJson(value) {
  return JSON.stringify(value, (key, part) => {
    if (typeof part === "number") checkNumber(/^\d+$/.test(key) ? "a coordinate" : key, part);
    return ArrayBuffer.isView(part) ? Array.from(/** @type {Float32Array} */ (part)) : part;
  });
}

/** @param {string} what @param {string} value @param {string[]} choices */
export function checkChoice(what, value, choices) {
  if (!choices.includes(value)) {
    throw new RangeError(`there is no ${what} ${mention(value)}; choose from ${choices.join(", ")}`);
  }
}

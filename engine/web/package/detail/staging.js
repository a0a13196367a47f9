// What the playground shows beside the crowd. It is no part of the API: see binding/reports.hpp.
/** @import { Point, Simulation } from "../throng.js" */
import { engineOf } from "./simulation.js";

/**
 * @typedef {object} Gallery Lets the engine refuse a scene for its pictures, as `throng check` does.
 * @property {string[]} sprites The stock names. With none, any name will do.
 * @property {Record<string, string>} faults Why a file is no picture, by its path from the scene.
 *
 * @typedef {object} Piece One sprite of the scenery.
 * @property {string} sprite
 * @property {Point} at
 * @property {number} size 0 for the sprite's own.
 * @property {number} angle
 * @property {number} frame
 * @property {string | null} colour
 * @property {number} layer
 *
 * @typedef {object} Fill A zone filled with a ground.
 * @property {Point} min
 * @property {Point} max
 * @property {string} shape The zone's type.
 * @property {string} mask A square of digits, each saying how much of its cell is covered.
 *   A disc or a rectangle has none.
 * @property {string} ground
 * @property {string | null} colour
 * @property {number} layer
 *
 * @typedef {object} WrittenPoint
 * @property {string} path
 * @property {number} index
 * @property {Point} at
 * @property {Point} offsets Where its x and its y start in the text, in bytes of UTF-8.
 *
 * @typedef {object} Staging
 * @property {string[]} files Those that the scene names.
 * @property {string} ground
 * @property {string | null} colour
 * @property {string} picture
 * @property {boolean} roads
 * @property {Piece[]} pieces
 * @property {Fill[]} fills
 * @property {WrittenPoint[]} points
 */

/** @param {Simulation} simulation */
export function stagingOf(simulation) {
  const engine = engineOf(simulation);
  /** @type {Staging} */
  const staging = engine.json("_read_staging");
  staging.files = staging.files.map((file) => engine.keyOf(file));
  staging.picture = engine.keyOf(staging.picture);
  for (const piece of staging.pieces) piece.sprite = engine.keyOf(piece.sprite);
  return staging;
}

// Paints what stands still: the ground, the roads and the scenery.
/** @import { Path, Point } from "../package/throng.js" */
/** @import { Fill, Piece, Staging } from "../package/detail/staging.js" */
/** @import { Pictures } from "./pictures.js" */
import { makeCanvas } from "./elements.js";
import { sideOf } from "./picture_file.js";

/** @type {Record<string, {colour: string, patches?: string, road?: string, litter?: [string, string, number]}>} */
const grounds = {
  plain: { colour: "#171b26", road: "#2f3548" },
  grass: { colour: "#5c8d45", patches: "#6fa24d", litter: ["tuft", "#47793a", 12] },
  sand: { colour: "#cf9f5c", patches: "#dab06c", road: "#ecd6a8", litter: ["pebbles", "#be915a", 10] },
  snow: { colour: "#d3e1ec", patches: "#e9f1f7", road: "#a9b4c4", litter: ["pebbles", "#c0d0e0", 9] },
  ash: { colour: "#4b4550", patches: "#5a515b", road: "#94868a", litter: ["pebbles", "#38323c", 11] },
  stars: { colour: "#070a18", patches: "#141236", road: "#2f3548", litter: ["dot", "#c8d7ff", 4] },
  water: { colour: "#2f7fb8", patches: "#3f97c4" },
  pit: { colour: "#0c090d" },
  lava: { colour: "#e8601e", patches: "#f8902c" },
  rock: { colour: "#85858f", patches: "#9a9aa2" },
};
/** In world units, unless the scene is so large that there would be more than `mostCells` across. */
const litterSpacing = 44;
const mostCells = 40;

/** From 0 to 1, and always the same for the same keys. @param {number[]} keys */
function noise(...keys) {
  const mixed = keys.reduce((bits, key) => Math.imul(bits ^ (bits >>> 15) ^ key, 0x2c1b3c6d) + 0x297a2d39, 1);
  return (Math.imul(mixed ^ (mixed >>> 15), 0x85ebca6b) >>> 0) / 2 ** 32;
}

/** @param {CanvasRenderingContext2D} pen @param {Omit<Piece, "layer">} piece @param {Pictures} pictures */
function paintPiece(pen, { sprite, at, size, angle, frame, colour }, pictures) {
  const picture = pictures.get(sprite);
  if (!picture) return;
  const side = size > 0 ? size / picture.body : sideOf(picture, picture.frames);
  /** @param {number} shift @param {number} alpha @param {string} tint */
  const stamp = (shift, alpha, tint) => {
    pen.save();
    pen.globalAlpha = alpha;
    pen.translate(at[0] + shift, at[1] + shift);
    pen.rotate((angle * Math.PI) / 180);
    const square = pictures.frame(picture, frame % picture.frames, picture.frames, tint);
    pen.drawImage(square, -side / 2, -side / 2, side, side);
    pen.restore();
  };
  if (picture.shadow > 0) stamp(0.7 * picture.shadow * side, 0.25, "#000000");
  stamp(0, colour?.length === 9 ? parseInt(colour.slice(7), 16) / 255 : 1, colour?.slice(0, 7) ?? "");
}

/** @param {CanvasRenderingContext2D} pen @param {Staging} staging @param {Point} size @param {Pictures} pictures */
function paintGround(pen, staging, [width, height], pictures) {
  const { colour, patches, litter } = grounds[staging.ground] ?? grounds.plain;
  pen.fillStyle = staging.colour ?? colour;
  pen.fillRect(0, 0, width, height);
  if (patches && !staging.colour) {
    const coarse = makeCanvas(16, 9);
    coarse.fillStyle = patches;
    for (let cell = 0; cell < 16 * 9; cell++) {
      coarse.globalAlpha = noise(cell, 0);
      coarse.fillRect(cell % 16, Math.floor(cell / 16), 1, 1);
    }
    pen.drawImage(coarse.canvas, 0, 0, width, height);
  }
  const spacing = Math.max(litterSpacing, width / mostCells, height / mostCells);
  for (let row = 0; litter && row * spacing < height; row++) {
    for (let column = 0; column * spacing < width; column++) {
      const random = (/** @type {number} */ key) => noise(row, column, key);
      const [sprite, tint, size] = litter;
      /** @type {Point} */
      const at = [(column + random(1)) * spacing, (row + random(2)) * spacing];
      paintPiece(pen, { sprite, at, size: size * (0.6 + random(3) / 2), angle: 0, frame: 0, colour: tint }, pictures);
    }
  }
  const picture = pictures.get(staging.picture);
  if (picture) pen.drawImage(picture.image, 0, 0, width, height);
}

/** @param {Path} path */
function outlineOf({ waylines, closed }) {
  const lines = closed ? [...waylines, waylines[0]] : waylines;
  const edge = (/** @type {number} */ lane) =>
    lines.map(({ at, direction, width }) => [at[0] - direction[1] * lane * width, at[1] + direction[0] * lane * width]);
  const outline = new Path2D();
  for (const [x, y] of [...edge(-0.5), ...edge(0.5).reverse()]) outline.lineTo(x, y);
  outline.closePath();
  return outline;
}

/**
 * Every verge comes before any surface, so that crossings are open. A quickest path shows only the places on its way.
 * @param {CanvasRenderingContext2D} pen @param {Path[]} paths @param {string} ground
 */
function paintRoads(pen, paths, ground) {
  const outlines = paths.filter(({ route }) => route === "drawn").map(outlineOf);
  const surface = grounds[ground]?.road ?? "#e2cb9c";
  pen.fillStyle = `${surface}60`;
  for (const { waylines, closed } of paths.filter(({ route }) => route === "quickest")) {
    for (const { at, width } of closed ? waylines : waylines.slice(1, -1)) {
      pen.beginPath();
      pen.arc(at[0], at[1], width / 2, 0, 2 * Math.PI);
      pen.fill();
    }
  }
  pen.lineJoin = "round";
  for (const [width, colour] of /** @type {const} */ ([[20, "#0000000f"], [12, "#2a1c1040"], [8, surface]])) {
    pen.lineWidth = width;
    pen.strokeStyle = colour;
    for (const outline of outlines) pen.stroke(outline);
  }
  pen.fillStyle = surface;
  for (const outline of outlines) pen.fill(outline);
}

/** @param {CanvasRenderingContext2D} pen @param {Fill} fill */
function paintFill(pen, { min, max, shape, mask, ground, colour }) {
  const paint = colour ?? (grounds[ground] ?? grounds.plain).colour;
  const [width, height] = [max[0] - min[0], max[1] - min[1]];
  if (!mask) {
    pen.beginPath();
    if (shape === "disc") pen.arc(min[0] + width / 2, min[1] + height / 2, width / 2, 0, 2 * Math.PI);
    else pen.rect(min[0], min[1], width, height);
    pen.fillStyle = paint;
    pen.fill();
    return;
  }
  const side = Math.sqrt(mask.length);
  const stencil = makeCanvas(side, side);
  const pixels = stencil.createImageData(side, side);
  for (let cell = 0; cell < mask.length; cell++) pixels.data[4 * cell + 3] = (Number(mask[cell]) * 255) / 9;
  stencil.putImageData(pixels, 0, 0);
  stencil.globalCompositeOperation = "source-in";
  stencil.fillStyle = paint;
  stencil.fillRect(0, 0, side, side);
  pen.drawImage(stencil.canvas, min[0], min[1], width, height);
}

/**
 * Returns what lies under the crowd, and what hangs over it if anything does.
 * @param {{staging: Staging, paths: Path[], size: Point}} scene
 * @param {Pictures} pictures
 * @param {{width: number, height: number}} pixels
 */
export function paintBackdrop({ staging, paths, size }, pictures, { width, height }) {
  const parts = [...staging.fills, ...staging.pieces].sort((a, b) => a.layer - b.layer);
  const newPen = () => {
    const pen = makeCanvas(width, height);
    pen.scale(width / size[0], height / size[1]);
    pen.imageSmoothingQuality = "medium";
    return pen;
  };
  /** @param {CanvasRenderingContext2D} pen @param {number} sign Of the layers. */
  const paintLayers = (pen, sign) => {
    for (const part of parts.filter(({ layer }) => Math.sign(layer) === sign)) {
      if ("mask" in part) paintFill(pen, part);
      else paintPiece(pen, part, pictures);
    }
    return pen.canvas;
  };
  const pen = newPen();
  paintGround(pen, staging, size, pictures);
  paintLayers(pen, -1);
  if (staging.roads) paintRoads(pen, paths, staging.ground);
  const over = parts.some(({ layer }) => layer > 0) ? paintLayers(newPen(), 1) : undefined;
  return { under: paintLayers(pen, 0), over };
}

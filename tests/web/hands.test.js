// The game's input, with stand-ins for the little that it needs of a page.
import assert from "node:assert/strict";
import { test } from "node:test";

class Canvas {
  setPointerCapture() {}
}
/** @type {Map<string, (event: object) => void>} */
const listeners = new Map();
Object.assign(globalThis, {
  HTMLCanvasElement: Canvas,
  matchMedia: () => ({ matches: true }),
  document: { getElementById: () => new EventTarget() },
  addEventListener: listeners.set.bind(listeners),
});
const { Hands } = await import("../../game/web/page/game/hands.js");

test("a tap within one frame is pressed in one and released in the next, once a new canvas is laid out", () => {
  const hands = new Hands(() => {});
  const finger = { target: new Canvas(), pointerType: "touch", pointerId: 1, clientX: 30, clientY: 40 };
  listeners.get("pointerdown")?.({ ...finger, type: "pointerdown", buttons: 1 });
  listeners.get("pointerup")?.({ ...finger, type: "pointerup", buttons: 0 });
  const frames = [true, false, false].map((isNew) => hands.take({ density: 2, isNew }));
  assert.deepEqual(
    frames.map(({ down }) => down),
    [false, true, false],
  );
  assert.deepEqual(frames[1].pointer, [60, 80]);
  assert.equal(hands.isBehind, false);
});

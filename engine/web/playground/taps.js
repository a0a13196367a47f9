/**
 * Whether the pointer has gone too far from a press for that to be a tap.
 * @param {PointerEvent} press @param {PointerEvent} now
 */
export function hasStrayed(press, now) {
  return Math.hypot(now.clientX - press.clientX, now.clientY - press.clientY) > (press.pointerType === "mouse" ? 3 : 8);
}

/**
 * Unlike a click, a tap is where the finger was, and not on the nearest button; and a drag is none.
 * @param {HTMLElement} area @param {(press: PointerEvent) => void} act
 */
export function onTap(area, act) {
  /** @type {PointerEvent | undefined} */
  let press;
  area.addEventListener("pointerdown", (event) => (press = event.button === 0 ? event : undefined));
  addEventListener("pointermove", (event) => {
    if (press && hasStrayed(press, event)) press = undefined;
  });
  area.addEventListener("pointerup", () => {
    if (press) act(press);
    press = undefined;
  });
}

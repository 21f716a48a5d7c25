// A double tap presses once. The first tap is often answered before the second comes, which would then act again, on
// whatever has taken the button's place.

/** Two touches closer than these, in milliseconds and pixels, are one double tap. Safari does not count them itself. */
const [SOON, NEAR] = [350, 30];

/** Guards every button that sends a form, and any other control with `data-once`. */
export function guardTaps() {
  let isTouch = false;
  /** @type {MouseEvent | undefined} */
  let pressed;
  document.addEventListener("pointerdown", ({ pointerType }) => (isTouch = pointerType === "touch"), true);
  const guard = (/** @type {MouseEvent} */ click) => {
    // The keyboard and scripts make clicks too, with a count of 0.
    if (click.detail === 0 || !(click.target instanceof Element)) return;
    const isClose = (/** @type {MouseEvent} */ first) =>
      click.timeStamp - first.timeStamp < SOON && Math.hypot(click.x - first.x, click.y - first.y) < NEAR;
    if (pressed && (click.detail > 1 || (isTouch && isClose(pressed)))) {
      click.preventDefault();
      return click.stopImmediatePropagation();
    }
    pressed = click.target.closest("[data-once], form button:not([type=button])") ? click : undefined;
  };
  document.addEventListener("click", guard, true);
}

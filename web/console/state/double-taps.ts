/** The usual limit on the gap between the two halves of a double click, and how far a hurried finger strays. */
const DOUBLE_TAP = { ms: 500, pixels: 24 };

/**
 * Drops the second half of a double tap on a button. By then the first may have been answered, and have put another
 * control under the finger, such as the button that confirms a question or undoes a check-in.
 */
export function ignoreDoubleTaps(): void {
  let first: MouseEvent | null = null;

  function onClick(event: MouseEvent) {
    // A click without a count comes from a key or a script.
    if (event.detail === 0) return;
    const isSecond =
      first !== null &&
      event.timeStamp - first.timeStamp < DOUBLE_TAP.ms &&
      Math.hypot(event.clientX - first.clientX, event.clientY - first.clientY) < DOUBLE_TAP.pixels;
    if (isSecond) {
      event.preventDefault();
      event.stopPropagation();
    } else first = (event.target as Element).closest("button") ? event : null;
  }

  addEventListener("click", onClick, { capture: true });
  addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && event.preventDefault());
}

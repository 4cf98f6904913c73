import { type Signal, signal } from "@preact/signals";

/** The usual limit on the gap between the two halves of a double click. */
const DOUBLE_TAP_MS = 500;

/** The class of the page's main element. It is set while taps are ignored. */
export const tapGuardClass: Signal<string> = signal("");

let timer: ReturnType<typeof setTimeout> | undefined;

/** Call it when a tap may replace what is under the finger, so that a double tap does not press the replacement. */
export function ignoreTapsBriefly(): void {
  tapGuardClass.value = "ignoring-taps";
  clearTimeout(timer);
  timer = setTimeout(() => {
    tapGuardClass.value = "";
  }, DOUBLE_TAP_MS);
}

// Keeps a tap from pressing something that the player has not seen. An invisible shield takes such taps.

/** The usual limit on the gap between the two halves of a double click. */
const DOUBLE_TAP_MS = 500;

const shield = Object.assign(document.createElement("div"), { className: "tap-shield" });

/** The latest press, for as long as another could be the second half of it. */
let press: { x: number; y: number; control: Element | null } | { key: string } | null = null;
let guarded: "nothing" | "press" | "screen" = "nothing";
let timer: ReturnType<typeof setTimeout> | undefined;
const changes = new MutationObserver(update);

function controlAt(x: number, y: number): Element | null {
  const top = document.elementsFromPoint(x, y).find((element) => element !== shield);
  return top?.closest("a, button, label, summary") ?? null;
}

function update(): void {
  const tap = press && "x" in press ? press : null;
  if (guarded === "nothing" && tap?.control && controlAt(tap.x, tap.y) !== tap.control) guarded = "press";
  if (guarded === "nothing" || (guarded === "press" && !tap)) return;
  shield.style.translate = guarded === "press" ? `${tap?.x}px ${tap?.y}px` : "";
  shield.classList.toggle("whole-screen", guarded === "screen");
  // Outside an open dialog the shield would be inert.
  const parent = document.querySelector("dialog[open]") ?? document.body;
  if (shield.parentElement !== parent) parent.append(shield);
}

function stop(): void {
  clearTimeout(timer);
  changes.disconnect();
  shield.remove();
  [press, guarded] = [null, "nothing"];
}

function start(next: typeof press): void {
  stop();
  press = next;
  timer = setTimeout(stop, DOUBLE_TAP_MS);
  changes.observe(document.body, { subtree: true, childList: true, attributeFilter: ["open"] });
}

function onClick(event: MouseEvent): void {
  // A click without a count comes from a key, a label or a script.
  if (event.detail === 0) return;
  if (event.target === shield) event.stopPropagation();
  else start({ x: event.clientX, y: event.clientY, control: controlAt(event.clientX, event.clientY) });
}

function onKeyDown(event: KeyboardEvent): void {
  const { key, repeat, target } = event;
  const presses = key === "Enter" || (key === " " && !(target as Element).matches("input, textarea"));
  const isSecond = repeat || (press !== null && "key" in press && press.key === key);
  if (presses && isSecond && guarded !== "nothing") {
    event.preventDefault();
    event.stopPropagation();
    // A key that is held down stays one press.
    if (repeat) {
      start({ key });
      guarded = "press";
    }
  } else if (guarded !== "screen") start(presses ? { key } : null);
}

/** From now on, the second tap of a pair is ignored if the first has replaced the control under the finger. */
export function guardTaps(): void {
  addEventListener("click", onClick, { capture: true });
  addEventListener("keydown", onKeyDown, { capture: true });
}

/** Call it when a press sends something. Its second half is then ignored even if the control stays. */
export function ignoreSecondTap(): void {
  if (press && guarded === "nothing") guarded = "press";
  update();
}

/** Call it when the controls change by themselves, since a finger may be on its way to the old ones. */
export function ignoreTapsBriefly(): void {
  start(null);
  guarded = "screen";
  update();
}

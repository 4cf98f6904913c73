import { useLayoutEffect } from "preact/hooks";
import type { InputSender } from "./input-sender.ts";
import { type Control, keyOf } from "./skills.ts";

export function isForSomethingElse({ target, ctrlKey, metaKey, altKey }: KeyboardEvent): boolean {
  const typing = target instanceof Element && target.closest("input, select, textarea");
  return Boolean(ctrlKey || metaKey || altKey || typing || document.querySelector("dialog[open]"));
}

const WALKING = /^(Key[WASD]|Arrow\w+)$/;

/** Keys are matched by physical position, so that WASD works in any keyboard layout. */
export function useKeyboard(inputs: InputSender, controls: Control[]): void {
  useLayoutEffect(() => {
    const listening = new AbortController();
    const { signal } = listening;
    const down = new Set<string>();
    const controlAt = (code: string) => controls.find((control) => code === `Key${keyOf(control)}`);
    const pressed = (letter: string, arrow: string) => Number(down.has(`Key${letter}`) || down.has(`Arrow${arrow}`));
    const steer = () =>
      inputs.steer({ x: pressed("D", "Right") - pressed("A", "Left"), y: pressed("S", "Down") - pressed("W", "Up") });

    function onDown(event: KeyboardEvent) {
      const control = controlAt(event.code);
      if (!(control || WALKING.test(event.code)) || isForSomethingElse(event)) return;
      event.preventDefault();
      // Accept repeats of a walking key: it may have been held since before the fight, so its first keydown was missed.
      if (down.has(event.code) || (control && event.repeat)) return;
      down.add(event.code);
      if (control) inputs.press(control);
      else steer();
    }

    function onUp({ code }: KeyboardEvent) {
      if (!down.delete(code)) return;
      const control = controlAt(code);
      if (control) inputs.release(control);
      else steer();
    }

    function releaseAll() {
      down.clear();
      inputs.releaseAll();
    }

    addEventListener("keydown", onDown, { signal });
    addEventListener("keyup", onUp, { signal });
    addEventListener("blur", releaseAll, { signal });
    // After a reload the fighter may still be walking, with no key held.
    releaseAll();
    return () => listening.abort();
  }, [inputs]);
}

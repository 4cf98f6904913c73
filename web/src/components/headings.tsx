import type { VNode } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";

let isPastFirstScreen = false;

/** A screen's heading. It names the tab, and takes the focus as a new document would. */
export function Title({ children, visuallyHidden }: { children: string; visuallyHidden?: boolean }): VNode {
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => {
    document.title = `${children} · Tiltyard`;
  }, [children]);
  useLayoutEffect(() => {
    if (isPastFirstScreen) {
      scrollTo(0, 0);
      heading.current?.focus({ preventScroll: true });
    }
    isPastFirstScreen = true;
  }, []);
  return (
    <h1 ref={heading} tabIndex={-1} class={visuallyHidden ? "visually-hidden" : undefined}>
      {children}
    </h1>
  );
}

/** Heads something new that needs the player, and takes the focus from whatever it replaced. */
export function Prompt({ children }: { children: string }): VNode {
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => heading.current?.focus({ preventScroll: true }), []);
  return (
    <h2 ref={heading} tabIndex={-1} class="prompt">
      {children}
    </h2>
  );
}

import type { VNode } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { screenTitle } from "../state/tab-title.ts";

let isPastFirstScreen = false;

interface TitleProps {
  children: string;
  visuallyHidden?: boolean;
  /** Goes before the heading in the tab's title. */
  status?: string;
}

/** A screen's heading. It sets the tab's title and, after a navigation, takes the focus. */
export function Title({ children, visuallyHidden, status }: TitleProps): VNode {
  const heading = useRef<HTMLHeadingElement>(null);
  useLayoutEffect(() => {
    screenTitle.value = status ? `${status} · ${children}` : children;
    return () => {
      screenTitle.value = "";
    };
  }, [children, status]);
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

/** A heading for something that the player must respond to. It takes the focus when it appears. */
export function Prompt({ children }: { children: string }): VNode {
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => heading.current?.focus({ preventScroll: true }), []);
  return (
    <h2 ref={heading} tabIndex={-1} class="prompt">
      {children}
    </h2>
  );
}

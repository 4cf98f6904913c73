import { useEffect, useRef, useState } from "preact/hooks";

export const reducedMotion: MediaQueryList = matchMedia("(prefers-reduced-motion: reduce)");

/** Calls `read` on every animation frame, and re-renders the component when its result changes. */
export function useAnimatedValue<Value>(read: () => Value): Value {
  const value = read();
  const drawn = useRef({ read, value });
  drawn.current = { read, value };
  const [, redraw] = useState({});
  useEffect(() => {
    let request = requestAnimationFrame(function checkForChange() {
      if (drawn.current.read() !== drawn.current.value) redraw({});
      request = requestAnimationFrame(checkForChange);
    });
    return () => cancelAnimationFrame(request);
  }, []);
  return value;
}

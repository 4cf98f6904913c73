import { useEffect, useRef, useState } from "preact/hooks";

export const reducedMotion: MediaQueryList = matchMedia("(prefers-reduced-motion: reduce)");

/** Something that changes with time alone. It is read on each animation frame, and a change redraws the component. */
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

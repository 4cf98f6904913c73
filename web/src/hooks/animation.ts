import { useEffect, useRef, useState } from "preact/hooks";

export const stillness: MediaQueryList = matchMedia("(prefers-reduced-motion: reduce)");

/** Something that changes with time alone. It is read on each animation frame, and a change redraws the component. */
export function useMoving<Value>(read: () => Value): Value {
  const value = read();
  const drawn = useRef({ read, value });
  drawn.current = { read, value };
  const [, redraw] = useState({});
  useEffect(() => {
    let request = requestAnimationFrame(function look() {
      if (drawn.current.read() !== drawn.current.value) redraw({});
      request = requestAnimationFrame(look);
    });
    return () => cancelAnimationFrame(request);
  }, []);
  return value;
}

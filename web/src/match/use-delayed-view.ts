import { useEffect, useRef, useState } from "preact/hooks";
import type { MatchView } from "../api-types.ts";
import type { GameScreens } from "../games/contract.ts";
import { reducedMotion } from "../hooks/animation.ts";

/**
 * Keeps returning the previous view while the game animates the change to `latest`, so that text gives nothing away.
 */
export function useDelayedView(latest: MatchView, game: GameScreens): MatchView {
  const shown = useRef(latest);
  const newest = useRef(latest);
  const [, redraw] = useState(latest);
  const ms =
    reducedMotion.matches || !shown.current.state || !latest.state ? 0 : game.animationMs(shown.current, latest);
  newest.current = latest;
  if (ms === 0) shown.current = latest;
  useEffect(() => {
    if (ms === 0) return;
    const timer = setTimeout(() => {
      shown.current = newest.current;
      redraw({ ...newest.current });
    }, ms);
    return () => clearTimeout(timer);
  }, [ms, shown.current]);
  return shown.current;
}

import type { VNode } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { formatClock, plural } from "../format.ts";
import { serverNow } from "../state/unfinished.ts";

const URGENT_SECONDS = 10;

function formatTimeLeft(seconds: number): string {
  if (seconds >= 2 * 86_400) return plural(Math.round(seconds / 86_400), "day");
  if (seconds >= 2 * 3600) return plural(Math.round(seconds / 3600), "hour");
  return formatClock(seconds);
}

interface Props {
  deadline: string;
  /** The server's time when it sent the deadline. This device's own clock may be wrong. By default, the latest view's. */
  now?: string;
  /** True if this is the viewer's own deadline. */
  own?: boolean;
}

export function Clock({ deadline, now, own }: Props): VNode {
  const serverOffsetMs = useMemo(() => (now ? Date.parse(now) : serverNow()) - Date.now(), [now, deadline]);
  const [, tick] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => tick(Date.now()), 250);
    return () => clearInterval(timer);
  }, []);
  const seconds = Math.max(0, Math.ceil((Date.parse(deadline) - Date.now() - serverOffsetMs) / 1000));
  const urgent = own && seconds <= URGENT_SECONDS;
  return (
    <span class={urgent ? "clock urgent" : "clock"}>
      <span role="timer" aria-label="Time left">
        {formatTimeLeft(seconds)}
      </span>
      <span role="alert" class="visually-hidden">
        {urgent && "Your time is nearly up."}
      </span>
    </span>
  );
}

import type { VNode } from "preact";
import { isMoveOverdue } from "../match/use-delivery.ts";
import { connection } from "../state/connection.ts";

const TROUBLES = { up: "", stalled: "The connection has stalled.", lost: "The connection is lost." };

/** Lies over the top of the page and lets taps through, so that no control moves. */
export function ConnectionBanner(): VNode {
  const trouble = TROUBLES[connection.value];
  const move = isMoveOverdue.value && "Your move is not confirmed, and your clock is running.";
  return (
    <div role="status" class="connection-banner">
      {(trouble || move) && (
        <p>
          {trouble} {move || "Trying again…"}
        </p>
      )}
    </div>
  );
}

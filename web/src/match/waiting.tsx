import type { VNode } from "preact";
import { PushSwitch } from "../components/push-switch.tsx";
import { displayName } from "../format.ts";
import type { MatchProps } from "../games/contract.ts";
import { connection } from "../state/connection.ts";
import { isLongMatch } from "./clocks.ts";
import { hasLeft, seatNames, seatsOf } from "./seats.ts";
import { isMoveOverdue } from "./use-delivery.ts";

interface Props extends MatchProps {
  /** The move to name, if any. */
  chosen: string | null;
  isSending: boolean;
  animating: boolean;
}

function waitingText({ view, isSending }: Props): string {
  const { step, you } = view;
  if (isSending && connection.value === "lost") return "Not sent yet";
  if (isSending) return isMoveOverdue.value ? "Not confirmed yet" : "Sending…";
  // The opponent may have moved long ago.
  if (connection.value !== "up") return "Reconnecting…";
  const seats = seatsOf(view).filter((seat) => (step?.live ? step.seats.includes(seat) : step?.deadlines[seat]));
  if (seats.length === 0 || seats.some((seat) => seat === you)) return "Sending…";
  return `Waiting for ${seatNames(view, seats)}…`;
}

/** Takes the place of the move controls, and says how far the player's move has got. */
export function Waiting(props: Props): VNode {
  const { view, guide, chosen, isSending, animating } = props;
  const { step } = view;
  const you = hasLeft(view) ? null : view.you;
  const isAccepted = you && !isSending && !animating;
  return (
    <div class="waiting">
      <h2>{animating ? "Playing out…" : you ? waitingText(props) : "Watching live"}</h2>
      {you !== view.you && <p>You are out of this match, and it goes on without you.</p>}
      {!you && !animating && !step?.live && <p>{waitingText(props)}</p>}
      {chosen && (
        <p>
          You chose <bdi>{displayName(chosen, guide)}</bdi>.{isAccepted && " The server has it."}
        </p>
      )}
      {!chosen && isAccepted && step?.commitments[you] && <p>Your choice is sealed.</p>}
      {isAccepted && isLongMatch(view.options) && <PushSwitch />}
    </div>
  );
}

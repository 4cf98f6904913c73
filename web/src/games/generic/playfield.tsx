import type { VNode } from "preact";
import { PlayerLink } from "../../components/player-link.tsx";
import { formatClock } from "../../format.ts";
import { useAnimatedValue } from "../../hooks/animation.ts";
import { delayText } from "../../match/delay.ts";
import { playerAt, teamsOf } from "../../match/seats.ts";
import type { PlayfieldProps } from "../contract.ts";
import { JsonView } from "./json-view.tsx";
import { describeLastReveal } from "./match-log.tsx";

/** A live step has no deadline to count down to. */
function ElapsedTime({ tick, tickMs }: Pick<PlayfieldProps, "tick"> & { tickMs: number }) {
  const seconds = useAnimatedValue(() => Math.floor(((tick?.() ?? 0) * tickMs) / 1000));
  return (
    <span role="timer" aria-label="Time played" class="clock">
      {formatClock(seconds)}
    </span>
  );
}

export function Playfield({ view, guide, tick }: PlayfieldProps): VNode {
  const live = view.step?.live;
  const [near, ...far] = teamsOf(view).map((team) => (
    <div key={team.join()} class="team">
      {team.map((seat) => (
        <div key={seat}>
          <PlayerLink player={playerAt(view, seat)} />
          <small>
            {[
              `${seat === view.you ? "You, seat" : "Seat"} ${seat}`,
              view.seats[seat]?.left && "out",
              delayText(view, seat),
            ]
              .filter(Boolean)
              .join(", ")}
          </small>
        </div>
      ))}
    </div>
  ));
  const reveal = describeLastReveal({ view, guide });
  return (
    <div class={live ? "generic-playfield live" : "generic-playfield"}>
      <header>
        {near}
        <div>{live && <ElapsedTime tick={tick} tickMs={live.tickMs} />}</div>
        <div>{far}</div>
      </header>
      <JsonView label="The state of the match" data={view.state} guide={guide} view={view} />
      {reveal && <p>{reveal}</p>}
    </div>
  );
}

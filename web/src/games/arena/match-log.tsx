import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { displayName, formatClock, plural } from "../../format.ts";
import { delayText } from "../../match/delay.ts";
import { seatName, seatsOf } from "../../match/seats.ts";
import { useEventHistory } from "../../match/use-event-history.ts";
import type { MatchProps } from "../contract.ts";
import { describeLoadout } from "./loadout.ts";
import { describeHappening, describeNotice } from "./narration.ts";
import { SkillIcon } from "./skill-icons.tsx";
import { fighterIn, stateOf, TICKS_PER_SECOND } from "./state.ts";

const BLOWS_SHOWN = 8;

export function MatchLog({ view, guide }: MatchProps<"arena">): VNode {
  const { events, missing } = useEventHistory(view, (each) => stateOf(each).happenings);
  const { events: notices } = useEventHistory(view, (each) => stateOf(each).notices ?? [], "/notices");
  // A fight sends many views a second, and few of them add a blow.
  const rows = useMemo(
    () =>
      [...events, ...notices]
        .sort((x, y) => x.tick - y.tick)
        .reverse()
        .map((event) => (
          <li key={`${"kind" in event} ${event.number}`}>
            {event.skill && <SkillIcon skill={event.skill} />}
            <p>
              {"kind" in event ? describeNotice(event, { view, guide }) : describeHappening(event, { view, guide })}
            </p>
            <small>{formatClock(Math.floor(event.tick / TICKS_PER_SECOND))}</small>
          </li>
        )),
    [events, notices],
  );
  const { bot } = view;
  return (
    <section class="card stack tight blows">
      <h2>The last blows</h2>
      {rows.length === 0 && <p class="muted">Nobody has struck yet.</p>}
      <ul class="list">{rows.slice(0, BLOWS_SHOWN)}</ul>
      {rows.length > BLOWS_SHOWN && (
        <details>
          <summary>{plural(rows.length - BLOWS_SHOWN, "earlier blow")}</summary>
          <ul class="list">{rows.slice(BLOWS_SHOWN)}</ul>
        </details>
      )}
      {missing > 0 && <small>This device missed {plural(missing, "blow")}. The replay has them all.</small>}
      {bot && bot.reads.length > 0 && (
        <small>
          {seatName(view, bot.seat)} last acted on reads of{" "}
          {bot.reads.map(({ expected }) => displayName(expected, guide)).join(", ")}.
        </small>
      )}
      {seatsOf(view).map((seat) => {
        const { loadout } = fighterIn(stateOf(view), seat);
        return (
          <small key={seat}>
            {seatName(view, seat)}: {loadout ? describeLoadout(loadout).toLowerCase() : "hidden until the end"}.
          </small>
        );
      })}
      {seatsOf(view).some((seat) => delayText(view, seat)) && (
        <small>
          The delays on the floor are each player's round trip to the server, plus the time for which it holds back
          their inputs, so that being nearer gains nothing.
        </small>
      )}
    </section>
  );
}

import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { displayName, formatClock, plural } from "../../format.ts";
import { seatName, sidesOf } from "../../match/seats.ts";
import { useEventHistory } from "../../match/use-event-history.ts";
import type { MatchProps } from "../contract.ts";
import { describeHappening, describeLoadout } from "./narration.ts";
import { SkillIcon } from "./skill-icons.tsx";
import { stateOf, TICKS_PER_SECOND } from "./state.ts";

const BLOWS_SHOWN = 8;

export function MatchLog({ view, guide }: MatchProps<"arena">): VNode {
  const { fighters } = stateOf(view);
  const { events, missing } = useEventHistory(view, (each) => stateOf(each).happenings);
  // A fight sends many views a second, and few of them add a blow.
  const rows = useMemo(
    () =>
      events.toReversed().map((blow) => (
        <li key={blow.number}>
          <SkillIcon skill={blow.skill} />
          <p>{describeHappening(blow, { view, guide })}</p>
          <small>{formatClock(Math.floor(blow.tick / TICKS_PER_SECOND))}</small>
        </li>
      )),
    [events],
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
      {sidesOf(view).map((seat) => {
        const { loadout } = fighters[seat];
        return (
          <small key={seat}>
            {seatName(view, seat)}: {loadout ? describeLoadout(loadout).toLowerCase() : "hidden until the end"}.
          </small>
        );
      })}
    </section>
  );
}

import type { VNode } from "preact";
import { minutes, nameOf } from "../../format.ts";
import { called, sidesOf } from "../../match/seats.ts";
import { useHistory } from "../../match/use-event-history.ts";
import type { Sight } from "../contract.ts";
import { describeHappening, describeLoadout } from "./narration.ts";
import { Sign } from "./skill-icons.tsx";
import { stateOf, TICKS_PER_SECOND } from "./state.ts";

const BLOWS_SHOWN = 8;

export function Record({ view, guide }: Sight<"arena">): VNode {
  const { happenings, fighters } = stateOf(view);
  const blows = useHistory(happenings).slice(-BLOWS_SHOWN).reverse();
  const { bot } = view;
  return (
    <section class="card stack tight blows">
      <h2>The last blows</h2>
      {blows.length === 0 && <p class="quiet">Nobody has struck yet.</p>}
      <ul class="list">
        {blows.map((blow) => (
          <li key={blow.number}>
            <Sign deed={blow.skill} />
            <p>{describeHappening(blow, { view, guide })}</p>
            <small>{minutes(Math.floor(blow.tick / TICKS_PER_SECOND))}</small>
          </li>
        ))}
      </ul>
      {bot && bot.reads.length > 0 && (
        <small>
          {called(view, bot.seat)} last acted on reads of{" "}
          {bot.reads.map(({ expected }) => nameOf(expected, guide)).join(", ")}.
        </small>
      )}
      {sidesOf(view).map((seat) => {
        const { loadout } = fighters[seat];
        return (
          <small key={seat}>
            {called(view, seat)}: {loadout ? describeLoadout(loadout).toLowerCase() : "hidden until the end"}.
          </small>
        );
      })}
    </section>
  );
}

import type { VNode } from "preact";
import type { UnitView } from "tiltyard/rules";
import { plural, signed } from "../../format.ts";
import { seatName, sidesOf } from "../../match/seats.ts";
import { useEventHistory } from "../../match/use-event-history.ts";
import type { MatchProps } from "../contract.ts";
import { conditionOf, describeAction, spaced, summaryOf, unitLabel } from "./narration.ts";
import { isStanding, isStunned, stateOf, turnsIn } from "./state.ts";

function Unit({ unit }: { unit: UnitView }) {
  const { id, armor, speed, traits, ap } = unit;
  return (
    <details>
      <summary>
        {unitLabel(id)} <small>{[`${armor} armor`, `speed ${speed}`, ...traits.map(spaced)].join(", ")}</small>
        <span>{!isStanding(unit) ? "Out" : isStunned(unit) ? "1 action" : `${ap.total} AP`}</span>
      </summary>
      <p>{conditionOf(unit)}</p>
      <ul>
        {ap.terms.map(({ term, amount, reason }) => (
          <li key={term}>
            <b>{signed(amount)} AP</b> {reason}
          </li>
        ))}
      </ul>
    </details>
  );
}

export function MatchLog({ view }: MatchProps<"tactics">): VNode {
  const { units } = stateOf(view);
  const { events, missing } = useEventHistory(view, (each) => stateOf(each).actions);
  const turns = turnsIn(events).reverse();
  return (
    <>
      {units.length > 0 && (
        <section class="card stack tight log-card">
          <h2>The squads</h2>
          {sidesOf(view).map((seat) => (
            <div key={seat}>
              <h3>{seatName(view, seat)}</h3>
              {units.map((unit) => unit.seat === seat && <Unit key={unit.id} unit={unit} />)}
            </div>
          ))}
        </section>
      )}
      <section class="card stack tight log-card">
        <h2>The turns</h2>
        {turns.length === 0 && <p class="muted">Nobody has acted yet.</p>}
        <div>
          {turns.map((turn) => (
            <details key={turn[0].number}>
              <summary>
                {turn[0].turn}. {seatName(view, turn[0].seat)} <small>{summaryOf(turn)}</small>
              </summary>
              <ul>
                {turn.map((action) => (
                  <li key={action.number}>{describeAction(action)}</li>
                ))}
              </ul>
            </details>
          ))}
        </div>
        {missing > 0 && <small>This device missed {plural(missing, "action")}. The replay has them all.</small>}
      </section>
    </>
  );
}

import type { VNode } from "preact";
import { nameOf, percent, signed } from "../../format.ts";
import { called, rivalOf, sidesOf } from "../../match/seats.ts";
import type { Sight } from "../contract.ts";
import type { Exchange } from "./exchanges.ts";
import { harderIn, outcomeOf, readsOf } from "./narration.ts";
import { figure } from "./state.ts";

type Side = Exchange["clash"]["a"];

const ROWS: [label: string, cell: (side: Side) => string | undefined][] = [
  ["Strength after fatigue", ({ why }) => why && percent(why.fatigue)],
  ["Momentum", ({ why }) => why && figure(why.effective.momentum)],
  ["Control", ({ why }) => why && figure(why.effective.control)],
  ["Guard", ({ why }) => why && figure(why.effective.guard)],
  ["Initiative", ({ why }) => why && figure(why.effective.initiative)],
  ["Counter", ({ counter }) => (counter ? signed(counter) : "none")],
  ["Accuracy", ({ accuracy }) => figure(accuracy)],
  ["Impact", ({ impact }) => figure(impact)],
  ["Stamina left", ({ stamina }) => stamina?.toString()],
];

function marginOf({ clash }: Exchange, { guide }: Sight<"joust">): string {
  const margin = `The margin was ${figure(clash.margin)}`;
  if (!("unseated" in clash)) {
    return `${margin}. A hit takes ${guide.melee.hitMargin}, and a critical blow ${guide.melee.criticalMargin}.`;
  }
  const threshold = clash[rivalOf(harderIn(clash) ?? "a")].why?.unseatThreshold;
  const needed = threshold === undefined ? `${guide.unseat.base} or more` : figure(threshold);
  const penalties = Object.entries(clash.carryover ?? {}).map(([stat, amount]) => `${signed(amount)} ${stat}`);
  return `${margin}, and a fall needs ${needed}.${clash.carryover ? ` The fall means ${penalties.join(", ")} in the melee.` : ""}`;
}

/** The working behind one exchange, as far as the viewer may see it. */
export function Why({ exchange, ...sight }: Sight<"joust"> & { exchange: Exchange }): VNode {
  const { view, guide } = sight;
  const { accuracy, impact } = guide;
  const moveOf = (side: Side) => {
    if (!("speed" in side)) return nameOf(side.attack, guide);
    const declared = nameOf(`${side.speed}/${side.declared}`, guide);
    return side.attack === side.declared ? declared : `${declared}, shifted to ${nameOf(side.attack, guide)}`;
  };
  return (
    <div class="why stack">
      <p>
        {outcomeOf(exchange, sight)} {marginOf(exchange, sight)} {readsOf(exchange, sight)}
      </p>
      <table>
        <thead>
          <tr>
            <th scope="col">{exchange.title}</th>
            {sidesOf(view).map((seat) => (
              <th key={seat} scope="col">
                {called(view, seat)}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {[["Move", moveOf] as const, ...ROWS].map(([label, cell]) => (
            <tr key={label}>
              <th scope="row">{label}</th>
              {sidesOf(view).map((seat) => (
                <td key={seat}>{cell(exchange.clash[seat]) ?? <small>hidden</small>}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      <small>
        Accuracy is control + {accuracy.initiative} × initiative − {accuracy.opponentMomentum} × their momentum +
        counter. Impact is {impact.momentum} × momentum + {impact.accuracy} × accuracy − {impact.opponentGuard} × the
        guard it meets.
      </small>
    </div>
  );
}

import "./exchange-details.css";
import type { VNode } from "preact";
import { displayName, percent, signed } from "../../format.ts";
import { SeatColumns } from "../../match/seat-columns.tsx";
import { rivalOf, sidesOf } from "../../match/seats.ts";
import type { MatchProps } from "../contract.ts";
import type { Exchange } from "./exchanges.ts";
import { harderHitter, outcomeOf, readsOf } from "./narration.ts";
import { formatAmount } from "./state.ts";

type Side = Exchange["clash"]["a"];

type Row = [label: string, cell: (side: Side, other: Side) => string | undefined];

const STAT_ROWS: Row[] = [
  ["Strength after fatigue", ({ why }) => why && percent(why.fatigue)],
  ["Momentum", ({ why }) => why && formatAmount(why.effective.momentum)],
  ["Control", ({ why }) => why && formatAmount(why.effective.control)],
  ["Guard", ({ why }) => why && formatAmount(why.effective.guard)],
  ["Initiative", ({ why }) => why && formatAmount(why.effective.initiative)],
  ["Counter", ({ counter }) => (counter ? signed(counter) : "none")],
  ["Accuracy", ({ accuracy }) => formatAmount(accuracy)],
];

const OUTCOME_ROWS: Row[] = [
  ["Impact", ({ impact }) => formatAmount(impact)],
  ["Stamina left", ({ stamina }) => stamina?.toString()],
];

/** Empty unless an attack in the exchange ignores part of the guard. */
function penetrationRows({ clash }: Exchange, { joustAttacks, meleeAttacks }: MatchProps<"joust">["guide"]): Row[] {
  const shareOf = (side: Side) => ("speed" in side ? joustAttacks[side.attack] : meleeAttacks[side.attack]).penetration;
  if (!shareOf(clash.a) && !shareOf(clash.b)) return [];
  return [
    ["Guard penetration", (side) => (shareOf(side) ? percent(shareOf(side)) : "none")],
    ["Guard it meets", (side, { why }) => why && formatAmount(why.effective.guard * (1 - shareOf(side)))],
  ];
}

function marginOf({ clash }: Exchange, { guide }: MatchProps<"joust">): string {
  const margin = `The margin was ${formatAmount(clash.margin)}`;
  if (!("unseated" in clash)) {
    return `${margin}. A hit takes ${guide.melee.hitMargin}, and a critical blow ${guide.melee.criticalMargin}.`;
  }
  const threshold = clash[rivalOf(harderHitter(clash) ?? "a")].why?.unseatThreshold;
  const needed = threshold === undefined ? `${guide.unseat.base} or more` : formatAmount(threshold);
  const penalties = Object.entries(clash.carryover ?? {}).map(([stat, amount]) => `${signed(amount)} ${stat}`);
  return `${margin}, and a fall needs ${needed}.${clash.carryover ? ` The fall means ${penalties.join(", ")} in the melee.` : ""}`;
}

/** The calculation behind one exchange, as far as the viewer may see it. */
export function ExchangeDetails({ exchange, ...props }: MatchProps<"joust"> & { exchange: Exchange }): VNode {
  const { view, guide } = props;
  const { accuracy, impact } = guide;
  const moveOf = (side: Side) => {
    if (!("speed" in side)) return displayName(side.attack, guide);
    const declared = displayName(`${side.speed}/${side.declared}`, guide);
    return side.attack === side.declared ? declared : `${declared}, shifted to ${displayName(side.attack, guide)}`;
  };
  const rows: Row[] = [["Move", moveOf], ...STAT_ROWS, ...penetrationRows(exchange, guide), ...OUTCOME_ROWS];
  return (
    <div class="why stack">
      <p>
        {outcomeOf(exchange, props)} {marginOf(exchange, props)} {readsOf(exchange, props)}
      </p>
      <table>
        <SeatColumns view={view} seats={sidesOf(view)} title={exchange.title} />
        <tbody>
          {rows.map(([label, cell]) => (
            <tr key={label}>
              <th scope="row">{label}</th>
              {sidesOf(view).map((seat) => (
                <td key={seat}>{cell(exchange.clash[seat], exchange.clash[rivalOf(seat)]) ?? <small>hidden</small>}</td>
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

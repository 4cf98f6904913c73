import type { MatchView } from "tiltyard/client";
import type { ActionView, UnitView } from "tiltyard/rules";
import { boardOf, distance, type Hex, inCover, sees } from "tiltyard/rules";
import { plural, signed } from "../../format.ts";
import { seatName } from "../../match/seats.ts";
import type { MatchProps } from "../contract.ts";
import { type Effect, isStanding, stateOf, turnsIn, type UnitId } from "./state.ts";

const VERBS = { shoot: "shot", suppress: "suppressed", stun: "stunned", psi: "used psi on", rally: "rallied" };

export function unitLabel(id: UnitId | null): string {
  return id?.toUpperCase() ?? "";
}

export function spaced(id: string): string {
  return id.replaceAll("-", " ");
}

export function changesOf(effect: Effect | undefined): string[] {
  return (["health", "morale", "sanity"] as const).flatMap((stat) =>
    effect?.[stat] ? `${signed(effect[stat])} ${stat}` : [],
  );
}

export function describeAction({ action, unit, target, path, cover, effects }: ActionView): string {
  if (action === "end") return "Ended the turn.";
  const who = unitLabel(unit);
  if (action === "move") return `${who} moved ${plural(path.length - 1, "hex", "hexes")}.`;
  if (action === "recover") return `${who} recovered.`;
  const phrase = `${who} ${VERBS[action]} ${target === unit ? "itself" : unitLabel(target)}${cover ? " in cover" : ""}`;
  if (effects[0]?.gains.includes("out")) return `${phrase}, and put it out!`;
  const changes = changesOf(effects[0]).join(", ");
  return changes ? `${phrase}: ${changes}.` : `${phrase}.`;
}

/** A turn in one line: what it cost the other side. */
export function summaryOf(turn: ActionView[]): string {
  const hits = turn.flatMap(({ effects }) => effects);
  const damage = -hits.reduce((sum, { health }) => sum + health, 0);
  const states = (["out", "stunned", "suppressed"] as const).flatMap((state) =>
    hits.filter(({ gains }) => gains.includes(state)).map(({ unit }) => `${unitLabel(unit)} ${state}`),
  );
  return [plural(turn.filter(({ unit }) => unit).length, "action"), `${damage || "no"} damage`, ...states].join(", ");
}

export function conditionOf({ health, morale, sanity, states }: UnitView): string {
  return [`${health} health`, `${morale} morale`, `${sanity} sanity`, ...states.map(spaced)].join(" · ");
}

export function apBreakdown({ ap }: UnitView): string {
  const terms = ap.terms.map(({ term, amount }, at) => `${at ? signed(amount) : amount} ${spaced(term)}`);
  return `${terms.join(" ")} = ${ap.total} AP`;
}

/** Each standing enemy and how far it is from a hex, the nearest first. */
export function enemiesFrom(view: MatchView<"tactics">, hex: Hex): [enemy: UnitView, hexes: number][] {
  return stateOf(view)
    .units.filter((unit) => unit.seat !== view.you && isStanding(unit))
    .map((unit): [UnitView, number] => [unit, distance(unit.at, hex)])
    .sort((x, y) => x[1] - y[1]);
}

/** The enemies that a unit on this hex could shoot, and be shot by. */
export function targetsFrom({ view, guide }: MatchProps<"tactics">, hex: Hex): [enemy: UnitView, hexes: number][] {
  const { board } = stateOf(view);
  return enemiesFrom(view, hex).filter(([{ at }, hexes]) => hexes <= guide.shoot.range && sees(board, hex, at));
}

export function describeHex(props: MatchProps<"tactics">, hex: Hex): string {
  const { view, guide } = props;
  const targets = targetsFrom(props, hex);
  const [nearest] = enemiesFrom(view, hex);
  if (nearest && targets.length === 0) {
    return `${nearest[1]} from ${unitLabel(nearest[0].id)}, out of ${nearest[1] > guide.shoot.range ? "range" : "sight"}`;
  }
  const board = boardOf(stateOf(view).board);
  return targets
    .map(([{ id, at }, hexes]) => `${inCover(board, hex, at) ? "in cover " : ""}${hexes} from ${unitLabel(id)}`)
    .join(", ");
}

export function narrate({ view }: MatchProps<"tactics">): string {
  const { turn, active, actions, units } = stateOf(view);
  if (turn === 0) return "The squads choose their formations.";
  const last = actions.at(-1);
  // A bot's whole turn arrives in the same view as the action that ended the player's turn.
  const count = last?.seat === view.bot?.seat ? (turnsIn(actions).at(-1)?.length ?? 0) + 1 : 1;
  const past = actions.slice(-count).map(describeAction);
  const mover = last?.seat === active && units.find(({ id }) => id === last.unit);
  if (mover) past.push(`${unitLabel(mover.id)} has ${mover.ap.left} AP left.`);
  else if (active) past.push(`Turn ${turn}: ${seatName(view, active, "you")} to act.`);
  return past.join(" ");
}

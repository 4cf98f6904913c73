import { type Signal, signal } from "@preact/signals";
import type { MatchView } from "tiltyard/client";
import type { Hex, UnitView } from "tiltyard/rules";
import { hexOf, keyOf } from "./geometry.ts";
import { isStanding, stateOf, type UnitId } from "./state.ts";

interface Selection {
  formation?: string;
  unit?: UnitId;
  target?: UnitId;
  /** What was last tapped or pointed at. During the viewer's turn it expires with its step. */
  pointed?: { step?: number; hex?: Hex; unit?: UnitId; follow?: boolean };
}

/** What the viewer has selected. The board and the controls share it. */
export const selection: Signal<Selection> = signal({});

export function select(more: Selection): void {
  selection.value = { ...selection.value, ...more };
}

/** The selection, with a default in place of each part that is no longer valid. */
export interface Plan {
  unit: UnitView;
  reach: Hex[];
  targets: UnitView[];
  target?: UnitView;
  cursor?: Hex;
  /** The move to the cursor, if that is within reach. */
  walk?: string;
}

/** Null unless it is the viewer's turn. */
export function planOf(view: MatchView<"tactics">): Plan | null {
  const { units, active } = stateOf(view);
  const { step, you } = view;
  const { pointed, ...picked } = selection.value;
  const ready = units.filter(({ seat, ap }) => seat === you && ap.left > 0);
  const unit = ready.find(({ id }) => id === picked.unit) ?? ready[0];
  if (!unit || !step?.todo || active !== you) return null;

  const prefix = `move/${unit.id}/`;
  const walks = step.legal?.filter((move) => move.startsWith(prefix)) ?? [];
  const targets = units.filter(({ id }) => unit.options.some(({ target }) => target === id));
  const [weakest] = targets.filter(({ seat }) => seat !== you).sort((x, y) => x.health - y.health);
  const cursor = pointed?.step === step.number ? pointed.hex : undefined;
  return {
    unit,
    reach: walks.map((move) => hexOf(move.slice(prefix.length))),
    targets,
    target: targets.find(({ id }) => id === picked.target) ?? weakest,
    cursor,
    walk: cursor && walks.find((move) => move === prefix + keyOf(cursor)),
  };
}

/** With `follow`, a zoomed board scrolls to the hex. */
export function pointAt(view: MatchView<"tactics">, hex: Hex, follow = true): void {
  select({ pointed: { step: view.step?.number, hex, follow } });
}

/** Selects the viewer's own unit for the next order, or an enemy as the target. */
export function selectUnit(view: MatchView<"tactics">, { id, seat }: UnitView): void {
  select({ [seat === view.you ? "unit" : "target"]: id, pointed: { step: view.step?.number, unit: id } });
}

export function unitAt(view: MatchView<"tactics">, hex: Hex): UnitView | undefined {
  return stateOf(view).units.find((unit) => isStanding(unit) && keyOf(unit.at) === keyOf(hex));
}

/** The unit whose details are shown under the board. */
export function inspectedUnit(view: MatchView<"tactics">, plan: Plan | null): UnitView | undefined {
  const { units, actions } = stateOf(view);
  const { pointed } = selection.value;
  const asked = (!plan || pointed?.step === view.step?.number) && pointed?.unit;
  const id = asked || (plan?.unit.id ?? actions.findLast(({ unit }) => unit)?.unit);
  return units.find((unit) => unit.id === id) ?? units[0];
}

import type { VNode } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import type { UnitView } from "tiltyard/rules";
import { Prompt } from "../../components/headings.tsx";
import { Select } from "../../components/select.tsx";
import type { MatchProps, MovesProps } from "../contract.ts";
import { Deploy } from "./deploy.tsx";
import { hexOf, keyOf } from "./geometry.ts";
import { describeHex, enemiesFrom, unitLabel } from "./narration.ts";
import { Orders } from "./orders.tsx";
import { type Plan, planOf, pointAt, select, selectUnit } from "./selection.ts";
import { isStanding, isStunned, stateOf } from "./state.ts";

function UnitChoice({ unit, chosen, onPick }: { unit: UnitView; chosen: boolean; onPick(): void }) {
  const { id, ap } = unit;
  const stunned = isStunned(unit);
  return (
    <label class="choice">
      <input type="radio" name="unit" checked={chosen} disabled={ap.left === 0} onChange={onPick} />
      <strong>{unitLabel(id)}</strong>
      <span class="visually-hidden">
        {stunned ? `, stunned, ${ap.left > 0 ? "one action" : "no action"} left` : `, ${ap.left} of ${ap.total} AP`}
      </span>
      <span class="pips">
        {isStanding(unit)
          ? Array.from({ length: stunned ? 1 : ap.total }, (_, at) => (
              <i key={at} class={at < ap.left ? "left" : undefined} />
            ))
          : "out"}
      </span>
    </label>
  );
}

/** Every target and hex as a list, for players who cannot point at the board. */
function TargetSelect({ view, guide, plan }: MatchProps<"tactics"> & { plan: Plan }) {
  const { unit, targets, target, reach, cursor, walk } = plan;
  const hexes = reach.map((hex) => ({ hex, gap: enemiesFrom(view, hex)[0]?.[1] ?? 0 })).sort((x, y) => x.gap - y.gap);
  const describe = ({ id, seat, health, morale }: UnitView) =>
    seat === unit.seat ? `Rally ${unitLabel(id)}, ${morale} morale` : `Target ${unitLabel(id)}, ${health} health`;
  function aim(id: string) {
    const aimed = targets.find((each) => each.id === id);
    if (aimed || !id) select({ target: aimed?.id, pointed: undefined });
    else pointAt(view, hexOf(id));
  }
  return (
    <Select<string>
      label="Target or hex"
      hideLabel
      value={walk && cursor ? keyOf(cursor) : (target?.id ?? "")}
      options={[
        ...(target ? [] : [["", "Choose from a list"] as const]),
        ...targets.map((each) => [each.id, describe(each)] as const),
        ...hexes.map(({ hex }) => [keyOf(hex), `Hex ${keyOf(hex)}: ${describeHex({ view, guide }, hex)}`] as const),
      ]}
      onChange={aim}
    />
  );
}

function Turn(props: MovesProps<"tactics"> & { plan: Plan }) {
  const { view, guide, plan, sending } = props;
  const { turn, turns, units } = stateOf(view);
  const orders = useRef<HTMLFieldSetElement>(null);
  const play = async (move: string) => (sending ? null : props.play(move));
  // A pressed button disappears if its order is no longer legal. Keep the focus among the orders.
  useLayoutEffect(() => {
    if (document.activeElement === document.body) orders.current?.focus({ preventScroll: true });
  }, [view.step?.number, plan.walk]);
  // On a short phone, scroll the site header away so that the board and the controls fit.
  useEffect(() => {
    orders.current?.parentElement?.scrollIntoView({ block: "nearest" });
  }, [view.step?.number]);
  return (
    <>
      <Prompt key={turn}>{`Your turn, ${turn} of ${turns}`}</Prompt>
      <fieldset class="picker squad">
        <legend class="visually-hidden">Unit</legend>
        {units.map(
          (unit) =>
            unit.seat === view.you && (
              <UnitChoice key={unit.id} unit={unit} chosen={unit === plan.unit} onPick={() => selectUnit(view, unit)} />
            ),
        )}
      </fieldset>
      <fieldset ref={orders} class="orders" tabIndex={-1} aria-busy={sending}>
        <legend class="visually-hidden">Orders for {unitLabel(plan.unit.id)}</legend>
        <Orders {...props} play={play} />
      </fieldset>
      <div class="with-button">
        <TargetSelect view={view} guide={guide} plan={plan} />
        <button type="button" onClick={() => play("end")}>
          End turn
        </button>
      </div>
    </>
  );
}

export function Moves(props: MovesProps<"tactics">): VNode | null {
  if (props.step.name === "deploy") return <Deploy {...props} />;
  const plan = planOf(props.view);
  return plan && <Turn {...props} plan={plan} />;
}

import type { VNode } from "preact";
import type { UnitView } from "tiltyard/rules";
import { titled } from "../../format.ts";
import type { MovesProps } from "../contract.ts";
import { giveOrder } from "./board-input.ts";
import { changesOf, describeHex, unitLabel } from "./narration.ts";
import { type Plan, select } from "./selection.ts";

type Option = UnitView["options"][number];
type Props = MovesProps<"tactics"> & { plan: Plan };

function forecastOf({ action, cover, effects: [effect] }: Option): string[] {
  const changes = changesOf(effect);
  if (action === "stun") return ["1 action", "next turn"];
  if (action === "suppress") return [...changes, "pins both"];
  if (action !== "shoot") return changes;
  const more = effect?.gains.includes("out") ? ["puts it out"] : changes.slice(1);
  return [...changes.slice(0, 1), ...(cover ? ["in cover"] : []), ...more];
}

/** Every option against the target, plus a rally for the friend with the lowest morale. */
function optionsOf({ unit, target, targets }: Plan): Option[] {
  const [shaken] = targets.filter(({ seat }) => seat === unit.seat).sort((x, y) => x.morale - y.morale);
  const ids = [target?.id, target?.seat === unit.seat ? undefined : shaken?.id];
  return ids.flatMap((id) => unit.options.filter((option) => option.target === id));
}

/** What the selected unit can do with one tap. */
export function Orders({ view, guide, step, play, plan }: Props): VNode {
  const { unit, reach, cursor, walk } = plan;
  const order = (move: string, name: string, lines: string[], main: boolean) => (
    <button key={name} type="button" class={main ? "primary" : undefined} onClick={() => giveOrder(plan, move, play)}>
      {name}
      {lines.map((line) => (
        <span key={line}> {line}</span>
      ))}
    </button>
  );
  if (walk && cursor) {
    return (
      <>
        {order(walk, `Move ${unitLabel(unit.id)} here`, [describeHex({ view, guide }, cursor)], true)}
        <button type="button" class="cancel" onClick={() => select({ pointed: undefined })}>
          Cancel
        </button>
      </>
    );
  }
  const options = optionsOf(plan);
  const recover = `recover/${unit.id}`;
  return (
    <>
      {options.map((option) => {
        const { move, action, target } = option;
        return order(move, `${titled(action)} ${unitLabel(target)}`, forecastOf(option), action === "shoot");
      })}
      {step.legal?.includes(recover) && order(recover, "Recover", ["Spends", "all AP"], false)}
      {!plan.target && (
        <p class="muted">
          No enemy in range and sight. {reach.length > 0 ? "Tap a lit hex to move." : "It cannot move."}
        </p>
      )}
    </>
  );
}

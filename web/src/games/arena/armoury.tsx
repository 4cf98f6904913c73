import "./armoury.css";
import type { VNode } from "preact";
import { type ArenaLoadout, MOST_POINTS } from "tiltyard/rules";
import { displayName, percent } from "../../format.ts";
import type { ArmouryProps } from "../contract.ts";

type Attribute = keyof ArenaLoadout;

/**
 * Sets an attribute and keeps the total. Each point is taken from the higher of the other two, or given to the lower.
 */
function withAttribute(loadout: ArenaLoadout, attribute: Attribute, points: number): ArenaLoadout {
  const next = { ...loadout };
  const others = (Object.keys(next) as Attribute[]).filter((each) => each !== attribute);
  while (next[attribute] !== points) {
    const step = Math.sign(points - next[attribute]);
    const other = others.reduce((one, another) => (step * next[one] >= step * next[another] ? one : another));
    next[other] -= step;
    next[attribute] += step;
  }
  return next;
}

export function Armoury({ guide, loadout, onChange }: ArmouryProps<"arena">): VNode {
  const { strength, dexterity, focus } = loadout;
  const { damage, meter, control } = guide;
  const plus = (base: number, divisor: number) => (base + Math.floor((100 * strength) / divisor)) / 100;
  const benefits: Record<Attribute, string> = {
    strength: `A plain blow deals ${plus(damage.base, damage.strengthDivisor)}, and adds up to ${plus(meter.buildup, meter.strengthDivisor)} to their meter.`,
    dexterity: dexterity > 0 ? `Wins an even clash against dexterity below ${dexterity}.` : "Wins no even clash.",
    focus:
      focus === 0
        ? "Stuns, falls and the meter have their full effect."
        : `Stuns and falls are ${percent(focus / control.focusDivisor)} shorter, and a blow adds ${(focus / meter.focusDivisor).toFixed(1)} less to your meter.`,
  };
  return (
    <section class="card stack">
      <h2>The fighter</h2>
      <p>Share {strength + dexterity + focus} points. What one gains, the others lose.</p>
      {(Object.keys(benefits) as Attribute[]).map((attribute) => (
        <div key={attribute}>
          <label class="attribute">
            <span class="spread">
              {displayName(attribute, guide)} <strong aria-hidden="true">{loadout[attribute]}</strong>
            </span>
            <input
              type="range"
              min={0}
              max={MOST_POINTS}
              value={loadout[attribute]}
              onInput={(event) => onChange(withAttribute(loadout, attribute, event.currentTarget.valueAsNumber))}
            />
          </label>
          <small>{benefits[attribute]}</small>
        </div>
      ))}
    </section>
  );
}

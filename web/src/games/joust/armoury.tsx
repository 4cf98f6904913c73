import "./armoury.css";
import type { VNode } from "preact";
import { bracketOf, type Gear, gearScore, startingStats } from "tiltyard/rules";
import { Select } from "../../components/select.tsx";
import { displayName, labelOf, signed } from "../../format.ts";
import type { ArmouryProps } from "../contract.ts";
import { rowsOf, STATS } from "./state.ts";

type Rarity = NonNullable<Gear["lance"]>["rarity"];

function Stats({ guide, loadout }: ArmouryProps<"joust">) {
  const stats = startingStats(guide, loadout);
  const score = gearScore(guide, loadout.gear);
  const most = Math.max(100, ...Object.values(stats));
  return (
    <div class="stats" role="status">
      <dl>
        {STATS.map((stat) => {
          const bonus = stats[stat] - guide.archetypes[loadout.archetype][stat];
          return (
            <div key={stat}>
              <dt>{displayName(stat, guide)}</dt>
              <dd>
                <strong>{stats[stat]}</strong> {bonus !== 0 && <small>{signed(bonus)}</small>}
                <div class="bar">
                  <span style={{ width: `${Math.max(0, (100 * stats[stat]) / most)}%` }} />
                </div>
              </dd>
            </div>
          );
        })}
      </dl>
      <p>
        <strong>Gear score {score}</strong> <small>· {labelOf(bracketOf(score), guide)} bracket</small>
      </p>
    </div>
  );
}

export function Armoury(props: ArmouryProps<"joust">): VNode {
  const { guide, loadout, onChange } = props;
  const slots = rowsOf(guide.slots);
  const rarities = rowsOf(guide.rarities).map(([id]) => [id, displayName(id, guide)] as const);

  function wear(filled: typeof slots, rarity: Rarity | "none", secondary?: (typeof STATS)[number]) {
    const gear = { ...loadout.gear };
    for (const [slot, { primary, secondaries }] of filled) {
      if (rarity === "none") delete gear[slot];
      else gear[slot] = { rarity, secondary: secondary ?? gear[slot]?.secondary ?? secondaries[0] ?? primary };
    }
    onChange({ ...loadout, gear });
  }

  const worn = new Set(slots.map(([slot]) => loadout.gear[slot]?.rarity ?? ("none" as const)));
  const [sharedRarity = "mixed"] = worn.size === 1 ? worn : [];
  return (
    <section class="card stack">
      <h2>Archetype and gear</h2>
      <Stats {...props} />
      <fieldset class="archetypes">
        <legend>Archetype</legend>
        {rowsOf(guide.archetypes).map(([archetype, stats]) => {
          const [best = "guard", ...rest] = STATS.toSorted((x, y) => stats[y] - stats[x]);
          const even = rest.every((stat) => stats[stat] === stats[best]);
          return (
            <label key={archetype} class="choice">
              <input
                type="radio"
                name="archetype"
                checked={loadout.archetype === archetype}
                onChange={() => onChange({ ...loadout, archetype })}
              />
              <strong>{displayName(archetype, guide)}</strong>
              <small>{even ? "All-round" : `${stats[best]} ${best}`}</small>
            </label>
          );
        })}
      </fieldset>
      <Select<Rarity | "none" | "mixed">
        label="Every slot"
        value={sharedRarity}
        options={[...(sharedRarity === "mixed" ? [["mixed", "Mixed"] as const] : []), ["none", "Empty"], ...rarities]}
        onChange={(rarity) => rarity !== "mixed" && wear(slots, rarity)}
      />
      <div>
        {slots.map(([slot, row]) => {
          const piece = loadout.gear[slot];
          const amounts = piece && guide.rarities[piece.rarity];
          const name = displayName(slot, guide);
          return (
            <div key={slot} class={`slot ${piece?.rarity ?? ""}`}>
              <p>
                <strong>{name}</strong>{" "}
                <small>
                  +{amounts?.primary} {row.primary}, −{amounts?.penalty} {row.penalty}
                </small>
              </p>
              <Select<Rarity | "none">
                label={`${name} rarity`}
                hideLabel
                value={piece?.rarity ?? "none"}
                options={[["none", "Empty"], ...rarities]}
                onChange={(rarity) => wear([[slot, row]], rarity)}
              />
              <Select
                label={`${name} secondary`}
                hideLabel
                disabled={!piece}
                value={piece?.secondary ?? row.secondaries[0] ?? row.primary}
                options={row.secondaries.map((stat) => [stat, `+${amounts?.secondary ?? ""} ${stat}`])}
                onChange={(secondary) => wear([[slot, row]], piece?.rarity ?? "none", secondary)}
              />
            </div>
          );
        })}
      </div>
      {guide.sets.length > 0 && (
        <small>
          A full set adds a bonus: {guide.sets.map((set) => `${set.slots.join(", ")} for ${set.stat}`).join("; ")}.
        </small>
      )}
    </section>
  );
}

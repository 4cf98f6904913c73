import "./armoury.css";
import type { VNode } from "preact";
import { bracketOf, type Gear, gearScore, type JoustRules, startingStats, strengthOf } from "tiltyard/rules";
import { useLoad } from "../../components/loading.tsx";
import { Select } from "../../components/select.tsx";
import { displayName, labelOf, plural, signed } from "../../format.ts";
import { loadRulesets } from "../../state/catalog.ts";
import type { ArmouryProps } from "../contract.ts";
import { owns } from "./items.ts";
import { rowsOf, STATS } from "./state.ts";

type Rarity = NonNullable<Gear["lance"]>["rarity"];

/** A ruleset that does not measure strength shows that of the built-in one that does, which its ladder pairs by. */
function Strength({ guide, loadout }: ArmouryProps<"joust">) {
  const builtIn = useLoad(loadRulesets).value?.find((each) => each.game === guide.game && "strength" in each);
  const strength = strengthOf(guide.strength || !builtIn ? guide : (builtIn as unknown as JoustRules), loadout);
  if (strength === null) return null;
  return (
    <p>
      <strong>Strength {strength}</strong>{" "}
      <small>· {labelOf(bracketOf(strength), guide)} bracket, on a ladder with head starts</small>
    </p>
  );
}

function Stats(props: ArmouryProps<"joust">) {
  const { guide, loadout } = props;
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
      <Strength {...props} />
    </div>
  );
}

export function Armoury(props: ArmouryProps<"joust">): VNode {
  const { guide, loadout, owned, onChange } = props;
  const slots = rowsOf(guide.slots);
  const rarities = rowsOf(guide.rarities).map(([id]) => [id, displayName(id, guide)] as const);
  const raritiesOf = (slot: string) => rarities.filter(([rarity]) => owns(owned, slot, rarity));
  const ownedCount = slots.flatMap(([slot]) => raritiesOf(slot)).length;
  const fullSets = rarities.filter(([rarity]) => slots.every(([slot]) => owns(owned, slot, rarity)));

  function wear(filled: typeof slots, choice: Rarity | "none" | "best", secondary?: (typeof STATS)[number]) {
    const gear = { ...loadout.gear };
    for (const [slot, { primary, secondaries }] of filled) {
      const rarity = choice === "best" ? (raritiesOf(slot).at(-1)?.[0] ?? "none") : choice;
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
          const even = rest.every((stat) => stat === "stamina" || stats[stat] === stats[best]);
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
      {owned && (
        <p class="notice">
          {ownedCount === 0
            ? "On this server you ride with the gear that you own, and you own none yet."
            : `You own ${plural(ownedCount, "piece")} of gear. Each slot lists only what you own.`}
        </p>
      )}
      <Select<Rarity | "none" | "mixed" | "best">
        label="Every slot"
        value={sharedRarity}
        options={[
          ...(sharedRarity === "mixed" ? [["mixed", "Mixed"] as const] : []),
          ["none", "Empty"],
          ...fullSets,
          ...(owned && ownedCount > 0 ? [["best", "The best that you own"] as const] : []),
        ]}
        onChange={(rarity) => rarity !== "mixed" && wear(slots, rarity)}
      />
      <div>
        {slots.map(([slot, row]) => {
          const piece = loadout.gear[slot];
          const amounts = piece && guide.rarities[piece.rarity];
          const name = displayName(slot, guide);
          const offered = raritiesOf(slot);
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
                disabled={offered.length === 0}
                options={[["none", offered.length === 0 ? "None owned" : "Empty"], ...offered]}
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

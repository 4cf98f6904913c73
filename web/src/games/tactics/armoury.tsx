import "./armoury.css";
import type { VNode } from "preact";
import { BUDGET, PRICES, priceOfSquad, priceOfUnit, type Recruit } from "tiltyard/rules";
import { displayName, plural } from "../../format.ts";
import type { ArmouryProps } from "../contract.ts";

interface UnitProps extends Pick<ArmouryProps<"tactics">, "guide"> {
  number: number;
  unit: Recruit;
  /** What is left of the budget. */
  spare: number;
  onChange(unit: Recruit): void;
}

const pricesOf = <Id extends string>(prices: Record<Id, number>) => Object.entries(prices) as [Id, number][];

function Unit({ guide, number, unit, spare, onChange }: UnitProps) {
  const benefits = {
    leader: `+1 AP to friends within ${guide.ap.leaderRange}`,
    adrenaline: "+1 AP under fire",
    "psi-gear": "+1 AP, psi attack",
  };
  // Options that would exceed the budget are disabled.
  const offer = (part: keyof Recruit, name: string, price: number, gives: string, has: boolean, next: Recruit) => (
    <label key={name} class="choice">
      <input
        type={part === "traits" ? "checkbox" : "radio"}
        name={`${part}-${number}`}
        checked={has}
        disabled={priceOfUnit(next) - priceOfUnit(unit) > spare}
        onChange={() => onChange(next)}
      />
      <strong>{name}</strong> <small>{gives}</small>{" "}
      <small class="price">{price ? plural(price, "point") : "Free"}</small>
    </label>
  );
  return (
    <fieldset class="recruit stack tight">
      <legend>
        Unit {number} <small>{plural(priceOfUnit(unit), "point")}</small>
      </legend>
      <div class="picker">
        {pricesOf(PRICES.armor).map(([armor, price]) => {
          const gives = `Stops ${guide.armor[armor].protection}%`;
          return offer("armor", `${displayName(armor, guide)} armor`, price, gives, unit.armor === armor, {
            ...unit,
            armor,
          });
        })}
      </div>
      <div class="picker">
        {Object.entries(PRICES.speed).map(([hexes, price]) => {
          const speed = Number(hexes) as Recruit["speed"];
          const gives = `Moves ${speed - guide.armor[unit.armor].weight}`;
          return offer("speed", `Speed ${speed}`, price, gives, unit.speed === speed, { ...unit, speed });
        })}
      </div>
      <div class="picker">
        {pricesOf(PRICES.traits).map(([trait, price]) => {
          const has = unit.traits.includes(trait);
          const traits = has ? unit.traits.filter((each) => each !== trait) : [...unit.traits, trait];
          return offer("traits", displayName(trait, guide), price, benefits[trait], has, { ...unit, traits });
        })}
      </div>
    </fieldset>
  );
}

export function Armoury({ guide, loadout, onChange }: ArmouryProps<"tactics">): VNode {
  const price = priceOfSquad(loadout);
  return (
    <section class="card stack">
      <h2>The squad</h2>
      <div class="budget stack tight" role="status">
        <p>
          <strong>
            {price} of {BUDGET} points spent.
          </strong>{" "}
          <small>{price < BUDGET ? `${BUDGET - price} left.` : "None left."}</small>
        </p>
        <div class="bar">
          <span style={{ width: `${(100 * price) / BUDGET}%` }} />
        </div>
      </div>
      {loadout.units.map((unit, at) => (
        <Unit
          key={at}
          guide={guide}
          number={at + 1}
          unit={unit}
          spare={BUDGET - price}
          onChange={(next) => onChange({ units: loadout.units.with(at, next) })}
        />
      ))}
    </section>
  );
}

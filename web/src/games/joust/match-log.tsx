import type { VNode } from "preact";
import type { Seat } from "tiltyard/client";
import { counted, nameOf } from "../../format.ts";
import { called, sidesOf } from "../../match/seats.ts";
import type { Sight } from "../contract.ts";
import { Why } from "./exchange-details.tsx";
import { exchangesOf } from "./exchanges.ts";
import { harderIn } from "./narration.ts";
import { exchangesIn, figure, rowsOf, STATS, stateOf } from "./state.ts";

function Kit({ view, guide, seat }: Sight<"joust"> & { seat: Seat }) {
  const { slots, gear, gearScore, stats } = stateOf(view).riders[seat];
  const after = (exchanges: number) => counted(exchanges - exchangesIn(view), "more exchange");
  const progress = slots
    ? `Rarities and stats show after ${after(guide.visibility.all)}.`
    : `Filled slots show after ${after(guide.visibility.slots)}.`;
  return (
    <div class="stack tight">
      <h3>{called(view, seat)}</h3>
      <small>
        {stats ? `Gear score ${gearScore} · ${STATS.map((stat) => `${stats[stat]} ${stat}`).join(", ")}` : progress}
      </small>
      <ul class="kit">
        {rowsOf(guide.slots).map(([slot]) => {
          if (slots && !slots.includes(slot)) return null;
          const piece = gear?.[slot];
          return (
            <li key={slot} class={piece?.rarity ?? (slots ? "" : "veiled")}>
              {piece && `${nameOf(piece.rarity, guide)} `}
              {nameOf(slot, guide)}
              {piece ? <small> + {piece.secondary}</small> : !slots && "?"}
            </li>
          );
        })}
        {slots?.length === 0 && <li>No gear</li>}
      </ul>
    </div>
  );
}

export function Record(sight: Sight<"joust">): VNode {
  const { view, guide } = sight;
  const exchanges = exchangesOf(view);
  return (
    <>
      <section class="card stack tight">
        <h2>The score</h2>
        {exchanges.length === 0 && (
          <p class="quiet">No lance has struck yet. Each pass adds its impact to the score.</p>
        )}
        <div>
          {exchanges.map((exchange) => (
            <details key={exchange.title} class="exchange">
              <summary>
                <span>{exchange.title}</span>
                {sidesOf(view).map((seat) => (
                  <span key={seat} class={harderIn(exchange.clash) === seat ? "harder" : undefined}>
                    <span class="unseen">{called(view, seat)}: </span>
                    {figure(exchange.clash[seat].impact)} <small>{nameOf(exchange.clash[seat].attack, guide)}</small>
                  </span>
                ))}
                <span class="ask">Why?</span>
              </summary>
              <Why exchange={exchange} {...sight} />
            </details>
          ))}
        </div>
      </section>
      <section class="card stack">
        <h2>Gear</h2>
        {sidesOf(view).map((seat) => (
          <Kit key={seat} seat={seat} {...sight} />
        ))}
      </section>
    </>
  );
}

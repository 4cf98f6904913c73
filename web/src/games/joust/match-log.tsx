import type { VNode } from "preact";
import type { Seat } from "tiltyard/client";
import { Loaded, useLoad } from "../../components/loading.tsx";
import { displayName, plural } from "../../format.ts";
import { seatName, sidesOf } from "../../match/seats.ts";
import type { MatchProps } from "../contract.ts";
import { type Exchange, exchangesOf } from "./exchanges.ts";
import { harderHitter } from "./narration.ts";
import { exchangeCount, formatAmount, rowsOf, STATS, stateOf } from "./state.ts";

function GearList({ view, guide, seat }: MatchProps<"joust"> & { seat: Seat }) {
  const { slots, gear, gearScore, strength, stats } = stateOf(view).riders[seat];
  const after = (exchanges: number) => plural(exchanges - exchangeCount(view), "more exchange");
  const progress = slots
    ? `Rarities and stats show after ${after(guide.visibility.all)}.`
    : `Filled slots show after ${after(guide.visibility.slots)}.`;
  const worth = strength === undefined ? `Gear score ${gearScore}` : `Strength ${strength}`;
  return (
    <div class="stack tight">
      <h3>{seatName(view, seat)}</h3>
      <small>{stats ? `${worth} · ${STATS.map((stat) => `${stats[stat]} ${stat}`).join(", ")}` : progress}</small>
      <ul class="gear-list">
        {rowsOf(guide.slots).map(([slot]) => {
          if (slots && !slots.includes(slot)) return null;
          const piece = gear?.[slot];
          return (
            <li key={slot} class={piece?.rarity ?? (slots ? "" : "hidden-slot")}>
              {piece && `${displayName(piece.rarity, guide)} `}
              {displayName(slot, guide)}
              {piece ? <small> + {piece.secondary}</small> : !slots && "?"}
            </li>
          );
        })}
        {slots?.length === 0 && <li>No gear</li>}
      </ul>
    </div>
  );
}

function headStartText({ view }: MatchProps<"joust">): string {
  const { headStart } = stateOf(view);
  if (!headStart) return "The rider with weaker gear has a head start. It joins the score once the gear is uncovered.";
  const seat = sidesOf(view).find((each) => headStart[each] > 0);
  if (!seat) return "The gear is equally strong, so nobody had a head start.";
  return `${seatName(view, seat)} had weaker gear, and a head start of ${plural(headStart[seat], "point")}.`;
}

/** Fetched after the first exchange, to keep the first load small. */
function Why(props: MatchProps<"joust"> & { exchange: Exchange }) {
  return (
    <Loaded from={useLoad(() => import("./exchange-details.tsx"))} inline>
      {({ ExchangeDetails }) => <ExchangeDetails {...props} />}
    </Loaded>
  );
}

export function MatchLog(props: MatchProps<"joust">): VNode {
  const { view, guide } = props;
  const exchanges = exchangesOf(view);
  return (
    <>
      <section class="card stack tight">
        <h2>The score</h2>
        {exchanges.length === 0 && (
          <p class="muted">No lance has struck yet. Each pass adds its impact to the score.</p>
        )}
        {guide.strength && <p class="muted">{headStartText(props)}</p>}
        <div>
          {exchanges.map((exchange) => (
            <details key={exchange.title} class="exchange">
              <summary>
                <span>{exchange.title}</span>
                {sidesOf(view).map((seat) => (
                  <span key={seat} class={harderHitter(exchange.clash) === seat ? "harder" : undefined}>
                    <span class="visually-hidden">{seatName(view, seat)}: </span>
                    {formatAmount(exchange.clash[seat].impact)}{" "}
                    <small>{displayName(exchange.clash[seat].attack, guide)}</small>
                  </span>
                ))}
                <span class="why-link">Why?</span>
              </summary>
              <Why exchange={exchange} {...props} />
            </details>
          ))}
        </div>
      </section>
      <section class="card stack">
        <h2>Gear</h2>
        {sidesOf(view).map((seat) => (
          <GearList key={seat} seat={seat} {...props} />
        ))}
      </section>
    </>
  );
}

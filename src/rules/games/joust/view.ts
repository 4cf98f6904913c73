import { type BySeat, bySeat, type Seat, type Viewer } from "../../game/index.ts";
import type { Blow, JoustSetup } from "./clash.ts";
import { display } from "./fixed-point.ts";
import type { Joust } from "./flow.ts";
import { filledSlots, gearScore } from "./loadout.ts";
import { carryover, type Round } from "./melee.ts";
import type { Charge, Pass } from "./pass.ts";
import type { JoustView, PassView, RiderView, RoundView } from "./view-schema.ts";

/**
 * Gear is revealed in stages as exchanges are played. Until then, it shows only through accuracy and impact.
 */
export function view(joust: Joust, viewer: Viewer, finished: boolean): JoustView {
  const { lists, phase } = joust;
  const exchanges = joust.passes.length + joust.rounds.length;
  const sees = (seat: Seat, after: number) => finished || seat === viewer || exchanges >= after;
  const uncovered = bySeat((seat) => sees(seat, lists.rules.visibility.all));
  return {
    riders: bySeat((seat) => riderView(joust, seat, sees(seat, lists.rules.visibility.slots), uncovered[seat])),
    current: phase.name === "shift" ? bySeat((seat) => chargeView(phase.charges[seat])) : null,
    passes: joust.passes.map((pass) => passView(lists, pass, uncovered)),
    rounds: joust.rounds.map((round) => roundView(lists, round, uncovered)),
    score: bySeat((seat) => display(joust.score[seat], lists)),
    hits: joust.hits,
  };
}

function riderView({ loadouts, lists, phase, stamina }: Joust, seat: Seat, slots: boolean, all: boolean): RiderView {
  const { archetype, gear } = loadouts[seat];
  return {
    archetype,
    ...((slots || all) && { slots: filledSlots(gear) }),
    ...(all && {
      gear,
      gearScore: gearScore(lists.rules, gear),
      stats: lists.stats[seat],
      stamina: phase.name === "shift" ? phase.charges[seat].stamina : stamina[seat],
    }),
  };
}

function chargeView({ speed, declared, attack }: Charge) {
  return { speed, declared, attack };
}

function blowView(lists: JoustSetup, { accuracy, impact, counter }: Blow) {
  return { accuracy: display(accuracy, lists), impact: display(impact, lists), counter };
}

function explain(lists: JoustSetup, { poise }: Blow) {
  return {
    staminaBefore: poise.stamina,
    fatigue: display(poise.fatigue, lists),
    effective: {
      momentum: display(poise.momentum, lists),
      control: display(poise.control, lists),
      guard: display(poise.guard, lists),
      initiative: display(poise.initiative, lists),
    },
  };
}

function passView(lists: JoustSetup, pass: Pass, uncovered: BySeat<boolean>): PassView {
  const { charges, blows, thresholds, margin, unseated } = pass;
  const lost = unseated && carryover(lists, pass)[unseated];
  return {
    ...bySeat((seat) => ({
      ...chargeView(charges[seat]),
      ...blowView(lists, blows[seat]),
      ...(uncovered[seat] && {
        stamina: blows[seat].stamina,
        why: { ...explain(lists, blows[seat]), unseatThreshold: display(thresholds[seat], lists) },
      }),
    })),
    margin: display(margin, lists),
    unseated,
    carryover: lost && { momentum: lost.momentum, control: lost.control, guard: lost.guard },
  };
}

function roundView(
  lists: JoustSetup,
  { blows, margin, outcome, winner }: Round,
  uncovered: BySeat<boolean>,
): RoundView {
  return {
    ...bySeat((seat) => ({
      attack: blows[seat].poise.attack,
      ...blowView(lists, blows[seat]),
      ...(uncovered[seat] && { stamina: blows[seat].stamina, why: explain(lists, blows[seat]) }),
    })),
    margin: display(margin, lists),
    outcome,
    winner,
  };
}

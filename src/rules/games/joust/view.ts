import { type BySeat, bySeat, type Seat, type Viewer } from "../../game/index.ts";
import type { Blow, JoustSetup } from "./clash.ts";
import { display } from "./fixed-point.ts";
import type { Joust } from "./flow.ts";
import { filledSlots, gearScore } from "./loadout.ts";
import { carryover, type Round } from "./melee.ts";
import type { Charge, Pass } from "./pass.ts";
import { headStartOf, strengthOf } from "./strength.ts";
import type { JoustView, PassView, RiderView, RoundView } from "./view-schema.ts";

/**
 * Gear is revealed in stages as exchanges are played. Until then, it shows only through accuracy and impact.
 */
export function view(joust: Joust, viewer: Viewer, finished: boolean): JoustView {
  const { setup, phase } = joust;
  const exchanges = joust.passes.length + joust.rounds.length;
  const sees = (seat: Seat, after: number) => finished || seat === viewer || exchanges >= after;
  const isGearVisible = bySeat((seat) => sees(seat, setup.rules.visibility.all));
  // A head start is hidden from its owner too, who could work out the opponent's strength from it.
  const headStart = headStartOf(setup.rules, joust.loadouts, setup.stats);
  const isUncovered = isGearVisible.a && isGearVisible.b;
  return {
    riders: bySeat((seat) => riderView(joust, seat, sees(seat, setup.rules.visibility.slots), isGearVisible[seat])),
    current: phase.name === "shift" ? bySeat((seat) => chargeView(phase.charges[seat])) : null,
    passes: joust.passes.map((pass) => passView(setup, pass, isGearVisible)),
    rounds: joust.rounds.map((round) => roundView(setup, round, isGearVisible)),
    score: bySeat((seat) => display(joust.score[seat] - (isUncovered ? 0 : headStart[seat] * setup.one), setup)),
    ...(setup.rules.strength && isUncovered && { headStart }),
    hits: joust.hits,
  };
}

function riderView({ loadouts, setup, phase, stamina }: Joust, seat: Seat, slots: boolean, all: boolean): RiderView {
  const { archetype, gear } = loadouts[seat];
  const strength = strengthOf(setup.rules, loadouts[seat]);
  return {
    archetype,
    ...((slots || all) && { slots: filledSlots(gear) }),
    ...(all && {
      gear,
      gearScore: gearScore(setup.rules, gear),
      ...(strength !== null && { strength }),
      stats: setup.stats[seat],
      stamina: phase.name === "shift" ? phase.charges[seat].stamina : stamina[seat],
    }),
  };
}

function chargeView({ speed, declared, attack }: Charge) {
  return { speed, declared, attack };
}

function blowView(setup: JoustSetup, { accuracy, impact, counter }: Blow) {
  return { accuracy: display(accuracy, setup), impact: display(impact, setup), counter };
}

function explain(setup: JoustSetup, { effective }: Blow) {
  return {
    staminaBefore: effective.stamina,
    fatigue: display(effective.fatigue, setup),
    effective: {
      momentum: display(effective.momentum, setup),
      control: display(effective.control, setup),
      guard: display(effective.guard, setup),
      initiative: display(effective.initiative, setup),
    },
  };
}

function passView(setup: JoustSetup, pass: Pass, isGearVisible: BySeat<boolean>): PassView {
  const { charges, blows, thresholds, margin, unseated } = pass;
  const lost = unseated && carryover(setup, pass)[unseated];
  return {
    ...bySeat((seat) => ({
      ...chargeView(charges[seat]),
      ...blowView(setup, blows[seat]),
      ...(isGearVisible[seat] && {
        stamina: blows[seat].stamina,
        why: { ...explain(setup, blows[seat]), unseatThreshold: display(thresholds[seat], setup) },
      }),
    })),
    margin: display(margin, setup),
    unseated,
    carryover: lost && { momentum: lost.momentum, control: lost.control, guard: lost.guard },
  };
}

function roundView(
  setup: JoustSetup,
  { blows, margin, outcome, winner }: Round,
  isGearVisible: BySeat<boolean>,
): RoundView {
  return {
    ...bySeat((seat) => ({
      attack: blows[seat].effective.attack,
      ...blowView(setup, blows[seat]),
      ...(isGearVisible[seat] && { stamina: blows[seat].stamina, why: explain(setup, blows[seat]) }),
    })),
    margin: display(margin, setup),
    outcome,
    winner,
  };
}

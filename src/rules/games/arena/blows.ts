// Which blows land in a tick, and who wins the exchange when two skills meet.
import { type BySeat, bySeat, leader, other, SEATS, type Seat } from "../../game/index.ts";
import { type Blow, blowOf, land, leak, NO_STAKES, reflect } from "./damage.ts";
import { precedence, verdictOn } from "./matchups.ts";
import type { GuardId } from "./names.ts";
import type { Stakes } from "./ruleset-schema.ts";
import { recover } from "./skill-phases.ts";
import { addHappening, type Draft, guardOf } from "./state.ts";
import { stun } from "./stuns-and-knockdowns.ts";
import type { Happening } from "./view-schema.ts";

type BlowReport = Pick<Happening, "outcome" | "damage" | "against" | "recoil">;

function report(draft: Draft, { seat, skill, angle, riposte }: Blow, blowReport: BlowReport): void {
  const aside = angle !== "front" && blowReport.outcome !== "missed";
  addHappening(draft, { seat, skill, ...blowReport, ...(aside && { angle }), ...(riposte && { riposte }) });
}

/** Returns the bonus that earlier ties have built up, and resets their count. */
function takeStakes(draft: Draft): Stakes {
  const stakes = draft.rules.escalation[draft.ties - 1] ?? NO_STAKES;
  draft.ties = 0;
  return stakes;
}

/** Call it last in an exchange, so that the loser's streak still protects them during the exchange that ends it. */
function awardExchange({ rules, tick, fighters }: Draft, seat: Seat): void {
  const [winner, loser] = [fighters[seat], fighters[other(seat)]];
  if (rules.streaks) winner.streak++;
  loser.streak = 0;
  if (!rules.advantage) return;
  delete winner.states.disadvantage;
  delete loser.states.advantage;
  winner.states.advantage = tick + rules.advantage.ticks;
  loser.states.disadvantage = tick + rules.advantage.ticks;
  winner.chargeShift = 0 - rules.advantage.chargeTicks;
  loser.chargeShift = rules.advantage.chargeTicks;
}

function clash(draft: Draft, blows: BySeat<Blow>): void {
  const { rules, fighters } = draft;
  const edge = precedence(rules, blows.a.skill, blows.b.skill);
  const tied = edge === 0;
  const winner = leader(tied ? bySeat((seat) => fighters[seat].loadout.dexterity) : { a: edge, b: 0 });
  const stakes = tied ? NO_STAKES : takeStakes(draft);
  if (tied) draft.ties = Math.min(draft.ties + 1, rules.escalation.length);
  for (const seat of SEATS) recover(draft, seat, blows[seat].skill);
  for (const seat of winner ? [winner] : SEATS) {
    const damage = land(draft, blows[seat], stakes);
    report(draft, blows[seat], { outcome: "clash", against: blows[other(seat)].skill, damage });
  }
  if (winner) awardExchange(draft, winner);
}

function meetGuard(draft: Draft, blow: Blow, guard: GuardId): void {
  const { rules, tick, fighters } = draft;
  const { seat, skill, strike } = blow;
  const [striker, target] = [fighters[seat], fighters[other(seat)]];
  const verdict = blow.riposte ? "broken" : verdictOn(rules, skill, guard, striker, target);
  const stakes = takeStakes(draft);
  recover(draft, other(seat), guard);
  if (verdict === "broken") {
    report(draft, blow, { outcome: verdict, against: guard, damage: land(draft, blow, stakes) });
    if (guard === "defense" && strike.freeAttackTicks > 0)
      striker.states["free-attack"] = tick + strike.freeAttackTicks;
    awardExchange(draft, seat);
    return;
  }
  const blowReport: BlowReport = {
    outcome: verdict === "stunned" ? "blocked" : verdict,
    against: guard,
    damage: leak(draft, blow),
  };
  if (verdict === "reflected") blowReport.recoil = reflect(draft, blow, stakes);
  if (verdict === "stunned" || verdict === "parried") stun(draft, seat);
  if (rules.riposte && guard !== "defense") target.states.riposte = tick + rules.riposte.ticks;
  if (rules.riposte && guard === "counter") striker.states.reeling = tick + rules.riposte.reelTicks;
  report(draft, blow, blowReport);
  awardExchange(draft, other(seat));
}

function misses({ fighters }: Draft, { seat, inRange, strike }: Blow): boolean {
  return !inRange || (strike.needsGuard && !guardOf(fighters[other(seat)]));
}

export function landBlows(draft: Draft): void {
  const { fighters, tick } = draft;
  const isDue = (seat: Seat) => fighters[seat].action?.swing && fighters[seat].action.until === tick;
  if (!SEATS.some(isDue)) return;
  const { a, b } = bySeat((seat) => blowOf(draft, seat));
  if (a?.inRange && b?.inRange && !(a.strike.needsGuard && b.strike.needsGuard)) {
    clash(draft, { a, b });
    return;
  }
  // Without a clash, at most one blow connects. It is applied last, so that the order of the seats has no effect.
  const due = [a, b].flatMap((blow) => (blow && isDue(blow.seat) ? [blow] : []));
  const connecting = due.find((blow) => !misses(draft, blow));
  for (const blow of due) {
    recover(draft, blow.seat, blow.skill, blow !== connecting);
    if (blow !== connecting) report(draft, blow, { outcome: "missed", damage: 0 });
  }
  if (!connecting) return;
  const guard = guardOf(fighters[other(connecting.seat)]);
  if (guard) meetGuard(draft, connecting, guard);
  else report(draft, connecting, { outcome: "hit", damage: land(draft, connecting, takeStakes(draft)) });
}

export function finishIfDue(draft: Draft, seat: Seat): void {
  const [self, rival] = [draft.fighters[seat], draft.fighters[other(seat)]];
  if (self.action?.phase !== "finishing" || self.action.until !== draft.tick) return;
  addHappening(draft, { seat, skill: "finisher", outcome: "hit", damage: rival.health });
  rival.health = 0;
  self.action = null;
}

// Which blows land in a tick, and who wins the exchange when two skills meet.
import { type BySeat, bySeat, leader, other, SEATS, type Seat } from "../../game/index.ts";
import { type Blow, blowOf, land, leak, NO_STAKES, reflect } from "./damage.ts";
import { precedence, verdictOn } from "./matchups.ts";
import type { GuardId } from "./names.ts";
import type { Stakes } from "./ruleset-schema.ts";
import { recover } from "./skill-phases.ts";
import { addHappening, guardOf, type WorkingCopy } from "./state.ts";
import { stun } from "./stuns-and-knockdowns.ts";
import type { Happening } from "./view-schema.ts";

type BlowReport = Pick<Happening, "outcome" | "damage" | "against" | "recoil">;

function report(copy: WorkingCopy, { seat, skill, angle, riposte }: Blow, blowReport: BlowReport): void {
  const aside = angle !== "front" && blowReport.outcome !== "missed";
  addHappening(copy, { seat, skill, ...blowReport, ...(aside && { angle }), ...(riposte && { riposte }) });
}

/** Returns the bonus that earlier ties have built up, and resets their count. */
function takeStakes(copy: WorkingCopy): Stakes {
  const stakes = copy.rules.escalation[copy.ties - 1] ?? NO_STAKES;
  copy.ties = 0;
  return stakes;
}

/** Call it last in an exchange, so that the loser's streak still protects them during the exchange that ends it. */
function awardExchange({ rules, tick, fighters }: WorkingCopy, seat: Seat): void {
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

function clash(copy: WorkingCopy, blows: BySeat<Blow>): void {
  const { rules, fighters } = copy;
  const edge = precedence(rules, blows.a.skill, blows.b.skill);
  const tied = edge === 0;
  const winner = leader(tied ? bySeat((seat) => fighters[seat].loadout.dexterity) : { a: edge, b: 0 });
  const stakes = tied ? NO_STAKES : takeStakes(copy);
  if (tied) copy.ties = Math.min(copy.ties + 1, rules.escalation.length);
  for (const seat of SEATS) recover(copy, seat, blows[seat].skill);
  for (const seat of winner ? [winner] : SEATS) {
    const damage = land(copy, blows[seat], stakes);
    report(copy, blows[seat], { outcome: "clash", against: blows[other(seat)].skill, damage });
  }
  if (winner) awardExchange(copy, winner);
}

function meetGuard(copy: WorkingCopy, blow: Blow, guard: GuardId): void {
  const { rules, tick, fighters } = copy;
  const { seat, skill, strike } = blow;
  const [striker, target] = [fighters[seat], fighters[other(seat)]];
  const verdict = blow.riposte ? "broken" : verdictOn(rules, skill, guard, striker, target);
  const stakes = takeStakes(copy);
  recover(copy, other(seat), guard);
  if (verdict === "broken") {
    report(copy, blow, { outcome: verdict, against: guard, damage: land(copy, blow, stakes) });
    if (guard === "defense" && strike.freeAttackTicks > 0)
      striker.states["free-attack"] = tick + strike.freeAttackTicks;
    awardExchange(copy, seat);
    return;
  }
  const blowReport: BlowReport = {
    outcome: verdict === "stunned" ? "blocked" : verdict,
    against: guard,
    damage: leak(copy, blow),
  };
  if (verdict === "reflected") blowReport.recoil = reflect(copy, blow, stakes);
  if (verdict === "stunned" || verdict === "parried") stun(copy, seat);
  if (rules.riposte && guard !== "defense") target.states.riposte = tick + rules.riposte.ticks;
  if (rules.riposte && guard === "counter") striker.states.reeling = tick + rules.riposte.reelTicks;
  report(copy, blow, blowReport);
  awardExchange(copy, other(seat));
}

function misses({ fighters }: WorkingCopy, { seat, inRange, strike }: Blow): boolean {
  return !inRange || (strike.needsGuard && !guardOf(fighters[other(seat)]));
}

export function landBlows(copy: WorkingCopy): void {
  const { fighters, tick } = copy;
  const isDue = (seat: Seat) => fighters[seat].action?.swing && fighters[seat].action.until === tick;
  if (!SEATS.some(isDue)) return;
  const { a, b } = bySeat((seat) => blowOf(copy, seat));
  if (a?.inRange && b?.inRange && !(a.strike.needsGuard && b.strike.needsGuard)) {
    clash(copy, { a, b });
    return;
  }
  // Without a clash, at most one blow connects. It is applied last, so that the order of the seats has no effect.
  const due = [a, b].flatMap((blow) => (blow && isDue(blow.seat) ? [blow] : []));
  const connecting = due.find((blow) => !misses(copy, blow));
  for (const blow of due) {
    recover(copy, blow.seat, blow.skill, blow !== connecting);
    if (blow !== connecting) report(copy, blow, { outcome: "missed", damage: 0 });
  }
  if (!connecting) return;
  const guard = guardOf(fighters[other(connecting.seat)]);
  if (guard) meetGuard(copy, connecting, guard);
  else report(copy, connecting, { outcome: "hit", damage: land(copy, connecting, takeStakes(copy)) });
}

export function finishIfDue(copy: WorkingCopy, seat: Seat): void {
  const [self, rival] = [copy.fighters[seat], copy.fighters[other(seat)]];
  if (self.action?.phase !== "finishing" || self.action.until !== copy.tick) return;
  addHappening(copy, { seat, skill: "finisher", outcome: "hit", damage: rival.health });
  rival.health = 0;
  self.action = null;
}

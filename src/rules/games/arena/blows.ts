// Which blows land in a tick, and who wins the exchange when two skills meet.
import type { AnySeat } from "../../game/index.ts";
import { type Blow, blowsOf, land, leak, NO_STAKES, reflect } from "./damage.ts";
import { precedence, verdictOn } from "./matchups.ts";
import type { GuardId } from "./names.ts";
import type { Stakes } from "./ruleset-schema.ts";
import { recover } from "./skill-phases.ts";
import { addHappening, guardOf, type WorkingCopy } from "./state.ts";
import { stun } from "./stuns-and-knockdowns.ts";
import { rivalOf } from "./teams.ts";
import type { Happening } from "./view-schema.ts";

type BlowReport = Pick<Happening, "outcome" | "damage" | "against" | "recoil">;

function report(copy: WorkingCopy, { seat, target, skill, angle, riposte }: Blow, blowReport: BlowReport): void {
  const aside = angle !== "front";
  addHappening(copy, {
    seat,
    ...(copy.teams && { target }),
    skill,
    ...blowReport,
    ...(aside && { angle }),
    ...(riposte && { riposte }),
  });
}

/** Returns the bonus that earlier ties have built up, and resets their count. */
function takeStakes(copy: WorkingCopy): Stakes {
  const stakes = copy.rules.escalation[copy.ties - 1] ?? NO_STAKES;
  copy.ties = 0;
  return stakes;
}

/** Call it last in an exchange, so that the loser's streak still protects them during the exchange that ends it. */
function awardExchange(copy: WorkingCopy, winningSeat: AnySeat, losingSeat: AnySeat): void {
  const { rules, tick, fighters } = copy;
  const [winner, loser] = [fighters[winningSeat], fighters[losingSeat]];
  for (const { hooks, own } of copy.variants) hooks.onExchange?.(copy, own, winningSeat, losingSeat);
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

function clash(copy: WorkingCopy, first: Blow, second: Blow): void {
  const { rules, fighters } = copy;
  const edge = precedence(rules, first.skill, second.skill);
  const tied = edge === 0;
  const lead = tied ? fighters[first.seat].loadout.dexterity - fighters[second.seat].loadout.dexterity : edge;
  const winner = lead > 0 ? first : second;
  const stakes = tied ? NO_STAKES : takeStakes(copy);
  if (tied) copy.ties = Math.min(copy.ties + 1, rules.escalation.length);
  for (const blow of lead === 0 ? [first, second] : [winner]) {
    const damage = land(copy, blow, stakes);
    report(copy, blow, { outcome: "clash", against: (blow === first ? second : first).skill, damage });
  }
  if (lead !== 0) awardExchange(copy, winner.seat, winner.target);
}

function meetGuard(copy: WorkingCopy, blow: Blow, guard: GuardId): void {
  const { rules, tick, fighters } = copy;
  const { seat, skill, strike } = blow;
  const [striker, target] = [fighters[seat], fighters[blow.target]];
  const verdict = blow.riposte ? "broken" : verdictOn(rules, skill, guard, striker, target);
  const stakes = takeStakes(copy);
  // With teams, an earlier blow in this tick may have ended the guard.
  if (guardOf(target)) recover(copy, blow.target, guard);
  if (verdict === "broken") {
    report(copy, blow, { outcome: verdict, against: guard, damage: land(copy, blow, stakes) });
    if (guard === "defense" && strike.freeAttackTicks > 0)
      striker.states["free-attack"] = tick + strike.freeAttackTicks;
    awardExchange(copy, seat, blow.target);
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
  awardExchange(copy, blow.target, seat);
}

/** The blow that this one clashes with. */
function answerTo({ seat, target, strike }: Blow, blows: Blow[]): Blow | undefined {
  return blows.find(
    (each) => each.seat === target && each.target === seat && !(strike.needsGuard && each.strike.needsGuard),
  );
}

export function landBlows(copy: WorkingCopy): void {
  const { seats, fighters, tick } = copy;
  const strikers = seats.filter((seat) => fighters[seat].action?.swing && fighters[seat].action.until === tick);
  if (strikers.length === 0) return;
  const blows = seats.flatMap((seat) => blowsOf(copy, seat));
  // A strike that clashes with one that is due lands early. The loop also visits the seats that it adds.
  for (const seat of strikers) {
    for (const blow of blows) {
      if (blow.seat === seat && !strikers.includes(blow.target) && answerTo(blow, blows)) strikers.push(blow.target);
    }
  }
  const connecting = blows.filter(
    (blow) => strikers.includes(blow.seat) && (!blow.strike.needsGuard || blow.guard || answerTo(blow, blows)),
  );
  // Every striker recovers before any blow is applied, so that the order of the seats has no effect.
  for (const seat of seats) {
    const swing = fighters[seat].action?.swing;
    if (!swing || !strikers.includes(seat)) continue;
    const { skill, riposte } = swing;
    const missed = !connecting.some((blow) => blow.seat === seat);
    recover(copy, seat, skill, missed);
    if (missed) addHappening(copy, { seat, skill, outcome: "missed", damage: 0, ...(riposte && { riposte }) });
  }
  for (const blow of connecting) {
    const answer = answerTo(blow, blows);
    if (answer) {
      if (blow.seat < answer.seat) clash(copy, blow, answer);
    } else if (blow.guard) meetGuard(copy, blow, blow.guard);
    else report(copy, blow, { outcome: "hit", damage: land(copy, blow, takeStakes(copy)) });
  }
}

export function finishIfDue(copy: WorkingCopy, seat: AnySeat): void {
  const [self, rival] = [copy.fighters[seat], rivalOf(copy, seat)];
  if (self.action?.phase !== "finishing" || self.action.until !== copy.tick) return;
  addHappening(copy, { seat, skill: "finisher", outcome: "hit", damage: rival.health });
  rival.health = 0;
  self.action = null;
}

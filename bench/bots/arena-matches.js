// Players for whole fights under the referee. The tests of the arena's bots use them too.

import { observationOf } from "../../dist/rules/bots/context.js";
import { inReach, moveIntoRange, nextInputFor } from "../../dist/rules/games/arena/bots/footwork.js";
import { situationOf } from "../../dist/rules/games/arena/bots/situation.js";
import { arena } from "../../dist/rules/games/arena/index.js";
import { isStrike } from "../../dist/rules/games/arena/names.js";
import { isCharging } from "../../dist/rules/games/arena/state.js";
import { tickAt } from "../../dist/rules/referee/clock.js";
import { judge } from "../../dist/rules/referee/judge.js";
import { player, playMatch } from "./play-match.js";

export const EVEN = { strength: 20, dexterity: 20, focus: 20 };
export const EXTREMES = [
  [40, 20, 0],
  [40, 0, 20],
  [20, 40, 0],
  [20, 0, 40],
  [0, 40, 20],
  [0, 20, 40],
].map(([strength, dexterity, focus]) => ({ strength, dexterity, focus }));

export const fight = (a, b, terms) => playMatch(a, b, { game: arena, loadouts: { a: EVEN, b: EVEN }, ...terms });

const ready = player(([move]) => move);

/** Sends whatever `pick(situation)` returns. Unlike a bot, it sees the opponent with no delay. */
const scripted = (pick) => (match, seat, at) => {
  const { step } = match;
  if (step.kind !== "live") return ready(match, seat, at);
  const choice = pick(
    situationOf(observationOf(match, step, seat, arena.live.advance(match.state, tickAt(match, at)))),
  );
  const entry = choice && {
    type: "input",
    at,
    seat,
    step: step.number,
    seq: (step.lastSeq[seat] ?? 0) + 1,
    ...choice,
  };
  return entry && judge(match, seat, entry, at) === "accept" ? entry : null;
};

export const idle = (match, seat, at) => (match.step.kind === "live" ? null : ready(match, seat, at));

/** Uses one skill as often as it can. With a strike, it walks into range and releases at full charge. */
export const repeating = (skill) =>
  scripted((situation) => {
    const { self } = situation;
    if (!self.action) return nextInputFor(situation, skill);
    if (!isStrike(skill) || !isCharging(self) || self.action.queued) return null;
    return self.action.phase === "charged" && inReach(situation, skill)
      ? { move: "release" }
      : moveIntoRange(situation, skill);
  });

/** The states, phases, tiers, outcomes and angles that a view shows. */
export function featuresIn({ fighters, happenings, escalation, fullStamina }) {
  return [
    escalation > 0 && `escalation ${escalation}`,
    ...Object.values(fighters).flatMap(({ states, tier, action, meter, stamina }) => [
      ...Object.keys(states),
      tier,
      action?.phase,
      action?.skill,
      meter > 8000 && "meter above 80",
      5 * stamina < fullStamina && "stamina below 20%",
    ]),
    ...happenings.flatMap(({ skill, outcome, angle, riposte }) => [
      skill === "finisher" ? `finisher ${outcome}` : outcome,
      angle,
      riposte && "riposte struck",
    ]),
  ].filter(Boolean);
}

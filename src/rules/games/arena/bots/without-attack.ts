// How a bot fights when it cannot fall back on Attack, as its usual plans do.
import { type BotChoice, draw } from "../../../game/index.ts";
import { bearing } from "../geometry.ts";
import { isStrike, type StrikeId } from "../names.ts";
import { isInstant } from "../skill-phases.ts";
import { skillIn } from "../state.ts";
import { moveIntoRange, nextInputFor, walkAlong } from "./footwork.ts";
import { blowValue } from "./payoffs.ts";
import { type ContextFor, decisionKey, isNovice, type Situation, usableSkills } from "./situation.ts";
import { isUpAtImpact } from "./skilled.ts";
import { breakersOf, breaks, guardAgainst, opponentGuardWindow, threatIn } from "./tells.ts";

export function keepAway(situation: Situation): BotChoice | null {
  return walkAlong(situation, bearing(situation.rival, situation.self));
}

/** The next input towards a strike. A skilled bot holds an instant one back from a guard that would stop it. */
export function strikeWith(situation: Situation, contextFor: ContextFor, skill: StrikeId): BotChoice | null {
  const guardWindow = opponentGuardWindow(situation);
  const stopped = isUpAtImpact(situation, guardWindow) && !breaks(situation, skill, guardWindow.guard);
  const waits = stopped && isInstant(situation.rules, situation.self, skill) && !isNovice(contextFor);
  return waits ? moveIntoRange(situation, skill) : nextInputFor(situation, skill);
}

/** For a bot with no skill under way: answers a tell if it can, and otherwise picks any strike that it has. */
export function useWhatIsLeft(situation: Situation, contextFor: ContextFor): BotChoice | null {
  const { rules, gap } = situation;
  if (!isNovice(contextFor)) {
    const [threat, guardWindow] = [threatIn(situation), opponentGuardWindow(situation)];
    const answer = threat ? guardAgainst(situation, threat) : guardWindow && breakersOf(situation, guardWindow)[0];
    if (answer) return nextInputFor(situation, answer);
  }
  const strikes = usableSkills(situation).filter(isStrike);
  if (strikes.length === 0) return keepAway(situation);
  const weights = strikes.map((id) => {
    const { minRange, needsGuard } = skillIn(rules, id);
    return (1 + blowValue(situation, id)) * (gap < minRange || needsGuard ? 0.1 : 1);
  });
  return strikeWith(situation, contextFor, draw(contextFor(decisionKey(situation)).dice, strikes, weights));
}

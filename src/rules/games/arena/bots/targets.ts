// Whom a bot fights when it has several enemies.
import { type AnySeat, atSeat, type BotChoice, opponentsOf } from "../../../game/index.ts";
import { isStrike } from "../names.ts";
import { isCharging } from "../state.ts";
import { gapBetween, type Situation } from "./situation.ts";

// Each is the distance, in hundredths of a pace, that the bot would walk for it.
const FOR_NO_HEALTH = 400;
const FOR_A_THREAT = 250;
/** Without it, the bot would switch back and forth between two enemies. */
const FOR_KEEPING_A_TARGET = 120;

export function standingEnemiesIn({ view, seat }: Situation): AnySeat[] {
  return opponentsOf(view.teams, seat).filter((each) => atSeat(view.fighters, each).health > 0);
}

/** The input that turns to a better target, if there is one: an enemy who is near, weak, or charging a strike at the bot. */
export function betterTarget(situation: Situation): BotChoice | null {
  const { view, seat, self } = situation;
  if (self.action) return null;
  const appeal = (each: AnySeat) => {
    const enemy = atSeat(view.fighters, each);
    const threatens = enemy.target === seat && isCharging(enemy) && isStrike(enemy.action?.skill ?? "");
    return (
      FOR_NO_HEALTH * (1 - enemy.health / (enemy.fullHealth ?? view.fullHealth)) +
      (threatens ? FOR_A_THREAT : 0) +
      (each === self.target ? FOR_KEEPING_A_TARGET : 0) -
      gapBetween(self, enemy)
    );
  };
  const [best] = standingEnemiesIn(situation).sort((one, another) => appeal(another) - appeal(one));
  return best && best !== self.target ? { move: `target/${best}` } : null;
}

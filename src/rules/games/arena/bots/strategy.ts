import type { BotStrategy } from "../../../game/index.ts";
import { LEVELS } from "../../../game/index.ts";
import type { ArenaLoadout } from "../loadout.ts";
import { FIGHT, READY, SKILLS } from "../names.ts";
import type { ArenaRules } from "../ruleset-schema.ts";
import { guardOf, isCharging, isFloored } from "../state.ts";
import type { ArenaView } from "../view-schema.ts";
import { noviceInput } from "./novice.ts";
import { situationOf } from "./situation.ts";
import { skilledInput } from "./skilled.ts";

export const botStrategy: BotStrategy<ArenaRules, ArenaLoadout, ArenaView> = {
  levels: LEVELS,
  habits: { [FIGHT]: SKILLS },
  choose: () => ({ move: READY }),
  react(observation, contextFor) {
    const situation = situationOf(observation);
    const { self } = situation;
    if (isFloored(self) || (self.action && !isCharging(self) && !guardOf(self))) return null;
    return (contextFor("level").level === "novice" ? noviceInput : skilledInput)(situation, contextFor);
  },
};

import type { BotStrategy } from "../../../game/index.ts";
import { LEVELS } from "../../../game/index.ts";
import type { ArenaLoadout } from "../loadout.ts";
import { FIGHT, READY, SKILLS } from "../names.ts";
import type { ArenaRules } from "../ruleset.ts";
import { guardOf, isCharging, isFloored } from "../state.ts";
import type { ArenaView } from "../view-schema.ts";
import { noviceInput } from "./novice.ts";
import { sceneOf } from "./situation.ts";
import { duelistInput } from "./skilled.ts";

export const mind: BotStrategy<ArenaRules, ArenaLoadout, ArenaView> = {
  levels: LEVELS,
  habits: { [FIGHT]: SKILLS },
  choose: () => ({ move: READY }),
  react(sight, witsFor) {
    const scene = sceneOf(sight);
    const { self } = scene;
    if (isFloored(self) || (self.action && !isCharging(self) && !guardOf(self))) return null;
    return (witsFor("level").level === "novice" ? noviceInput : duelistInput)(scene, witsFor);
  },
};

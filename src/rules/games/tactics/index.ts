import type { HostedGame } from "../../game/index.ts";
import { botStrategy } from "./bots/strategy.ts";
import { turnEnded } from "./events.ts";
import { type Battle, legal, next, objection, play, start } from "./flow.ts";
import { NAMES } from "./names.ts";
import { rulesetSchema, type TacticsRules } from "./ruleset-schema.ts";
import { RULESETS } from "./rulesets.ts";
import { EXAMPLE_SQUAD, squadSchema } from "./squad.ts";
import { view } from "./view.ts";
import { type TacticsView, viewSchema } from "./view-schema.ts";

export type TacticsGame = HostedGame<"tactics", TacticsRules, typeof squadSchema, Battle, TacticsView>;

export const tactics: TacticsGame = {
  id: "tactics",
  rulesets: RULESETS,
  names: NAMES,
  exampleLoadout: EXAMPLE_SQUAD,
  rulesetSchema,
  loadoutSchema: squadSchema,
  viewSchema,
  bots: botStrategy,
  events: { "turn.ended": turnEnded },
  // Every squad has the same budget, so there is no earned gear to remove.
  normalize: (squad) => squad,
  start,
  next,
  legal,
  objection,
  play,
  view,
};

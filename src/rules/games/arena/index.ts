import type { HostedGame } from "../../game/index.ts";
import { botStrategy } from "./bots/strategy.ts";
import { advance, nextEventTick } from "./clock.ts";
import { next, start } from "./flow.ts";
import { play } from "./inputs.ts";
import { loadoutSchema } from "./loadout.ts";
import { NAMES, TICK_MS } from "./names.ts";
import { legal, objection } from "./objections.ts";
import { type ArenaRules, rulesetSchema } from "./ruleset-schema.ts";
import { RULESETS } from "./rulesets.ts";
import type { Arena } from "./state.ts";
import { view } from "./view.ts";
import { type ArenaView, viewSchema } from "./view-schema.ts";

export type ArenaGame = HostedGame<"arena", ArenaRules, typeof loadoutSchema, Arena, ArenaView>;

export const arena: ArenaGame = {
  id: "arena",
  rulesets: RULESETS,
  names: NAMES,
  exampleLoadout: { strength: 20, dexterity: 20, focus: 20 },
  rulesetSchema,
  loadoutSchema,
  viewSchema: viewSchema as ArenaGame["viewSchema"],
  live: { tickMs: TICK_MS, nextEventTick, advance },
  bots: botStrategy,
  events: {},
  normalize: (loadout) => loadout,
  start,
  next,
  legal,
  objection,
  play,
  view,
};

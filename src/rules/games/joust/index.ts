import type { HostedGame } from "../../game/contract.ts";
import { mind } from "./bots/mind.ts";
import { passResolved, roundResolved } from "./events.ts";
import { type Joust, legal, next, objection, play, start } from "./flow.ts";
import { loadoutSchema } from "./loadout.ts";
import { NAMES } from "./names.ts";
import { type JoustRules, rulesetSchema } from "./ruleset.ts";
import { RULESETS } from "./rulesets.ts";
import { view } from "./view.ts";
import { type JoustView, viewSchema } from "./view-schema.ts";

export const joust: HostedGame<"joust", JoustRules, typeof loadoutSchema, Joust, JoustView> = {
  id: "joust",
  rulesets: RULESETS,
  names: NAMES,
  exampleLoadout: { archetype: "duelist", gear: { lance: { rarity: "rare", secondary: "control" } } },
  rulesetSchema,
  loadoutSchema,
  viewSchema,
  bots: mind,
  events: { "pass.resolved": passResolved, "round.resolved": roundResolved },
  normalize: ({ archetype }) => ({ archetype, gear: {} }),
  start,
  next,
  legal,
  objection,
  play,
  view,
};

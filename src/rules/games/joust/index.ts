import type { HostedGame } from "../../game/index.ts";
import { botStrategy } from "./bots/strategy.ts";
import { gear, type JoustGear } from "./brackets.ts";
import { passResolved, roundResolved } from "./events.ts";
import { type Joust, legal, next, objection, play, start } from "./flow.ts";
import { items } from "./items.ts";
import { loadoutSchema } from "./loadout.ts";
import { ARCHETYPES, NAMES } from "./names.ts";
import { type JoustRules, rulesetSchema } from "./ruleset-schema.ts";
import { RULESETS } from "./rulesets.ts";
import { view } from "./view.ts";
import { type JoustView, viewSchema } from "./view-schema.ts";

export type JoustGame = HostedGame<"joust", JoustRules, typeof loadoutSchema, Joust, JoustView> & { gear: JoustGear };

export const joust: JoustGame = {
  id: "joust",
  rulesets: RULESETS,
  names: NAMES,
  exampleLoadout: { archetype: "duelist", gear: { lance: { rarity: "rare", secondary: "control" } } },
  rulesetSchema,
  loadoutSchema,
  viewSchema,
  gear,
  items,
  archetypes: Object.fromEntries(ARCHETYPES.map((archetype) => [archetype, { archetype, gear: {} }])),
  bots: botStrategy,
  events: { "pass.resolved": passResolved, "round.resolved": roundResolved },
  normalize: ({ archetype }) => ({ archetype, gear: {} }),
  start,
  next,
  legal,
  objection,
  play,
  view,
};

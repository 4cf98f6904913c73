import { z } from "zod";
import type { HostedGame } from "../game.ts";
import { mind } from "./bots/mind.ts";
import { type Joust, legal, next, objection, play, start } from "./flow.ts";
import { loadoutSchema } from "./loadout.ts";
import { NAMES } from "./names.ts";
import { type JoustRules, rulesetSchema } from "./ruleset.ts";
import { RULESETS } from "./rulesets.ts";
import { view } from "./view.ts";
import { type JoustView, passSchema, roundSchema, viewSchema } from "./view-schema.ts";

export const joust: HostedGame<"joust", JoustRules, typeof loadoutSchema, Joust, JoustView> = {
  id: "joust",
  rulesets: RULESETS,
  names: NAMES,
  exampleLoadout: { archetype: "duelist", gear: { lance: { rarity: "rare", secondary: "control" } } },
  rulesetSchema,
  loadoutSchema,
  viewSchema,
  bots: mind,
  events: {
    "pass.resolved": {
      summary: "A pass was ridden. It is told as a spectator saw it then.",
      schema: z.object({ pass: passSchema }),
      between: (before, after) => after.passes.slice(before.passes.length).map((pass) => ({ pass })),
    },
    "round.resolved": {
      summary: "A melee round was fought.",
      schema: z.object({ round: roundSchema }),
      between: (before, after) => after.rounds.slice(before.rounds.length).map((round) => ({ round })),
    },
  },
  normalize: ({ archetype }) => ({ archetype, gear: {} }),
  start,
  next,
  legal,
  objection,
  play,
  view,
};

import type { BySeat, HostedGame, TeamGame } from "../../game/index.ts";
import { botStrategy } from "./bot-strategy.ts";
import { advance, nextEventTick } from "./clock.ts";
import { next } from "./flow.ts";
import { leave, play } from "./inputs.ts";
import { type ArenaLoadout, loadoutSchema } from "./loadout.ts";
import { NAMES, TICK_MS } from "./names.ts";
import { legal, objection } from "./objections.ts";
import { type ArenaRules, rulesetSchema } from "./ruleset-schema.ts";
import { RULESETS } from "./rulesets.ts";
import { formationOf, start } from "./start.ts";
import type { Arena, Fighter } from "./state.ts";
import { VARIANT_NAMES, VARIANT_RULESETS, variantsOf } from "./variants/list.ts";
import { view } from "./view.ts";
import { type ArenaView, type Happening, type TeamArenaView, viewSchema } from "./view-schema.ts";

type Duel = Omit<Arena, "fighters" | "happenings"> & { fighters: BySeat<Fighter>; happenings: readonly Happening[] };

export type ArenaGame = HostedGame<"arena", ArenaRules, typeof loadoutSchema, Duel, ArenaView>;
export type TeamArenaGame = TeamGame<ArenaRules, ArenaLoadout, Arena, TeamArenaView>;

/** The same game as `arena`, with types that allow four seats. */
export const teamArena: TeamArenaGame = {
  id: "arena",
  rulesets: [...RULESETS, ...VARIANT_RULESETS],
  names: { ...NAMES, ...VARIANT_NAMES },
  exampleLoadout: { strength: 20, dexterity: 20, focus: 20 },
  rulesetSchema,
  loadoutSchema,
  viewSchema,
  live: { tickMs: TICK_MS, nextEventTick, advance },
  bots: botStrategy,
  events: {},
  normalize: (loadout) => loadout,
  teams: (rules) => formationOf(rules)?.teams ?? null,
  usesDice: (rules) => variantsOf(rules).some(({ variant }) => variant.usesDice),
  start,
  next,
  legal,
  objection,
  play,
  leave,
  view,
};

// A server's list of games has one type, which names two seats. The referee widens it again.
export const arena: ArenaGame = teamArena as unknown as ArenaGame;

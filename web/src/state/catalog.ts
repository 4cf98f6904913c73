// The games and rulesets that the server hosts. Await `loadRulesets` before calling anything else here.
import type { GameSummary, Teams } from "tiltyard/client";
import type { RulesetGuide } from "../api-types.ts";
import { labelOf, lookUp } from "../format.ts";
import { client, hasCode } from "./client.ts";

let games: GameSummary[] = [];
let guides: RulesetGuide[] = [];
const teams: Record<string, Teams> = {};

/** The built-in rulesets of every hosted game. They are fetched once for each load of the page. */
export async function loadRulesets(): Promise<RulesetGuide[]> {
  if (guides.length > 0) return guides;
  let page = await client.rulesets();
  const all = [...page.items];
  Object.assign(teams, page.teams);
  while (page.next) {
    page = await client.rulesets({ cursor: page.next });
    all.push(...page.items);
    Object.assign(teams, page.teams);
  }
  [games, guides] = [page.games, all];
  return guides;
}

/** The teams of a built-in ruleset. Empty if it has two seats. */
export function teamsIn({ id }: RulesetGuide): Teams {
  return lookUp(teams, id) ?? [];
}

export function seatCount(guide: RulesetGuide): number {
  return teamsIn(guide).flat().length || 2;
}

export function hostedGame(id: string): GameSummary | undefined {
  return games.find((game) => game.id === id);
}

/** The parts of a guide that all of a game's rulesets share. They are empty if the game is no longer hosted. */
export function gameDetails(game: string): Pick<RulesetGuide, "names" | "bots" | "exampleLoadout"> {
  const { names = {}, bots = [], exampleLoadout = {} } = guides.find((guide) => guide.game === game) ?? {};
  return { names, bots, exampleLoadout };
}

export function gameName(id: string): string {
  return labelOf(id, gameDetails(id));
}

/** The ruleset of a match or a tournament. If the server no longer has it, returns a guide without its numbers. */
export async function loadGuide({ game, ruleset }: { game: string; ruleset: string }): Promise<RulesetGuide> {
  const builtIn = (await loadRulesets()).find(({ id }) => id === ruleset);
  const guide = builtIn ?? (hostedGame(game) && (await loadCustomGuide(ruleset)));
  if (guide?.game === game) return guide;
  const description = "The server no longer lists this ruleset.";
  return { id: ruleset, game, description, default: false, base: null, ...gameDetails(game) };
}

async function loadCustomGuide(id: string): Promise<RulesetGuide | null> {
  try {
    return await client.ruleset(id);
  } catch (error) {
    if (hasCode(error, "not_found")) return null;
    throw error;
  }
}

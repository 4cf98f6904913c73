import type { MatchOptions } from "../../api/matches.ts";
import { invalidField } from "../../api/problems.ts";
import type { Terms } from "../../durable/match/start.ts";
import { NOT_YOUR_RULESET } from "../../durable/player/entering.ts";
import type { Env } from "../../platform/env.ts";
import { type HostedRuleset, rulesetIn } from "../../rules/game/catalog.ts";
import { type Game, gameVersionOf, type Ruleset } from "../../rules/game/contract.ts";
import { type ByAnySeat, byAnySeat, seatsIn } from "../../rules/game/seats.ts";
import { DEFAULT_OPTIONS } from "../../rules/referee/options.ts";
import { type CustomRuleset, findCustomRuleset } from "../../store/rulesets.ts";
import { RefusalError } from "../http/context.ts";

/** A built-in or custom ruleset. A custom one has the id of the API key that stored it, and of its base ruleset. */
export interface AnyRuleset extends HostedRuleset {
  keyId?: string;
  base?: string;
}

/** A stored ruleset never changes, so each isolate reads it from D1 once. */
const customRulesets = new Map<string, CustomRuleset>();
const CUSTOM_RULESETS_CACHED = 500;

/** Attaches a custom ruleset's game. Returns null if the server no longer hosts that game. */
export function withGame({ games }: Env, custom: CustomRuleset): AnyRuleset | null {
  const game = games.newest(custom.game);
  return game ? { ...custom, game } : null;
}

export async function findAnyRuleset(env: Env, id: string): Promise<AnyRuleset | null> {
  const builtIn = env.games.ruleset(id);
  if (builtIn) return builtIn;
  const custom = customRulesets.get(id) ?? (await findCustomRuleset(env.DB, id));
  if (customRulesets.size >= CUSTOM_RULESETS_CACHED) customRulesets.clear();
  if (custom) customRulesets.set(id, custom);
  return custom && withGame(env, custom);
}

/** The ruleset that a request names, or else its game's default. `field` is the path to report in an error. */
export async function chosenRuleset(
  env: Env,
  asked: Pick<MatchOptions, "game" | "ruleset">,
  field = "ruleset",
): Promise<AnyRuleset> {
  const { games } = env;
  const fallback = (games.newest(asked.game ?? "") ?? games.defaultGame).rulesets[0].rules.id;
  const chosen = await findAnyRuleset(env, asked.ruleset ?? fallback);
  if (!chosen || (asked.game && chosen.game.id !== asked.game)) {
    const ids = games.rulesets.filter(({ game }) => !asked.game || game.id === asked.game).map(({ rules }) => rules.id);
    throw new RefusalError(invalidField(field, `Expected one of ${ids.join(", ")}, or a custom ruleset's id`));
  }
  const rules = rulesetIn(chosen.game, chosen.rules);
  if (rules) return { ...chosen, rules };
  throw new RefusalError(invalidField(field, `It was made for an older version of ${chosen.game.id}. Store it again`));
}

/**
 * The game, ruleset and options that a request asks for. For a custom ruleset, `keyId` is the API key that stored it.
 * Only that key and its players may use the ruleset.
 */
export async function matchConfigOf(
  env: Env,
  asked: MatchOptions,
): Promise<{ game: Game; terms: Terms; keyId?: string }> {
  const { escrow, stepSeconds, reserveSeconds, evenDelay } = asked;
  const { joinSeconds = Math.max(DEFAULT_OPTIONS.joinSeconds, stepSeconds) } = asked;
  const { game, rules, keyId } = await chosenRuleset(env, asked);
  const options = { escrow, stepSeconds, reserveSeconds, joinSeconds, ...(evenDelay && { evenDelay }) };
  return { game, keyId, terms: { game: game.id, gameVersion: gameVersionOf(game), ruleset: rules, options } };
}

/**
 * The request as it is hashed for its Idempotency-Key. Stored hashes from 0.1.0 have that release's default for
 * `joinSeconds`, straight after `reserveSeconds`.
 */
export function asHashed({ joinSeconds = DEFAULT_OPTIONS.joinSeconds, ...request }: MatchOptions): object {
  const fields = Object.entries(request);
  const at = fields.findIndex(([name]) => name === "reserveSeconds") + 1;
  return Object.fromEntries(fields.toSpliced(at, 0, ["joinSeconds", joinSeconds]));
}

export async function matchConfigForKey(env: Env, asked: MatchOptions, keyId: string): Promise<Terms> {
  const { terms, keyId: owner = keyId } = await matchConfigOf(env, asked);
  if (owner !== keyId) throw new RefusalError(NOT_YOUR_RULESET);
  return terms;
}

/** Ladders and tournaments pair one player with another. */
export function refuseTeams(game: Game | undefined, rules: Ruleset, place: "ladder" | "tournament"): void {
  const seats = game?.teams?.(rules)?.flat().length;
  if (!seats) return;
  const message = `${rules.id} has ${seats} seats, and a ${place} pairs two players. Choose a ruleset with two seats`;
  throw new RefusalError(invalidField("ruleset", message));
}

/** Checks that `values` has exactly the seats of the ruleset. */
export function refuseOtherSeats(game: Game, rules: Ruleset, values: ByAnySeat<unknown>, path: string): void {
  const seats = seatsIn(byAnySeat(game.teams?.(rules), () => true));
  const wrong = ["c" as const, "d" as const].find((seat) => seats.includes(seat) !== (values[seat] !== undefined));
  if (wrong) throw new RefusalError(invalidField(`${path}.${wrong}`, `${rules.id} has the seats ${seats.join(", ")}`));
}

/** A tournament's terms. */
export async function twoSeatTerms(env: Env, asked: MatchOptions, keyId: string): Promise<Terms> {
  const terms = await matchConfigForKey(env, asked, keyId);
  refuseTeams(env.games.newest(terms.game), terms.ruleset, "tournament");
  return terms;
}

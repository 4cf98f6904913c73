import type { MatchOptions } from "../../api/matches.ts";
import { invalidField } from "../../api/problems.ts";
import type { Terms } from "../../durable/match/start.ts";
import type { Env } from "../../platform/env.ts";
import { type HostedRuleset, rulesetIn } from "../../rules/game/catalog.ts";
import { type Game, gameVersionOf } from "../../rules/game/contract.ts";
import { type CustomRuleset, findCustomRuleset } from "../../store/rulesets.ts";
import { RefusalError } from "../http/context.ts";

/** A built-in or custom ruleset. A custom one has the key that stored it, and the ruleset that it was made from. */
export interface AnyRuleset extends HostedRuleset {
  keyId?: string;
  base?: string;
}

/** Null if the server no longer hosts its game. */
export function withGame({ games }: Env, custom: CustomRuleset): AnyRuleset | null {
  const game = games.newest(custom.game);
  return game ? { ...custom, game } : null;
}

export async function findAnyRuleset(env: Env, id: string): Promise<AnyRuleset | null> {
  const builtIn = env.games.ruleset(id);
  if (builtIn) return builtIn;
  const custom = await findCustomRuleset(env.DB, id);
  return custom && withGame(env, custom);
}

/** The ruleset that a request names, or else its game's default. `field` is where a wrong one is reported. */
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

/** `keyId` is the caller's own or, for a player, that of the studio that signs them in. */
export async function termsOf(
  env: Env,
  asked: MatchOptions,
  keyId: string | null,
): Promise<{ game: Game; terms: Terms }> {
  const { escrow, stepSeconds, reserveSeconds, joinSeconds } = asked;
  const { game, rules, keyId: owner = keyId } = await chosenRuleset(env, asked);
  if (owner !== keyId) {
    throw new RefusalError({
      code: "forbidden",
      detail: "Only the key that stored that ruleset, or its own players, may make matches with it.",
    });
  }
  const options = { escrow, stepSeconds, reserveSeconds, joinSeconds };
  return { game, terms: { game: game.id, gameVersion: gameVersionOf(game), ruleset: rules, options } };
}

import type { MatchOptions } from "../../api/matches.ts";
import { invalidField } from "../../api/problems.ts";
import type { Env } from "../../platform/env.ts";
import type { BuiltIn, Game } from "../../rules/game/contract.ts";
import { builtInRulesets, findGame, findRuleset, GAMES } from "../../rules/games/index.ts";
import type { Setup } from "../../rules/referee/match.ts";
import { type CustomRuleset, findCustomRuleset } from "../../store/rulesets.ts";
import { orNotFound, RefusalError } from "../http/context.ts";

export type Terms = Pick<Setup, "game" | "ruleset" | "options">;

/** Built in, or else with the key that stored it and the ruleset that it was made from. */
export interface AnyRuleset extends BuiltIn {
  game: Game;
  keyId?: string;
  base?: string;
}

export function withGame(custom: CustomRuleset): AnyRuleset {
  return { ...custom, game: orNotFound(findGame(custom.game), "game") };
}

export async function findAnyRuleset(env: Env, id: string): Promise<AnyRuleset | null> {
  const builtIn = findRuleset(id);
  if (builtIn) return builtIn;
  const custom = await findCustomRuleset(env.DB, id);
  return custom && withGame(custom);
}

export async function chosenRuleset(
  env: Env,
  asked: Pick<MatchOptions, "game" | "ruleset">,
  field = "ruleset",
): Promise<AnyRuleset> {
  const fallback = (findGame(asked.game ?? "") ?? GAMES[0]).rulesets[0].rules.id;
  const chosen = await findAnyRuleset(env, asked.ruleset ?? fallback);
  if (chosen && (!asked.game || chosen.game.id === asked.game)) return chosen;
  const choices = builtInRulesets().filter(({ game }) => !asked.game || game.id === asked.game);
  throw new RefusalError(
    invalidField(field, `Expected one of ${choices.map(({ rules }) => rules.id).join(", ")}, or a custom ruleset's id`),
  );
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
  return {
    game,
    terms: { game: game.id, ruleset: rules, options: { escrow, stepSeconds, reserveSeconds, joinSeconds } },
  };
}

import { logFailure } from "../../platform/log.ts";
import { Misconfigured } from "../../platform/settings.ts";
import type { GameCatalog } from "../../rules/game/catalog.ts";
import type { Game } from "../../rules/game/contract.ts";
import { applyAll } from "../../rules/referee/apply.ts";
import { canonicalJson } from "../../rules/referee/commitment.ts";
import { type Match, openMatch } from "../../rules/referee/match.ts";
import { recordedPartOf, recordedSteps, replayRecorded } from "../../rules/referee/recorded-game.ts";
import type { StoredMatch } from "./storage.ts";

export interface LoadedMatch {
  match: Match;
  /** False if the match is unfinished and the rules that it began under are gone, so that it must be retired. */
  playable: boolean;
}

/** Rebuilds a stored match. One that has its final record is rebuilt without running any of its game's code. */
export function loadMatch(games: GameCatalog, stored: StoredMatch, isFormat1: boolean): LoadedMatch {
  const { setup, entries, steps, draws = [], final, notes } = stored;
  if (final) return { match: { ...replayRecorded(setup, entries, steps, final), draws }, playable: true };
  const game = games.exact(setup.game, setup.gameVersion);
  const match = game && replayUnchanged(game, stored, isFormat1);
  // Players are told of a match only once it is over. In format 1 only the game can say how it ended.
  const endedInFormat1 = isFormat1 && Object.keys(notes.cursors).some((name) => name.startsWith("player:"));
  if (endedInFormat1 && !match?.ending) {
    throw new Misconfigured(
      `this finished match needs the released version 1 of ${setup.game} among the server's games`,
    );
  }
  if (match) return { match, playable: true };
  return { match: { ...replayRecorded(setup, entries, steps), draws }, playable: false };
}

/** Null if the game's code has changed under the same version, so that the log no longer leads to the same steps. */
function replayUnchanged(
  game: Game,
  { setup, entries, steps, draws = [] }: StoredMatch,
  isFormat1: boolean,
): Match | null {
  try {
    const match = applyAll(openMatch(game, setup), entries);
    if (isFormat1) return match;
    const recorded = canonicalJson([steps.map(recordedPartOf), draws]);
    if (!match.ending && canonicalJson([recordedSteps(match), match.draws]) === recorded) return match;
    throw new Error("The game now gives other steps or draws for the same moves");
  } catch (error) {
    logFailure("error", "replay", { matchId: setup.id, game: game.id }, error);
    return null;
  }
}

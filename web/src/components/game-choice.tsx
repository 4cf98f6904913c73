import type { VNode } from "preact";
import type { RulesetGuide } from "../api-types.ts";
import { gameName } from "../state/catalog.ts";
import { chooseGame, chosenRuleset } from "../state/preferences.ts";

export function GameChoice({ guides }: { guides: RulesetGuide[] }): VNode | null {
  const chosen = chosenRuleset(guides).game;
  const games = [...new Set(guides.map(({ game }) => game))];
  if (games.length === 1) return null;
  return (
    <fieldset class="games">
      <legend class="visually-hidden">Game</legend>
      {games.map((game) => (
        <label key={game} class="choice">
          <input type="radio" name="game" checked={game === chosen} onChange={() => chooseGame(game)} />
          <strong>{gameName(game)}</strong>
        </label>
      ))}
    </fieldset>
  );
}

import type { VNode } from "preact";
import type { RulesetGuide } from "tiltyard/client";
import { screensOf } from "../games/index.ts";
import { chooseGame, chosenRuleset } from "../state/preferences.ts";

export function GameChoice({ guides }: { guides: RulesetGuide[] }): VNode {
  const chosen = chosenRuleset(guides).game;
  return (
    <fieldset class="games">
      <legend class="visually-hidden">Game</legend>
      {[...new Set(guides.map(({ game }) => game))].map((game) => (
        <label key={game} class="choice">
          <input type="radio" name="game" checked={game === chosen} onChange={() => chooseGame(game)} />
          <strong>{screensOf(game).lobbyText.name}</strong>
        </label>
      ))}
    </fieldset>
  );
}

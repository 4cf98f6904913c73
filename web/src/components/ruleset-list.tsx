import type { VNode } from "preact";
import type { RulesetGuide } from "../api-types.ts";
import { labelOf } from "../format.ts";
import { chooseRuleset, chosenRuleset } from "../state/preferences.ts";
import { ignoreSecondTap } from "../state/tap-guard.ts";

/** All of the chosen game's rulesets, each with its description. */
export function RulesetList({ guides }: { guides: RulesetGuide[] }): VNode {
  const chosen = chosenRuleset(guides);
  function choose(id: string) {
    ignoreSecondTap();
    chooseRuleset(chosen.game, id);
    // The button that starts a match is at the top.
    scrollTo(0, 0);
  }
  return (
    <section class="card stack">
      <h2>Ways to play</h2>
      <div class="rulesets">
        {guides
          .filter(({ game }) => game === chosen.game)
          .map(({ id, description }) => (
            <button key={id} type="button" aria-pressed={id === chosen.id} onClick={() => choose(id)}>
              {labelOf(id, chosen)} <small>{description}</small>
            </button>
          ))}
      </div>
    </section>
  );
}

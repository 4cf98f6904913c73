import type { VNode } from "preact";
import type { RulesetGuide } from "../api-types.ts";
import { labelOf } from "../format.ts";
import { chooseRuleset, chosenRuleset } from "../state/preferences.ts";
import { Select } from "./select.tsx";

export function RulesetChoice({ guides }: { guides: RulesetGuide[] }): VNode {
  const chosen = chosenRuleset(guides);
  return (
    <div>
      <Select
        label="Ruleset"
        value={chosen.id}
        options={guides
          .filter(({ game }) => game === chosen.game)
          .map(({ id, base }) => [
            id,
            base ? `${labelOf(base, chosen)}, changed (${id.slice(0, 6)})` : labelOf(id, chosen),
          ])}
        onChange={(id) => chooseRuleset(chosen.game, id)}
      />
      <small>{chosen.description}</small>
    </div>
  );
}

import type { VNode } from "preact";
import type { RulesetGuide } from "../../api-types.ts";
import { JsonView } from "./json-view.tsx";

export function HowToPlay({ guide }: { guide: RulesetGuide }): VNode {
  const { id, game, description, default: isDefault, base, bots, names, exampleLoadout, ...numbers } = guide;
  return (
    <div class="stack tight">
      <p>{description}</p>
      <p>
        When it is your move, choose it from the list, or type it if there is no list. A secret move is revealed once
        all players have chosen. Move before your clock runs out.
      </p>
      {Object.keys(numbers).length > 0 && <JsonView label="The ruleset's numbers" data={numbers} guide={guide} />}
    </div>
  );
}

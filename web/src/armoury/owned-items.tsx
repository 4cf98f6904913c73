import type { VNode } from "preact";
import type { RulesetGuide } from "../api-types.ts";
import { Loaded, useLoad } from "../components/loading.tsx";
import { displayName } from "../format.ts";
import { client } from "../state/client.ts";

/** For a game whose editor knows nothing of items: the ids that its loadouts may use. Nothing, if it has no items. */
export function OwnedItems({ guide, owned }: { guide: RulesetGuide; owned: ReadonlySet<string> }): VNode {
  return (
    <Loaded from={useLoad(() => client.inventory.catalog())} inline>
      {({ items }) => {
        const ofGame = items.filter(({ games }) => games.includes(guide.game)).map(({ id }) => id);
        const own = ofGame.filter((id) => owned.has(id));
        if (ofGame.length === 0) return null;
        return (
          <section class="card stack">
            <h2>Your items</h2>
            <p>
              You own {own.length} of this game's {ofGame.length}. The server refuses a loadout that uses any other.
            </p>
            <ul class="list">
              {own.map((id) => (
                <li key={id}>
                  {displayName(id, guide)} {displayName(id, guide) !== id && <small>{id}</small>}
                </li>
              ))}
            </ul>
          </section>
        );
      }}
    </Loaded>
  );
}

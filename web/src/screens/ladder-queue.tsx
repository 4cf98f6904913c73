import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { TicketRequest } from "tiltyard/client";
import type { Loadout } from "../api-types.ts";
import { ErrorNotice } from "../components/error-notice.tsx";
import { Select } from "../components/select.tsx";
import { useAction } from "../hooks/use-action.ts";
import { search, searchError, startSearch, stopSearch } from "../state/search.ts";

export function LadderQueue({ loadout, hasGear }: { loadout: Loadout; hasGear: boolean }): VNode {
  const [ladder, setLadder] = useState<TicketRequest["ladder"]>("normalized");
  const action = useAction();
  const searching = search.value !== null;
  return (
    <section class="card stack">
      <h2>The ladder</h2>
      <p>
        A match against another player, under the ladder's own ruleset, with 30 seconds for each choice and 1 minute of
        reserve. It is rated, unless it says otherwise when it starts.
      </p>
      {hasGear && (
        <Select<typeof ladder>
          label="Ladder"
          value={ladder}
          disabled={searching}
          options={[
            ["normalized", "Without gear"],
            ["geared", "With gear, against similar gear"],
          ]}
          onChange={setLadder}
        />
      )}
      <button
        type="button"
        aria-busy={action.busy}
        onClick={() => action.run(searching ? stopSearch : () => startSearch({ ladder, loadout }))}
      >
        {searching ? "Stop looking" : "Find an opponent"}
      </button>
      {searching && <p class="notice">Looking for an opponent. The match opens by itself, on any screen.</p>}
      <ErrorNotice error={action.error ?? searchError.value} />
    </section>
  );
}

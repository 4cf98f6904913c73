import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { LadderView, TicketRequest } from "tiltyard/client";
import type { Loadout } from "../api-types.ts";
import { ErrorNotice } from "../components/error-notice.tsx";
import { useLoad } from "../components/loading.tsx";
import { Select } from "../components/select.tsx";
import { useAction } from "../hooks/use-action.ts";
import { clocksText, rulesText } from "../match/terms.tsx";
import { loadGuide } from "../state/catalog.ts";
import { client } from "../state/client.ts";
import { search, searchError, startSearch, stopSearch } from "../state/search.ts";

function LadderTerms({ ladder }: { ladder: LadderView | undefined }) {
  const guide = useLoad(async () => ladder && loadGuide(ladder)).value;
  if (!ladder || !guide) return null;
  return (
    <small>
      {rulesText(guide)}. {clocksText({ guide, options: ladder.options, origin: "ladder" })}
    </small>
  );
}

export function LadderQueue({ loadout, hasGear }: { loadout: Loadout; hasGear: boolean }): VNode {
  const [ladder, setLadder] = useState<TicketRequest["ladder"]>("normalized");
  const action = useAction();
  const ladders = useLoad(() => client.ladder.list()).value;
  const searching = search.value !== null;
  return (
    <section class="card stack">
      <h2>The ladder</h2>
      <p>A match against another player. It is rated, unless it says otherwise when it starts.</p>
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
      {ladders && <LadderTerms key={ladder} ladder={ladders.find(({ id }) => id === ladder)} />}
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

import type { VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { TicketRequest } from "tiltyard/client";
import { navigate } from "wouter-preact/use-browser-location";
import type { Loadout } from "../api-types.ts";
import { ErrorNotice } from "../components/error-notice.tsx";
import { Select } from "../components/select.tsx";
import { useAction } from "../hooks/use-action.ts";
import { client } from "../state/client.ts";
import { signUpIfNew } from "../state/session.ts";

export function LadderQueue({ loadout, hasGear }: { loadout: Loadout; hasGear: boolean }): VNode {
  const [ladder, setLadder] = useState<TicketRequest["ladder"]>("normalized");
  const action = useAction();
  const search = useRef<AbortController>();
  const cancel = () => search.current?.abort();
  useEffect(() => cancel, []);

  async function find() {
    search.current = new AbortController();
    const { signal } = search.current;
    await signUpIfNew();
    const match = await client.ladder.findMatch({ ladder, loadout }, { signal });
    // Go there even if the player has just cancelled or left: the match is rated, and its clock is running.
    if (match) navigate(`/matches/${match.id}`);
  }

  return (
    <section class="card stack">
      <h2>The ladder</h2>
      <p role="status" class={action.busy ? "notice" : undefined}>
        {action.busy
          ? "Looking for an opponent. Keep this page open, and the match starts by itself."
          : "A rated match against another player, under the ladder's own ruleset."}
      </p>
      {hasGear && (
        <Select<typeof ladder>
          label="Ladder"
          value={ladder}
          disabled={action.busy}
          options={[
            ["normalized", "Without gear"],
            ["geared", "With gear, against similar gear"],
          ]}
          onChange={setLadder}
        />
      )}
      <ErrorNotice error={action.error} />
      <button type="button" onClick={action.busy ? cancel : () => action.run(find)}>
        {action.busy ? "Stop looking" : "Find an opponent"}
      </button>
    </section>
  );
}

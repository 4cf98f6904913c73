import type { VNode } from "preact";
import type { TournamentView } from "tiltyard/client";
import { useLocation } from "wouter-preact";
import { plural } from "../../src/format.ts";
import { ActionButton } from "../parts/action-button.tsx";
import { Ask } from "../parts/dialog.tsx";
import { Loaded } from "../parts/loaded.tsx";
import { isolated } from "../parts/text.ts";
import { client } from "../state/session.ts";
import { useLoad } from "../state/use-load.ts";

const NAMES_SHOWN = 20;

/** Who would play and who would be dropped, by the server's own preview. */
function StartEffects({ id }: { id: string }) {
  const effects = useLoad(async () => {
    const { tournaments } = client();
    const [event, preview] = await Promise.all([tournaments.get(id), tournaments.preview(id, { checkedIn: true })]);
    const playing = new Set(preview.entrants.filter(({ status }) => status === "in").map(({ player }) => player.id));
    const dropped = event.entrants
      .filter(({ player, status }) => (status === "in" || status === "waiting") && !playing.has(player.id))
      .map(({ player }) => isolated(player.name));
    return { count: playing.size, dropped };
  });
  return (
    <Loaded from={effects}>
      {({ count, dropped }) => (
        <>
          <p>{plural(count, "entrant")} will play.</p>
          {dropped.length > 0 && (
            <p class="notice">
              Dropped, for missing check-in or having no place: {dropped.slice(0, NAMES_SHOWN).join(", ")}
              {dropped.length > NAMES_SHOWN && ` and ${dropped.length - NAMES_SHOWN} more`}.
            </p>
          )}
        </>
      )}
    </Loaded>
  );
}

/** The buttons that change an event's status. */
export function EventControls({ event: { id, name, status } }: { event: TournamentView }): VNode {
  const [, navigate] = useLocation();
  const { tournaments } = client();
  return (
    <>
      {status === "registering" && (
        <Ask
          primary
          label="Start"
          title={`Start ${isolated(name)}?`}
          warning="The first matches are made at once, and the options are fixed. This cannot be undone."
          fields={<StartEffects id={id} />}
          confirm="Start now"
          run={async () => {
            await tournaments.start(id);
            navigate(`/events/${id}/pairings`);
          }}
        />
      )}
      {status === "running" && (
        <Ask
          label="Pause"
          title="Pause the event?"
          warning="Matches that both players have joined go on. The others are called off until you resume."
          confirm="Pause now"
          run={() => tournaments.pause(id)}
        />
      )}
      {status === "paused" && <ActionButton primary label="Resume" run={() => tournaments.resume(id)} />}
      {status !== "finished" && status !== "cancelled" && (
        <Ask
          label="Cancel"
          title={`Cancel ${isolated(name)}?`}
          warning="The event ends for good, and every match in play is aborted. Results so far stay readable."
          confirm="Cancel the event"
          run={() => tournaments.cancel(id)}
        />
      )}
      {status === "registering" && (
        <Ask
          label="Delete"
          title={`Delete ${isolated(name)}?`}
          warning="The event and its entries are removed for good. The players whom its roster created are kept."
          confirm="Delete the event"
          run={async () => {
            await tournaments.delete(id);
            navigate("/events");
          }}
          done="The event is deleted."
        />
      )}
    </>
  );
}

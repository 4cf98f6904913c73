import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Card, ReportRequest } from "tiltyard/client";
import { ConfirmButton } from "../components/confirm-button.tsx";
import { ErrorNotice } from "../components/error-notice.tsx";
import { Loaded, useLoad } from "../components/loading.tsx";
import { PlayerLink } from "../components/player-link.tsx";
import { Select } from "../components/select.tsx";
import { bidiIsolated } from "../format.ts";
import { useAction } from "../hooks/use-action.ts";
import { client } from "../state/client.ts";

type Reason = ReportRequest["reason"];

const REASONS: Record<Reason, string> = {
  name: "An offensive name",
  cheating: "Cheating",
  harassment: "Harassment",
  spam: "Unwanted challenges",
  stalling: "Wasting time on purpose",
  other: "Something else",
};
/** The server's limit. */
const MAX_TEXT_CHARACTERS = 1000;

function UnblockButton({ player, onDone }: { player: Card; onDone(): void }) {
  const action = useAction();
  return (
    <>
      <ErrorNotice error={action.error} />
      <button
        type="button"
        aria-busy={action.busy}
        onClick={() => action.run(() => client.unblock(player.id).then(onDone))}
      >
        Unblock
      </button>
    </>
  );
}

function Block({ player, wasBlocked }: { player: Card; wasBlocked: boolean }) {
  const [blocked, setBlocked] = useState(wasBlocked);
  return (
    <>
      <p role="status">
        {blocked
          ? "You have blocked this player."
          : "Blocking stops their challenges, and keeps you apart on the ladder."}
      </p>
      {blocked ? (
        <UnblockButton player={player} onDone={() => setBlocked(false)} />
      ) : (
        <ConfirmButton
          label="Block"
          question={`Block ${bidiIsolated(player.name)}?`}
          warning="Challenges between you are called off. A tournament can still pair you."
          no="Not now"
          yes="Yes, block"
          onConfirm={() => client.block(player.id).then(() => setBlocked(true))}
        />
      )}
    </>
  );
}

function Report({ player }: { player: Card }) {
  const [reason, setReason] = useState<Reason>("name");
  const [text, setText] = useState("");
  const [sent, setSent] = useState(false);
  const action = useAction();

  function send(event: Event) {
    event.preventDefault();
    action.run(() => client.report({ player: player.id, reason, text: text || undefined }).then(() => setSent(true)));
  }

  if (sent) {
    return (
      <p role="status" class="notice good">
        Your report has gone to the people who run this server.
      </p>
    );
  }
  return (
    <details>
      <summary>Report this player</summary>
      <form class="stack tight" onSubmit={send}>
        <Select<Reason>
          label="Reason"
          value={reason}
          options={Object.entries(REASONS) as [Reason, string][]}
          onChange={setReason}
        />
        <label>
          What happened? (optional)
          <textarea
            class="prose"
            rows={3}
            maxLength={MAX_TEXT_CHARACTERS}
            value={text}
            onInput={(event) => setText(event.currentTarget.value)}
          />
        </label>
        <ErrorNotice error={action.error} />
        <button type="submit" aria-busy={action.busy}>
          Send the report
        </button>
      </form>
    </details>
  );
}

/** For another player's profile. */
export function BlockAndReport({ player }: { player: Card }): VNode {
  return (
    <section class="card stack">
      <h2>Block or report</h2>
      <Loaded from={useLoad(() => client.blocks())} inline>
        {({ items }) => <Block player={player} wasBlocked={items.some((each) => each.player.id === player.id)} />}
      </Loaded>
      <Report player={player} />
    </section>
  );
}

/** Renders nothing if the player has blocked nobody. */
export function BlockedPlayers(): VNode | null {
  const [unblocked, setUnblocked] = useState<string[]>([]);
  const blocks = useLoad(() => client.blocks()).value?.items.filter(({ player }) => !unblocked.includes(player.id));
  if (!blocks?.length) return null;
  return (
    <section class="card stack tight">
      <h2>Blocked players</h2>
      <ul class="list">
        {blocks.map(({ player }) => (
          <li key={player.id}>
            <PlayerLink player={player} />
            <UnblockButton player={player} onDone={() => setUnblocked((ids) => [...ids, player.id])} />
          </li>
        ))}
      </ul>
    </section>
  );
}

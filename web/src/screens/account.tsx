import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { navigate } from "wouter-preact/use-browser-location";
import { ConfirmButton } from "../components/confirm-button.tsx";
import { CopyField } from "../components/copy-field.tsx";
import { ErrorNotice } from "../components/error-notice.tsx";
import { Title } from "../components/headings.tsx";
import { Loaded, useLoad } from "../components/loading.tsx";
import { PlayerLink } from "../components/player-link.tsx";
import { PushSwitch } from "../components/push-switch.tsx";
import { useAction } from "../hooks/use-action.ts";
import { client, hasCode } from "../state/client.ts";
import { ban, changePlayer, deleteAccount, me } from "../state/session.ts";
import { BlockedPlayers } from "./block-and-report.tsx";

/** Collapsed at first, because anyone who sees the key can take over the account. */
export function RecoveryKey(): VNode {
  return (
    <details>
      <summary>Show my recovery key</summary>
      <Loaded from={useLoad(() => client.refreshToken())} inline>
        {(key) => <CopyField label="Keep it secret: it signs anyone in as you" text={key ?? ""} />}
      </Loaded>
    </details>
  );
}

async function downloadData(): Promise<void> {
  const text = JSON.stringify(await client.exportAccount(), null, 2);
  const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  Object.assign(document.createElement("a"), { href, download: "tiltyard-account.json" }).click();
}

export function AccountScreen(): VNode {
  const [key, setKey] = useState("");
  const [action, download] = [useAction(), useAction()];

  function signIn(event: Event) {
    event.preventDefault();
    action.run(async () => {
      await changePlayer(() => client.signIn(key.trim())).catch((error) => {
        const wrong = hasCode(error, "unauthenticated", "invalid_request");
        throw wrong ? new Error("That key signs nobody in. Check that all of it was copied.") : error;
      });
      navigate("/");
    });
  }

  return (
    <div class="narrow stack">
      <Title>Account</Title>
      <section class="card stack">
        <h2>On this device</h2>
        {me.value ? (
          <>
            <PlayerLink player={me.value} />
            <p>There is no password. If this browser's data is cleared, your recovery key is the only way back.</p>
            <RecoveryKey />
            <PushSwitch />
            <ErrorNotice error={download.error} />
            <div class="row">
              <button type="button" aria-busy={download.busy} onClick={() => download.run(downloadData)}>
                Download my data
              </button>
              <ConfirmButton
                label="Delete this account"
                question="Delete this account for good?"
                warning="Its ratings go, its unfinished matches are resigned, and its past matches lose your name."
                no="Keep it"
                yes="Yes, delete it"
                onConfirm={deleteAccount}
              />
            </div>
          </>
        ) : ban.value ? (
          <RecoveryKey />
        ) : (
          <p>Nobody is signed in. Where a server takes guests, your first match makes an account for you.</p>
        )}
      </section>
      {me.value && <BlockedPlayers />}
      <form class="card stack" onSubmit={signIn}>
        <h2>Bring a player from another device</h2>
        {me.value && <p>They take the place of the player above, so keep that one's key first.</p>}
        <div class="with-button">
          <label>
            Recovery key
            <input
              type="password"
              required
              autocomplete="off"
              value={key}
              onInput={(event) => setKey(event.currentTarget.value)}
            />
          </label>
          <button type="submit" aria-busy={action.busy}>
            Sign in
          </button>
        </div>
        <ErrorNotice error={action.error} />
      </form>
    </div>
  );
}

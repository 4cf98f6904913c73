import type { VNode } from "preact";
import { Link } from "wouter-preact";
import { navigate } from "wouter-preact/use-browser-location";
import { ErrorNotice } from "../components/error-notice.tsx";
import { Title } from "../components/headings.tsx";
import { useAction } from "../hooks/use-action.ts";
import { client } from "../state/client.ts";
import { changePlayer, me } from "../state/session.ts";
import { RecoveryKey } from "./account.tsx";

/** An entrant's one-time link. It is used up only by the button, because some link previews run a page's scripts. */
export function SignInLinkScreen(): VNode {
  const action = useAction();
  const hasCode = location.hash.length > 1;

  async function signIn() {
    await changePlayer(() => client.signInWithLink(location.hash.slice(1)));
    navigate("/next", { replace: true });
  }

  return (
    <section class="card narrow stack">
      <Title>Your place in the tournament</Title>
      <p>
        {hasCode
          ? "This link signs you in once, on one device. Use it where you mean to play."
          : "This link is missing its code. Open the whole link that your organizer sent, with the part after the #."}
      </p>
      {me.value && (
        <div class="notice stack tight">
          <p>
            This device is signed in as <bdi>{me.value.name}</bdi>. If that is your place,{" "}
            <Link href="/next">go to your next match</Link>. If not, the link replaces that player, so keep their key.
          </p>
          <RecoveryKey />
        </div>
      )}
      <ErrorNotice error={action.error} />
      {hasCode && (
        <button type="button" class="primary" aria-busy={action.busy} onClick={() => action.run(signIn)}>
          Sign in on this device
        </button>
      )}
    </section>
  );
}

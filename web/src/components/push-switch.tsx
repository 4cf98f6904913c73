import type { VNode } from "preact";
import { useAction } from "../hooks/use-action.ts";
import { client } from "../state/client.ts";
import { browserHasPush, pushIsOn, turnPushOff, turnPushOn } from "../state/push.ts";
import { ErrorNotice } from "./error-notice.tsx";
import { useLoad } from "./loading.tsx";

/** Offers notifications on this device. Renders nothing if the server has Web Push off. */
export function PushSwitch(): VNode | null {
  const action = useAction();
  const { value: config } = useLoad(() => client.devices.config());
  if (!config?.vapidPublicKey) return null;
  if (!browserHasPush)
    return <small>This browser cannot notify you of your turn. On an iPhone, add the page to the home screen.</small>;
  const on = pushIsOn.value;
  return (
    <div class="stack tight">
      <p role="status">
        {on
          ? "This device is notified of your invitations, turns and results."
          : "You can close this page, and be notified when it is your turn."}
      </p>
      <ErrorNotice error={action.error} />
      <button type="button" aria-busy={action.busy} onClick={() => action.run(on ? turnPushOff : turnPushOn)}>
        {on ? "Stop notifications" : "Notify me"}
      </button>
    </div>
  );
}

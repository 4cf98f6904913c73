import type { VNode } from "preact";
import type { PlayerExport } from "tiltyard/client";
import { plural } from "../../src/format.ts";
import { Ask } from "../parts/dialog.tsx";
import { Check, Field, TimeField } from "../parts/fields.tsx";
import type { Values } from "../parts/form.tsx";
import { isolated } from "../parts/text.ts";
import { client, operator } from "../state/session.ts";

interface Props {
  account: PlayerExport["account"];
}

export function PlayerControls({ account: { id, name, nameLocked, ban } }: Props): VNode {
  return (
    <>
      <Ask
        label="Rename"
        title={`Rename ${isolated(name)}`}
        fields={
          <>
            <Field name="name" label="New name" required initial={name} />
            <Check name="nameLocked" label="Lock the name" hint="The player cannot change it." initial={nameLocked} />
          </>
        }
        confirm="Save the name"
        run={(values) =>
          operator().rename(
            id,
            values.edited({ name: values.required("name"), nameLocked: values.checked("nameLocked") }),
          )
        }
        done="The name is saved."
      />
      <Ask
        label={ban ? "Change the ban" : "Ban"}
        title={`Ban ${isolated(name)}?`}
        warning="They cannot sign in or start a match, and they leave the ladders. They stay in any tournament."
        fields={
          <>
            <Field name="reason" label="Reason" hint="The player is told this." initial={ban?.reason} />
            <TimeField name="until" label="Until" hint="Empty: until you lift it." initial={ban?.until} />
          </>
        }
        confirm="Ban the player"
        run={(values) => client().ban(id, { reason: values.text("reason"), until: values.time("until") })}
        done="The player is banned."
      />
      {ban && (
        <Ask
          label="Lift the ban"
          title={`Lift the ban on ${isolated(name)}?`}
          warning="They can play again at once, and their ratings return to the ladders."
          confirm="Lift it"
          run={() => client().liftBan(id)}
          done="The ban is lifted."
        />
      )}
    </>
  );
}

export function VoidRecent({ account: { id, name, ban } }: Props): VNode {
  async function voidAll(values: Values) {
    const request = { days: values.number("days"), keepLosses: values.checked("keepLosses") };
    let count = 0;
    for (let more = true; more; ) {
      const voided = await operator().voidRecent(id, request);
      count += voided.items.length;
      more = voided.more;
    }
    return <p>Voided {plural(count, "match", "matches")}.</p>;
  }
  return (
    <Ask
      label="Void recent matches"
      title={`Void the recent rated matches of ${isolated(name)}?`}
      warning="What they did to both players' ratings is taken back. This cannot be undone."
      fields={
        <>
          {!ban && <p class="notice">This player is not banned, so they can start new matches.</p>}
          <Field name="days" label="Days to go back" type="number" step="any" required initial={7} />
          <Check name="keepLosses" label="Keep their losses" hint="Those who beat them keep the points." />
        </>
      }
      confirm="Void the matches"
      run={voidAll}
    />
  );
}

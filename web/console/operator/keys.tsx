import type { VNode } from "preact";
import type { ApiKey, Scope } from "tiltyard/client";
import { Ask } from "../parts/dialog.tsx";
import { Check, Field } from "../parts/fields.tsx";
import type { Values } from "../parts/form.tsx";
import { Heading, Item, Secret, Status } from "../parts/layout.tsx";
import { PagedList } from "../parts/loaded.tsx";
import { isolated, line, timeText } from "../parts/text.ts";
import { client } from "../state/session.ts";

const SCOPES: Record<Scope, string> = {
  tournaments: "Make and run events.",
  webhooks: "Register its own webhook endpoints.",
  matches: "Make matches between any two players.",
  players: "Sign in and manage its own players.",
};

const ORGANIZER_SCOPES = ["tournaments", "webhooks"];

async function createKey(values: Values) {
  const scopes = values.all("scopes") as Scope[];
  if (scopes.length === 0) throw new Error("Choose at least one scope.");
  const { key } = await client().keys.create({ name: values.required("name"), scopes });
  return <Secret label="The new key" text={key} />;
}

function KeyControls({ apiKey: { id, name } }: { apiKey: ApiKey }) {
  async function rotate(values: Values) {
    const overlapSeconds = Number(values.required("overlapSeconds")) * 3600;
    return <Secret label="The new key" text={(await client().keys.rotate(id, { overlapSeconds })).key} />;
  }
  return (
    <>
      <Ask
        label="Rotate"
        about={name}
        title={`Give ${isolated(name)} a new secret?`}
        warning="The key keeps all that it owns."
        fields={
          <Field
            name="overlapSeconds"
            label="Hours for which the old secret still works"
            hint="Use 0 if it has leaked."
            type="number"
            required
            min={0}
            max={168}
            initial={24}
          />
        }
        confirm="Rotate the key"
        run={rotate}
      />
      <Ask
        label="Revoke"
        about={name}
        title={`Revoke ${isolated(name)}?`}
        warning="It stops working at once and for good. Its webhooks are deleted, and nobody can manage its events. To keep those, rotate it instead."
        confirm="Revoke the key"
        run={() => client().keys.revoke(id)}
        done="The key is revoked."
      />
    </>
  );
}

export function KeyList(): VNode {
  const fields = (
    <>
      <Field name="name" label="Name" required hint="Whose key it is." />
      <fieldset>
        <legend>Scopes, which cannot be changed later</legend>
        {Object.entries(SCOPES).map(([scope, hint]) => (
          <Check
            key={scope}
            name="scopes"
            value={scope}
            label={scope}
            hint={hint}
            initial={ORGANIZER_SCOPES.includes(scope)}
          />
        ))}
      </fieldset>
    </>
  );
  return (
    <>
      <Heading title="Keys">
        <Ask primary label="New key" title="New key" fields={fields} confirm="Create the key" run={createKey} />
      </Heading>
      <div class="card stack">
        <PagedList readPage={(cursor) => client().keys.list({ cursor })} empty="There are no keys yet.">
          {(key) => (
            <Item key={key.id} actions={!key.revokedAt && <KeyControls apiKey={key} />}>
              <p>
                <b>
                  <bdi>{key.name}</bdi>
                </b>{" "}
                {key.revokedAt && <Status of="revoked" />}
              </p>
              <small>
                {line(
                  key.scopes.join(", "),
                  `Made ${timeText(key.createdAt)}`,
                  key.lastUsedAt ? `Last used ${timeText(key.lastUsedAt)}` : "Never used",
                )}
              </small>
              <small>
                <code>{key.id}</code>
              </small>
            </Item>
          )}
        </PagedList>
      </div>
    </>
  );
}

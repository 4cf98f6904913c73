import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { Field } from "../parts/fields.tsx";
import { Form } from "../parts/form.tsx";
import { Heading, Item, PlayerLink, Status } from "../parts/layout.tsx";
import { PagedList } from "../parts/loaded.tsx";
import { timeText } from "../parts/text.ts";
import { operator } from "../state/session.ts";

export function PlayerSearch(): VNode {
  // An object, so that searching for the same text again reads the list again.
  const [search, setSearch] = useState<{ text: string } | null>(null);
  return (
    <>
      <Heading title="Players" />
      <div class="card stack">
        <div class="search">
          <Form submit="Search" onSubmit={async (values) => setSearch({ text: values.required("q") })}>
            <Field name="q" label="The start of a name, or a whole id" type="search" required />
          </Form>
        </div>
        {search && (
          <PagedList
            key={search}
            readPage={(cursor) => operator().findPlayers(search.text, { cursor })}
            empty="No player matches."
          >
            {({ player, createdAt, ban, nameLocked }) => (
              <Item key={player.id}>
                <p>
                  <PlayerLink player={player} /> {ban && <Status of="banned" />}{" "}
                  {nameLocked && <Status of="name-locked" />}
                </p>
                <small>
                  Joined {timeText(createdAt)} · <code>{player.id}</code>
                </small>
              </Item>
            )}
          </PagedList>
        )}
      </div>
    </>
  );
}

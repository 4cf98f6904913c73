import type { VNode } from "preact";
import type { ApiKey, AuditEntry } from "tiltyard/client";
import { Link } from "wouter-preact";
import { labelOf } from "../src/format.ts";
import { Heading, Item } from "./parts/layout.tsx";
import { Loaded, PagedList } from "./parts/loaded.tsx";
import { isolated, line, timeText } from "./parts/text.ts";
import { client, operator, type Role, session } from "./state/session.ts";
import { readPages, useLoad } from "./state/use-load.ts";

/** The section of the console that shows each kind of thing in a path. */
const SECTIONS: Record<Role, Record<string, string>> = {
  organizer: { tournaments: "events" },
  operator: { players: "players", matches: "matches", ladders: "ladders" },
};

function Entry({ entry, role, keys }: { entry: AuditEntry; role: Role; keys: ApiKey[] }) {
  const { at, by, action, method, path } = entry;
  const [, , kind = "", id] = path.split("/");
  const section = id && SECTIONS[role][kind];
  const request = <code>{`${method} ${path}`}</code>;
  const key = keys.find((each) => `key:${each.id}` === by);
  return (
    <Item>
      <b>{labelOf(action, { names: {} })}</b>
      <small>{line(timeText(at), role === "operator" && `By ${key ? isolated(key.name) : by}`)}</small>
      <small>{section ? <Link href={`/${section}/${id}`}>{request}</Link> : request}</small>
    </Item>
  );
}

export function AuditLog(): VNode {
  const role = session.value?.role ?? "organizer";
  const keys = useLoad(async () =>
    role === "operator" ? (await readPages((cursor) => client().keys.list({ cursor }))).items : [],
  );
  return (
    <>
      <Heading title="Audit log" />
      <p class="muted">
        Changes made with {role === "operator" ? "any key" : "this key"}, here or through the API, newest first.
      </p>
      <div class="card stack">
        <Loaded from={keys}>
          {(all) => (
            <PagedList readPage={(cursor) => operator().audit({ cursor })} empty="Nothing has been recorded.">
              {(entry) => <Entry key={entry.id} entry={entry} role={role} keys={all} />}
            </PagedList>
          )}
        </Loaded>
      </div>
    </>
  );
}

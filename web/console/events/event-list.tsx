import type { VNode } from "preact";
import { Link, useLocation } from "wouter-preact";
import { plural, titled } from "../../src/format.ts";
import { Form, type Values } from "../parts/form.tsx";
import { Heading, Item, Status } from "../parts/layout.tsx";
import { Loaded, PagedList } from "../parts/loaded.tsx";
import { readRulesets } from "../parts/ruleset-field.tsx";
import { line, timeText } from "../parts/text.ts";
import { client } from "../state/session.ts";
import { useLoad } from "../state/use-load.ts";
import { FORMAT_NAMES, newEventFrom, OptionFields } from "./options.tsx";

export function EventList(): VNode {
  return (
    <>
      <Heading title="Events">
        <Link href="/events/new" class="button primary">
          New event
        </Link>
      </Heading>
      <div class="card stack">
        <PagedList readPage={(cursor) => client().tournaments.list({ cursor })} empty="This key has no events yet.">
          {({ id, name, status, format, game, entrantCount, startsAt }) => (
            <Item key={id}>
              <p>
                <Link href={`/events/${id}`}>
                  <bdi>{name}</bdi>
                </Link>{" "}
                <Status of={status} />
              </p>
              <small>
                {line(
                  titled(game),
                  FORMAT_NAMES[format],
                  plural(entrantCount, "entrant"),
                  startsAt && timeText(startsAt),
                )}
              </small>
            </Item>
          )}
        </PagedList>
      </div>
    </>
  );
}

export function NewEvent(): VNode {
  const [, navigate] = useLocation();
  const rulesets = useLoad(readRulesets);
  async function create(values: Values) {
    const { id } = await client().tournaments.create(newEventFrom(values));
    navigate(`/events/${id}`, { replace: true });
  }
  return (
    <>
      <Heading title="New event" />
      <div class="card">
        <Loaded from={rulesets}>
          {(all) => (
            <Form submit="Create the event" onSubmit={create}>
              <OptionFields rulesets={all} />
            </Form>
          )}
        </Loaded>
      </div>
    </>
  );
}

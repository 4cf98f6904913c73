import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Delivery, Webhook } from "tiltyard/client";
import { Link, useLocation } from "wouter-preact";
import { plural, titled } from "../src/format.ts";
import { ActionButton } from "./parts/action-button.tsx";
import { Ask } from "./parts/dialog.tsx";
import { Choice, Field, type Option } from "./parts/fields.tsx";
import { Facts, Heading, Item, Secret, Section, Status } from "./parts/layout.tsx";
import { Loaded, PagedList } from "./parts/loaded.tsx";
import { line, timeText } from "./parts/text.ts";
import { client } from "./state/session.ts";
import { reloadScreen, useLoad } from "./state/use-load.ts";

const FILTERS: Option<Delivery["status"] | "">[] = [
  ["", "All"],
  ["pending", "Pending"],
  ["delivered", "Delivered"],
  ["failed", "Failed"],
  ["dropped", "Dropped"],
];

const DISABLED_REASONS = { gone: "The receiver answered 410.", dead: "The receiver kept failing." };

const eventsText = ({ events }: Webhook) => events?.join(", ") ?? "All events";

export function WebhookList(): VNode {
  return (
    <>
      <Heading title="Webhooks">
        <Ask
          primary
          label="Add an endpoint"
          title="Add an endpoint"
          warning="It gets every event. Add it before you create the tournaments that it should hear about."
          fields={<Field name="url" label="URL" type="url" required />}
          confirm="Add"
          run={async (values) => {
            const { secret } = await client().webhooks.create({ url: values.required("url") });
            return <Secret label="Signing secret" text={secret} />;
          }}
        />
      </Heading>
      <div class="card stack">
        <PagedList readPage={(cursor) => client().webhooks.list({ cursor })} empty="This key has no endpoints.">
          {(webhook) => (
            <Item key={webhook.id}>
              <p>
                <Link href={`/webhooks/${webhook.id}`}>{webhook.url}</Link> <Status of={webhook.status} />
              </p>
              <small>{line(eventsText(webhook), `${webhook.backlog} pending`)}</small>
            </Item>
          )}
        </PagedList>
      </div>
    </>
  );
}

function DeliveryItem({ webhookId, delivery }: { webhookId: string; delivery: Delivery }) {
  const { id, type, status, createdAt, nextAttemptAt, attemptCount, attempts } = delivery;
  const last = attempts.at(-1);
  const replay = (
    <Ask
      label="Replay"
      about={type}
      title={`Send ${type} again?`}
      warning="The receiver gets it with the same id and body as before."
      confirm="Send again"
      run={() => client().webhooks.replay(webhookId, id)}
      done="It is queued again."
    />
  );
  return (
    <Item actions={replay}>
      <p>
        <b>{type}</b> <Status of={status} />
      </p>
      <small>
        {line(
          timeText(createdAt),
          plural(attemptCount, "attempt"),
          last && `Last answer: ${last.status ?? titled(last.error ?? "none")}`,
          nextAttemptAt && `Next attempt: ${timeText(nextAttemptAt)}`,
        )}
      </small>
      <small>
        <code>{id}</code>
      </small>
    </Item>
  );
}

function Controls({ webhook: { id, status } }: { webhook: Webhook }) {
  const [, navigate] = useLocation();
  const isActive = status === "active";
  return (
    <>
      <ActionButton label="Send a test" run={() => client().webhooks.test(id)} done="A test event is queued." />
      <ActionButton
        label={isActive ? "Pause" : "Resume"}
        run={() => client().webhooks.change(id, { status: isActive ? "paused" : "active" })}
      />
      <Ask
        label="Delete"
        title="Delete this endpoint?"
        warning="Its pending deliveries are never sent. This cannot be undone."
        confirm="Delete the endpoint"
        run={async () => {
          await client().webhooks.delete(id);
          navigate("/webhooks");
        }}
        done="The endpoint is deleted."
      />
    </>
  );
}

export function WebhookScreen({ id }: { id: string }): VNode {
  const endpoint = useLoad(() => client().webhooks.get(id));
  const [filter, setFilter] = useState<Delivery["status"] | "">("");
  const readPage = (cursor?: string) => client().webhooks.deliveries(id, { cursor, status: filter || undefined });
  const refresh = (
    <button type="button" onClick={reloadScreen}>
      Refresh
    </button>
  );
  return (
    <Loaded from={endpoint}>
      {(webhook) => (
        <>
          <Heading title="Webhook endpoint">
            <Controls webhook={webhook} />
          </Heading>
          <Facts
            facts={{
              URL: webhook.url,
              Status: <Status of={webhook.status} />,
              Because: webhook.disabledReason && DISABLED_REASONS[webhook.disabledReason],
              Events: eventsText(webhook),
              Pending: webhook.backlog,
              Dropped: webhook.dropped,
            }}
          />
          <Section title="Deliveries" actions={refresh}>
            <div class="fields">
              <Choice name="status" label="Show" options={FILTERS} onChange={setFilter} />
            </div>
            <PagedList key={filter} readPage={readPage} empty="There are no such deliveries.">
              {(delivery) => <DeliveryItem key={delivery.id} webhookId={id} delivery={delivery} />}
            </PagedList>
          </Section>
        </>
      )}
    </Loaded>
  );
}

import type { VNode } from "preact";
import type { Card, Grant } from "tiltyard/client";
import { Ask } from "../parts/dialog.tsx";
import { Choice, Field, type Option } from "../parts/fields.tsx";
import { Item, Section } from "../parts/layout.tsx";
import { Loaded, PagedList } from "../parts/loaded.tsx";
import { isolated, line, timeText } from "../parts/text.ts";
import { client } from "../state/session.ts";
import { useLoad } from "../state/use-load.ts";

interface ChangeProps {
  player: Card;
  kind: "grant" | "revoke";
  items: string[];
}

function ChangeInventory({ player: { id, name }, kind, items }: ChangeProps) {
  if (items.length === 0) return null;
  const [verb, direction] = kind === "grant" ? ["Grant", "to"] : ["Revoke", "from"];
  return (
    <Ask
      label={verb}
      title={`${verb} an item ${direction} ${isolated(name)}?`}
      fields={
        <>
          <Choice name="item" label="Item" options={items.map((item): Option => [item, item])} />
          <Field name="reason" label="Reason" hint="The player can read this." />
        </>
      }
      confirm={`${verb} the item`}
      run={(values) => client().inventory.grant(id, { [kind]: values.all("item"), reason: values.text("reason") })}
      done="The inventory is changed."
    />
  );
}

function LedgerItem({ grant: { at, keyId, granted, revoked, reason } }: { grant: Grant }) {
  const change = line(
    granted.length > 0 && `Granted ${granted.join(", ")}`,
    revoked.length > 0 && `Revoked ${revoked.join(", ")}`,
  );
  return (
    <Item>
      <p>{change || "No change"}</p>
      <small>{line(timeText(at), keyId ? `By key ${keyId}` : "By the operator", reason && isolated(reason))}</small>
    </Item>
  );
}

export function Inventory({ player }: { player: Card }): VNode {
  const inventory = useLoad(async () => {
    const [held, catalog] = await Promise.all([client().inventory.owned(player.id), client().inventory.catalog()]);
    const owned = held.items.map(({ id }) => id);
    const others = catalog.items.map(({ id }) => id).filter((id) => !owned.includes(id));
    return { owned, others, enforced: held.enforced };
  });
  const changes = inventory.value && (
    <>
      <ChangeInventory player={player} kind="grant" items={inventory.value.others} />
      <ChangeInventory player={player} kind="revoke" items={inventory.value.owned} />
    </>
  );
  return (
    <Section title="Inventory" actions={changes}>
      <Loaded from={inventory}>
        {({ owned, enforced }) => (
          <>
            <p class="owned">{owned.join(", ") || "They own nothing."}</p>
            {!enforced && <small>This server lets players use items that they do not own.</small>}
          </>
        )}
      </Loaded>
      <details>
        <summary>Ledger</summary>
        <PagedList readPage={(cursor) => client().inventory.ledger(player.id, { cursor })} empty="No grants.">
          {(grant) => <LedgerItem key={grant.number} grant={grant} />}
        </PagedList>
      </details>
    </Section>
  );
}

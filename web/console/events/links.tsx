import Papa from "papaparse";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { EntrantView, TournamentView } from "tiltyard/client";
import { CopyField } from "../../src/components/copy-field.tsx";
import { Ask } from "../parts/dialog.tsx";
import { Field } from "../parts/fields.tsx";
import { Item, PlayerName, Section } from "../parts/layout.tsx";
import { InParts, Loaded } from "../parts/loaded.tsx";
import { isolated, matchesSearch } from "../parts/text.ts";
import { client } from "../state/session.ts";
import { useLoad } from "../state/use-load.ts";
import { ExportButton } from "./export-button.tsx";

/** By player id. Only the export of the entrants has them. */
async function unusedLinks(eventId: string): Promise<Map<string, string>> {
  const csv = await client().tournaments.export(eventId, "entrants");
  const { data } = Papa.parse<{ player: string; link: string }>(csv, { header: true, delimiter: "," });
  return new Map(data.map(({ player, link }) => [player, link]));
}

function LinkItem({
  eventId,
  entrant: { player, ref },
  link,
}: {
  eventId: string;
  entrant: EntrantView;
  link?: string;
}) {
  const reissue = (
    <Ask
      label="New link"
      about={player.name}
      title={`Make a new link for ${isolated(player.name)}?`}
      warning="Their old link stops working, and they are signed out everywhere."
      confirm="Make a new link"
      run={() => client().tournaments.reissueLink(eventId, player.id)}
      done="The new link is in the list."
    />
  );
  return (
    <Item actions={reissue}>
      <p>
        <PlayerName player={player} /> {ref && <small>Ref {isolated(ref)}</small>}
      </p>
      {link ? (
        <CopyField key={link} label={`Link for ${isolated(player.name)}`} text={link} />
      ) : (
        <small>Their link is used or has expired, or they have an account of their own.</small>
      )}
    </Item>
  );
}

export function Links({ event }: { event: TournamentView }): VNode {
  const [search, setSearch] = useState("");
  const links = useLoad(() => unusedLinks(event.id), [event.entrants.length]);
  const found = event.entrants.filter(({ player, ref }) => matchesSearch(search, player.name, ref));
  return (
    <Section title="Sign-in links" actions={<ExportButton event={event} sheet="entrants" />}>
      <p class="muted">
        Send each player their own link. It signs in whoever uses it first, and lasts 30 days. The export has them all,
        for a mail merge.
      </p>
      <Field
        name="search"
        label="Find by name or ref"
        type="search"
        onInput={(typed) => setSearch(typed.currentTarget.value)}
      />
      {found.length === 0 && <p class="empty">{search ? "No entrant matches." : "Nobody has entered."}</p>}
      <Loaded from={links}>
        {(byPlayer) => (
          <InParts items={found}>
            {(shown) => (
              <ul class="items links">
                {shown.map((entrant) => (
                  <LinkItem
                    key={entrant.player.id}
                    eventId={event.id}
                    entrant={entrant}
                    link={byPlayer.get(entrant.player.id)}
                  />
                ))}
              </ul>
            )}
          </InParts>
        )}
      </Loaded>
    </Section>
  );
}

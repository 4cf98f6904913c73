import type { VNode } from "preact";
import type { PlayerExport, TeamPastMatch } from "tiltyard/client";
import { Link } from "wouter-preact";
import { listed, plural, titled } from "../../src/format.ts";
import { Facts, Heading, Item, PageLink, Section, Status } from "../parts/layout.tsx";
import { Loaded, PagedList } from "../parts/loaded.tsx";
import { isolated, line, timeText } from "../parts/text.ts";
import { client, operator } from "../state/session.ts";
import { useLoad } from "../state/use-load.ts";
import { Inventory } from "./inventory.tsx";
import { PlayerControls, VoidRecent } from "./player-controls.tsx";
import { ReportList } from "./reports.tsx";

function outcomeOf({ result, seat }: TeamPastMatch): string {
  if (result.winner === null) return "Drew with";
  return (result.winners ?? [result.winner]).includes(seat) ? "Beat" : "Lost to";
}

function opponentsOf({ seat, teams = [], players }: TeamPastMatch): string {
  const seats = teams.filter((team) => !team.includes(seat)).flat();
  return listed(seats.map((each) => isolated(players?.[each]?.name ?? "Nobody")));
}

function Matches({ player: { account, unfinishedMatches } }: { player: PlayerExport }) {
  return (
    <Section title="Matches" actions={<VoidRecent account={account} />}>
      {unfinishedMatches.length > 0 && (
        <ul class="items">
          {unfinishedMatches.map((id) => (
            <Item key={id}>
              <p>
                <Link href={`/matches/${id}`}>Match {id.slice(0, 8)}</Link> <Status of="unfinished" />
              </p>
            </Item>
          ))}
        </ul>
      )}
      <PagedList readPage={(cursor) => client().history(account.id, { cursor })} empty="No finished matches.">
        {(match) => (
          <Item key={match.id}>
            <p>
              <Link href={`/matches/${match.id}`}>
                {outcomeOf(match)} {match.teams ? opponentsOf(match) : <bdi>{match.opponent.name}</bdi>}
              </Link>{" "}
              {match.voided && <Status of="voided" />}
            </p>
            <small>
              {line(
                timeText(match.endedAt),
                titled(match.game),
                match.rated ? "Rated" : titled(match.origin),
                titled(match.result.reason),
              )}
            </small>
          </Item>
        )}
      </PagedList>
    </Section>
  );
}

function Ratings({ ratings }: Pick<PlayerExport, "ratings">) {
  const entries = Object.entries(ratings);
  return (
    <Section title="Ratings">
      {entries.length === 0 && <p class="empty">No rated matches.</p>}
      <ul class="items">
        {entries.map(([bracket, { rating, deviation, played }]) => (
          <Item key={bracket}>
            <p>
              <b>{Math.round(rating)}</b> ± {Math.round(deviation)}
            </p>
            <small>{line(bracket, plural(played, "match", "matches"))}</small>
          </Item>
        ))}
      </ul>
    </Section>
  );
}

function Account({ player: { account, externalId } }: { player: PlayerExport }) {
  const { id, createdAt, keyId, nameLocked, ban } = account;
  return (
    <>
      {ban && (
        <p class="notice bad">
          <b>Banned until {ban.until ? timeText(ban.until) : "the ban is lifted"}.</b>{" "}
          {ban.reason && `Reason: ${isolated(ban.reason)}`}
        </p>
      )}
      <Facts
        facts={{
          Id: <code>{id}</code>,
          Joined: timeText(createdAt),
          Name: nameLocked && "Locked",
          "Belongs to key": keyId && <code>{keyId}</code>,
          "External id": externalId && <bdi>{externalId}</bdi>,
          "For players": <PageLink path={`/players/${id}`}>Public profile</PageLink>,
        }}
      />
    </>
  );
}

export function PlayerScreen({ id }: { id: string }): VNode {
  // Unlike a profile, an export has the ban, the unfinished matches, and the ratings of a banned player.
  const held = useLoad(() => operator().exportPlayer(id));
  return (
    <Loaded from={held}>
      {(player) => (
        <>
          <Heading title={player.account.name}>
            <PlayerControls account={player.account} />
          </Heading>
          <Account player={player} />
          <div class="columns">
            <div class="stack">
              <Section title="Reports about them">
                <ReportList status="open" player={id} />
                <details>
                  <summary>Closed reports</summary>
                  <ReportList status="closed" player={id} />
                </details>
              </Section>
              <Ratings ratings={player.ratings} />
              <Inventory player={player.account} />
            </div>
            <Matches player={player} />
          </div>
        </>
      )}
    </Loaded>
  );
}

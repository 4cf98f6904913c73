import type { VNode } from "preact";
import type { AnySeat, TeamMatchView } from "tiltyard/client";
import { useLocation } from "wouter-preact";
import { listed, titled } from "../../src/format.ts";
import { Ask } from "../parts/dialog.tsx";
import { Field } from "../parts/fields.tsx";
import { Form, type Values } from "../parts/form.tsx";
import { Facts, Heading, PageLink, PlayerLink, Status } from "../parts/layout.tsx";
import { Loaded } from "../parts/loaded.tsx";
import { isolated, line, timeText } from "../parts/text.ts";
import { client, operator } from "../state/session.ts";
import { useLoad } from "../state/use-load.ts";

export function MatchSearch(): VNode {
  const [, navigate] = useLocation();
  async function open(values: Values) {
    const text = values.required("id");
    // The server is asked first, so that only a real id goes into the address, and never a key pasted by mistake.
    const id = /(?:^|\/matches\/)([0-9a-f]+)(?:$|[/?#])/.exec(text)?.[1];
    if (!id) throw new Error("That is not a match's id or address.");
    navigate(`/matches/${(await client().match(id)).id}`);
  }
  return (
    <>
      <Heading title="Matches" />
      <div class="card stack">
        <div class="search">
          <Form submit="Open" onSubmit={open}>
            <Field name="id" label="A match's id or address" required />
          </Form>
        </div>
        <p class="muted">A player's matches are listed under their name.</p>
      </div>
    </>
  );
}

const nameAt = ({ seats }: TeamMatchView, seat: AnySeat) => isolated(seats[seat]?.player.name ?? "Nobody");
const namesAt = (match: TeamMatchView, seats: AnySeat[]) => listed(seats.map((seat) => nameAt(match, seat)));

function titleOf(match: TeamMatchView): string {
  const { teams = [["a"], ["b"]] } = match;
  return teams.map((team) => namesAt(match, team)).join(" against ");
}

async function voidMatch(match: TeamMatchView) {
  const { refunds } = await operator().voidMatch(match.id);
  return (
    <>
      <p>The match is voided.{refunds.length === 0 && " It had changed no rating."}</p>
      {refunds.map(({ playerId, before, rating }) => (
        <p key={playerId}>
          {nameAt(match, match.seats.a?.player.id === playerId ? "a" : "b")} goes from {Math.round(before)} to{" "}
          {Math.round(rating)}.
        </p>
      ))}
    </>
  );
}

function MatchControls({ match }: { match: TeamMatchView }) {
  if (match.status === "aborted" || match.voidedAt) return null;
  return match.status === "finished" ? (
    <Ask
      label="Void"
      title="Void this match?"
      warning="What it did to both ratings is taken back. Its result and transcript stay. This cannot be undone."
      confirm="Void the match"
      run={() => voidMatch(match)}
    />
  ) : (
    <Ask
      label="Abort"
      title="Abort this match?"
      warning="It ends at once with no result, and changes no rating. A tournament plays it again."
      confirm="Abort the match"
      run={() => operator().abortMatch(match.id)}
      done="The match is aborted."
    />
  );
}

function MatchFacts({ match }: { match: TeamMatchView }) {
  const { id, seats, teams, status, result, abortReason, voidedAt } = match;
  const players = Object.entries(seats).map(([seat, taken]) => [
    `Seat ${seat}`,
    taken && (
      <>
        <PlayerLink player={taken.player} />
        {taken.left && <small> Left: {taken.left}</small>}
      </>
    ),
  ]);
  const winners = result?.winner && namesAt(match, result.winners ?? [result.winner]);
  return (
    <Facts
      facts={{
        ...Object.fromEntries(players),
        Teams: teams?.map(listed).join(" against "),
        Status: <Status of={voidedAt ? "voided" : status} />,
        Result: result && line(winners ? `${winners} won` : "Drawn", titled(result.reason)),
        Because: abortReason && titled(abortReason),
        Game: `${titled(match.game)}: ${match.ruleset}`,
        Kind: line(titled(match.origin), match.bracket, match.rated ? "Rated" : "Unrated"),
        Created: timeText(match.createdAt),
        Voided: voidedAt && timeText(voidedAt),
        Id: <code>{id}</code>,
        Moves: <PageLink path={`/matches/${id}${result ? "/replay" : ""}`}>{result ? "Replay" : "Watch"}</PageLink>,
      }}
    />
  );
}

export function MatchScreen({ id }: { id: string }): VNode {
  const view = useLoad(async () => (await client().match(id)).view);
  return (
    <Loaded from={view}>
      {(match) => (
        <>
          <Heading title={titleOf(match)}>
            <MatchControls match={match} />
          </Heading>
          <div class="card">
            <MatchFacts match={match} />
          </div>
        </>
      )}
    </Loaded>
  );
}

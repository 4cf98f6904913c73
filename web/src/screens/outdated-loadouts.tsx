import type { VNode } from "preact";
import { Link } from "wouter-preact";
import type { RulesetGuide } from "../api-types.ts";
import { useLoad } from "../components/loading.tsx";
import { client } from "../state/client.ts";
import { isOutdated, type SentLoadout, sentLoadouts } from "../state/sent-loadouts.ts";
import { playerId } from "../state/session.ts";
import { unfinished } from "../state/unfinished.ts";
import { entrantOf } from "../tournament/places.ts";

function Entry({ id }: { id: string }) {
  const tournament = useLoad(() => client.tournaments.get(id)).value;
  if (tournament?.status !== "registering") return null;
  if (!entrantOf(tournament, playerId.value)) return null;
  return (
    <p class="notice">
      Your entry in <bdi>{tournament.name}</bdi> keeps your earlier loadout.{" "}
      <Link href={`/tournaments/${id}`}>Review the entry</Link>
    </p>
  );
}

function Challenge({ id }: { id: string }) {
  if (!unfinished.value.some((match) => match.id === id && match.status === "open" && !match.teams)) return null;
  return (
    <p class="notice">
      A challenge of yours keeps your earlier loadout. <Link href={`/matches/${id}`}>Review the challenge</Link>
    </p>
  );
}

/** The challenges and entries that a change in the armoury has not reached, while they can still be changed. */
export function OutdatedLoadouts({ guides }: { guides: RulesetGuide[] }): VNode {
  const isListed = ({ id, game }: SentLoadout) => guides.some((guide) => guide.game === game && isOutdated(id, guide));
  return (
    <>
      {sentLoadouts()
        .filter(isListed)
        .map(({ id, kind }) => (kind === "match" ? <Challenge key={id} id={id} /> : <Entry key={id} id={id} />))}
    </>
  );
}

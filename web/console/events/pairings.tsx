import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Card, PairingView, TournamentPreview, TournamentView } from "tiltyard/client";
import { titled } from "../../src/format.ts";
import { Ask } from "../parts/dialog.tsx";
import { Check, Choice, Field, type Option } from "../parts/fields.tsx";
import { PageLink, PlayerName, Section, Status } from "../parts/layout.tsx";
import { InParts, Loaded } from "../parts/loaded.tsx";
import { isolated, matchesSearch } from "../parts/text.ts";
import { client } from "../state/session.ts";
import { useLoad } from "../state/use-load.ts";

const DRAW = "draw";

const FILTERS: Option<PairingView["status"] | "">[] = [
  ["", "All"],
  ["playing", "In play"],
  ["finished", "Finished"],
  ["waiting", "To come"],
];

function roundName({ side, round, group }: PairingView): string {
  if (side === "third-place") return "Third place";
  if (side === "final") return round === 1 ? "Grand final" : "Grand final, replayed";
  if (side === "group") return `Group ${group}, round ${round}`;
  return side === "main" ? `Round ${round}` : `${titled(side)} bracket, round ${round}`;
}

function byRound(pairings: PairingView[]): [name: string, pairings: PairingView[]][] {
  const rounds = new Map<string, PairingView[]>();
  for (const pairing of pairings) rounds.set(roundName(pairing), [...(rounds.get(roundName(pairing)) ?? []), pairing]);
  return [...rounds];
}

interface Props {
  event: TournamentView;
  pairing: PairingView;
}

function PairingControls({ event, pairing, players }: Props & { players: [Card, Card] }) {
  const { tournaments } = client();
  const about = `${players[0].name} against ${players[1].name}`;
  const allowsDraw = event.format === "swiss" || event.format === "round-robin" || pairing.side === "group";
  const isPlaying = pairing.status === "playing";
  return (
    <div class="actions">
      <Ask
        label={isPlaying ? "Rule" : "Overturn"}
        about={about}
        title="Who wins this pairing?"
        warning={
          isPlaying
            ? "A match that is under way ends at once."
            : "This replaces the result. Later pairings that follow from it are made again, unless one has started."
        }
        fields={
          <div>
            {players.map(({ id, name }) => (
              <Check key={id} radio name="winner" value={id} label={name} />
            ))}
            {allowsDraw && <Check radio name="winner" value={DRAW} label="Neither: it is a draw" />}
          </div>
        }
        confirm="Make the ruling"
        run={(values) => {
          const winner = values.required("winner");
          return tournaments.rule(event.id, pairing.id, winner === DRAW ? null : winner);
        }}
        done="The ruling is made."
      />
      {isPlaying && (
        <Ask
          label="More time"
          about={about}
          title="Give a late player more time"
          warning="This moves the deadline for joining, or for the first move. It never shortens one."
          fields={
            <Field name="seconds" label="Minutes from now" type="number" required min={1} max={10_080} initial={10} />
          }
          confirm="Give more time"
          run={(values) => tournaments.giveMoreTime(event.id, pairing.id, Number(values.required("seconds")) * 60)}
          done="The deadline is moved."
        />
      )}
    </div>
  );
}

function stateOf({ status, decision, winner }: PairingView): string {
  if (status !== "finished") return status === "playing" ? "playing" : "to-come";
  if (decision && decision !== "played") return decision;
  return winner ? "finished" : "drawn";
}

function Pairing({ event, pairing, cards }: Props & { cards: Map<string | null, Card> }) {
  const { status, winner, score, matchIds } = pairing;
  const players = { a: cards.get(pairing.a), b: cards.get(pairing.b) };
  const isPreview = event.status === "registering";
  const canRule = !isPreview && event.status !== "cancelled" && status !== "waiting";
  return (
    <li class="pairing">
      {(["a", "b"] as const).map((seat) => {
        const player = players[seat];
        return (
          <p key={seat} class="spread">
            {player ? (
              <PlayerName player={player} />
            ) : (
              <small>{status === "finished" ? "Nobody" : "To be decided"}</small>
            )}
            <b>
              {player && winner === player.id && <span class="won">Won </span>}
              {matchIds.length > 0 && score[seat]}
            </b>
          </p>
        );
      })}
      <p class="matches">
        {(!isPreview || status === "finished") && <Status of={stateOf(pairing)} />}
        {matchIds.map((id, at) => (
          <PageLink key={id} path={`/matches/${id}`}>{`Match ${at + 1}`}</PageLink>
        ))}
      </p>
      {canRule && players.a && players.b && (
        <PairingControls event={event} pairing={pairing} players={[players.a, players.b]} />
      )}
    </li>
  );
}

function Rounds({ event, draw: { entrants, pairings } }: { event: TournamentView; draw: TournamentPreview }) {
  const [search, setSearch] = useState("");
  const [filter, setFilter] = useState<PairingView["status"] | "">("");
  const cards = new Map<string | null, Card>(entrants.map(({ player }) => [player.id, player]));
  const found = pairings.filter(
    ({ status, a, b }) =>
      (!filter || status === filter) && matchesSearch(search, cards.get(a)?.name, cards.get(b)?.name),
  );
  return (
    <>
      <div class="fields">
        <Field
          name="search"
          label="Find a player"
          type="search"
          onInput={(typed) => setSearch(typed.currentTarget.value)}
        />
        {event.status !== "registering" && <Choice name="status" label="Show" options={FILTERS} onChange={setFilter} />}
      </div>
      {found.length === 0 && <p class="empty">There are no such pairings.</p>}
      <InParts items={found}>
        {(shown) =>
          byRound(shown).map(([name, round]) => (
            <div key={name} class="stack tight">
              <h3>{name}</h3>
              <ul class="pairings">
                {round.map((pairing) => (
                  <Pairing key={pairing.id} event={event} pairing={pairing} cards={cards} />
                ))}
              </ul>
            </div>
          ))
        }
      </InParts>
    </>
  );
}

function Preview({ event }: { event: TournamentView }) {
  const preview = useLoad(() => client().tournaments.preview(event.id), [event.version]);
  return (
    <>
      <p class="notice">
        This is a preview of what {isolated(event.name)} would start with now
        {event.checkInOpensAt && ", if everyone checked in"}.
      </p>
      <Loaded from={preview}>{(draw) => <Rounds event={event} draw={draw} />}</Loaded>
    </>
  );
}

export function Pairings({ event }: { event: TournamentView }): VNode {
  const isAhead = event.status === "registering";
  const hasTwo = event.entrants.filter(({ status }) => status === "in").length >= 2;
  return (
    <Section title="Pairings">
      {isAhead && (hasTwo ? <Preview event={event} /> : <p class="empty">A preview needs two entrants.</p>)}
      {!isAhead && <Rounds event={event} draw={event} />}
    </Section>
  );
}

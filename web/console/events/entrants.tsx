import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { EntrantView, TournamentView } from "tiltyard/client";
import { Link } from "wouter-preact";
import { plural } from "../../src/format.ts";
import { ActionButton } from "../parts/action-button.tsx";
import { Ask } from "../parts/dialog.tsx";
import { Field } from "../parts/fields.tsx";
import type { Values } from "../parts/form.tsx";
import { Item, PlayerName, Section, Status } from "../parts/layout.tsx";
import { InParts } from "../parts/loaded.tsx";
import { isolated, line, matchesSearch } from "../parts/text.ts";
import { client } from "../state/session.ts";

interface Props {
  event: TournamentView;
  entrant: EntrantView;
}

export function takesEntries({ status, lateEntry }: TournamentView): boolean {
  return status === "registering" || (lateEntry && (status === "running" || status === "paused"));
}

function enter(eventId: string, player: string, values: Values) {
  return client().tournaments.enter(eventId, { player, seed: values.number("seed"), ref: values.text("ref") });
}

function EntryFields({ entrant }: { entrant?: EntrantView }) {
  return (
    <>
      <Field
        name="seed"
        label="Seed"
        type="number"
        initial={entrant?.seed}
        required={Boolean(entrant?.seed)}
        hint="1 is best."
      />
      <Field
        name="ref"
        label="Ref"
        initial={entrant?.ref}
        required={Boolean(entrant?.ref)}
        hint="Your own label. Only you see it."
      />
    </>
  );
}

function EntrantControls({ event, entrant }: Props) {
  const { tournaments } = client();
  const { id, name } = entrant.player;
  const { status, checkedIn } = entrant;
  const isAhead = event.status === "registering";
  const isEntered = status === "in" || status === "waiting";
  return (
    <>
      {isAhead && isEntered && checkedIn !== undefined && (
        <ActionButton
          primary={!checkedIn}
          label={checkedIn ? "Undo check-in" : "Check in"}
          about={name}
          run={() => tournaments.checkIn(event.id, { player: id, checkedIn: !checkedIn })}
        />
      )}
      {isAhead && isEntered && (
        <Ask
          label="Edit"
          about={name}
          title={`The entry of ${isolated(name)}`}
          fields={<EntryFields entrant={entrant} />}
          confirm="Save"
          run={(values) => enter(event.id, id, values)}
        />
      )}
      {!isEntered && (
        <Ask
          label="Reinstate"
          about={name}
          title={`Reinstate ${isolated(name)}?`}
          warning="The pairings that they lost by being out are reopened, which can reopen a finished event."
          confirm="Reinstate"
          run={() => tournaments.reinstate(event.id, id)}
          done={`${isolated(name)} is back in.`}
        />
      )}
      {isEntered && event.status !== "finished" && (
        <Ask
          label="Withdraw"
          about={name}
          title={`Withdraw ${isolated(name)}?`}
          warning={
            isAhead ? "They are taken off the list." : "They lose any pairing in play, and are not paired again."
          }
          confirm="Withdraw"
          run={() => tournaments.withdraw(event.id, id)}
          done={`${isolated(name)} is withdrawn.`}
        />
      )}
      {status !== "disqualified" && (
        <Ask
          label="Disqualify"
          about={name}
          title={`Disqualify ${isolated(name)}?`}
          warning={isAhead ? "Only you can enter them again." : "They lose any pairing in play, and are ranked last."}
          confirm="Disqualify"
          run={() => tournaments.disqualify(event.id, id)}
          done={`${isolated(name)} is disqualified.`}
        />
      )}
    </>
  );
}

function Entrant({ event, entrant }: Props) {
  const { player, seed, ref, status, checkedIn } = entrant;
  return (
    <Item actions={event.status !== "cancelled" && <EntrantControls event={event} entrant={entrant} />}>
      <p>
        <PlayerName player={player} /> {status !== "in" && <Status of={status} />}{" "}
        {checkedIn && event.status === "registering" && <Status of="checked-in" />}
      </p>
      <small>{line(seed !== null && `Seed ${seed}`, ref && `Ref ${isolated(ref)}`)}</small>
    </Item>
  );
}

function countsText({ entrants, status, maxEntrants, checkInOpensAt }: TournamentView): string {
  const count = (test: (entrant: EntrantView) => unknown) => entrants.filter(test).length;
  const [playing, waiting] = [count((each) => each.status === "in"), count((each) => each.status === "waiting")];
  return line(
    maxEntrants ? `${playing} of ${maxEntrants} places taken` : plural(playing, "entrant"),
    waiting > 0 && `${waiting} waiting`,
    status === "registering" && checkInOpensAt && `${count((each) => each.checkedIn)} checked in`,
  );
}

export function Entrants({ event }: { event: TournamentView }): VNode {
  const [search, setSearch] = useState("");
  const found = event.entrants.filter(({ player, ref }) => matchesSearch(search, player.name, ref, player.id));
  const add = takesEntries(event) && (
    <Ask
      label="Enter a player by id"
      title="Enter a player"
      warning="This is for somebody who has an account. To enter new players by name, upload a roster."
      fields={
        <>
          <Field name="player" label="Player id" required />
          <EntryFields />
        </>
      }
      confirm="Enter"
      run={(values) => enter(event.id, values.required("player"), values)}
      done="They are entered."
    />
  );
  return (
    <Section title="Entrants" actions={add}>
      {event.entrants.length === 0 ? (
        <p class="empty">
          Nobody has entered. {takesEntries(event) && <Link href={`/events/${event.id}/roster`}>Upload a roster</Link>}
        </p>
      ) : (
        <>
          <p class="muted">{countsText(event)}</p>
          <Field
            name="search"
            label="Find by name or ref"
            type="search"
            onInput={(typed) => setSearch(typed.currentTarget.value)}
          />
          {found.length === 0 && <p class="empty">No entrant matches.</p>}
          <InParts items={found}>
            {(shown) => (
              <ul class="items">
                {shown.map((entrant) => (
                  <Entrant key={entrant.player.id} event={event} entrant={entrant} />
                ))}
              </ul>
            )}
          </InParts>
        </>
      )}
    </Section>
  );
}

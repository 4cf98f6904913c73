// An event's options as a form, for making one and for changing one.
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { RulesetGuide, TournamentChange, TournamentRequest, TournamentView } from "tiltyard/client";
import { useLocation } from "wouter-preact";
import { Check, Choice, Field, Group, type Option, TextArea, TimeField } from "../parts/fields.tsx";
import { Form, type Values } from "../parts/form.tsx";
import { Section } from "../parts/layout.tsx";
import { Loaded } from "../parts/loaded.tsx";
import { RulesetField, readRulesets } from "../parts/ruleset-field.tsx";
import { toast } from "../parts/toast.tsx";
import { client } from "../state/session.ts";
import { useLoad } from "../state/use-load.ts";

type Format = TournamentView["format"];

export const FORMAT_NAMES: Record<Format, string> = {
  "single-elimination": "Single elimination",
  "double-elimination": "Double elimination",
  swiss: "Swiss",
  "round-robin": "Round robin",
  groups: "Groups, then playoffs",
};

const CHOICES = {
  bestOf: ["1", "3", "5", "7", "9"].map((count): Option => [count, `Best of ${count}`]),
  entry: [
    ["open", "Anyone"],
    ["invited", "Only those whom I enter"],
  ],
  seeding: [
    ["manual", "By order of entry"],
    ["rating", "By rating"],
  ],
  onDraw: [
    ["replay", "Play again"],
    ["higher-seed", "The better seed goes through"],
  ],
  gear: [
    ["geared", "Kept"],
    ["normalized", "Removed"],
  ],
  loadouts: [
    ["locked", "Locked at entry"],
    ["per-match", "Chosen for each match"],
  ],
} satisfies Record<string, Option[]>;

/** A null clears an option. */
function optionsFrom(values: Values): TournamentChange {
  const checkInMinutes = values.number("checkInSeconds");
  return {
    name: values.required("name"),
    description: values.text("description") ?? null,
    listed: values.checked("listed"),
    format: values.text("format"),
    bestOf: values.number("bestOf"),
    rounds: values.number("rounds") ?? null,
    lateEntry: values.checked("lateEntry"),
    groupSize: values.number("groupSize") ?? null,
    advance: values.number("advance") ?? null,
    thirdPlace: values.checked("thirdPlace"),
    onDraw: values.text("onDraw"),
    entry: values.text("entry"),
    seeding: values.text("seeding"),
    maxEntrants: values.number("maxEntrants") ?? null,
    startsAt: values.time("startsAt") ?? null,
    checkInSeconds: checkInMinutes === undefined ? null : Math.round(checkInMinutes * 60),
    ruleset: values.text("ruleset"),
    gear: values.text("gear"),
    loadouts: values.text("loadouts"),
    joinSeconds: values.number("joinSeconds"),
    stepSeconds: values.number("stepSeconds"),
    reserveSeconds: values.number("reserveSeconds"),
    spectatorDelaySeconds: values.number("spectatorDelaySeconds") ?? 0,
    escrow: values.checked("escrow"),
  };
}

export function newEventFrom(values: Values): TournamentRequest {
  return Object.fromEntries(
    Object.entries(optionsFrom(values)).filter(([, value]) => value !== null),
  ) as TournamentRequest;
}

function Listed({ event }: { event?: TournamentView }) {
  return <Check name="listed" label="Show it in the public list" initial={event?.listed} />;
}

function LateEntry({ event }: { event?: TournamentView }) {
  return <Check name="lateEntry" label="Take entries after the start" initial={event?.lateEntry} />;
}

function FormatFields({ event }: { event?: TournamentView }) {
  const [format, setFormat] = useState<Format>(event?.format ?? "single-elimination");
  const formats = Object.entries(FORMAT_NAMES) as [Format, string][];
  return (
    <Group legend="Pairing">
      <Choice name="format" label="Format" options={formats} initial={format} onChange={setFormat} />
      <Choice
        name="bestOf"
        label="Matches in a pairing"
        options={CHOICES.bestOf}
        initial={String(event?.bestOf ?? 1)}
      />
      {format !== "swiss" && format !== "round-robin" && (
        <Choice name="onDraw" label="If a knockout is tied" options={CHOICES.onDraw} initial={event?.onDraw} />
      )}
      {format === "swiss" && (
        <Field
          name="rounds"
          label="Rounds"
          type="number"
          initial={event?.rounds}
          hint="Empty: enough for one winner."
        />
      )}
      {format === "swiss" && <LateEntry event={event} />}
      {format === "groups" && (
        <>
          <Field name="groupSize" label="Most players in a group" type="number" initial={event?.groupSize ?? 4} />
          <Field name="advance" label="Players who advance from each" type="number" initial={event?.advance ?? 2} />
        </>
      )}
      {(format === "single-elimination" || format === "groups") && (
        <Check name="thirdPlace" label="Play for third place" initial={event?.thirdPlace} />
      )}
    </Group>
  );
}

function EntryFields({ event }: { event?: TournamentView }) {
  return (
    <Group legend="Entry">
      <Choice name="entry" label="Who may enter" options={CHOICES.entry} initial={event?.entry} />
      <Choice name="seeding" label="Order of the unseeded" options={CHOICES.seeding} initial={event?.seeding} />
      <Field
        name="maxEntrants"
        label="Most entrants"
        type="number"
        initial={event?.maxEntrants}
        hint="Later entries go on a waiting list."
      />
      <TimeField name="startsAt" label="Starts by itself at" initial={event?.startsAt} hint="Empty: you start it." />
      <Field
        name="checkInSeconds"
        label="Minutes of check-in"
        type="number"
        min={0}
        max={10_080}
        step="any"
        // Two decimals are enough to give back the same second.
        initial={event?.checkInSeconds && Number((event.checkInSeconds / 60).toFixed(2))}
        hint="Empty: no check-in. Without a start time, it opens at once."
      />
    </Group>
  );
}

function MatchFields({ event, rulesets }: { event?: TournamentView; rulesets: RulesetGuide[] }) {
  const { joinSeconds = 300, stepSeconds = 30, reserveSeconds = 0, escrow = true } = event?.options ?? {};
  return (
    <Group legend="Matches">
      <RulesetField rulesets={rulesets} initial={event?.ruleset} />
      <Choice name="gear" label="Gear" options={CHOICES.gear} initial={event?.gear} />
      <Choice name="loadouts" label="Loadouts" options={CHOICES.loadouts} initial={event?.loadouts} />
      <Field name="joinSeconds" label="Seconds to turn up" type="number" required initial={joinSeconds} />
      <Field name="stepSeconds" label="Seconds for each move" type="number" required initial={stepSeconds} />
      <Field name="reserveSeconds" label="Seconds in reserve" type="number" required initial={reserveSeconds} />
      <Field
        name="spectatorDelaySeconds"
        label="Seconds of delay for spectators"
        type="number"
        initial={event?.spectatorDelaySeconds ?? 0}
      />
      <Check name="escrow" label="Allow escrow" hint="A move takes one request instead of two." initial={escrow} />
    </Group>
  );
}

export function OptionFields({ event, rulesets }: { event?: TournamentView; rulesets: RulesetGuide[] }): VNode {
  return (
    <>
      <Field name="name" label="Name" required initial={event?.name} />
      <TextArea name="description" label="Description" initial={event?.description} />
      <Listed event={event} />
      <FormatFields event={event} />
      <EntryFields event={event} />
      <MatchFields event={event} rulesets={rulesets} />
    </>
  );
}

export function Options({ event }: { event: TournamentView }): VNode {
  const [, navigate] = useLocation();
  const rulesets = useLoad(readRulesets);
  const hasStarted = event.status !== "registering";
  async function save(values: Values) {
    await client().tournaments.change(event.id, values.edited(optionsFrom(values)));
    toast("The options are saved.");
    navigate(`/events/${event.id}`);
  }
  return (
    <Section title="Options">
      <Loaded from={rulesets}>
        {(all) => (
          <Form key={hasStarted} submit="Save" onSubmit={save}>
            {hasStarted ? (
              <>
                <p class="muted">The other options are fixed once an event has started.</p>
                <Listed event={event} />
                {event.format === "swiss" && <LateEntry event={event} />}
              </>
            ) : (
              <OptionFields event={event} rulesets={all} />
            )}
          </Form>
        )}
      </Loaded>
    </Section>
  );
}

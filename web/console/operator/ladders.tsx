import type { VNode } from "preact";
import type { LadderChange, LadderView } from "tiltyard/client";
import { Link, useLocation } from "wouter-preact";
import { titled } from "../../src/format.ts";
import { ActionButton } from "../parts/action-button.tsx";
import { Ask } from "../parts/dialog.tsx";
import { Check, Choice, Field, type Option } from "../parts/fields.tsx";
import type { Values } from "../parts/form.tsx";
import { Facts, Heading, Item, PageLink, Status } from "../parts/layout.tsx";
import { Loaded } from "../parts/loaded.tsx";
import { RulesetField, readRulesets } from "../parts/ruleset-field.tsx";
import { isolated, line } from "../parts/text.ts";
import { client, operator } from "../state/session.ts";
import { useLoad } from "../state/use-load.ts";
import { Figures } from "./figures.tsx";
import { Seasons } from "./seasons.tsx";

const GEAR: Option[] = [
  ["normalized", "Removed"],
  ["geared", "Kept, with a bracket for each level"],
];

function settingsFrom(values: Values): LadderChange {
  return {
    name: values.required("name"),
    stepSeconds: values.number("stepSeconds"),
    reserveSeconds: values.number("reserveSeconds"),
    seasonDays: values.number("seasonDays") ?? null,
    carryOver: values.number("carryOver"),
    minOpponentMatches: values.number("minOpponentMatches"),
    escrow: values.checked("escrow"),
  };
}

function SettingFields({ ladder }: { ladder?: LadderView }) {
  const { stepSeconds = 30, reserveSeconds = 60, escrow = true } = ladder?.options ?? {};
  return (
    <>
      <Field name="stepSeconds" label="Seconds for each move" type="number" required initial={stepSeconds} />
      <Field name="reserveSeconds" label="Seconds in reserve" type="number" required initial={reserveSeconds} />
      <Field
        name="seasonDays"
        label="Days in a season"
        type="number"
        initial={ladder?.seasonDays}
        hint="Empty: you start each one."
      />
      <Field
        name="carryOver"
        label="Carry-over"
        type="number"
        step="any"
        required
        initial={ladder?.carryOver ?? 0.5}
        hint="The share of a rating that a new season keeps, from 0 to 1."
      />
      <Field
        name="minOpponentMatches"
        label="Matches as a newcomer"
        type="number"
        required
        initial={ladder?.minOpponentMatches ?? 0}
        hint="Beating a newcomer raises no rating. 0 is off."
      />
      <Check name="escrow" label="Allow escrow" hint="A move takes one request instead of two." initial={escrow} />
    </>
  );
}

export function LadderList(): VNode {
  const [, navigate] = useLocation();
  const ladders = useLoad(() => client().ladder.list({ closed: true }));
  const rulesets = useLoad(readRulesets);
  async function create(values: Values) {
    const fixed = { id: values.required("id"), ruleset: values.required("ruleset") };
    const { id } = await operator().createLadder({ ...fixed, gear: values.text("gear"), ...settingsFrom(values) });
    navigate(`/ladders/${id}`);
  }
  return (
    <Loaded from={rulesets}>
      {(allRulesets) => (
        <>
          <Heading title="Ladders">
            <Ask
              primary
              label="New ladder"
              title="New ladder"
              warning="A ladder can be closed but never deleted. Its id, game and gear cannot change."
              fields={
                <div class="fields">
                  <Field name="name" label="Name" required />
                  <Field name="id" label="Id" required hint="Lower-case letters, digits and dashes." />
                  <RulesetField rulesets={allRulesets} />
                  <Choice name="gear" label="Gear" options={GEAR} />
                  <SettingFields />
                </div>
              }
              confirm="Create the ladder"
              run={create}
            />
          </Heading>
          <div class="card">
            <Loaded from={ladders}>
              {(all) => (
                <ul class="items">
                  {all.map(({ id, name, game, ruleset, season, closed }) => (
                    <Item key={id}>
                      <p>
                        <Link href={`/ladders/${id}`}>
                          <bdi>{name}</bdi>
                        </Link>{" "}
                        {closed && <Status of="closed" />}
                      </p>
                      <small>{line(`${titled(game)}: ${ruleset}`, `Season ${season}`)}</small>
                    </Item>
                  ))}
                </ul>
              )}
            </Loaded>
          </div>
        </>
      )}
    </Loaded>
  );
}

function LadderControls({ ladder }: { ladder: LadderView }) {
  const change = (request: LadderChange) => operator().changeLadder(ladder.id, request);
  return (
    <>
      <Ask
        label="Change settings"
        title={`The settings of ${isolated(ladder.name)}`}
        warning="A change reaches every part of the server within 15 seconds."
        fields={
          <div class="fields">
            <Field name="name" label="Name" required initial={ladder.name} />
            <SettingFields ladder={ladder} />
          </div>
        }
        confirm="Save"
        run={(values) => change(values.edited(settingsFrom(values)))}
        done="The settings are saved."
      />
      {ladder.closed ? (
        <ActionButton label="Open the ladder" run={() => change({ closed: false })} done="The ladder is open." />
      ) : (
        <Ask
          label="Close the ladder"
          title={`Close ${isolated(ladder.name)}?`}
          warning="Nobody can queue on it until you open it again. Its matches go on, and its standings are kept."
          confirm="Close it"
          run={() => change({ closed: true })}
          done="The ladder is closed."
        />
      )}
    </>
  );
}

export function LadderScreen({ id }: { id: string }): VNode {
  const found = useLoad(async () => {
    const ladder = (await client().ladder.list({ closed: true })).find((each) => each.id === id);
    if (!ladder) throw new Error(`There is no ladder "${id}".`);
    return ladder;
  });
  return (
    <Loaded from={found}>
      {(ladder) => (
        <>
          <Heading title={ladder.name}>
            <LadderControls ladder={ladder} />
          </Heading>
          <Facts
            facts={{
              Status: <Status of={ladder.closed ? "closed" : "active"} />,
              Id: <code>{ladder.id}</code>,
              Game: `${titled(ladder.game)}: ${ladder.ruleset}`,
              Gear: ladder.gear === "geared" ? "Kept" : "Removed",
              Clock: `${ladder.options.stepSeconds} s a move, ${ladder.options.reserveSeconds} s in reserve`,
              "For players": <PageLink path={`/ladders/${ladder.brackets[0]}`}>Standings</PageLink>,
            }}
          />
          <Seasons ladder={ladder} />
          <Figures key={ladder.season} ladder={ladder} />
        </>
      )}
    </Loaded>
  );
}

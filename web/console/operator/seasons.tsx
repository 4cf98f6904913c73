import type { VNode } from "preact";
import type { LadderView, SeasonView } from "tiltyard/client";
import { percent } from "../../src/format.ts";
import { Ask } from "../parts/dialog.tsx";
import { TimeField } from "../parts/fields.tsx";
import { Item, Section, Status } from "../parts/layout.tsx";
import { Loaded } from "../parts/loaded.tsx";
import { RulesetField, readRulesets } from "../parts/ruleset-field.tsx";
import { line, timeText } from "../parts/text.ts";
import { client, operator } from "../state/session.ts";
import { useLoad } from "../state/use-load.ts";

function SeasonFields({ ladder }: { ladder: LadderView }) {
  const rulesets = useLoad(readRulesets);
  return (
    <>
      <TimeField name="startsAt" label="Starts at" hint="Empty: now." />
      <Loaded from={rulesets}>
        {(all) => <RulesetField rulesets={all.filter(({ game }) => game === ladder.game)} initial={ladder.ruleset} />}
      </Loaded>
    </>
  );
}

function Season({ ladder, season: { number, ruleset, startsAt, endsAt } }: { ladder: LadderView; season: SeasonView }) {
  const isScheduled = number > ladder.season;
  const cancel = isScheduled && (
    <Ask
      label="Call off"
      about={`season ${number}`}
      title={`Call off season ${number}?`}
      warning={`Season ${ladder.season} goes on.`}
      confirm="Call it off"
      run={() => operator().cancelSeason(ladder.id)}
      done="The season is called off."
    />
  );
  return (
    <Item actions={cancel}>
      <p>
        <b>Season {number}</b> {number >= ladder.season && <Status of={isScheduled ? "scheduled" : "current"} />}
      </p>
      <small>{line(ruleset, startsAt && `From ${timeText(startsAt)}`, endsAt && `Until ${timeText(endsAt)}`)}</small>
    </Item>
  );
}

export function Seasons({ ladder }: { ladder: LadderView }): VNode {
  const seasons = useLoad(() => client().ladder.seasons(ladder.id));
  const start = (
    <Ask
      label="Next season"
      title={`Start season ${ladder.season + 1}?`}
      warning={`The standings start empty, and each rating keeps ${percent(ladder.carryOver)} of its distance from 1500. Once the season has started, this cannot be undone.`}
      fields={<SeasonFields ladder={ladder} />}
      confirm="Start the season"
      run={(values) => {
        const ruleset = values.text("ruleset");
        const request = {
          startsAt: values.time("startsAt"),
          ruleset: ruleset === ladder.ruleset ? undefined : ruleset,
        };
        return operator().startSeason(ladder.id, request);
      }}
      done="The season is set."
    />
  );
  return (
    <Section title="Seasons" actions={start}>
      <Loaded from={seasons}>
        {(all) => (
          <ul class="items">
            {all.map((season) => (
              <Season key={season.number} ladder={ladder} season={season} />
            ))}
          </ul>
        )}
      </Loaded>
    </Section>
  );
}

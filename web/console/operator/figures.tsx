import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { LadderFigures, LadderView } from "tiltyard/client";
import { displayName, labelOf, type Named, plural } from "../../src/format.ts";
import { Choice, type Option } from "../parts/fields.tsx";
import { Facts, Section } from "../parts/layout.tsx";
import { Loaded } from "../parts/loaded.tsx";
import { client, operator } from "../state/session.ts";
import { useLoad } from "../state/use-load.ts";
import { DayChart, DayTable, UsageChart, WaitChart } from "./charts.tsx";

function Charts({ figures, guide }: { figures: LadderFigures; guide: Named }) {
  const { matches, players, activePlayers, sample, days, waits, seats, archetypes, moves } = figures;
  if (matches === 0) return <p class="empty">This season has no rated matches.</p>;
  const nameOf = (id: string) => displayName(id, guide);
  return (
    <>
      <Facts
        facts={{
          Matches: matches.toLocaleString(),
          Players: players.toLocaleString(),
          "In the last day": plural(activePlayers.day, "player"),
          "In the last week": plural(activePlayers.week, "player"),
          "Mean wait": waits.meanSeconds !== null && `${waits.meanSeconds.toFixed(1)} s`,
          "Charted from": sample.players < players && `A sample of ${plural(sample.players, "player")}`,
        }}
      />
      {days.length > 0 && (
        <>
          <div class="charts">
            <DayChart title="Matches a day" days={days} of="matches" />
            <DayChart title="Players a day" days={days} of="players" />
          </div>
          <DayTable days={days} />
        </>
      )}
      <div class="charts">
        <WaitChart steps={waits.steps} />
        <UsageChart title="Seats" items={seats} nameOf={(seat) => `Seat ${seat}`} />
        <UsageChart title="Archetypes" items={archetypes} nameOf={nameOf} />
        {moves.map(({ kind, items }) => (
          <UsageChart key={kind} title={`Moves: ${labelOf(kind, guide)}`} items={items} nameOf={nameOf} />
        ))}
      </div>
      <small>
        A draw counts as half a win. A move that is chosen when ahead has a high win rate, however weak it is.
      </small>
    </>
  );
}

function SeasonFigures({ ladder, season }: { ladder: LadderView; season: number }) {
  const both = useLoad(() =>
    Promise.all([operator().figures(ladder.id, { season }), client().ruleset(ladder.ruleset)]),
  );
  return <Loaded from={both}>{([figures, guide]) => <Charts figures={figures} guide={guide} />}</Loaded>;
}

export function Figures({ ladder }: { ladder: LadderView }): VNode {
  const [season, setSeason] = useState(ladder.season);
  const seasons = Array.from(
    { length: ladder.season },
    (_, at): Option => [`${ladder.season - at}`, `Season ${ladder.season - at}`],
  );
  return (
    <Section title="Figures">
      {seasons.length > 1 && (
        <div class="fields">
          <Choice
            name="season"
            label="Figures for"
            options={seasons}
            onChange={(chosen) => setSeason(Number(chosen))}
          />
        </div>
      )}
      <SeasonFigures key={season} ladder={ladder} season={season} />
    </Section>
  );
}

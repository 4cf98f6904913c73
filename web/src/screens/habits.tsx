import type { VNode } from "preact";
import type { Predictability } from "tiltyard/client";
import { Link } from "wouter-preact";
import type { RulesetGuide } from "../api-types.ts";
import { GameChoice } from "../components/game-choice.tsx";
import { Title } from "../components/headings.tsx";
import { Loaded, useLoad } from "../components/loading.tsx";
import { displayName, percent, plural, titled } from "../format.ts";
import { loadRulesets } from "../state/catalog.ts";
import { client } from "../state/client.ts";
import { chosenRuleset } from "../state/preferences.ts";
import { me } from "../state/session.ts";

const MOVES_SHOWN = 6;

function HabitCard({ kind, guide }: { kind: Predictability["kinds"][number]; guide: RulesetGuide }) {
  const say = (move: string) => displayName(move, guide);
  const used = kind.use.filter(({ count }) => count > 0).slice(0, MOVES_SHOWN);
  return (
    <section class="card stack">
      <h2>{titled(kind.kind)}</h2>
      <p class="muted">
        {kind.score === null
          ? "You have made no choice of this kind yet."
          : `Foreseen ${percent(kind.score)} of the time in ${plural(kind.moves, "choice")}. Luck alone gives ${percent(kind.chance)}.`}
      </p>
      {used.map(({ move, share }) => (
        <div key={move}>
          <p class="spread">
            {say(move)} <strong>{percent(share)}</strong>
          </p>
          <div class="bar">
            <span style={{ width: percent(share) }} />
          </div>
        </div>
      ))}
      {kind.sequences.length > 0 && <h3>Runs that you repeat</h3>}
      {kind.sequences.map(({ moves, count }) => (
        <small key={moves.join()}>
          {moves.map(say).join(", then ")}: {count} times
        </small>
      ))}
    </section>
  );
}

function Report({ guide }: { guide: RulesetGuide }) {
  const load = useLoad(async () => me.value && (await client.predictability(guide.game)));
  return (
    <Loaded from={load} inline>
      {(report) =>
        report && report.score !== null ? (
          <>
            <section class="card stack tight">
              <p>
                <strong class="headline">{percent(report.score)}</strong> of your moves would have been foreseen by the
                boss, going by {plural(report.matches, "match", "matches")}.
              </p>
              <p class="notice">{report.tip}</p>
            </section>
            <div class="columns three">
              {report.kinds.map((kind) => (
                <HabitCard key={kind.kind} kind={kind} guide={guide} />
              ))}
            </div>
          </>
        ) : report?.kinds.length === 0 ? (
          <p class="card empty">{report.tip}</p>
        ) : (
          <p class="card empty">
            There is nothing to read yet. <Link href="/">Finish a match</Link>, and your habits will show here.
          </p>
        )
      }
    </Loaded>
  );
}

function Habits({ guides }: { guides: RulesetGuide[] }) {
  const guide = chosenRuleset(guides);
  return (
    <>
      <GameChoice guides={guides} />
      <Report key={guide.game} guide={guide} />
    </>
  );
}

export function HabitsScreen(): VNode {
  return (
    <div class="stack">
      <Title>How easy are you to read?</Title>
      <Loaded from={useLoad(loadRulesets)} inline>
        {(guides) => <Habits guides={guides} />}
      </Loaded>
    </div>
  );
}

import type { VNode } from "preact";
import type { LadderFigures } from "tiltyard/client";
import { percent } from "../../src/format.ts";

const count = (amount: number) => Math.round(amount).toLocaleString();

function Bar({ share, text, even }: { share: number; text: string; even?: boolean }) {
  return (
    <div class="measure">
      <div class={even ? "track even" : "track"}>
        <span style={{ width: `${share * 100}%` }} />
      </div>
      {text}
    </div>
  );
}

interface UsageProps {
  title: string;
  items: LadderFigures["seats"];
  nameOf(id: string): string;
}

/** How often each choice was made, and how often it won. A line marks an even win rate. */
export function UsageChart({ title, items, nameOf }: UsageProps): VNode | null {
  if (items.length === 0) return null;
  return (
    <table class="chart">
      <caption>{title}</caption>
      <thead>
        <tr>
          <th>Choice (uses)</th>
          <th>Use rate</th>
          <th>Win rate</th>
        </tr>
      </thead>
      <tbody>
        {items.map(({ id, uses, useRate, winRate }) => (
          <tr key={id}>
            <th scope="row">
              {nameOf(id)} <small>({count(uses)})</small>
            </th>
            <td>
              <Bar share={useRate} text={percent(useRate)} />
            </td>
            <td>{uses > 0 && <Bar even share={winRate} text={percent(winRate)} />}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function WaitChart({ steps }: Pick<LadderFigures["waits"], "steps">): VNode {
  const most = Math.max(1, ...steps.map((step) => step.count));
  return (
    <table class="chart">
      <caption>Waits for an opponent</caption>
      <thead>
        <tr>
          <th>Wait</th>
          <th>Tickets</th>
        </tr>
      </thead>
      <tbody>
        {steps.map((step, at) => {
          const next = steps[at + 1];
          return (
            <tr key={step.fromSeconds}>
              <th scope="row">
                {next ? `${step.fromSeconds} to ${next.fromSeconds} s` : `${step.fromSeconds} s or more`}
              </th>
              <td>
                <Bar share={step.count / most} text={count(step.count)} />
              </td>
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}

const DAY_MS = 86_400_000;
/** A young season's few days would otherwise be drawn as wide blocks. */
const FEWEST_DAYS = 14;

type Days = LadderFigures["days"];

/** A column for each day up to the last that had a match. A day without one is a gap. */
export function DayChart({ title, days, of }: { title: string; days: Days; of: "matches" | "players" }): VNode {
  const times = days.map(({ day }) => Date.parse(day));
  const last = Math.max(...times);
  const first = Math.min(...times, last - (FEWEST_DAYS - 1) * DAY_MS);
  const most = Math.max(1, ...days.map((day) => day[of]));
  const dayText = (time: number) =>
    new Date(time).toLocaleDateString(undefined, { dateStyle: "medium", timeZone: "UTC" });
  return (
    <figure class="chart">
      <figcaption>{title}</figcaption>
      <small>{count(most)}</small>
      <svg
        viewBox={`0 0 ${(last - first) / DAY_MS + 1} 1`}
        preserveAspectRatio="none"
        role="img"
        aria-label={`${title}, at most ${count(most)}. The table of days has the numbers.`}
      >
        {days.map((day) => (
          <rect
            key={day.day}
            x={(Date.parse(day.day) - first) / DAY_MS + 0.1}
            y={1 - day[of] / most}
            width={0.8}
            height={day[of] / most}
          >
            <title>{`${day.day}: ${count(day[of])}`}</title>
          </rect>
        ))}
      </svg>
      <small class="spread">
        <span>{dayText(first)}</span>
        <span>{dayText(last)}</span>
      </small>
    </figure>
  );
}

export function DayTable({ days }: { days: Days }): VNode {
  return (
    <details>
      <summary>The table of days</summary>
      <table>
        <thead>
          <tr>
            <th>Day (UTC)</th>
            <th>Matches</th>
            <th>Players</th>
          </tr>
        </thead>
        <tbody>
          {days.map(({ day, matches, players }) => (
            <tr key={day}>
              <td>{day}</td>
              <td>{count(matches)}</td>
              <td>{count(players)}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </details>
  );
}

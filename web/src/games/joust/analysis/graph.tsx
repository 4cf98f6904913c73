import type { VNode } from "preact";
import type { JoustAnalysis } from "tiltyard/rules";
import type { MatchView } from "../../../api-types.ts";
import { seatName, sidesOf } from "../../../match/seats.ts";
import { chanceText, isBad, type Position } from "./text.ts";

const WIDTH = 360;
const PLOT = { left: 36, right: 352, top: 8, bottom: 128 };
/** The least room for a label under the graph. */
const LABEL_WIDTH = 26;

interface Props {
  analysis: JoustAnalysis;
  view: MatchView;
  /** How many steps the replay has shown. */
  shown: number;
  seek(frame: number): void;
}

/** The area under the line is the near rider's chance, and the area over it is the far rider's. */
export function Graph({ analysis: { start, steps }, view, shown, seek }: Props): VNode {
  const [near] = sidesOf(view);
  const positions = [start, ...steps.map(({ after }) => after)];
  const stepWidth = (PLOT.right - PLOT.left) / steps.length;
  const x = (step: number) => PLOT.left + step * stepWidth;
  const y = (chance: number) => PLOT.bottom - (PLOT.bottom - PLOT.top) * chance;
  const heightAt = (step: number) => y((positions[step] as Position).chances[near]);
  const points = positions.map((_, step) => `${x(step)},${heightAt(step)}`);
  const firstExact = steps.filter(({ exact }) => !exact).length;
  const exchanges = steps.filter(({ name }) => name !== "shift");
  const labelled = exchanges.filter((_, i) => i % Math.ceil(LABEL_WIDTH / stepWidth) === 0);
  const [first, last] = [start, positions.at(-1) as Position].map(({ chances, exact }) =>
    chanceText(chances[near], exact),
  );
  const label = `The chance of winning for ${seatName(view, near, "you")}, from ${first} to ${last}. The table of every step has the figures.`;

  function seekAt({ clientX, currentTarget }: MouseEvent & { currentTarget: Element }) {
    const { left, width } = currentTarget.getBoundingClientRect();
    const step = Math.round((((clientX - left) / width) * WIDTH - PLOT.left) / stepWidth);
    seek(Math.max(0, Math.min(steps.length, step)));
  }

  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: the replay's slider does the same from a keyboard
    <svg class="chances-graph" viewBox={`0 0 ${WIDTH} 148`} role="img" aria-label={label} onClick={seekAt}>
      <polygon class="far" points={`${PLOT.left},${PLOT.top} ${points.join(" ")} ${PLOT.right},${PLOT.top}`} />
      <polygon class="near" points={`${PLOT.left},${PLOT.bottom} ${points.join(" ")} ${PLOT.right},${PLOT.bottom}`} />
      {[0, 0.5, 1].map((chance) => (
        <g key={chance}>
          <line x1={PLOT.left} x2={PLOT.right} y1={y(chance)} y2={y(chance)} />
          <text x={PLOT.left - 6} y={y(chance) + 4} text-anchor="end">
            {chance * 100}%
          </text>
        </g>
      ))}
      {labelled.map(({ number, name, exchange }) => (
        <text key={number} x={x(number)} y="144" text-anchor="middle">
          {name === "melee" ? "R" : "P"}
          {exchange}
        </text>
      ))}
      <line class="shown" x1={x(shown)} x2={x(shown)} y1={PLOT.top} y2={PLOT.bottom} />
      <polyline class="estimated" points={points.slice(0, firstExact + 1).join(" ")} />
      <polyline points={points.slice(firstExact).join(" ")} />
      {steps.map(({ number, decisions }) => {
        const isOutguessed = decisions.some(({ verdict }) => verdict === "outguessed");
        const mark = decisions.some(isBad) ? "bad-choice" : isOutguessed && "outguessed";
        return mark && <circle key={number} class={mark} cx={x(number)} cy={heightAt(number)} r="4.5" />;
      })}
    </svg>
  );
}

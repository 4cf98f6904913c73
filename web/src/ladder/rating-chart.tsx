import type { VNode } from "preact";
import type { RatingChange } from "tiltyard/client";
import { formatDate, plural } from "../format.ts";

const PLOT = { left: 38, right: 350, top: 10, bottom: 130 };

/** Voided matches are left out. */
export function RatingChart({ changes, current }: { changes: RatingChange[]; current: number }): VNode {
  const inOrder = changes.filter(({ voided }) => !voided).sort((x, y) => x.number - y.number);
  const [first, last] = [inOrder[0], inOrder.at(-1)];
  if (!first || !last) return <p class="empty">No rated match has been counted yet.</p>;
  // A void corrects the rating, and not the later matches' changes.
  const end = inOrder.length < changes.length ? current : last.rating;
  const ratings = [first.before, ...inOrder.slice(0, -1).map(({ rating }) => rating), end];
  const low = Math.floor((Math.min(...ratings) - 1) / 50) * 50;
  const high = Math.ceil((Math.max(...ratings) + 1) / 50) * 50;
  const x = (at: number) => PLOT.left + ((PLOT.right - PLOT.left) * at) / inOrder.length;
  const y = (rating: number) => PLOT.bottom - ((PLOT.bottom - PLOT.top) * (rating - low)) / (high - low);
  const points = ratings.map((rating, at) => `${x(at)},${y(rating)}`).join(" ");
  const label = `Rating from ${Math.round(first.before)} to ${Math.round(end)} over ${plural(inOrder.length, "match", "matches")}`;
  return (
    <svg class="chart" viewBox="0 0 360 152" role="img" aria-label={label}>
      <polygon points={`${PLOT.left},${PLOT.bottom} ${points} ${PLOT.right},${PLOT.bottom}`} />
      {[low, (low + high) / 2, high].map((rating) => (
        <g key={rating}>
          <line x1={PLOT.left} x2={PLOT.right} y1={y(rating)} y2={y(rating)} />
          <text x={PLOT.left - 6} y={y(rating) + 3} text-anchor="end">
            {rating}
          </text>
        </g>
      ))}
      <polyline points={points} />
      <circle cx={PLOT.right} cy={y(end)} r="3.5" />
      <text x={PLOT.left} y="147">
        {formatDate(first.endedAt)}
      </text>
      <text x={PLOT.right} y="147" text-anchor="end">
        {formatDate(last.endedAt)}
      </text>
    </svg>
  );
}

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { AnySeat } from "tiltyard/client";
import { displayName } from "../../format.ts";
import { SeatColumns } from "../../match/seat-columns.tsx";
import { seatsOf } from "../../match/seats.ts";
import type { MatchProps } from "../contract.ts";

const PAGE_SIZE = 50;

export interface MoveRow {
  label: string;
  moves: Partial<Record<AnySeat, { move: string; silent?: boolean }>>;
}

/** Past moves, with a column for each player. */
export function MoveTable({ view, guide, rows }: MatchProps & { rows: MoveRow[] }): VNode {
  const [limit, setLimit] = useState(PAGE_SIZE);
  const seats = seatsOf(view);
  return (
    <>
      <table class="move-table">
        <SeatColumns view={view} seats={seats} title="Step" />
        <tbody>
          {rows.slice(0, limit).map(({ label, moves }, index) => (
            <tr key={index}>
              <th scope="row">{label}</th>
              {seats.map((seat) => (
                <td key={seat}>
                  <bdi>{displayName(moves[seat]?.move ?? "", guide)}</bdi>
                  {moves[seat]?.silent && <small> (out of time)</small>}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      {rows.length > limit && (
        <button type="button" onClick={() => setLimit(limit + PAGE_SIZE)}>
          Show more
        </button>
      )}
    </>
  );
}

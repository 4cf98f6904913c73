import type { VNode } from "preact";
import type { AnySeat } from "tiltyard/client";
import { type SeatedView, seatName } from "./seats.ts";

/** The head of a table that has a column for each seat. `title` is above the rows' own headings. */
export function SeatColumns({
  view,
  seats,
  title,
}: {
  view: SeatedView;
  seats: readonly AnySeat[];
  title: string;
}): VNode {
  return (
    <thead>
      <tr>
        <th scope="col">{title}</th>
        {seats.map((seat) => (
          <th key={seat} scope="col">
            {seatName(view, seat)}
          </th>
        ))}
      </tr>
    </thead>
  );
}

import type { ComponentChildren, VNode } from "preact";
import type { AnySeat } from "tiltyard/client";
import type { MatchView } from "../../api-types.ts";
import { displayName, labelOf, lookUp, type Named } from "../../format.ts";
import { seatName } from "../../match/seats.ts";

const MAX_DEPTH = 6;
/** In one list or object. */
const MAX_ENTRIES = 100;
/** In one `JsonView`. */
const MAX_VALUES = 3000;
const MAX_CHARACTERS = 500;
const MAX_COLUMNS = 8;

/** Under a key like this, "a" and "b" are seats. Elsewhere they could be letters or moves. */
const SEAT_KEY = /seat|player|team|winner|loser|leader|owner|turn|active/i;

type Fields = Record<string, unknown>;
type Entry = [key: string, value: unknown];

interface Context {
  guide: Named;
  view?: MatchView;
  valuesLeft: number;
}

const isScalar = (value: unknown) => typeof value !== "object" || value === null;
const isFields = (value: unknown): value is Fields => !isScalar(value) && !Array.isArray(value);
const isSeatIn = (view: MatchView, value: string): value is AnySeat => Object.hasOwn(view.seats, value);

function shortened(text: string): string {
  return text.length > MAX_CHARACTERS ? `${text.slice(0, MAX_CHARACTERS)}…` : text;
}

function renderScalar(value: unknown, key: string, { guide, view }: Context): ComponentChildren {
  if (value === null || value === undefined || value === "") return "–";
  if (typeof value === "boolean") return value ? "Yes" : "No";
  if (typeof value !== "string") return String(value);
  if (view && isSeatIn(view, value) && SEAT_KEY.test(key)) return seatName(view, value);
  return <bdi>{shortened(displayName(value, guide))}</bdi>;
}

/** Labels for the keys of one object. If they are all seats, the labels are the players' names. */
function labelsFor(keys: string[], { guide, view }: Context): string[] {
  return view && keys.every((key) => isSeatIn(view, key))
    ? keys.map((seat) => seatName(view, seat))
    : keys.map((key) => shortened(labelOf(key, guide)));
}

/** The keys of rows that are alike enough for a table, or null. */
function sharedKeys(rows: unknown[], maxKeys = MAX_COLUMNS): string[] | null {
  if (!rows.every(isFields)) return null;
  const columns = [...new Set(rows.flatMap(Object.keys))];
  const alike = rows.every((row) => 2 * Object.keys(row).length > columns.length);
  return alike && columns.length <= maxKeys ? columns : null;
}

function renderTable(
  columns: string[],
  rows: string[],
  cell: (row: number, column: number) => ComponentChildren,
): VNode {
  return (
    <table>
      <thead>
        <tr>
          <td />
          {columns.map((label, column) => (
            <th key={column} scope="col">
              {label}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((label, row) => (
          <tr key={row}>
            <th scope="row">{label}</th>
            {columns.map((_, column) => (
              <td key={column}>{cell(row, column)}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** Counts values against `MAX_VALUES`. False if there is no room for them. */
function reserve(count: number, context: Context): boolean {
  if (count > context.valuesLeft) return false;
  context.valuesLeft -= count;
  return true;
}

function renderList(items: unknown[], key: string, depth: number, context: Context): ComponentChildren {
  if (items.every(isScalar)) return items.map((item, index) => [index > 0 && ", ", renderScalar(item, key, context)]);
  const isGrid = items.every((row) => Array.isArray(row) && row.length <= MAX_ENTRIES && row.every(isScalar));
  if (isGrid && reserve(items.flat().length, context)) {
    return (
      <table class="value-grid">
        <tbody>
          {(items as unknown[][]).map((cells, row) => (
            <tr key={row}>
              {cells.map((cell, column) => (
                <td key={column}>{renderScalar(cell, key, context)}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    );
  }
  const columns = sharedKeys(items);
  if (columns && reserve(items.length * columns.length, context)) {
    const numbers = items.map((_, index) => String(index + 1));
    return renderTable(labelsFor(columns, context), numbers, (row, column) =>
      renderField(items[row], columns[column], depth + 2, context),
    );
  }
  return (
    <ol>
      {items.map((item, index) => (
        <li key={index}>{renderValue(item, key, depth + 1, context)}</li>
      ))}
    </ol>
  );
}

function renderObject(entries: Entry[], depth: number, context: Context): ComponentChildren {
  const labels = labelsFor(
    entries.map(([key]) => key),
    context,
  );
  const values = entries.map(([, value]) => value);
  // Two entries, such as one for each seat, go side by side, with a row for each of their keys.
  const sideBySide = entries.length === 2;
  const keys = entries.length > 1 ? sharedKeys(values, sideBySide ? MAX_ENTRIES : MAX_COLUMNS) : null;
  if (keys && reserve(entries.length * keys.length, context)) {
    const cell = (entry: number, key: number) => renderField(values[entry], keys[key], depth + 2, context);
    return sideBySide
      ? renderTable(labels, labelsFor(keys, context), (row, column) => cell(column, row))
      : renderTable(labelsFor(keys, context), labels, cell);
  }
  return (
    <dl>
      {entries.map(([key, value], index) => (
        <div key={key}>
          <dt>{labels[index]}</dt>
          <dd>{renderValue(value, key, depth + 1, context)}</dd>
        </div>
      ))}
    </dl>
  );
}

function renderField(fields: unknown, key = "", depth: number, context: Context): ComponentChildren {
  return renderValue(lookUp(fields as Fields, key), key, depth, context);
}

function renderValue(value: unknown, key: string, depth: number, context: Context): ComponentChildren {
  if (isScalar(value)) return renderScalar(value, key, context);
  const all = Object.entries(value as object);
  if (all.length === 0) return "None";
  const shown = all.slice(0, MAX_ENTRIES);
  if (depth >= MAX_DEPTH || !reserve(shown.length, context)) return <small>Too much to show</small>;
  return (
    <>
      {Array.isArray(value)
        ? renderList(value.slice(0, MAX_ENTRIES), key, depth, context)
        : renderObject(shown, depth, context)}
      {all.length > shown.length && <small> and {all.length - shown.length} more</small>}
    </>
  );
}

interface Props {
  label: string;
  data: unknown;
  guide: Named;
  /** Lets seats be shown as their players' names. */
  view?: MatchView;
}

/** Shows any JSON value as nested lists and tables, in a box that scrolls. */
export function JsonView({ label, data, guide, view }: Props): VNode {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <section class="json-view" aria-label={label} tabIndex={0}>
      {renderValue(data, "", 0, { guide, view, valuesLeft: MAX_VALUES })}
    </section>
  );
}

import { invalidField, type Outcome, refuse } from "../../../api/problems.ts";

const SHOWN_CHARACTERS = 50;

/** Something that was skipped or assumed in a file that was still read. `path` is as in an error. */
export interface Warning {
  path: string;
  message: string;
}

/** Quotes a value for an error message. A long value is truncated, so that the advice after it still fits. */
export function quoted(value: string): string {
  return JSON.stringify(value.length > SHOWN_CHARACTERS ? `${value.slice(0, SHOWN_CHARACTERS)}…` : value);
}

export function refuseRow(row: number, message: string): Outcome<never> {
  return refuse(invalidField(`row ${row}`, message));
}

export function refuseFile(message: string): Outcome<never> {
  return refuse(invalidField("file", message));
}

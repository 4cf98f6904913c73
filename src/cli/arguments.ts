import { InvalidArgumentError } from "commander";

export function portArgument(text: string): number {
  if (/^\d{1,5}$/.test(text) && Number(text) <= 65_535) return Number(text);
  throw new InvalidArgumentError("A port is a whole number from 0 to 65535.");
}

export function secondsArgument(text: string): number {
  if (/^\d{1,9}$/.test(text)) return Number(text);
  throw new InvalidArgumentError("Give a whole number of seconds.");
}

export function waitArgument(text: string): number {
  if (/^\d{1,5}$/.test(text)) return Number(text);
  throw new InvalidArgumentError("Give a whole number of seconds, up to 99999.");
}

/** Without this check, `--location --dry-run` would take the second flag as its value, and deploy for real. */
export function notAFlagArgument(text: string): string {
  if (!text.startsWith("-")) return text;
  throw new InvalidArgumentError("Its value is missing.");
}

/** Separated by commas or spaces. A flag that is given twice adds to its list. */
export function listArgument(text: string, before: string[] = []): string[] {
  return [...before, ...text.split(/[\s,]+/).filter(Boolean)];
}

export function urlArgument(text: string): string {
  if (/^https?:\/\//i.test(text) && URL.canParse(text)) return text.replace(/\/+$/, "");
  throw new InvalidArgumentError("Give the server's address, such as http://127.0.0.1:8787.");
}

export function publicKeyArgument(text: string): string {
  if (/^[0-9a-f]{64}$/i.test(text)) return text;
  throw new InvalidArgumentError("A public key is 64 hex digits, as /v1/signing-keys lists it.");
}

export function countArgument(least: number, most: number): (text: string) => number {
  return (text) => {
    if (/^\d{1,9}$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`Give a whole number from ${least} to ${most}.`);
  };
}

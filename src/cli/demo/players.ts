import type { BuiltInGames } from "../../client/built-in-types.ts";
import { Tiltyard } from "../../client/index.ts";
import type { Game } from "../../rules/game/contract.ts";
import type { BySeat } from "../../rules/game/seats.ts";
import { printable } from "../failure.ts";

export const NAMES: BySeat<string> = { a: "Bradamante", b: "The Green Knight" };

export function say(line: string): void {
  console.log(printable(line));
}

export function demoClient<Games extends readonly Game[]>(url: string, escrow?: boolean): Tiltyard<Games> {
  return new Tiltyard<Games>({ url, escrow, retryForMs: 5000 });
}

/** Two guests and a spectator. Seat a uses escrow and seat b does not, so that the demo shows both ways to move. */
export async function signUpPlayers<Games extends readonly Game[] = BuiltInGames>(
  url: string,
): Promise<Record<"a" | "b" | "spectator", Tiltyard<Games>>> {
  const [a, b] = [demoClient<Games>(url), demoClient<Games>(url, false)];
  await Promise.all([a.signUp({ name: NAMES.a }), b.signUp({ name: NAMES.b })]);
  return { a, b, spectator: demoClient<Games>(url) };
}

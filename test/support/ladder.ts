import { expect } from "vitest";
import { TestMatch } from "./match.ts";
import { DUELIST, eventually, ok } from "./runtime.ts";

export const NORMALIZED = { ladder: "normalized", loadout: DUELIST };

export const queue = (player, body = {}, ...rest) => [
  "POST",
  "/v1/tickets",
  player.token,
  { ...NORMALIZED, ...body },
  ...rest,
];

/** The started ladder match of two players. Give a stopped `clock` in the body if they must wait to be paired. */
export async function ladderMatch(x, y, { clock = undefined, ...body } = {}, ...rest) {
  const first = await ok(...queue(x, body, ...rest));
  clock?.pass(3);
  await ok(...queue(y, body, ...rest));
  const { matchId } = await ok("GET", `/v1/tickets/${first.id}?wait=10`, x.token);
  const { you } = await ok("GET", `/v1/matches/${matchId}`, x.token);
  const match = new TestMatch(matchId, you === "a" ? { a: x, b: y } : { a: y, b: x });
  return Object.assign(match, { lose: (player) => ok("POST", `${match.path}/resign`, player.token) });
}

/** Waits until a player's normalized rating includes `played` matches, and returns it. */
export function ratingAfter(played, player) {
  return eventually(async () => {
    const { ratings } = await ok("GET", `/v1/players/${player.id}`);
    expect(ratings.normalized?.played).toBe(played);
    return ratings.normalized;
  });
}

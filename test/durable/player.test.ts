import { describe, expect, test } from "vitest";
import { MatchActor, PlayerActor } from "../../dist/worker/index.js";
import { DUELIST, holdNextCall, newPlayer, ok, refused, stopClock, whileFailing } from "../support/runtime.ts";

const listed = async (player) => (await ok("GET", "/v1/players/me", player.token)).matches.map(({ id }) => id);

describe("a match that is made by a retry, over a minute after the first attempt", () => {
  async function failedOnce() {
    const clock = stopClock();
    const player = await newPlayer();
    const create = ["POST", "/v1/matches", player.token, { loadout: DUELIST }, { headers: { "idempotency-key": "1" } }];
    await whileFailing(MatchActor.prototype, ["create"], () => refused(503, "unavailable", ...create));
    clock.pass(61);
    return { player, create };
  }

  test("stays listed if the list is read just before it is made", async () => {
    const { player, create } = await failedOnce();
    const creation = holdNextCall(MatchActor.prototype, "create");
    const retry = ok(...create);
    await creation.arrived();
    expect(await listed(player)).toEqual([]);
    creation.release();
    const { id } = await retry;
    expect(await listed(player)).toEqual([id]);
  });

  test("stays listed if a reader had already found it missing", async () => {
    const { player, create } = await failedOnce();
    const removal = holdNextCall(PlayerActor.prototype, "leave");
    const reading = listed(player);
    await removal.arrived();
    const { id } = await ok(...create);
    removal.release();
    await reading;
    expect(await listed(player)).toEqual([id]);
  });
});

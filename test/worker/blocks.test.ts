import { abortAllDurableObjects } from "cloudflare:test";
import { env } from "cloudflare:workers";
import { describe, expect, test } from "vitest";
import { MatchActor } from "../../dist/worker/index.js";
import { LIMITS } from "../../src/api/limits.ts";
import { MODERATION_LIMITS } from "../../src/api/moderation.ts";
import { ban, block, challenge, join, me, newPlayers } from "../support/accounts.ts";
import { queue } from "../support/ladder.ts";
import { TestMatch } from "../support/match.ts";
import { call, eventually, newKey, ok, refused, whileFailing, withoutD1 } from "../support/runtime.ts";

const blocksOf = async ({ token }) => (await ok("GET", "/v1/players/me/blocks", token)).items;
const statusOf = async ({ id }) => (await ok("GET", `/v1/matches/${id}`)).status;
const keyMatch = async (a, b) => ok("POST", "/v1/matches", (await newKey()).key, { players: [a.id, b.id] });
const rematch = ({ token }, { path }) => ["POST", `${path}/rematch`, token, {}];

async function finishedMatch(a, b) {
  const match = await TestMatch.start({ players: { a, b } });
  await match.resign("a");
  await eventually(async () =>
    expect((await ok("GET", "/v1/players/me/export", a.token)).history.items).not.toEqual([]),
  );
  return match;
}

describe("a block", () => {
  test("is idempotent, listed newest first, and refused for oneself or nobody", async () => {
    const [ida, first, second] = await newPlayers(3);
    for (const pest of [first, second, first]) await ok(...block(ida, pest));
    expect((await blocksOf(ida)).map(({ player }) => player.name)).toEqual(["Rider 2", "Rider 1"]);
    expect(await blocksOf(first)).toEqual([]);
    await refused(422, "invalid_request", ...block(ida, ida));
    await refused(404, "not_found", ...block(ida, { id: "ab".repeat(16) }));
    for (let i = 0; i < 2; i++) await ok(...block(ida, second, "DELETE"));
    expect(await blocksOf(ida)).toMatchObject([{ player: { id: first.id } }]);
  });

  test("beyond the limit is refused, and the others stay", async () => {
    const [ida, last, extra] = await newPlayers(3);
    const actor = env.PLAYERS.getByName(ida.id);
    await Promise.all(Array.from({ length: MODERATION_LIMITS.blocks - 1 }, (_, i) => actor.block(0, `pest-${i}`)));
    await ok(...block(ida, last));
    await refused(429, "quota_exceeded", ...block(ida, extra));
    await ok(...block(ida, last));
    expect(await blocksOf(ida)).toHaveLength(MODERATION_LIMITS.blocks);
  });

  test("stops challenges and rematches both ways without D1, until it is lifted, but not a key's match", async () => {
    const [ida, pest] = await newPlayers(2);
    const match = await finishedMatch(ida, pest);
    await withoutD1(async () => {
      await ok(...block(ida, pest));
      for (const request of [challenge(pest, ida), challenge(ida, pest), rematch(pest, match), rematch(ida, match)])
        await refused(403, "forbidden", ...request);
    });
    for (const { id } of [ida, pest]) expect(await env.PLAYERS.getByName(id).matches()).toEqual([]);
    const arranged = await keyMatch(ida, pest);
    await ok(...join(pest, arranged));
    expect((await ok(...join(ida, arranged))).status).toBe("active");
    await ok(...block(ida, pest, "DELETE"));
    await ok(...challenge(pest, ida));
    await ok(...rematch(pest, match));
  });

  test("keeps each out of the other's open challenges, made before it or after, and through a restart", async () => {
    const [ida, pest, other] = await newPlayers(3);
    const before = await ok(...challenge(ida));
    await ok(...block(ida, pest));
    const [after, theirs] = [await ok(...challenge(ida)), await ok(...challenge(pest))];
    await abortAllDurableObjects();
    for (const request of [join(pest, before), join(pest, after), join(ida, theirs)])
      await refused(403, "forbidden", ...request);
    expect((await ok(...join(other, before))).status).toBe("active");
    await ok(...block(ida, pest, "DELETE"));
    expect((await ok(...join(pest, after))).status).toBe("active");
  });

  test("drops the invitations between the two, and leaves a started match and others' invitations", async () => {
    const [ida, pest, friend] = await newPlayers(3);
    const started = await TestMatch.start({ players: { a: pest, b: ida } });
    const made = await Promise.all(
      [challenge(pest, ida), challenge(ida, pest), challenge(friend, ida)].map((each) => ok(...each)),
    );
    await ok(...block(ida, pest));
    expect(await Promise.all([...made, started].map(statusOf))).toEqual(["aborted", "aborted", "open", "active"]);
  });

  test("keeps the two apart on the ladder, and each is paired with someone else", async () => {
    const [ida, pest, third, fourth] = await newPlayers(4);
    await ok(...block(ida, pest));
    const tickets = [await ok(...queue(ida)), await ok(...queue(pest))];
    const read = (wait) =>
      Promise.all([ida, pest].map(({ token }, i) => ok("GET", `/v1/tickets/${tickets[i].id}?wait=${wait}`, token)));
    expect(await read(0.3)).toMatchObject([{ status: "waiting" }, { status: "waiting" }]);
    for (const player of [third, fourth]) await ok(...queue(player));
    const matched = await read(10);
    expect(matched).toMatchObject([{ status: "matched" }, { status: "matched" }]);
    expect(matched[0].matchId).not.toBe(matched[1].matchId);
  });

  test("counts on the ladder when it is made while the ticket waits", async () => {
    const [ida, pest] = await newPlayers(2);
    const paths = [`/v1/tickets/${(await ok(...queue(ida))).id}`];
    await ok(...block(ida, pest));
    paths.push(`/v1/tickets/${(await ok(...queue(pest))).id}`);
    for (const [i, { token }] of [ida, pest].entries())
      expect((await ok("GET", `${paths[i]}?wait=0.3`, token)).status).toBe("waiting");
    for (const [i, { token }] of [ida, pest].entries())
      expect((await ok("DELETE", paths[i], token)).status).toBe("cancelled");
  });
});

describe("invitations", () => {
  const flood = async (sender, target, count) => {
    const replies = await Promise.all(Array.from({ length: count }, () => call(...challenge(sender, target))));
    return replies.map(({ status }) => status).sort();
  };

  test("from two guests leave room for a friend's challenge, a rematch and a key's match", async () => {
    const [ida, friend, rival, ...guests] = await newPlayers(5);
    const match = await finishedMatch(ida, rival);
    for (const guest of guests) {
      const most = LIMITS.invitationsPerSender;
      expect(await flood(guest, ida, 15)).toEqual([...Array(most).fill(201), ...Array(15 - most).fill(429)]);
    }
    expect((await refused(429, "quota_exceeded", ...challenge(guests[0], ida))).detail).toContain("from you");
    await ok(...challenge(friend, ida));
    await ok(...rematch(rival, match));
    await keyMatch(ida, friend);
  });

  test("that fill the list refuse only strangers", async () => {
    const [ida, rival, stranger, ...guests] = await newPlayers(3 + LIMITS.invitations / LIMITS.invitationsPerSender);
    const match = await finishedMatch(ida, rival);
    await Promise.all(guests.map((guest) => flood(guest, ida, LIMITS.invitationsPerSender)));
    await refused(429, "quota_exceeded", ...challenge(stranger, ida));
    await ok(...challenge(rival, ida));
    await ok(...rematch(rival, match));
    await keyMatch(ida, stranger);
  });

  test("are cleared by banning their sender, even if a match cannot be reached at first", async () => {
    const [ida, pest, friend] = await newPlayers(3);
    await flood(pest, ida, 3);
    const [open, kept] = [await ok(...challenge(pest)), await ok(...challenge(friend, ida))];
    await whileFailing(MatchActor.prototype, ["reviewChallenge"], () => ok(...ban(pest)));
    await eventually(async () => {
      expect((await me(ida)).matches).toMatchObject([{ id: kept.id }]);
      expect(await statusOf(open)).toBe("aborted");
    });
  });
});

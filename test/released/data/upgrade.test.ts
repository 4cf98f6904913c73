// The present server on the data folder of each release. recorder/main.js says why this passes on any date.
// The tests that only read come first, since the later ones play on.
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { Webhook } from "standardwebhooks";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { verifyTranscript } from "../../../src/rules/index.ts";
import { ROOT, run, startServer } from "../../support/server.ts";
import { Api, seal, until } from "./api.js";
import { startReceiver } from "./receiver.js";

const RELEASES = join(ROOT, "test/released/data/releases");
const DUELIST = { archetype: "duelist" };

describe.each(readdirSync(RELEASES))("the data of %s", (release) => {
  const saved = JSON.parse(gunzipSync(readFileSync(join(RELEASES, release, "replies.json.gz"))).toString());
  const { players, unfinished, running, refused } = saved;
  /** By the caller's name. */
  const tokens = { ...saved.keys };
  let data = "";
  let server = null;
  let api = null;

  beforeAll(async () => {
    data = mkdtempSync(join(tmpdir(), "tiltyard-test-"));
    const unpacked = await run("tar", ["-xzf", join(RELEASES, release, "data.tar.gz"), "-C", data]);
    expect(unpacked.code, unpacked.stderr).toBe(0);
    server = await startServer({ data, args: ["--no-rate-limits"] });
    api = new Api(server.url);
    tokens.operator = server.operatorKey;
    for (const [name, { refreshToken }] of Object.entries(players)) {
      tokens[name] = (await api.post("/v1/tokens", null, { refreshToken })).token;
    }
  });

  afterAll(async () => {
    await server?.stop();
    rmSync(data, { recursive: true, force: true, maxRetries: 5 });
  });

  const tokensOf = ({ seats }) => ({ a: tokens[seats.a], b: tokens[seats.b] });

  async function verified(id) {
    const transcript = await api.get(`/v1/matches/${id}/transcript`);
    expect(verifyTranscript(transcript).fault).toBeUndefined();
    return transcript;
  }

  /** Plays to the game's own end. The transcript shows that the server found the deadline late, and extended it. */
  async function playOut(match) {
    await api.play(match.id, tokensOf(match));
    const transcript = await verified(match.id);
    expect(["points", "critical", "hits", "exhaustion", "health", "elimination"]).toContain(transcript.result?.reason);
    expect(transcript.timeline.filter(({ call }) => call === "extension")).toHaveLength(1);
    return transcript;
  }

  test.for([...new Set(saved.reads.map(({ topic }) => topic))])("%s read as they did", async (topic) => {
    for (const { path, as, status, body } of saved.reads.filter((read) => read.topic === topic)) {
      const reply = await api.call("GET", path, tokens[as]);
      expect({ status: reply.status, body: reply.body }, `${path} as ${as ?? "anyone"}`).toMatchObject({
        status,
        body,
      });
    }
  });

  test("transcripts are the same byte for byte, and verify", async () => {
    for (const [name, { id, transcript }] of Object.entries(saved.over)) {
      expect((await api.call("GET", `/v1/matches/${id}/transcript`)).text, name).toBe(transcript);
      expect(verifyTranscript(JSON.parse(transcript)).fault, name).toBeUndefined();
    }
  });

  test("credentials that were ended stay ended", async () => {
    const codes = {};
    for (const [name, { refreshToken }] of Object.entries(refused.players)) {
      codes[name] = (await api.call("POST", "/v1/tokens", null, { refreshToken })).body.code;
    }
    for (const [name, key] of Object.entries(refused.keys)) {
      codes[name] = (await api.call("GET", "/v1/tournaments", key)).body.code;
    }
    codes["used link"] = (
      await api.call("POST", "/v1/sign-in-links", null, { code: saved.cup.usedLink.code })
    ).body.code;
    expect(codes).toEqual({
      banned: "banned",
      deleted: "unauthenticated",
      "signed out": "unauthenticated",
      "rotated away": "unauthenticated",
      revoked: "unauthenticated",
      "used link": "unauthenticated",
    });
  });

  test("a studio's external id signs in the same player", async () => {
    const { path, body, id } = saved.external;
    expect(await api.call("PUT", path, tokens.studio, body)).toMatchObject({ status: 200, body: { player: { id } } });
  });

  test.for(Object.keys(saved.repeats))("the Idempotency-Key of the %s is recognised", async (name) => {
    const { path, as, body, key, id } = saved.repeats[name];
    expect((await api.post(path, tokens[as], body, key)).id).toBe(id);
  });

  test("an Idempotency-Key with another body is still refused", async () => {
    const { path, as, body, key } = saved.repeats.match;
    const reply = await api.call("POST", path, tokens[as], { ...body, stepSeconds: 77 }, key);
    expect(reply.body.code).toBe("idempotency_key_reused");
  });

  test("a rated match goes on, and moves both ratings on from where they were", async () => {
    const { id, seats } = running.ladder;
    expect((await playOut(running.ladder)).rated).toBe(true);
    for (const name of Object.values(seats)) {
      const history = async () => (await api.get(`/v1/players/${players[name].id}/ratings/normalized`)).items;
      const [latest, earlier] = await until("the rating", () => history().then((all) => all.length > 1 && all));
      expect(latest).toMatchObject({ matchId: id, before: earlier.rating });
      const entry = () => api.get(`/v1/ladders/normalized/players/${players[name].id}`);
      await expect.poll(entry, { timeout: 20_000 }).toMatchObject({ rating: latest.rating, played: 2 });
    }
  });

  test("a live fight resumes where it stopped", async () => {
    const { id, seats } = running.fight;
    const path = `/v1/matches/${id}`;
    const { step } = await api.get(path, tokens[seats.a]);
    await api.ok("PUT", `${path}/steps/${step.number}/inputs/${step.live.seq + 1}`, tokens[seats.a], { move: "stop" });
    await api.post(`${path}/resign`, tokens[seats.b]);
    const inputs = (await verified(id)).timeline.filter(({ type }) => type === "input");
    expect(inputs.map(({ move }) => move)).toEqual(["walk/toward", "ranged", "release", "stop"]);
  });

  test.for(["sealed", "escrow"])("a commitment that was waiting (%s) counts, and the match goes on", async (name) => {
    const { id, seats, step, opening } = unfinished[name];
    const put = (seat, part, body) =>
      api.ok("PUT", `/v1/matches/${id}/steps/${step}/${part}`, tokens[seats[seat]], body);
    const answer = seal(id, step, "b", "slow/port-de-lance");
    await put("b", "commitment", { commitment: answer.commitment });
    await put("b", "move", { move: answer.move, salt: answer.salt });
    if (name === "sealed") await put("a", "move", { move: opening.move, salt: opening.salt });
    expect((await playOut(unfinished[name])).steps[step - 1].moves.a).toEqual(opening);
  });

  test.for(["tactics", "bot"])("the %s match under way is played to its end", async (name) => {
    const { seats } = await playOut(unfinished[name]);
    expect(seats.a.player.id).toBe(players[unfinished[name].seats.a].id);
  });

  test.for(["challenge", "invitation"])("the open %s is joined and played", async (name) => {
    const match = unfinished[name];
    await api.post(`/v1/matches/${match.id}/join`, tokens[match.seats.b], { loadout: DUELIST });
    expect((await playOut(match)).seats.a.loadout).toMatchObject(
      saved.repeats[name === "challenge" ? "match" : name].body.loadout,
    );
  });

  test("a match that is over can have a rematch", async () => {
    const rematch = await api.post(`/v1/matches/${saved.over.balanced.id}/rematch`, tokens.Roland, {});
    expect(rematch).toMatchObject({ status: "open", you: "b", ruleset: "balanced", loadout: { archetype: "charger" } });
  });

  test("a new ladder match adds to a long history", async () => {
    const path = `/v1/players/${players.Bradamante.id}/ratings/normalized`;
    const before = (await api.get(path)).items;
    const { id } = await api.pair(tokens.Bradamante, tokens.Rinaldo, { ladder: "normalized", loadout: DUELIST });
    await api.post(`/v1/matches/${id}/resign`, tokens.Rinaldo);
    const history = async () => (await api.get(path)).items;
    await expect
      .poll(history, { timeout: 20_000 })
      .toMatchObject([{ matchId: id, before: before[0].rating }, ...before]);
    expect((await history())[0].rating).toBeGreaterThan(before[0].rating);
  });

  test("the running tournament is finished by players who sign in with their unused links", async () => {
    const { id, links, usedLink } = saved.cup;
    const entrants = { [usedLink.id]: tokens.Ogier };
    for (const link of links) {
      const { player, token } = await api.post("/v1/sign-in-links", null, { code: link.code });
      expect(player.id).toBe(link.id);
      entrants[player.id] = token;
    }
    const { pairings, standings } = await api.finishTournament(id, entrants);
    expect(standings.map(({ rank }) => rank)).toEqual([1, 2, 3, 4]);
    expect(pairings.filter(({ decision }) => decision === "ruling")).toHaveLength(1);
    for (const { decision, matchIds } of pairings) if (decision === "played") await verified(matchIds[0]);
  });

  test("the paused webhook sends its backlog and a past delivery, signed with its old secret", async () => {
    const { id, secret, backlog, delivered } = saved.webhook;
    const path = `/v1/webhooks/${id}`;
    const receiver = await startReceiver();
    // The port is ours only while the receiver listens, so the endpoint goes first.
    onTestFinished(() => api.ok("DELETE", path, tokens.studio).then(receiver.stop));
    await api.ok("PATCH", path, tokens.studio, { url: receiver.url });
    await api.ok("PATCH", path, tokens.studio, { status: "active" });
    for (const each of Object.keys(delivered)) await api.post(`${path}/deliveries/${each}/replay`, tokens.studio);

    const bodies = () =>
      Object.fromEntries(receiver.received.map(({ headers, body }) => [headers["webhook-id"], body]));
    await expect.poll(bodies, { timeout: 20_000 }).toMatchObject({ ...backlog, ...delivered });
    // A match that the release made still knows the endpoint.
    await api.post(`/v1/matches/${saved.repeats["match made by a key"].id}/resign`, tokens.Roland);
    const events = () => receiver.received.map(({ body }) => JSON.parse(body));
    const aborted = () => events().find(({ data }) => data.matchId === saved.repeats["match made by a key"].id);
    expect(await until("the new event", aborted)).toMatchObject({ type: "match.aborted" });
    for (const { headers, body } of receiver.received) {
      expect(new Webhook(secret).verify(body, headers)).toEqual(JSON.parse(body));
    }
  });
});

import { readdirSync } from "node:fs";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { canonicalJson } from "../../src/rules/referee/commitment.ts";
import { verifyTranscript } from "../../src/rules/verify-transcript.ts";
import { startServer, temporaryFolder } from "../support/server.ts";
import { CLIENTS, CSHARP, call, challenger, KOTLIN } from "./clients.ts";
import { type Exchange, editing, type Handler, problem, startProxy } from "./proxy.ts";

const AGAINST_A_BOT = { opponent: { bot: "novice" } };

let server = null;
beforeAll(async () => {
  server = await startServer();
});
afterAll(() => server?.stop());

/** Fails unless the match was played out by both sides, with no clock running out. */
async function playedTranscript(matchId) {
  const transcript = await call(server.url, `/v1/matches/${matchId}/transcript`);
  expect(verifyTranscript(transcript)).toMatchObject({ ok: true });
  expect(new Set(transcript.timeline.map(({ type }) => type))).toEqual(new Set(["join", "commitment", "move"]));
  return transcript;
}

const loseRequest: Handler = async () => null;
const loseReply: Handler = ({ forward }) => forward().then(() => null);
const cutReply: Handler = ({ forward }) => forward().then((reply) => ({ ...reply, body: reply.body.slice(0, 20) }));
const failAtGateway: Handler = ({ forward }) => forward().then(() => ({ status: 502, body: "<h1>Bad gateway</h1>" }));
const deliver: Handler = ({ forward }) => forward();

/** Fails the first four requests of each kind, each in another way, and then every third. */
function badNetwork(log: Exchange[]): Handler {
  const faults = [loseReply, cutReply, loseRequest, failAtGateway];
  return (exchange) => {
    const earlier = log.filter(({ kind }) => kind === exchange.kind).length;
    log.push(exchange);
    const fails = earlier < faults.length || earlier % 3 === 0;
    return (fails ? faults[earlier % faults.length] : deliver)(exchange);
  };
}

test("the two clients play a rated match against each other, over a network that loses requests and replies", async () => {
  const outputs = await Promise.all(
    CLIENTS.map(async (client) => {
      const [log, store] = [[], temporaryFolder()];
      return { log, store, ...(await client.run("play", await startProxy(server.url, badNetwork(log)), store)) };
    }),
  );

  expect(outputs.map(({ code, stderr }) => [code, stderr])).toEqual(CLIENTS.map(() => [0, ""]));
  const transcript = await playedTranscript(/^match (\S+)/.exec(outputs[0].stdout)[1]);
  expect(transcript.rated).toBe(true);
  for (const { stdout, log, store } of outputs) {
    expect(stdout).toContain(`match ${transcript.id}`);
    expect(stdout).toContain(`result ${canonicalJson(transcript.result)}`);
    expect(stdout.match(/(?<=^event ).*/gm)).toEqual(["match.started", "match.finished", "rating.changed"]);
    expect(readdirSync(store).sort()).toEqual(["feed-cursor", "refresh-token"]);
    const keys = ["POST players", "POST tickets"].map((kind) =>
      log.filter((each) => each.kind === kind).map(({ key }) => key),
    );
    for (const sent of keys) expect(sent).toEqual(Array(5).fill(expect.stringMatching(/^[0-9a-f-]{36}$/)));
    expect(keys.map((sent) => new Set(sent).size)).toEqual([1, 1]);
  }
  const salts = transcript.steps.flatMap(({ moves }) => Object.values(moves).flatMap(({ salt }) => salt ?? []));
  expect(new Set(salts).size).toBe(salts.length);
});

test.each([
  { guest: KOTLIN, host: CSHARP },
  { guest: CSHARP, host: KOTLIN },
])("$guest.name joins a challenge from $host.name", async ({ guest, host }) => {
  const { store, matchId } = await challenger(server.url, { escrow: false });

  const outputs = await Promise.all([
    host.run("play", server.url, store, matchId),
    guest.run("play", server.url, temporaryFolder(), matchId),
  ]);

  expect(outputs).toMatchObject(
    ["a", "b"].map((seat) => ({ code: 0, stdout: expect.stringContaining(`seat ${seat}`) })),
  );
  await playedTranscript(matchId);
});

describe.each(CLIENTS)("$name", (client) => {
  async function playBot(handle: Handler) {
    const { store, matchId } = await challenger(server.url, AGAINST_A_BOT);
    return { store, matchId, ...(await client.run("play", await startProxy(server.url, handle), store)) };
  }

  test("refreshes a token that expires in the middle of a match, and waits as long as Retry-After says", async () => {
    const refusals = [problem(401, "token_expired"), problem(429, "rate_limited", { "retry-after": "2" })];
    const log = [];
    const { code, matchId } = await playBot(async (exchange) => {
      log.push(exchange);
      return (exchange.kind === "PUT commitment" && refusals.shift()) || exchange.forward();
    });

    expect(code).toBe(0);
    const [, refresh, limited, accepted] = log.slice(log.findIndex(({ kind }) => kind === "PUT commitment"));
    expect([refresh.kind, accepted.body]).toEqual(["POST tokens", limited.body]);
    expect(accepted.at - limited.at).toBeGreaterThanOrEqual(2000);
    await playedTranscript(matchId);
  });

  test.each(["PUT commitment", "PUT move"])(
    "stops at an unknown refusal of %s, and sends the same move and salt after a restart",
    async (refusedKind) => {
      const refused = [];
      const { store, matchId, ...first } = await playBot(async ({ kind, body, forward }) => {
        if (kind !== refusedKind) return forward();
        refused.push(JSON.parse(body));
        return problem(409, "from_the_future");
      });
      expect(first).toMatchObject({ code: 1, stderr: "from_the_future: From the proxy.\n" });
      expect(refused).toHaveLength(1);

      expect(await client.run("play", server.url, store)).toMatchObject({ code: 0 });
      expect((await playedTranscript(matchId)).steps[0].moves.a).toMatchObject(refused[0]);
    },
  );

  test("reports the result when the match ends while a move is on its way", async () => {
    const { store, matchId, token } = await challenger(server.url, AGAINST_A_BOT);
    const url = await startProxy(server.url, async ({ kind, forward }) => {
      if (kind === "PUT move") await call(server.url, `/v1/matches/${matchId}/resign`, {}, token);
      return forward();
    });

    const { code, stdout } = await client.run("play", url, store);

    expect([code, stdout]).toEqual([0, expect.stringContaining('result {"reason":"resignation","winner":"b"}')]);
  });

  test("tolerates fields, statuses, tasks and events that it does not know", async () => {
    let views = 0;
    const { code, stdout, matchId } = await playBot(
      editing((json, kind) => {
        if (kind === "GET transcript") return;
        for (const part of [json, json.step, ...(json.reveals ?? []), ...Object.values(json.seats ?? {})])
          if (part) part.novelty = { list: [1.5e-9, null, "é\n"] };
        if (kind === "GET events") json.items.unshift({ type: "season.started", season: 2 });
        if (kind === "GET matches" && views++ === 0)
          Object.assign(json, { status: "paused", version: json.version - 1, step: { ...json.step, todo: "ponder" } });
      }),
    );

    expect([code, stdout, views]).toEqual([0, expect.stringContaining("event season.started"), 2]);
    await playedTranscript(matchId);
  });
});

test("both clients go back to the ticket that they had before a restart, even if its status is unknown", async () => {
  const polled = [];
  // The proxy answers as the server would if an earlier launch had taken the ticket.
  const outputs = await Promise.all(
    CLIENTS.map(async (client) => {
      let ticket = null;
      const url = await startProxy(server.url, async (exchange) => {
        if (exchange.kind === "POST tickets") {
          ticket = JSON.parse((await exchange.forward()).body);
          return problem(409, "already_queued");
        }
        if (exchange.kind === "GET tickets") polled.push(client.name);
        if (!ticket || exchange.kind !== "GET players") return exchange.forward();
        return {
          status: 200,
          body: JSON.stringify({ matches: [], ticket: { id: ticket.id, status: "under-review" } }),
        };
      });
      return client.run("play", url, temporaryFolder());
    }),
  );

  expect(outputs).toMatchObject(CLIENTS.map(() => ({ code: 0, stderr: "" })));
  expect(polled).toEqual(expect.arrayContaining(CLIENTS.map(({ name }) => name)));
});

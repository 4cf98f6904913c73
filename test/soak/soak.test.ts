import { expect, test } from "vitest";
import { neverCovered } from "./checker/coverage.js";
import { check } from "./checker/index.js";
import { neverInjected } from "./faults.js";
import { simulate } from "./simulation.js";

const seed = Number(process.env.SEED ?? 1066);
const MATCHES = 150;

const subjectsOf = ({ violations }, rule) => [
  ...new Set(violations.filter((each) => each.rule === rule).map(({ subject }) => subject)),
];

/** Applies a player's latest change again, as a repeat would that nothing stopped: the chain itself stays whole. */
async function applyRatingTwice(runtime, client, playerId) {
  const [last] = (await client.ladder.ratingHistory(playerId, "normalized")).items;
  const [number, again] = [last.number + 1, last.rating + (last.rating - last.before)];
  await runtime.command("edit-storage", {
    playerId,
    sql: `INSERT INTO history
          SELECT (SELECT max(endedAt) + 1 FROM history), matchId, json_set(body,
            '$.change.number', ${number}, '$.change.before', body -> '$.change.rating', '$.change.rating', ${again},
            '$.after.rating.played', ${number}, '$.after.rating.rating', ${again})
          FROM history WHERE matchId = '${last.matchId}'`,
  });
  return last.matchId;
}

/** Deletes a player's oldest rated result from their own object. */
async function deleteResult(runtime, client, playerId) {
  const { matchId } = (await client.ladder.ratingHistory(playerId, "normalized")).items.at(-1);
  await runtime.command("edit-storage", { playerId, sql: `DELETE FROM history WHERE matchId = '${matchId}'` });
  return matchId;
}

/** Leaves D1 as it would be if a write had never reached it. */
async function makeIndexStale(runtime, playerId) {
  const db = await runtime.database();
  await db.prepare("UPDATE ratings SET played = played - 1 WHERE player_id = ?").bind(playerId).run();
}

/** Plays one more move, in a match of its own so that nothing is written after it, and deletes the log's last row. */
async function deleteMove(runtime, workload) {
  const [a, b] = workload.players.map((player) => workload.client(player, "corrupt"));
  const loadout = { archetype: "charger" };
  const { id } = await a.createMatch({ loadout });
  const match = await b.joinMatch(id, loadout);
  await new Promise((acknowledged) => {
    const stop = new AbortController();
    match.onView(() => stop.abort());
    match.play(match.view.step.legal[0], { signal: stop.signal }).catch(acknowledged);
  });
  await runtime.command("edit-storage", {
    matchId: id,
    sql: "UPDATE log SET body = json_remove(body, '$.tail[#-1]') WHERE n = 0",
  });
  return id;
}

/** Adds replies that the server never gave: one for an input that it does not have, and one for a ban. */
function forgeReplies(replyLog, playerId) {
  const input = replyLog.find(({ path, status }) => path.includes("/inputs/") && status === 200);
  replyLog.push(
    { ...input, path: input.path.replace(/\d+$/, "9999") },
    { who: "operator", method: "PUT", path: `/v1/players/${playerId}/ban`, status: 204, text: "" },
  );
  return JSON.parse(input.text).id;
}

// One run serves every corruption, since it is the run that takes the time.
test(`matches under faults break no invariant, and the checker names what is then corrupted (SEED=${seed})`, async () => {
  await simulate(seed, MATCHES, async ({ evidence, injected, splits, workload, runtime }) => {
    const { checked, violations } = await check(evidence);
    console.log(`SEED=${seed}`, injected, checked, splits);
    expect([...workload.errors, ...violations]).toEqual([]);
    expect(checked.matches).toBeGreaterThanOrEqual(MATCHES);
    expect(neverInjected(injected)).toEqual([]);
    expect(neverCovered({ ...checked, ...splits })).toEqual([]);

    const client = workload.client(workload.operator, "corrupt");
    const { items } = await client.ladder.page("normalized");
    const [first, second, third] = items.map(({ player }) => player.id);
    await makeIndexStale(runtime, first);
    expect(new Set((await check(evidence)).violations.map(({ rule, subject }) => `${rule} ${subject}`))).toEqual(
      new Set([`stale profile ${first}`, `stale ladder ${first}`]),
    );

    const doubled = await applyRatingTwice(runtime, client, second);
    const lost = await deleteResult(runtime, client, third);
    const played = await deleteMove(runtime, workload);
    const fight = forgeReplies(evidence.replyLog, workload.players[0].id);
    const ended = evidence.deliveries.find(
      ({ path, body }) => path === "/operator" && body.includes('"match.finished"'),
    );
    const deliveries = evidence.deliveries.filter(({ body }) => body !== ended.body);
    const report = await check({ ...evidence, deliveries });
    expect(subjectsOf(report, "double rating")).toEqual([doubled]);
    expect(subjectsOf(report, "wrong rating")).toContain(doubled);
    expect(subjectsOf(report, "missing rating")).toEqual([lost]);
    expect(subjectsOf(report, "wrong rating event")).toEqual([lost]);
    expect(subjectsOf(report, "wrong history").sort()).toEqual([...new Set([doubled, lost])].sort());
    expect(subjectsOf(report, "wrong account")).toEqual([workload.players[0].id]);
    expect(subjectsOf(report, "lost move")).toEqual([fight, played]);
    expect(report.violations).toContainEqual({
      rule: "lost move",
      subject: played,
      detail: expect.stringContaining("seat b's commitment in step 1"),
    });
    expect(subjectsOf(report, "lost event")).toContain(JSON.parse(ended.body).data.matchId);
  });
}, 180_000);

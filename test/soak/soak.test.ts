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
  await runtime.sql("UPDATE ratings SET played = played - 1 WHERE player_id = ?", playerId);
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

/** Forges the reply to a void, and makes a real refund a little too large for a player who is not in `others`. */
async function corruptVoids(runtime, { replyLog, deliveries }, others) {
  const events = deliveries.filter(({ path }) => path === "/operator").map(({ body }) => JSON.parse(body));
  const dataOf = (wanted) => events.filter(({ type }) => type === wanted).map(({ data }) => data);
  const voids = dataOf("match.voided");
  const { matchId: forged } = dataOf("rating.changed").find((x) => voids.every((y) => x.matchId !== y.matchId));
  const text = JSON.stringify({ matchId: forged, voidedAt: events[0].timestamp, refunds: [] });
  replyLog.push({ who: "operator", method: "POST", path: `/v1/matches/${forged}/void`, status: 200, text });
  const { playerId } = voids
    .flatMap(({ refunds }) => refunds)
    .find((each) => each.bracket === "normalized" && !others.includes(each.playerId));
  const lower = (path) => `SET body = json_set(body, '${path}', (body ->> '${path}') - 0.001)`;
  // Loading takes the rating from any result that is later than the main row, so those change too.
  const sql = `UPDATE ledger ${lower("$.ratings.normalized.rating")};
               UPDATE history ${lower("$.after.rating.rating")} WHERE body ->> '$.change.bracket' = 'normalized'`;
  await runtime.command("edit-storage", { playerId, sql });
  return { forged, refunded: playerId };
}

/** Moves a match back a season, changes what carries over, and makes D1 stale for a season that has ended. */
async function corruptSeasons(runtime, workload, deliveries) {
  const { matchId, season } = deliveries
    .map(({ body }) => JSON.parse(body))
    .find(({ type, data }) => type === "rating.changed" && data.season > 1).data;
  const sql = `UPDATE log SET body = replace(body, '"season":${season}', '"season":${season - 1}')`;
  await runtime.command("edit-storage", { matchId, sql });
  for (const id of ["joust", "cup", "geared"])
    await workload.operate("corrupt", "PATCH", `/v1/ladders/${id}`, { body: { carryOver: 0.1 } });
  await runtime.sql("UPDATE ratings SET played = 99 WHERE bracket IN ('joust', 'cup')");
  return matchId;
}

/** Loses a player's first entry, repeats their second, and gives them an item that no entry did. */
async function corruptGrants(runtime, replyLog) {
  const playerId = replyLog.find(({ path }) => path.endsWith("/grants")).path.split("/")[3];
  await runtime.command("edit-storage", {
    playerId,
    sql: `DELETE FROM grants WHERE number = 1;
          INSERT INTO grants SELECT 999, NULL, requestHash, json_set(body, '$.number', 999) FROM grants WHERE number = 2;
          UPDATE ledger SET body = json_insert(body, '$.items[#]', 'lance/relic')`,
  });
  return playerId;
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
    const [first, second, third] = items.filter(({ played }) => played > 0).map(({ player }) => player.id);
    await makeIndexStale(runtime, first);
    expect(new Set((await check(evidence)).violations.map(({ rule, subject }) => `${rule} ${subject}`))).toEqual(
      new Set([`stale profile ${first}`, `stale ladder ${first}`]),
    );

    const doubled = await applyRatingTwice(runtime, client, second);
    const lost = await deleteResult(runtime, client, third);
    const played = await deleteMove(runtime, workload);
    const fight = forgeReplies(evidence.replyLog, workload.players[0].id);
    const { forged, refunded } = await corruptVoids(runtime, evidence, [second, third]);
    const moved = await corruptSeasons(runtime, workload, evidence.deliveries);
    const buyer = await corruptGrants(runtime, evidence.replyLog);
    const withheld = ["match.finished", "match.voided", "season.ended"].map(
      (type) => evidence.deliveries.find(({ path, body }) => path === "/operator" && body.includes(`"${type}"`)).body,
    );
    const deliveries = evidence.deliveries.filter(({ body }) => !withheld.includes(body));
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
    const [finished, voided, ended] = withheld.map((body) => JSON.parse(body).data);
    expect(subjectsOf(report, "lost event")).toEqual(
      expect.arrayContaining([finished.matchId, voided.matchId, `${ended.ladder} season ${ended.season}`]),
    );
    const detailsOf = (name) => report.violations.filter(({ rule }) => rule === name).map(({ detail }) => detail);
    expect(subjectsOf(report, "wrong season")).toEqual([moved]);
    expect(detailsOf("wrong season")).toContainEqual(expect.stringContaining("It counts in"));
    expect(subjectsOf(report, "wrong carry-over")).not.toEqual([]);
    expect(detailsOf("stale ladder")).toContainEqual(expect.stringContaining('"played":99'));
    expect(subjectsOf(report, "lost void")).toEqual([forged]);
    expect(subjectsOf(report, "wrong rating sum")).toContain(refunded);
    for (const rule of ["lost grant", "double grant", "wrong inventory"])
      expect(subjectsOf(report, rule)).toEqual([buyer]);
  });
}, 180_000);

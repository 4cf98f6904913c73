import { expect, test } from "vitest";
import { check } from "./checker/index.js";
import { neverInjected } from "./faults.js";
import { simulate } from "./simulation.js";

const seed = Number(process.env.SEED ?? 1066);
const MATCHES = 60;

const subjectsOf = ({ violations }, rule) => [
  ...new Set(violations.filter((each) => each.rule === rule).map(({ subject }) => subject)),
];

/** Applies a player's latest change again, as a repeat would that nothing stopped: the chain itself stays whole. */
async function plantDoubleRating(runtime) {
  const db = await runtime.database();
  const last = await db.prepare("SELECT * FROM rating_changes ORDER BY number DESC LIMIT 1").first();
  const { player_id, bracket, number, match_id, ended_at, rating_before, rating, deviation } = last;
  const again = rating + (rating - rating_before);
  await db.batch([
    db
      .prepare(
        `INSERT INTO rating_changes (player_id, bracket, number, match_id, ended_at, rating_before, rating, deviation)
         VALUES (?, ?, ?, ?, ?, ?, ?, ?)`,
      )
      .bind(player_id, bracket, number + 1, match_id, ended_at, rating, again, deviation),
    db
      .prepare("UPDATE ratings SET rating = ?, played = played + 1 WHERE player_id = ? AND bracket = ?")
      .bind(again, player_id, bracket),
  ]);
  return match_id;
}

/** Plays one more move, in a match of its own so that nothing is written after it, and deletes the log's last row. */
async function plantLostMove(runtime, crowd) {
  const [a, b] = crowd.players.map((player) => crowd.client(player, "plant"));
  const loadout = { archetype: "charger" };
  const { id } = await a.createMatch({ loadout });
  const match = await b.joinMatch(id, loadout);
  await new Promise((acknowledged) => {
    const stop = new AbortController();
    match.onView(() => stop.abort());
    match.play(match.view.step.legal[0], { signal: stop.signal }).catch(acknowledged);
  });
  await runtime.order("tamper", {
    matchId: id,
    sql: "UPDATE log SET body = json_remove(body, '$.tail[#-1]') WHERE n = 0",
  });
  return id;
}

// One run serves every plant, since it is the run that takes the time.
test(`matches under faults break no invariant, and the checker names what is then planted (SEED=${seed})`, async () => {
  await simulate(seed, MATCHES, async ({ evidence, injected, crowd, runtime }) => {
    console.log(`SEED=${seed}`, injected);
    const { checked, violations } = await check(evidence);
    expect([...crowd.mishaps, ...violations]).toEqual([]);
    expect(checked.matches).toBeGreaterThanOrEqual(MATCHES);
    expect(neverInjected(injected)).toEqual([]);

    const rated = await plantDoubleRating(runtime);
    expect((await check(evidence)).violations).toMatchObject([{ rule: "double rating", subject: rated }]);

    const played = await plantLostMove(runtime, crowd);
    const ended = evidence.deliveries.find(
      ({ path, body }) => path === "/operator" && body.includes('"match.finished"'),
    );
    const deliveries = evidence.deliveries.filter(({ body }) => body !== ended.body);
    const report = await check({ ...evidence, deliveries });
    expect(subjectsOf(report, "lost move")).toEqual([played]);
    expect(report.violations).toContainEqual({
      rule: "lost move",
      subject: played,
      detail: expect.stringContaining("seat b's commitment in step 1"),
    });
    expect(subjectsOf(report, "lost event")).toContain(JSON.parse(ended.body).data.matchId);
  });
}, 180_000);

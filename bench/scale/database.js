// What a rated match costs D1, measured on the local one with the server's own statements and a full ladder.
import assert from "node:assert/strict";
import { Miniflare } from "miniflare";
import { databaseWorker } from "../../dist/cli/local/database.js";
import { migrate } from "../../dist/cli/local/migrate.js";
import { writeIndex } from "../../dist/store/player-index.js";
import { findWebhooks } from "../../dist/store/webhooks.js";
import { median } from "../figures.js";

export const LADDER_PLAYERS = 250_000;
const ENTRIES_PER_BATCH = 400;
const BATCHES = 41;
/** These are written by the server's own code, to measure their size. Copies of them fill the rest of the ladder. */
const WRITTEN_PLAYERS = 10_000;

const idOf = (n) => (Math.imul(n, 2_654_435_761) >>> 0).toString(16).padStart(8, "0").repeat(4);

function entryOf(n, version) {
  const rating = 1100 + ((n * 7919 + version * 104_729) % 80_000) / 100 + 1 / 3;
  const normalized = {
    rating,
    deviation: n % 4 ? 70 + 1 / 3 : 200,
    volatility: 0.06,
    played: version,
    playedAt: version,
  };
  return { playerId: idOf(n), version, listed: true, ratings: { normalized } };
}

function withAccount(entry) {
  const cosmetics = { tabard: { field: "azure", charge: "lion" } };
  const account = { id: entry.playerId, name: "Bradamante", cosmetics, region: "weur", epoch: 0, createdAt: 1e12 };
  return { ...entry, account: { ...account, requestHash: "0".repeat(64), signIns: ["0".repeat(64)] } };
}

/** `n % WRITTEN_PLAYERS` is the player whom player `n` copies. */
function fillLadder(db) {
  const idInSql = (n) => `replace('xxxx', 'x', printf('%08x', (${n}) * 2654435761 % 4294967296))`;
  const columns = "bracket, version, counted, listed, rounded, established, played, played_at, deviation, volatility";
  return db
    .prepare(
      `WITH RECURSIVE numbers (n) AS (SELECT ${WRITTEN_PLAYERS} UNION ALL SELECT n + 1 FROM numbers WHERE n + 1 < ${LADDER_PLAYERS})
       INSERT INTO ratings (player_id, rating, ${columns})
       SELECT ${idInSql("n")}, rating + n / 1e7, ${columns}
       FROM numbers CROSS JOIN ratings ON player_id = ${idInSql(`n % ${WRITTEN_PLAYERS}`)}`,
    )
    .run();
}

/** Returns the milliseconds that D1 reports for one rating and for one match's lookup, and the bytes that one player takes. */
export async function measureDatabase() {
  const miniflare = new Miniflare({ cf: false, workers: [databaseWorker(["DB"])] });
  try {
    await migrate(miniflare);
    const real = await miniflare.getD1Database("DB");
    let [ms, bytes] = [0, 0];
    const note = (result) => {
      [ms, bytes] = [ms + result.meta.duration, result.meta.size_after];
      return result;
    };
    const db = {
      prepare: (sql) => real.prepare(sql),
      batch: async (statements) => (await real.batch(statements)).map(note),
    };
    const reader = {
      prepare: (sql) => ({ bind: (json) => ({ all: () => real.prepare(sql).bind(json).all().then(note) }) }),
    };
    for (let from = 0; from < WRITTEN_PLAYERS; from += 2000) {
      await writeIndex(
        db,
        Array.from({ length: 2000 }, (_, i) => withAccount(entryOf(from + i, 1))),
      );
    }
    const bytesPerPlayer = bytes / WRITTEN_PLAYERS;
    const { meta } = await fillLadder(real);
    assert.equal(meta.changes, LADDER_PLAYERS - WRITTEN_PLAYERS);
    const ratingMs = [];
    let lookupMs = 0;
    for (let batch = 0; batch < BATCHES; batch++) {
      const players = Array.from({ length: ENTRIES_PER_BATCH }, (_, i) => (batch * 31 + i * 617) % LADDER_PLAYERS);
      ms = 0;
      await writeIndex(
        db,
        players.map((n) => entryOf(n, batch + 2)),
      );
      ratingMs.push(ms / ENTRIES_PER_BATCH);
      ms = 0;
      await findWebhooks(reader, ["operator", ...players.map((n) => `player:${idOf(n)}`)]);
      // A mean, since D1 reports whole milliseconds and a lookup takes about one.
      lookupMs += ms / (ENTRIES_PER_BATCH / 2) / BATCHES;
    }
    return { msPerRating: median(ratingMs), msPerLookup: lookupMs, bytesPerPlayer };
  } finally {
    await miniflare.dispose();
  }
}

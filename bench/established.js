import { createHash, randomBytes } from "node:crypto";
import { runBatch } from "../dist/cli/local/database.js";

/** Writes players with a settled rating of 1500 straight into D1, as a restored backup would. Gives their refresh tokens. */
export async function addEstablishedPlayers(miniflare, count, region = null) {
  const ids = Array.from({ length: count }, () => randomBytes(16).toString("hex"));
  const tokens = ids.map((id) => `tyr_${id}_bench_mark`);
  const rows = JSON.stringify(ids.map((id, i) => [id, createHash("sha256").update(tokens[i]).digest("hex"), region]));
  const inserts = [
    "players (id, name, cosmetics, region, created_at) SELECT value ->> 0, 'Rider', '{}', value ->> 2, 0",
    "sign_ins (player_id, token_hash, created_at) SELECT value ->> 0, value ->> 1, 0",
    // Last played in the far future, so that no idle weeks have raised their deviation.
    `ratings (player_id, bracket, rating, deviation, volatility, played, played_at, rounded, established, listed)
     SELECT value ->> 0, 'normalized', 1500, 60, 0.06, 50, 1e13, 1500, 1, 1`,
  ];
  await runBatch(
    miniflare,
    inserts.map((insert) => [`INSERT INTO ${insert} FROM json_each(?)`, rows]),
  );
  return tokens;
}

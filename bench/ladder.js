// How many rows a ladder read scans, by D1's own count, with 10,000 and with 100,000 rated players.
import { readdirSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { Miniflare } from "miniflare";

const SIZES = [10_000, 100_000];
const at = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));

const { outputFiles } = await build({
  entryPoints: [at("src/store/ladder.ts")],
  bundle: true,
  format: "esm",
  platform: "node",
  write: false,
});
const { findRank, ladderPage } = await import(
  `data:text/javascript;base64,${Buffer.from(outputFiles[0].text).toString("base64")}`
);

/** A third are tied on the two ratings that a first match gives. The rest are a bell around 1500, a tenth of them established. */
const FILL = `
  WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ?),
  drawn AS (SELECT i, CASE i % 6 WHEN 0 THEN 1662.31 WHEN 1 THEN 1337.69
    ELSE 600 + (i * 7919 % 6007 + i * 104729 % 5987 + i * 1299709 % 6011) / 10.0 END AS rating,
    i % 6 > 1 AND i % 10 = 2 AS established FROM n)
  INSERT INTO ratings (player_id, bracket, rating, deviation, volatility, played, played_at, rounded, established, listed)
  SELECT 'p' || i, 'normalized', rating, iif(established, 80, 290), 0.06, 1, 0, round(rating), established, 1 FROM drawn`;

const COUNT = `
  INSERT INTO rating_counts SELECT 'normalized', rounded >> 7, json_group_object('' || rounded, everyone), json_group_object('' || rounded, established)
  FROM (SELECT rounded, count(*) AS everyone, sum(established) AS established FROM ratings GROUP BY rounded) GROUP BY 2`;

async function measure(db, size) {
  for (const file of readdirSync(at("migrations")).sort())
    await db.batch([db.prepare(readFileSync(at(`migrations/${file}`), "utf8"))]);
  await db.batch([db.prepare(FILL).bind(size), db.prepare(COUNT)]);
  await db
    .prepare("INSERT INTO players (id, name, cosmetics, created_at) SELECT player_id, 'Rider', '{}', 0 FROM ratings")
    .run();

  async function rowsRead(read) {
    let rows = 0;
    const batch = async (statements) => {
      const results = await db.batch(statements);
      for (const { meta } of results) rows += meta.rows_read;
      return results;
    };
    const answer = await read({ prepare: (sql) => db.prepare(sql), batch });
    if (answer.items ? answer.items.length !== 50 : answer.below.length !== 3)
      throw new Error("The read came back short");
    return rows;
  }
  const place = async (share) =>
    (
      await db
        .prepare("SELECT rating, player_id FROM ratings ORDER BY rating DESC, player_id DESC LIMIT 1 OFFSET ?")
        .bind(Math.floor(size * share))
        .raw()
    )[0];
  const page = (after, provisional = true) =>
    rowsRead((reader) => ladderPage(reader, "normalized", { limit: 50, provisional }, after));
  const rank = ([, id]) => rowsRead((reader) => findRank(reader, "normalized", id, 3));
  const [middle, last, tied] = [await place(0.5), await place(0.99), [1662.31, "p5004"]];
  return {
    "first page": await page(),
    "page inside a tie": await page(tied),
    "page 99% down": await page(last),
    "page without provisional players": await page(middle, false),
    "own rank, inside a tie": await rank(tied),
    "own rank, 99% down": await rank(last),
  };
}

const miniflare = new Miniflare({
  cf: false,
  modules: true,
  script: "export default {}",
  d1Databases: SIZES.map((size) => `DB${size}`),
});
try {
  const [small, large] = [
    await measure(await miniflare.getD1Database(`DB${SIZES[0]}`), SIZES[0]),
    await measure(await miniflare.getD1Database(`DB${SIZES[1]}`), SIZES[1]),
  ];
  const rows = Object.keys(small).map((read) => ({
    read,
    "10,000": small[read],
    "100,000": large[read],
    ratio: Number((large[read] / small[read]).toFixed(2)),
  }));
  console.table(rows);
} finally {
  await miniflare.dispose();
}

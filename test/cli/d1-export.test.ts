// The real Wrangler, on local databases.
import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { expect, test } from "vitest";
import { Api } from "../released/data/api.js";
import { run, startServer, temporaryFolder } from "../support/server.ts";
import { copySecrets, LADDER, ranked, rowsIn, signUp, TICKET, unpackRelease } from "../support/stored-data.ts";

const WRANGLER = createRequire(import.meta.url).resolve("wrangler");
const CONFIG = 'name = "tiltyard"\nd1_databases = [{ binding = "DB", database_id = "tiltyard" }]\n';

/** Runs `wrangler d1` on the database of a server's data folder. */
async function d1(data, command, ...args) {
  const cwd = temporaryFolder();
  writeFileSync(join(cwd, "wrangler.toml"), CONFIG);
  mkdirSync(join(cwd, ".wrangler/state"), { recursive: true });
  symlinkSync(data, join(cwd, ".wrangler/state/v3"));
  const env = {
    HOME: cwd,
    CLOUDFLARE_CF_FETCH_ENABLED: "false",
    WRANGLER_HIDE_BANNER: "true",
    WRANGLER_SEND_METRICS: "false",
    WRANGLER_SEND_ERROR_REPORTS: "false",
  };
  const { code, stderr } = await run(process.execPath, [WRANGLER, "d1", command, "DB", "--local", ...args], {
    cwd,
    env,
  });
  expect(code, stderr).toBe(0);
}

async function serving(data, work) {
  const server = await startServer({ data });
  try {
    return await work(new Api(server.url), server);
  } finally {
    await server.stop();
  }
}

/** An export has ratings as decimals, which SQLite does not always parse to the nearest double. */
const toTwelveDigits = (value) =>
  JSON.parse(JSON.stringify(value), (_, each) =>
    typeof each === "number" && !Number.isInteger(each) ? Number(each.toPrecision(12)) : each,
  );

test.for([
  ["a new database", () => {}],
  ["a database upgraded from the first release", unpackRelease],
])("%s is exported, and imported into an empty one", async ([, prepare]) => {
  const [source, target] = [temporaryFolder(), temporaryFolder()];
  await prepare(source);
  const { winner, loser, ladder } = await serving(source, async (api, { operatorKey }) => {
    const [winner, loser] = [await signUp(api, "D'Artagnan; --"), await signUp(api, '巴御前 "\\n"')];
    const { key } = await api.post("/v1/keys", operatorKey, { name: "League", scopes: ["tournaments"] });
    await api.post("/v1/tournaments", key, { name: "Cup", format: "swiss" });
    const { id } = await api.pair(winner.token, loser.token, TICKET);
    await api.post(`/v1/matches/${id}/resign`, loser.token);
    await ranked(api, winner, 1);
    return { winner, loser, ladder: await api.get(LADDER) };
  });

  const file = join(temporaryFolder(), "export.sql");
  await d1(source, "export", "--output", file);
  await d1(target, "execute", "--file", file);

  const rows = await rowsIn(source);
  expect(rows.ratings.map(({ player_id }) => player_id)).toEqual(expect.arrayContaining([winner.id, loser.id]));
  expect(toTwelveDigits(await rowsIn(target))).toEqual(toTwelveDigits(rows));

  copySecrets(source, target);
  await serving(target, async (api) => {
    expect(toTwelveDigits(await api.get(LADDER))).toEqual(toTwelveDigits(ladder));
    const signIn = async ({ refreshToken }) => (await api.post("/v1/tokens", null, { refreshToken })).token;
    const { id } = await api.pair(await signIn(winner), await signIn(loser), TICKET);
    await api.post(`/v1/matches/${id}/resign`, winner.token);
    await ranked(api, winner, 2);
    const { items } = await api.get(LADDER);
    const above = (rating) => items.filter((each) => Math.round(each.rating) > Math.round(rating)).length;
    expect(items).toHaveLength(ladder.items.length);
    expect(items.map(({ rank }) => rank)).toEqual(items.map(({ rating }) => above(rating) + 1));
  });
});

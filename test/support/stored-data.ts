// Data for the tests that copy a server's data elsewhere.
import { copyFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { Miniflare } from "miniflare";
import { expect } from "vitest";
import { databaseWorker, runBatch } from "../../src/cli/local/database.ts";
import { until } from "../released/data/api.js";
import { ROOT, run } from "./server.ts";

export const TICKET = { ladder: "normalized", loadout: { archetype: "duelist" } };
export const LADDER = "/v1/ladders/normalized?provisional=true";

/** Unpacks the first release's data folder, and returns what was recorded with it. */
export async function unpackRelease(folder) {
  const release = join(ROOT, "test/released/data/releases/0.1.0");
  expect(await run("tar", ["-xzf", join(release, "data.tar.gz"), "-C", folder])).toMatchObject({ code: 0 });
  return JSON.parse(gunzipSync(readFileSync(join(release, "replies.json.gz"))).toString());
}

export const copySecrets = (from, to) => copyFileSync(join(from, "secrets.json"), join(to, "secrets.json"));

export async function signUp(api, name) {
  const { player, token, refreshToken } = await api.post("/v1/players", null, { name });
  return { id: player.id, token, refreshToken };
}

/** Waits until a player's place on the ladder counts that many matches. */
export function ranked(api, { id }, played) {
  const place = async () => (await api.call("GET", `/v1/ladders/normalized/players/${id}`)).body;
  return until("the ladder", async () => (await place()).played === played);
}

/** Gives `work` a function that runs statements on the database of a data folder that no server is using. */
export async function withDatabase(data, work) {
  const miniflare = new Miniflare({
    cf: false,
    defaultPersistRoot: data,
    workers: [databaseWorker({ DB: "tiltyard" })],
  });
  try {
    return await work((statements) => runBatch(miniflare, statements));
  } finally {
    await miniflare.dispose();
  }
}

/** Every table's rows, by its name. */
export function rowsIn(data) {
  return withDatabase(data, async (batch) => {
    const [names] = await batch([["SELECT name FROM sqlite_master WHERE type = 'table'"]]);
    const tables = names.map(({ name }) => name).filter((name) => !/^(_|sqlite_)/.test(name));
    const rows = await batch(tables.map((name) => [`SELECT * FROM ${name}`]));
    return Object.fromEntries(tables.map((name, i) => [name, rows[i]]));
  });
}

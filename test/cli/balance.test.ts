import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { CLASSIC } from "../../src/rules/games/joust/classic.ts";
import { survey } from "../../src/rules/games/joust/solver/survey.ts";
import { startServer, temporaryFolder, tiltyard } from "../support/server.ts";

const changes = { passes: 1, accuracy: { ...CLASSIC.accuracy, counter: 30 } };
const SHORT = { ...CLASSIC, ...changes };

function fileWith(content, name = "short.json") {
  const file = join(temporaryFolder(), name);
  writeFileSync(file, content);
  return file;
}

test("--json gives each chance from both sides, and shares of play that add up", async () => {
  const file = fileWith(JSON.stringify({ base: "classic", changes }));
  const { code, stdout, stderr } = await tiltyard(["balance", "--ruleset", file, "--json"]);
  const { matchups, usage } = JSON.parse(stdout);
  const { chance } = survey(SHORT, ["charger", "duelist"]);

  expect([code, stderr]).toEqual([0, expect.stringContaining("15 of 15")]);
  expect(matchups.charger).toMatchObject({ charger: 0.5, duelist: expect.closeTo(chance, 3) });
  expect(matchups.duelist.charger).toBeCloseTo(1 - chance, 3);
  for (const shares of Object.values(usage))
    expect(Object.values(shares).reduce((sum, each) => sum + each)).toBeCloseTo(1, 2);
});

test("a ruleset saved from the API by PowerShell gives a table and a page, where its id stays text", async () => {
  const guide = { ...SHORT, id: "<script>", game: "joust", names: {} };
  const file = fileWith(Buffer.from(`\ufeff${JSON.stringify(guide, null, 2)}\r\n`, "utf16le"));
  const { stdout } = await tiltyard(["balance", "--ruleset", file, "--page", `${file}.html`]);
  const page = readFileSync(`${file}.html`, "utf8");

  expect(stdout).toMatch(/^charger +50\.0( +\d+\.\d){6}$/m);
  expect(page.match(/hsl\(/g)).toHaveLength(6 * 7);
  expect(page).toContain("The balance of &#60;script&#62;");
});

test.each([
  ['{"changes": {"passes": 50}}', "passes: Too big"],
  ['{"base": "other", "changes": {}}', "must be one of classic"],
  ['{"changes": 3}', "must be an object"],
  ['{"changes": []}', "must be an object"],
  ['{"bsae": "balanced", "changes": {"passes": 1}}', "not bsae"],
  ["null", "is not a ruleset"],
  ["passes: 3", "is not JSON"],
])("%s is refused", async (content, cause) => {
  expect(await tiltyard(["balance", "--ruleset", fileWith(content)])).toEqual({
    code: 1,
    stdout: "",
    stderr: expect.stringContaining(cause),
  });
});

test("an unknown ruleset, or a page that cannot be written, is refused before any solving", async () => {
  expect(await tiltyard(["balance", "--ruleset", "clasic"])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("classic, scaled"),
  });
  for (const page of [join(temporaryFolder(), "missing", "page.html"), temporaryFolder()]) {
    expect(await tiltyard(["balance", "--ruleset", fileWith(JSON.stringify(SHORT)), "--page", page])).toMatchObject({
      code: 2,
      stderr: expect.stringMatching(/^Cannot write/),
    });
  }
});

test("a stored ruleset is solved from its URL, and its bare id is told so", async ({ onTestFinished }) => {
  const server = await startServer();
  onTestFinished(() => server.stop());
  const post = async (path, key, body) => {
    const request = { method: "POST", headers: { authorization: `Bearer ${key}` }, body: JSON.stringify(body) };
    return (await fetch(server.url + path, request)).json();
  };
  const { key } = await post("/v1/keys", server.operatorKey, { name: "Lab", scopes: ["matches"] });
  const { id } = await post("/v1/rulesets", key, { base: "classic", changes });

  const { stdout } = await tiltyard(["balance", "--ruleset", `${server.url}/v1/rulesets/${id}`, "--json"]);
  expect(JSON.parse(stdout).ruleset).toBe(id);
  expect((await tiltyard(["balance", "--ruleset", id])).stderr).toContain("/v1/rulesets/ID");
});

const QUICK = JSON.stringify({
  base: "tourney",
  changes: { passes: 1, melee: { hitsToWin: 1 }, shift: { minStamina: 120 } },
});
const lab = (...flags) => tiltyard(["balance", "--ruleset", fileWith(QUICK), ...flags]);
const LANCER = { archetype: "duelist", gear: { lance: { rarity: "giga", secondary: "control" } } };

test("--loadouts prints the table of named loadouts", async () => {
  const file = fileWith(
    JSON.stringify({ bare: { archetype: "duelist" }, twin: { archetype: "duelist" }, lancer: LANCER }),
  );
  const { matchups, loadouts, precision } = JSON.parse((await lab("--loadouts", file, "--json")).stdout);

  expect([precision, loadouts.lancer]).toEqual(["close", { gearScore: 27, strength: null }]);
  expect(matchups.bare.twin).toBeCloseTo(0.5, 2);
  expect(matchups.lancer.bare).toBeGreaterThan(0.55);
  expect(matchups.lancer.bare + matchups.bare.lancer).toBeCloseTo(1, 3);
  expect((await lab("--loadouts", file)).stdout).toMatch(/^lancer( +\d+\.\d){2} +50\.0 +27$/m);
});

test.each([
  [[LANCER, LANCER], "2 to 16 loadouts"],
  [{ alone: LANCER }, "2 to 16 loadouts"],
  [{ lancer: LANCER, "two\nlines": LANCER }, "on one line"],
  [{ lancer: LANCER, wizard: { archetype: "wizard" } }, "wizard in"],
])("the loadouts %j are refused", async (content, cause) => {
  const refusal = await lab("--loadouts", fileWith(JSON.stringify(content)));
  expect(refusal).toEqual({ code: 1, stdout: "", stderr: expect.stringContaining(cause) });
});

test("--worth gives every piece its points, and a higher rarity more", async () => {
  const { stdout } = await lab("--worth");
  const mean = (id) => Number(stdout.match(new RegExp(`^${id} +(-?[\\d.]+)$`, "m"))[1]);

  expect(stdout.match(/^\w+ \+ \w+( +-?\d+\.\d){7}$/gm)).toHaveLength(22);
  expect(mean("giga")).toBeGreaterThan(mean("common"));
  expect(mean("lance")).toBeGreaterThan(mean("reins"));
});

test("--search writes a ruleset whose figures are those that it printed", async () => {
  const out = join(temporaryFolder(), "found.json");
  const { stdout, stderr } = await lab("--search", "20", "--out", out, "--json");
  const again = await tiltyard(["balance", "--ruleset", out, "--precision", "rough", "--json"]);

  expect(stderr.match(/^Step \d+ of 20/gm).length).toBeGreaterThan(1);
  expect(JSON.parse(stdout).missed.length).toBeGreaterThan(0);
  expect(JSON.parse(again.stdout).matchups).toEqual(JSON.parse(stdout).matchups);
});

test("--fit writes a ruleset under which --pairs finds more fair pairs", async () => {
  const out = join(temporaryFolder(), "fitted.json");
  const flags = ["--pairs", "20", "--precision", "rough", "--json"];
  const { strength } = JSON.parse((await lab("--fit", "40", "--out", out, "--json")).stdout);
  const [before, after] = [await lab(...flags), await tiltyard(["balance", "--ruleset", out, ...flags])];

  expect(JSON.parse(readFileSync(out, "utf8")).changes).toMatchObject({ passes: 1, strength });
  expect(JSON.parse(after.stdout).fair).toBeGreaterThan(JSON.parse(before.stdout).fair);
});

test.each([
  ["--search 5", "Give --out"],
  ["--out found.json", "--search or --fit"],
  ["--worth --pairs 5", "cannot be used with"],
  ["--fit 3", "from 40 to 10000"],
  ["--precision perfect", "rough, close, exact"],
])("%s is wrong usage", async (flags, cause) => {
  expect(await lab(...flags.split(" "))).toEqual({ code: 2, stdout: "", stderr: expect.stringContaining(cause) });
});

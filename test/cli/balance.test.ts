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

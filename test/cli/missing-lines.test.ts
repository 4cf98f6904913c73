import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { checkForMissingLines } from "../../src/cli/config/missing-lines.ts";
import { packageConfig, readConfig } from "../../src/cli/config/read.ts";
import { wranglerToml } from "../../src/cli/init/files.ts";
import { temporaryFolder } from "../support/server.ts";

const { toml: TODAY, path: PACKAGE_FILE } = packageConfig();
const LATER = {
  ...TODAY,
  durable_objects: { bindings: [...TODAY.durable_objects.bindings, { name: "LATER", class_name: "LaterActor" }] },
  migrations: [...TODAY.migrations, { tag: "later", new_sqlite_classes: ["LaterActor"] }],
  ratelimits: [...TODAY.ratelimits, { name: "RATE_LATER", namespace_id: "7199", simple: { limit: 5, period: 60 } }],
};

function fileWith(text) {
  const file = join(temporaryFolder(), "wrangler.toml");
  writeFileSync(file, text);
  return file;
}

/** What the check throws and prints. */
function check(file, wanted) {
  const printed = vi.spyOn(console, "error").mockReturnValue();
  onTestFinished(() => printed.mockRestore());
  try {
    checkForMissingLines(readConfig(file), wanted);
    return { error: null, warnings: printed.mock.calls.flat() };
  } catch (error) {
    return { error: error.message, warnings: printed.mock.calls.flat() };
  }
}

test.each([
  ["", "later"],
  ['[[migrations]]\ntag = "later"\nnew_sqlite_classes = ["TheirOwn"]\n', "tiltyard-later"],
])("a project is told the lines that a later release needs, and pasting them is enough", (own, tag) => {
  const file = fileWith(`${wranglerToml("studio", TODAY)}\n${own}`);
  expect(check(file, TODAY)).toEqual({ error: null, warnings: [] });

  const { error } = check(file, LATER);
  const [, lines] = /At the end of the file:\n(.*)\nsrc\/worker.ts must also export LaterActor\.$/s.exec(error);
  expect(lines).not.toContain("MatchActor");
  appendFileSync(file, lines);
  expect(check(file, LATER)).toEqual({ error: null, warnings: [] });
  expect(readConfig(file).toml.migrations.at(-1)).toEqual({ tag, new_sqlite_classes: ["LaterActor"] });
});

test("a file that lists its bindings inline is given the line in that form", () => {
  expect(check(PACKAGE_FILE, LATER).error).toContain(
    'In the bindings of [durable_objects]:\n\n{ name = "LATER", class_name = "LaterActor" },',
  );
});

test("a missing database is named after the Worker", () => {
  const file = fileWith(wranglerToml("studio", TODAY).replace(/\[\[d1_databases.*?\n\n/s, ""));
  expect(check(file).error).toContain('[[d1_databases]]\nbinding = "DB"\ndatabase_name = "studio"');
});

test("what a server can run without is only a warning", () => {
  const text = readFileSync(PACKAGE_FILE, "utf8")
    .replace(', "enable_request_signal"', "")
    .replace('RATE_LIMITS = "on"', 'RATE_LIMITS = "off"')
    .replace('"RATE_KEY"', '"OTHER"');
  expect(check(fileWith(text))).toEqual({
    error: null,
    warnings: [expect.stringMatching(/compatibility_flags = .*"enable_request_signal".*name = "RATE_KEY"/s)],
  });
});

test("the package's wrangler.toml has no section that the check does not know", () => {
  const compared = ["compatibility_flags", "assets", "d1_databases", "durable_objects", "migrations", "ratelimits"];
  const ownersChoice = ["name", "main", "compatibility_date", "send_metrics", "build", "observability", "vars"];
  const addedByOwner = ["account_id", "routes", "workers_dev"];
  const known = [...compared, ...ownersChoice, ...addedByOwner];
  expect(Object.keys(TODAY).filter((key) => !known.includes(key))).toEqual([]);
  expect(TODAY.d1_databases.map(({ binding }) => binding)).toEqual(["DB"]);
});

import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import fc from "fast-check";
import { parse } from "smol-toml";
import { describe, expect, test } from "vitest";
import { packageConfig } from "../../src/cli/config/read.ts";
import { projectName, wranglerToml } from "../../src/cli/init/files.ts";
import { recordedSource } from "../../src/cli/init/source.ts";
import { ROOT, run, temporaryFolder, tiltyard } from "../support/server.ts";

const manifestIn = (folder) => JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));

describe("the folder", () => {
  test("may be new, with new parents and an odd name, and a clone's project depends on the clone", async () => {
    const cwd = temporaryFolder();
    expect(await tiltyard(["init", "games/My Café (2)"], { cwd })).toMatchObject({ code: 0, stderr: "" });
    const root = join(cwd, "games/My Café (2)");
    expect(manifestIn(root)).toMatchObject({ name: "my-cafe-2", dependencies: { tiltyard: `file:${resolve(ROOT)}` } });
    expect(parse(readFileSync(join(root, "wrangler.toml"), "utf8")).name).toBe("my-cafe-2");
    expect(readFileSync(join(root, ".npmrc"), "utf8")).toContain("install-links=true");
    expect(readFileSync(join(root, ".gitignore"), "utf8")).toMatch(/^\.tiltyard\/\n\.deploy\/$/m);
  });

  test("may be the empty one that it is run in", async () => {
    const cwd = temporaryFolder();
    expect(await tiltyard(["init", "."], { cwd })).toMatchObject({ code: 0 });
    expect(existsSync(join(cwd, "src/games.ts"))).toBe(true);
  });

  test.each([
    [".", "it is not empty (it has .notes)"],
    [".notes", "it is a file"],
    [".notes/inside", "not a directory"],
  ])("%s is refused, and nothing changes", async (folder, cause) => {
    const cwd = temporaryFolder();
    writeFileSync(join(cwd, ".notes"), "mine");
    expect(await tiltyard(["init", folder], { cwd })).toMatchObject({
      code: 1,
      stderr: expect.stringContaining(cause),
    });
    expect([readdirSync(cwd), readFileSync(join(cwd, ".notes"), "utf8")]).toEqual([[".notes"], "mine"]);
  });

  test("always gives a name that npm and Cloudflare accept, and never the default server's", () => {
    fc.assert(
      fc.property(fc.oneof(fc.string({ maxLength: 120, size: "max" }), fc.string({ unit: "binary" })), (folder) => {
        expect(projectName(folder)).toMatch(/^[a-z0-9]([a-z0-9-]{0,48}[a-z0-9])?$/);
      }),
      { seed: 1 },
    );
    expect(["Tiltyard", "游戏"].map(projectName)).toEqual(["tiltyard-project", "tiltyard-project"]);
  });
});

describe("the dependency on Tiltyard", () => {
  function sourceOf(resolved, installer = temporaryFolder()) {
    mkdirSync(join(installer, "node_modules"));
    const packages = { "node_modules/tiltyard": { version: "1.2.3", resolved } };
    writeFileSync(join(installer, "node_modules/.package-lock.json"), JSON.stringify({ packages }));
    return recordedSource(join(installer, "node_modules/tiltyard"));
  }
  const GIT = `git+ssh://git@example.com/studio/tiltyard.git#${"a".repeat(40)}`;

  test.each([
    ["https://packages.example.com/tiltyard/-/tiltyard-1.2.3.tgz", "1.2.3"],
    [undefined, "1.2.3"],
    ["https://example.com/releases/tiltyard-1.2.3.tgz", "https://example.com/releases/tiltyard-1.2.3.tgz"],
    [GIT, GIT],
    ["file:deleted.tgz", undefined],
  ])("when installed from %s is %s", (resolved, spec) => {
    expect(sourceOf(resolved)?.spec).toBe(spec);
  });

  test("is a tarball's absolute path", () => {
    const installer = temporaryFolder();
    writeFileSync(join(installer, "a b.tgz"), "");
    expect(sourceOf("file:a b.tgz", installer)).toEqual({
      spec: `file:${join(installer, "a b.tgz")}`,
      isFolder: false,
    });
  });

  /** Laid out as `npm install --global` does it, which leaves no record of the source. */
  function globalCopy() {
    const copy = join(temporaryFolder(), "node_modules/tiltyard");
    for (const name of ["package.json", ...manifestIn(ROOT).files]) {
      cpSync(join(ROOT, name), join(copy, name), { recursive: true });
    }
    symlinkSync(join(ROOT, "node_modules"), join(copy, "node_modules"));
    return join(copy, "dist/cli/main.js");
  }

  test("is a packed copy inside the project when its source is unknown", async () => {
    const root = temporaryFolder();
    expect(await run(process.execPath, [globalCopy(), "init", root])).toMatchObject({ code: 0 });
    const tarball = `vendor/tiltyard-${manifestIn(ROOT).version}.tgz`;
    expect(manifestIn(root).dependencies.tiltyard).toBe(`file:${tarball}`);
    const files = (await run("tar", ["-tzf", join(root, tarball)])).stdout.split("\n");
    expect(files).toEqual(expect.arrayContaining(["package/dist/server.js", "package/template/gitignore"]));
  });

  test("leaves no folder behind if it cannot be packed", async () => {
    const cwd = temporaryFolder();
    const failed = await run(process.execPath, [globalCopy(), "init", "new/app"], { cwd, env: { PATH: cwd } });
    expect(failed).toMatchObject({ code: 1, stderr: expect.stringMatching(/Cannot make a project.*npm pack/s) });
    expect(readdirSync(cwd)).toEqual([]);
  });
});

describe("wrangler.toml", () => {
  const { toml } = packageConfig();

  test("takes whatever a later release adds", () => {
    const later = { ...toml, triggers: { crons: ["0 0 * * *"] }, vars: { ...toml.vars, SEASONS: "off" } };
    expect(parse(wranglerToml("studio", later))).toMatchObject({
      triggers: later.triggers,
      vars: { SEASONS: "off", LADDER_RULESET: "recommended" },
      durable_objects: toml.durable_objects,
      migrations: toml.migrations,
    });
  });

  test("shares no account, domain, database or rate limit with a deployed clone", () => {
    const d1_databases = [{ ...toml.d1_databases[0], database_id: "theirs" }];
    const deployed = { ...toml, account_id: "theirs", routes: [{ pattern: "theirs.example.com" }], d1_databases };
    expect(wranglerToml("studio", deployed)).not.toMatch(/theirs|\[build\]/);
    const all = [toml, parse(wranglerToml("studio", toml)), parse(wranglerToml("other", toml))];
    const namespaces = all.flatMap(({ ratelimits }) => ratelimits.map(({ namespace_id }) => namespace_id));
    expect(new Set(namespaces).size).toBe(3 * toml.ratelimits.length);
  });
});

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { FetchingJSONSchemaStore, InputData, JSONSchemaInput, quicktype } from "quicktype-core";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { linkedProject } from "../support/project.ts";
import { newFolder, ROOT, removeFolder, run, startServer } from "../support/server.ts";

const OFFLINE = { REDOCLY_TELEMETRY: "off", REDOCLY_SUPPRESS_UPDATE_NOTICE: "true" };

/** Sockets answer 101, and OpenAPI has no place for their frames. A new heading may lack a description. */
const ACCEPTED_WARNINGS = /^operation-2xx-response .*socket|^no-unused-components .*Frame$|^tag-description /;

const PLAIN_OBJECTS = readFileSync(join(ROOT, "test/fixtures/games/plain-objects.js"), "utf8");

/** `fields` gives, for some of a server's games, a field of its state that no other game's state has. */
const SERVERS = [
  { title: "the built-in games", fields: { joust: "passes", arena: "fighters", tactics: "units" } },
  {
    title: "a studio's game beside the joust",
    change: (project) =>
      project.edit("src/games.ts", "[tolls]", '[tolls, joust];\nimport { joust } from "tiltyard/rules"'),
    fields: { tolls: "purse", joust: "passes" },
  },
  { title: "a studio's game alone", change: () => undefined, fields: { tolls: "purse" } },
  {
    title: "games with recursive and untyped schemas",
    change: (project) => project.write("src/games.ts", PLAIN_OBJECTS),
    fields: { mixed: "chain", named: "more" },
  },
];

const capitalized = (word) => word[0].toUpperCase() + word.slice(1);

describe.each(SERVERS)("the document of a server with $title", ({ change, fields }) => {
  const folder = newFolder();
  const file = join(folder, "openapi.json");
  const games = Object.keys(fields);
  const cleanUps = [() => removeFolder(folder)];
  const tool = (path, ...args) =>
    run(process.execPath, [join(import.meta.dirname, "node_modules", path), ...args], {
      cwd: folder,
      env: OFFLINE,
      timeoutMs: 110_000,
    });
  let document = null;

  beforeAll(async () => {
    const project = change && (await linkedProject((cleanUp) => cleanUps.push(cleanUp)));
    change?.(project);
    const server = await startServer({ cwd: project?.root });
    document = await fetch(`${server.url}/openapi.json`)
      .then((response) => response.json())
      .finally(() => server.stop());
    writeFileSync(file, JSON.stringify(document));
  });
  afterAll(() => {
    for (const cleanUp of cleanUps) cleanUp();
  });

  test.concurrent("passes Redocly's recommended rules", async () => {
    const options = ["--extends=recommended", "--format=json", "--max-problems=1000"];
    const { code, stdout } = await tool("@redocly/cli/bin/cli.js", "lint", file, ...options);
    const problems = JSON.parse(stdout).problems.map(({ ruleId, location }) => `${ruleId} ${location[0].pointer}`);
    expect(problems.filter((problem) => !ACCEPTED_WARNINGS.test(problem))).toEqual([]);
    expect(code).toBe(0);
  });

  test.concurrent("gives TypeScript in which checking `game` narrows `state`", async () => {
    expect(await tool("openapi-typescript/bin/cli.js", file, "--output", "api.ts")).toMatchObject({ code: 0 });
    const right = [
      'import type { components, operations } from "./api.ts";',
      'declare const view: operations["getMatch"]["responses"][200]["content"]["application/json"];',
      'declare const frame: components["schemas"]["ServerFrame"];',
      'declare const request: components["schemas"]["CreateMatchRequest"];',
      'view.status = "a-later-status";',
      'request.region = "weur";',
      ...games.flatMap((game) => [
        `if (view.game === "${game}") view.state?.${fields[game]};`,
        `if (frame.type === "view" && frame.view.game === "${game}") frame.view.state?.${fields[game]};`,
      ]),
    ];
    const wrong = [
      'request.region = "a-later-region";',
      `if (view.game === "${games[0]}") view.state?.noSuchField;`,
      ...games
        .slice(1)
        .flatMap((game) => [
          `view.state?.${fields[game]};`,
          `if (view.game === "${games[0]}") view.state?.${fields[game]};`,
        ]),
    ];
    writeFileSync(join(folder, "app.ts"), [...right, ...wrong].join("\n"));
    const options = ["--noEmit", "--strict", "--skipLibCheck", "--lib", "es2022", "--allowImportingTsExtensions"];
    const { stdout } = await tool("typescript/bin/tsc", ...options, "app.ts");
    const errors = [...stdout.matchAll(/^(\S+)\((\d+),/gm)].map(([, name, line]) => `${name}:${line}`);
    expect(errors, stdout).toEqual(wrong.map((_, index) => `app.ts:${right.length + index + 1}`));
  });

  async function generate(lang, names) {
    const schema = JSON.stringify({ components: document.components });
    const input = new JSONSchemaInput(new FetchingJSONSchemaStore());
    for (const name of names) await input.addSource({ name, uris: [`${file}#/components/schemas/${name}`], schema });
    const inputData = new InputData();
    inputData.addInput(input);
    const rendererOptions = { framework: lang === "kotlin" ? "kotlinx" : "SystemTextJson" };
    return (await quicktype({ inputData, lang, rendererOptions })).lines.join("\n");
  }

  describe.each(["kotlin", "csharp"])("in %s", (lang) => {
    const enumsIn = (source) => source.match(/^\s*(public enum|enum class) \w+/gm) ?? [];
    const classIn = (source, name) => new RegExp(`class ${name}\\b[^]*?\\n(\\)|    })`).exec(source)?.[0];

    test("has a class for each game's state, and no enum in a reply", async () => {
      const responses = Object.values(document.paths)
        .flatMap(Object.values)
        .flatMap(({ responses }) => Object.values(responses));
      const replies = JSON.stringify(responses).match(/(?<=#\/components\/schemas\/)\w+/g);
      expect(enumsIn(await generate(lang, new Set(["ServerFrame", ...replies])))).toEqual([]);
      for (const game of games) {
        const source = await generate(lang, [`${capitalized(game)}MatchView`]);
        const state = `${capitalized(game)}State`;
        expect(classIn(source, `${capitalized(game)}MatchView`)).toMatch(
          new RegExp(`val state: ${state}\\?|public ${state}\\?? State `),
        );
        const hasField = (other) => new RegExp(`val ${fields[other]}:|"${fields[other]}"`).test(classIn(source, state));
        expect(games.filter(hasField)).toEqual([game]);
      }
    });

    test("has enums in a request", async () => {
      expect(enumsIn(await generate(lang, ["CreateMatchRequest"])).join()).toContain("Region");
    });
  });
});

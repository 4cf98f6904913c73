import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { buildSync } from "esbuild";
import ts from "typescript";
import { expect, test } from "vitest";
import { botEntry } from "../../src/rules/bots/take-turn.ts";
import { verifyTranscript } from "../../src/rules/referee/verify.ts";
import { Table } from "./support/table.ts";

const inRepository = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
const [, CODE] = /^```ts\n(.*?)^```$/ms.exec(readFileSync(inRepository("docs/adding-a-game.md"), "utf8"));

function compiled() {
  // The example's folder does not exist, and its imports lead to the same files from any folder beside it.
  const stdin = { contents: CODE, loader: "ts", resolveDir: inRepository("src/rules/joust") } as const;
  const { outputFiles } = buildSync({ stdin, bundle: true, write: false, globalName: "example" });
  return new Function(`${outputFiles[0].text}; return example.tolls;`)();
}

test("the manual's example game has no type errors where the page says to put it", () => {
  const path = inRepository("src/rules/tolls/index.ts");
  const { config } = ts.readConfigFile(inRepository("tsconfig.json"), ts.sys.readFile);
  const { options } = ts.convertCompilerOptionsFromJson({ ...config.compilerOptions, types: [] }, inRepository(""));
  const host = ts.createCompilerHost(options);
  host.readFile = (name) => (name === path ? CODE : ts.sys.readFile(name));
  const program = ts.createProgram([path], options, host);
  const file = program.getSourceFile(path);
  const errors = [...program.getSyntacticDiagnostics(file), ...program.getSemanticDiagnostics(file)];
  expect(file.text).toBe(CODE);
  expect(errors.map(({ messageText }) => ts.flattenDiagnosticMessageText(messageText, "\n"))).toEqual([]);
});

test("it plays under the referee against its bot, and the transcript verifies", () => {
  const tolls = compiled();
  const table = new Table({ game: tolls }).start({}, {});
  const botActs = () =>
    table.write(botEntry(table.match, { seat: "b", level: "novice", seed: "s", memory: [] }, table.now));

  expect(table.commit("a", "11", { escrow: true })).toBe("illegal_move");
  botActs();
  expect(table.commit("a", "10", { escrow: true })).toBe("accept");
  botActs();
  expect(tolls.viewSchema.parse(table.view("a").state)).toEqual({ bridgesLeft: 2, taken: { a: 1, b: 0 }, purse: 0 });

  // Seat a has nothing left to bid, and lets its time run out.
  for (const _bridge of [2, 3]) {
    botActs().wait(table.match.setup.options.stepSeconds * 1000);
    botActs();
  }
  expect(table.outcome).toEqual({ winner: "b", reason: "bridges" });
  expect(verifyTranscript(table.transcript(), () => tolls)).toMatchObject({ ok: true });
});

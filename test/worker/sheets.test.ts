import fc from "fast-check";
import Papa from "papaparse";
import { describe, expect, test } from "vitest";
import { nameSchema } from "../../src/api/players.ts";
import { writeCsv } from "../../src/worker/tournaments/spreadsheets/export.ts";
import NAMES from "../fixtures/rosters/names.csv?raw";
import PLAYERS from "../fixtures/rosters/players.csv?raw";
import { bytes, read as readFile, type Upload, upload, workbook } from "../support/rosters.ts";

const ID = "0123456789abcdef0123456789abcdef";
const EXPORTED = ["player", "name", "seed", "ref", "status", "link"];
const BLANK = { name: null, playerId: null, seed: null, archetype: null, ref: null };
const CLEAN = [
  { ...BLANK, name: "Bradamante", seed: 1, archetype: "charger", ref: "007" },
  { ...BLANK, name: "Roland, Count of Anjou", seed: 2, archetype: "bulwark", ref: "B-12" },
  { ...BLANK, name: "Ségurant le Brun", seed: 3, archetype: "technician", ref: "031" },
  { ...BLANK, name: "Cœur d’Amour", ref: "K9" },
];

const utf16le = (text: string) => Buffer.from(text, "utf16le");
const separated = (by: string) => NAMES.replace(/,(?! )/g, by);
const numbered = (count: number) => `name\n${Array.from({ length: count }, (_, n) => `Paladin ${n}`).join("\n")}`;

const read = async (file: Upload) => (await readFile(file)).rows;

describe("a roster", () => {
  test.each<[string, Upload]>([
    ["nothing odd", NAMES],
    ["semicolons", separated(";")],
    ["tabs", separated("\t")],
    ["a sep= line", `sep=;\r\n${separated(";")}`],
    ["a BOM", `\ufeff${NAMES}`],
    ["UTF-16LE", utf16le(`\ufeff${NAMES}`)],
    ["UTF-16BE", utf16le(`\ufeff${NAMES}`).swap16()],
    ["UTF-16LE and no BOM", utf16le(NAMES)],
    ["UTF-16BE and no BOM", utf16le(NAMES).swap16()],
    ["Windows-1252", bytes(NAMES.replace("œ", "\x9c").replace("’", "\x92"))],
    ["decomposed accents", NAMES.normalize("NFD")],
    ["CRLF", NAMES.replaceAll("\n", "\r\n")],
    ["CR", NAMES.replaceAll("\n", "\r")],
    ["other headers", NAMES.replace(/.*/, "Player Name,SEEDING,Class (optional),external_id")],
    ["names under Player", NAMES.replace("name", "Player")],
    ["refs under ID", NAMES.replace("ref", "ID")],
    ["stray spaces", separated(" ,\u00a0").replaceAll("\n", " \n ").replace(" le ", "\u00a0le  ")],
    ["empty rows and columns", NAMES.replace(/^(.+)$/gm, ",$1,,\n,,,\n")],
    ["title rows", `Players\nAspramont, spring\n\n${separated(";")}`],
    ["an extra column", NAMES.replace(/^(.+)$/gm, "$1,notes")],
    ["decimal seeds", separated(";").replace(";3;", ";3.0;").replace(";2;", ";2,00;")],
    ["exact exponents", NAMES.replace(",3,", ",3E+00,")],
    ["full-width digits", NAMES.replace(",3,", ",３,")],
    ["a code fence", `\`\`\`csv\n${NAMES}\`\`\`\n`],
    ["a capital archetype", NAMES.replace("charger", "Charger")],
    ["a ref kept as text", NAMES.replace("007", '="007"')],
  ])("reads the same with %s", async (_, file) => {
    expect(await read(file)).toMatchObject(CLEAN);
  });

  test("reads the same, or is refused, in every mix of the ways that it is saved", async () => {
    const table = Papa.parse<string[]>(NAMES.trim()).data;
    const way = fc.record({
      delimiter: fc.constantFrom(",", ";", "\t"),
      newline: fc.constantFrom("\n", "\r\n", "\r"),
      quotes: fc.boolean(),
      order: fc.shuffledSubarray([0, 1, 2, 3], { minLength: 4 }),
      header: fc.constantFrom("name", "NAME ", "Player", "Rider", "Your name", "Username"),
      above: fc.constantFrom([], [["Players"], []], [["Exported by", "admin"], ["Rows", "4"], []]),
      extra: fc.constantFrom([], [""], ["Role", "Player"], ["Shown as", "Nickname"]),
      below: fc.constantFrom(null, "", "Total", "4 players"),
      save: fc.constantFrom<(text: string, rows: string[][]) => Upload>(
        (text) => text,
        (text) => `\ufeff${text}`,
        (text) => utf16le(`\ufeff${text}`),
        (text) => bytes(text.replace("œ", "\x9c").replace("’", "\x92")),
        (_, rows) => workbook({ Sheet1: rows }),
      ),
    });
    await fc.assert(
      fc.asyncProperty(way, async ({ order, header, above, extra, below, save, ...format }) => {
        const all = [table[0].with(0, header), ...table.slice(1), ...(below === null ? [] : [[below, "", "", ""]])];
        const added = (i: number) => (i === 0 ? extra.slice(0, 1) : i === 2 ? extra.slice(1) : []);
        const rows = [...above, ...all.map((row, i) => [...order.map((column) => row[column]), ...added(i)])];
        const outcome = await upload(save(Papa.unparse(rows, format), rows));
        if (below) expect(outcome.refusal.errors).toMatchObject([{ path: `row ${rows.length}` }]);
        else expect(outcome).toMatchObject({ value: { rows: CLEAN } });
      }),
      { numRuns: 400 },
    );
  });

  test("takes the id over the name", async () => {
    expect(await read(PLAYERS)).toMatchObject([
      { playerId: ID, name: null, seed: 2 },
      { playerId: null, name: "Marfisa", seed: 1000 },
      { playerId: "fedcba9876543210fedcba9876543210", name: null },
      { name: "Günther" },
    ]);
  });

  test("may be one column, of names or of ids", async () => {
    expect(await read("Name\nRoland")).toEqual([{ ...BLANK, row: 2, name: "Roland" }]);
    expect(await read(`Player\n${ID.toUpperCase()}`)).toEqual([{ ...BLANK, row: 2, playerId: ID }]);
    expect(await read(numbered(1024))).toHaveLength(1024);
  });

  test("may group a seed's thousands with a space", async () => {
    expect(await read("name,seed\nRoland,1\u00a0000")).toMatchObject([{ seed: 1000 }]);
  });

  test("numbers rows as a spreadsheet does", async () => {
    const rows = await read('sep=,\nAspramont\n\nnotes,ref,name\n"two\nlines",a,Roland\n\n,b,Roland');
    expect(rows).toMatchObject([
      { row: 4, name: "Roland", ref: "a" },
      { row: 6, name: "Roland", ref: "b" },
    ]);
  });

  test.each<[string, string, Upload]>([
    ["file", "empty", ""],
    ["file", ".xls workbook", bytes("\xd0\xcf\x11\xe0")],
    ["file", "1 MiB", new Uint8Array(2 ** 20 + 1)],
    ["file", "quotes", '"'.repeat(200_000)],
    ["row 1", "no header", "Roland\nOliver"],
    ["row 1", "16384 columns", `name${",".repeat(16_384)}\nRoland`],
    ["row 1", "No entrants", "name\n"],
    ["row 1", "Two columns", "name,Full name\nRoland,Orlando"],
    ["row 1026", "at most 1024", numbered(1025)],
    ["row 3", `player "${ID}" is also in row 2`, `player\n${ID}\n${ID}`],
    ["row 3", 'seed "1" is also in row 2', "name,seed\nRoland,1\nOliver,1.0"],
    ["row 3", 'ref "a" is also in row 2', "name,ref\nRoland,a\nOliver,a"],
    ["row 3", "its own ref", "name\nRoland\nROLAND"],
    ["row 2", "more cells than headers", "name\nRoland, Count"],
    ["row 2", "more cells than headers", "name\nRoland;1"],
    ["row 2", "part of the name", "name,ref\nRoland, Count,\nOliver,"],
    ["row 2", "all in one cell", "name,seed\nRoland;1"],
    ["row 3", "unclosed", 'name,seed\nRoland,1\n"Oliver,2\nOgier,3'],
    ["row 3", "second header", "name,seed\nRoland,\nname,seed"],
    ["row 3", "a total", "name,seed\nRoland,1\nTotal,2"],
    ["row 2", "scientific notation", "player\n1.23457E+31"],
    ["row 2", "scientific notation", "name,ref\nRoland,1.23457E+11"],
    ["row 3", "could be names or ids", `Player\nRoland\n${ID}`],
    ["row 2", "32 hex digits", `Player\n${ID.slice(1)}`],
    ["row 2", "a player's id", `name\n${ID}`],
    ["row 2", "no name or player", "name,seed\n,1"],
    ["row 2", "thousands or decimals", "name,seed\nRoland,1.000"],
    ["row 2", "whole number", "name,seed\nRoland,1.5"],
    ["row 2", "whole number", "name,seed\nRoland,1000001"],
    ["row 2", "whole number", "name,seed\nRoland,1.23E+03"],
    ["row 2", "whole number", "name,seed\nRoland,n/a"],
    ["row 2", "control characters", 'name\n"Roland\nOliver"'],
    ["file", "not a text file", "name\nRol\0and"],
    ["row 2", "one of charger", "name,archetype\nMerlin,wizard"],
    ["row 2", "at most 100", `name,ref\nRoland,${"x".repeat(101)}`],
    ["row 2", "formula's error", "name\n#REF!"],
    ["row 2", "unreadable", bytes("name\nS\x8egurant")],
    ["row 2", "unreadable", bytes("name\n\xc8\xeb\xfc\xff")],
    ["row 3", "unreadable", bytes("name\nG\xfcnther\nS\xc3\xa9gurant")],
  ])("is refused at %s: %s", async (path, cause, file) => {
    expect(await upload(file)).toMatchObject({
      refusal: { code: "invalid_request", errors: [{ path, message: expect.stringContaining(cause) }] },
    });
  });

  test("never throws on garbage", async () => {
    const piece = fc.constantFrom("name", "player", "seed", "sep=", ID, "1", ...',;\t\r\n" \0é');
    const garbage = fc.oneof(
      fc.uint8Array({ maxLength: 200 }),
      fc.uint8Array().map((tail) => Buffer.concat([bytes("name,ref\n"), tail])),
      fc.string({ unit: piece, maxLength: 40, size: "max" }),
    );
    await fc.assert(
      fc.asyncProperty(garbage, async (file) => {
        const outcome = await upload(file);
        return outcome.ok || outcome.refusal.code === "invalid_request";
      }),
      { numRuns: 1000 },
    );
  });
});

describe("an exported sheet", () => {
  test("has a BOM, CRLF and plain numbers", () => {
    expect(writeCsv(["a", "b", "c"], [["Roland, Count", -1.5, null]])).toBe('\ufeffa,b,c\r\n"Roland, Count",-1.5,\r\n');
  });

  test.each([
    ...[..."=+-@＝＋－＠"].map((sign) => [`${sign}1`, `'${sign}1`]),
    ["  =1", "'  =1"],
    ["\tx", `"'\tx"`],
    ["\rx", `"'\rx"`],
    ["x\n=1", `"x\n'=1"`],
    ["x;=1", `"x;'=1"`],
    ["'=1", "''=1"],
    ["'Tis Roland", "'Tis Roland"],
  ])("writes %j as %j", (text, written) => {
    expect(writeCsv(["a"], [[text]])).toBe(`\ufeffa\r\n${written}\r\n`);
  });

  test("reads back with the same values", async () => {
    const awkward = fc.string({ unit: fc.constantFrom(..."=+-@＝'\",; \u00a0\u200baé0") });
    const label = fc
      .oneof(awkward, fc.string({ unit: "grapheme" }))
      .filter((text) => nameSchema.safeParse(text).data === text && !text.includes("\ufffd"));
    await fc.assert(
      fc.asyncProperty(label, label, fc.integer({ min: 1, max: 1_000_000 }), async (name, ref, seed) => {
        const sheet = writeCsv(EXPORTED, [
          [null, name, seed, ref, "active", "https://example.com/#a"],
          [ID, name, null, null, "active", null],
        ]);
        expect(await read(sheet)).toEqual([
          { ...BLANK, row: 2, name, seed, ref },
          { ...BLANK, row: 3, playerId: ID },
        ]);
      }),
      { numRuns: 1000 },
    );
  });
});

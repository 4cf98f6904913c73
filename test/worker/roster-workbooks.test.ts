import { strToU8, zipSync } from "fflate";
import { describe, expect, test } from "vitest";
import NAMES from "../fixtures/rosters/names.csv?raw";
import SAVED from "../fixtures/rosters/names.xlsx?url&inline";
import { DATE_STYLE, namesIn, read, upload, workbook } from "../support/rosters.ts";

const IDA = [["name"], ["Ida"]];
const OTTO = [["name"], ["Otto"]];
const sheet = (...rows) => workbook({ Sheet1: rows });
const numbered = (count: number) => Array.from({ length: count }, (_, n) => [`花子 Jiří ${n}`]);
const blank = (count: number) => Array.from({ length: count }, () => []);
const sheets = (count: number) => Object.fromEntries(blank(count).map((rows, n) => [`Empty ${n}`, rows]));
const padded = (size: number) => workbook({ Sheet1: IDA }, { "xl/media/padding": " ".repeat(size) });

/** Changes the unzipped size that the archive states for the sheet. */
function misstated(size: number): Uint8Array {
  const file = Buffer.from(sheet(["name"], ...numbered(100)));
  const sizeBeforeName = 22;
  file.writeUInt32LE(size, file.lastIndexOf("xl/worksheets/sheet0.xml") - sizeBeforeName);
  return file;
}

describe("a workbook", () => {
  test("saved by LibreOffice reads as its CSV does", async () => {
    expect(await read(Buffer.from(SAVED.split(",")[1], "base64"))).toEqual(await read(NAMES));
  });

  test("gives numbers in full, a formula's result, and the sheet's row numbers", async () => {
    const result = '<c t="str"><f>A9</f><v>Otto</v></c>';
    const file = sheet(
      [],
      ["name", "seed", "ref", "paid"],
      ["Ida", 1000, 123456789012345, `<c ${DATE_STYLE}><v>46000</v></c>`],
      [],
      [result],
    );
    expect(await read(file)).toMatchObject({
      rows: [
        { row: 3, name: "Ida", seed: 1000, ref: "123456789012345" },
        { row: 5, name: "Otto" },
      ],
      warnings: [],
    });
  });

  test("is read from its one visible roster, or from the chosen sheet", async () => {
    const file = workbook({ Notes: [["Bring a lance"]], Hidden: OTTO, Empty: [], "A &amp; B": IDA });
    expect(await read(file)).toMatchObject({
      rows: [{ name: "Ida" }],
      warnings: [{ path: "file", message: expect.stringContaining('"Notes" was skipped') }],
    });
    expect(await namesIn(file, { sheet: "Hidden" })).toEqual(["Otto"]);
    expect((await upload(file, { sheet: "C" })).refusal.detail).toContain('"A & B"');
  });

  test.each([
    ["no saved result", sheet(...IDA, ["<c r='A3'><f>B1</f><v/></c>"])],
    [
      "leading zeros",
      workbook(
        { Sheet1: IDA },
        { "xl/styles.xml": '<styleSheet><numFmts><numFmt numFmtId="164" formatCode="000"/></numFmts></styleSheet>' },
      ),
    ],
  ])("warns of %s", async (cause, file) => {
    expect((await read(file)).warnings).toEqual([{ path: "file", message: expect.stringContaining(cause) }]);
  });

  test("may reach each limit", async () => {
    expect(await namesIn(sheet(["name"], ...numbered(1024)))).toEqual(numbered(1024).flat());
    for (const file of [
      padded(8 * 2 ** 20 - 2000),
      sheet(["name"], ...blank(9998), ["Ida"]),
      sheet(["name"], ["Ida", '<c r="ZZ2"/>']),
      workbook({ ...sheets(19), Roster: IDA }),
    ]) {
      expect(await namesIn(file)).toEqual(["Ida"]);
    }
  });

  test.each<[string, string, () => Uint8Array]>([
    ["file", "8 MiB when unzipped", () => padded(8 * 2 ** 20)],
    ["file", "over 10000", () => sheet(["name"], ...blank(9999), ["Ida"])],
    ["file", "beyond column ZZ", () => sheet(["name"], ["Ida", '<c r="AAA2"/>'])],
    ["file", "more than 20 sheets", () => workbook({ ...sheets(20), Roster: IDA })],
    ["row 1026", "at most 1024", () => sheet(["name"], ...numbered(2000))],
    ["file", "?sheet=", () => workbook({ Spring: IDA, Autumn: OTTO })],
    ["file", "empty", () => sheet()],
    ["file", ".ods", () => zipSync({ "content.xml": strToU8("<a/>") })],
    ["file", "cut short", () => sheet(...IDA).subarray(0, 500)],
    ["file", "damaged", () => misstated(1000)],
    ["file", "damaged", () => misstated(0)],
    ["row 3", "formula's error", () => sheet(...IDA, ['<c t="e"><v>#REF!</v></c>'])],
    ["row 2", "into the date 2025-12-09", () => sheet(["name", "ref"], ["Ida", `<c ${DATE_STYLE}><v>46000</v></c>`])],
    ["row 2", "scientific notation", () => sheet(["name", "ref"], ["Ida", 1234567890123450])],
  ])("is refused at %s: %s", async (path, cause, file) => {
    expect(await upload(file())).toMatchObject({
      refusal: { code: "invalid_request", errors: [{ path, message: expect.stringContaining(cause) }] },
    });
  });
});

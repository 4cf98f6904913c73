import { describe, expect, test } from "vitest";
import { bytes, namesIn, read, upload } from "../support/rosters.ts";

const ID = "0123456789abcdef0123456789abcdef";
/** Rows are written with " / " between them. */
const csv = (rows: string) => rows.replaceAll(" / ", "\n");
const refusal = (path: string, cause: string) => ({
  refusal: { errors: [{ path, message: expect.stringContaining(cause) }] },
});

describe("a roster's header", () => {
  test.each([
    ["Your name,Role / Ida,Player / Otto,Spectator", "Ida", "Otto"],
    ["Your name,Show as / Ida,Nickname / Otto,Initials", "Ida", "Otto"],
    ["name,club / Ida,North / Rider,South", "Ida", "Rider"],
    ["name,club / Ida,North / Rider,Class / Otto,East", "Ida", "Rider", "Otto"],
    ["name / Rider / Ida", "Rider", "Ida"],
    ["Player / Ida / Rider", "Ida", "Rider"],
    ["Rider,club / Rider,North", "Rider"],
    ["Username / Ida / Player / Handle", "Ida", "Player", "Handle"],
    ["name / 2 players / Ida", "2 players", "Ida"],
    ["Players / Username,Club / Ida,North", "Ida"],
    ["Username,admin / Name,Club / Ida,North", "Ida"],
    ["Name,Spring Cup / Year,2026 / name,seed / Ida,1", "Ida"],
    ["Club,Aspramont /  / Player,Club / Ida,North", "Ida"],
    ["Spring Cup / Player,Club / Ida,North", "Ida"],
    ["Spring Cup / Players / Ida", "Ida"],
    ["Spring Cup / Player / Ida", "Ida"],
    ["Event,Spring / Date,2026-03-01 / Player,Club / Ida,North", "Ida"],
    ["Username,admin / Club,Name / North,Ida", "Ida"],
    ["Order ID,First Name,Last Name / 101,Ida,Marsh / 102,Otto,", "Ida Marsh", "Otto"],
    ["Last name,First name / Marsh,Ida", "Ida Marsh"],
    ["Name;Vorname / Marsh;Ida", "Ida Marsh"],
    ["Nom;Prénom / Marsh;Ida", "Ida Marsh"],
    ["Naam;Voornaam / Marsh;Ida", "Ida Marsh"],
    ["Nombre,Apellidos / Ida,Marsh", "Ida Marsh"],
    ["name,surname / Ogier,the Dane", "Ogier the Dane"],
    ["Name,First name / Ida Marsh,Ida", "Ida Marsh"],
    ["Name,First name,Last name / Ida M.,Ida,Marsh", "Ida M."],
    ["Nickname,First name / Lance,Ida", "Lance"],
    ["Name,Username / Ida,ida99", "Ida"],
    ["Player,Username / Ida,ida99", "Ida"],
  ])("is found in %s", async (rows, ...names) => {
    expect(await namesIn(csv(rows))).toEqual(names);
  });

  test.each([
    ["Who,Role / Ida,Player / Otto,Spectator", "row 2", "?name="],
    ["Who,Role /  / Ida,Player / Otto,Player", "row 3", "?name="],
    ["Who,Signs in by / Ida,Username / Otto,Email", "row 2", "?name="],
    ["Ida / Rider / Otto", "row 2", "could be a header"],
    ["Ida,1 / Rider,2 / Otto,3", "row 2", "could be a header"],
    ["Players / Player / Ida", "row 2", "second header"],
    ["Entrants,1 / club,name / North,Ida", "row 2", "second header"],
    ["Who,Club / Ida,North", "row 1", "?name="],
    ["Surname,Club / Marsh,North", "row 1", "?name="],
    ["Name,First name / Marsh,Ida", "row 1", '"Name" or "First name"'],
    ["Username,First name,Last name / ida99,Ida,Marsh", "row 1", "?name=FIRST,LAST"],
    ["First name,Last name / Ida,#REF!", "row 2", "formula's error"],
    ["Players / Username / Ida", "row 2", "second header"],
    ["Rider / Ida / Rider / Otto", "row 3", "second header"],
    ["name / Ida /  / name,seed", "row 4", "more cells"],
    ["Ida,1 / name,seed / Otto,2", "row 1", "looks like an entrant"],
    [`${ID} / player id / ${ID.replace("0", "f")}`, "row 1", "looks like an entrant"],
    ...["2 players", "(2 rows)", "Total players: 2", "Entrants: 2", "Page 1 of 1"].map((last) => [
      `name / Ida / Otto / ${last}`,
      "row 4",
      "a total or a note",
    ]),
  ])("is not guessed in %s", async (rows, path, cause) => {
    expect(await upload(csv(rows))).toMatchObject(refusal(path, cause));
  });

  test.each([
    ["Who,Role / Ida,Player / Otto,Spectator", "who", "Ida", "Otto"],
    ["Aspramont / Player / Ida", "Player", "Ida"],
    ["Name;Player;Tag / Ida;yes;Lance", "Tag", "Lance"],
    ["Name,First name / Marsh,Ida", "First name,Name", "Ida Marsh"],
    ['"Last, First",Club / Ida,North', "Last, First", "Ida"],
    ["名前\t所属 / 花子\t北", "名前", "花子"],
  ])("of %s can be stated as %s", async (rows, name, ...names) => {
    expect(await namesIn(csv(rows), { name })).toEqual(names);
  });

  test("that is stated must be there, once", async () => {
    expect(await upload("name\nIda", { name: "Who" })).toMatchObject(refusal("row 1", 'No column is headed "Who"'));
    expect(await upload("Who,Who\nIda,Otto", { name: "Who" })).toMatchObject(refusal("row 1", "Two columns"));
  });

  test("gives seeds from Seed Num, unless there is a Seed too", async () => {
    expect((await read("name,Seed Num\nIda,2")).rows).toMatchObject([{ seed: 2 }]);
    expect((await read("name,Seed Num,Seed\nIda,2,1")).rows).toMatchObject([{ seed: 1 }]);
  });

  test("of one column is followed by a warning if a name loses its last separator", async () => {
    expect(await read("name\nIda;\nOtto")).toMatchObject({
      rows: [{ name: "Ida" }, { name: "Otto" }],
      warnings: [{ path: "row 2" }],
    });
  });

  test("that could be the next row instead gets a warning", async () => {
    expect((await read("Username,admin\nClub,Player\nNorth,Ida")).warnings).toEqual([
      { path: "row 2", message: expect.stringContaining('If "Player" is a header') },
    ]);
  });

  test("is reported with every column, and every row above it", async () => {
    expect(await read(csv("Spring Cup /  / Ida / ,Club,Last name,First name, / 1,North,Marsh,Otto,"))).toMatchObject({
      columns: { used: ["Last name", "First name"], ignored: ["column 1", "Club"] },
      warnings: [{ path: "row 1" }, { path: "row 3", message: expect.stringContaining('"Ida" was skipped') }],
    });
  });
});

describe("a roster's encoding", () => {
  test.each([
    ["windows-1250", "Ji\xf8\xed", "Jiří"],
    ["windows-1251", "\xc8\xeb\xfc\xff", "Илья"],
    ["windows-1254", "Ay\xfee", "Ayşe"],
    ["shift_jis", "\x89\xd4\x8e\x71", "花子"],
    ["gbk", "\xc0\xee\xc3\xf7", "李明"],
    ["euc-kr", "\xb1\xe8", "김"],
    ["macintosh", "S\x8egurant", "Ségurant"],
    ["windows-1252", "Ji\xf8\xed \x8a\x9c", "Jiøí Šœ"],
    ["ISO-8859-1", "S\xc3\xa9gurant", "Ségurant"],
    ["binary", "S\xc3\xa9gurant", "Ségurant"],
  ])("is read when stated as %s", async (charset, raw, name) => {
    expect(await read(bytes(`name\n${raw}`), { charset })).toMatchObject({ rows: [{ name }], warnings: [] });
  });

  test("comes from a byte-order mark first", async () => {
    expect(await namesIn("\ufeffname\nJiří", { charset: "windows-1250" })).toEqual(["Jiří"]);
  });

  test.each([undefined, "utf-8"])("is otherwise Windows-1252, with a warning (charset %s)", async (charset) => {
    expect(await read(bytes("name\nS\xf8ren\nBj\xf8rn"), { charset })).toMatchObject({
      rows: [{ name: "Søren" }, { name: "Bjørn" }],
      warnings: [{ path: "file", message: expect.stringMatching(/Windows-1252.*"Søren".*\?charset=/) }],
    });
  });

  test("is refused if it is plainly another, or unknown", async () => {
    expect(await upload(bytes("name\nJi\xf8\xed"))).toMatchObject(refusal("row 2", "?charset="));
    expect(await upload(bytes("name\nA\x81b"))).toMatchObject(refusal("row 2", "?charset="));
    expect(await upload(bytes("name\nG\x81nther"), { charset: "cp850" })).toMatchObject(refusal("file", '"cp850"'));
  });
});

import { env } from "cloudflare:workers";
import { describe, expect, test } from "vitest";
import { PlayerActor } from "../../dist/worker/index.js";
import { bytes, workbook } from "../support/rosters.ts";
import { call, eventually, newPlayer, OPERATOR, ok, refused, stopClock, whileFailing } from "../support/runtime.ts";
import { TestTournament } from "../support/tournament.ts";

const upload = (cup, ...lines) => ["POST", `${cup.path}/roster`, cup.key, lines.join("\n")];
const names = (count, from = 0) => Array.from({ length: count }, (_, i) => `Rider ${from + i}`);
const playerCount = () => env.DB.prepare("SELECT count(*) AS n FROM players").first("n");
const rowsOf = ({ errors }) => errors.map(({ path }) => path);
const sheet = async (cup, name) => (await call("GET", `${cup.path}/${name}.csv`, cup.key)).text;
const use = (code, key?) => [
  ...["POST", "/v1/sign-in-links", null, { code }],
  { headers: key ? { "idempotency-key": key } : {} },
];

async function invited() {
  const cup = await TestTournament.open();
  const [{ link, player }] = (await ok(...upload(cup, "name", "Bradamante"))).items;
  return { cup, link, player, reissue: ["POST", `${cup.path}/entrants/${player.id}/link`, cup.key, undefined] };
}

describe("a roster", () => {
  test("enters new names with links, and existing players without", async () => {
    const [cup, known] = [await TestTournament.open(), await newPlayer("Roland")];
    const { items } = await ok(
      ...upload(cup, "name;player;seed;archetype;ref", "Bradamante;;1;Charger;007", `;${known.id};2;;`),
    );
    expect(items).toMatchObject([
      { row: 2, player: { name: "Bradamante" }, seed: 1, ref: "007", link: expect.stringContaining("/enter#tyl_") },
      { row: 3, player: { id: known.id, name: "Roland" }, seed: 2, link: null },
    ]);
    const { token } = await ok(...use(items[0].link));
    const [{ matchIds }] = (await cup.command("start")).pairings;
    expect((await ok("POST", `/v1/matches/${matchIds[0]}/join`, token, {})).loadout.archetype).toBe("charger");
  });

  test("is refused whole, by row, and makes no players", async () => {
    const [cup, banned] = [await TestTournament.open(), await newPlayer()];
    await ok("PUT", `/v1/players/${banned.id}/ban`, OPERATOR);
    const before = [await playerCount(), await cup.view()];
    const faulty = async (...lines) => rowsOf(await refused(422, "invalid_request", ...upload(cup, ...lines)));
    expect(await faulty("name,seed", "Astolfo,1", "Marfisa,first")).toEqual(["row 3"]);
    expect(await faulty("name,player", "Astolfo,", `,${"ab".repeat(16)}`, `,${banned.id}`)).toEqual(["row 3", "row 4"]);
    await refused(413, "too_large", ...upload(cup, "name", "x".repeat(1024 * 1024)));
    expect([await playerCount(), await cup.view()]).toEqual(before);
  });

  test("uploaded again changes nothing, not a player's own loadout, and not after the start", async () => {
    const cup = await TestTournament.open();
    const file = upload(cup, "name,seed,archetype", "Astolfo,10,charger", "Marfisa,20,");
    const [first, copy] = await Promise.all([ok(...file), ok(...file)]);
    expect(copy).toEqual(first);
    const { token } = await ok(...use(first.items[0].link));
    await ok(...cup.entry({ loadout: { archetype: "breaker" } }, token));
    const before = await cup.view();
    expect((await ok(...file)).items.map(({ link }) => link)).toEqual([null, first.items[1].link]);
    expect(await cup.view()).toEqual(before);

    const [{ matchIds }] = (await cup.command("start")).pairings;
    expect((await ok(...file)).items).toHaveLength(2);
    await refused(409, "wrong_status", ...upload(cup, "name", "Latecomer"));
    expect((await ok("POST", `/v1/matches/${matchIds[0]}/join`, token, {})).loadout.archetype).toBe("breaker");
  });

  test("may swap seeds, but not take the ref or seed of an entrant who keeps it", async () => {
    const cup = await TestTournament.open();
    const { items } = await ok(...upload(cup, "name,seed,ref", "Astolof,1,A", "Marfisa,2,B"));
    const swapped = await ok(...upload(cup, "name,seed,ref", "Astolof,2,A", "Marfisa,1,B"));
    expect(swapped.items.map(({ seed }) => seed)).toEqual([2, 1]);
    const taken = await refused(422, "invalid_request", ...upload(cup, "name,seed", "Ruggiero,3", "Rinaldo,1"));
    expect(rowsOf(taken)).toEqual(["row 3"]);

    const mended = upload(cup, "name,ref", "Marfisa,B", "Astolfo,A");
    const { errors } = await refused(422, "invalid_request", ...mended);
    expect(errors).toEqual([{ path: "row 3", message: expect.stringContaining(items[0].player.id) }]);
    await ok("DELETE", `${cup.path}/entrants/${items[0].player.id}`, cup.key);
    await ok(...mended);
    expect((await cup.view()).entrants.map(({ player }) => player.name)).toEqual(["Marfisa", "Astolfo"]);
  });

  test.each([
    ["round-robin", 64],
    ["swiss", 256],
    ["double-elimination", 1024],
  ])("fills a %s at %i", async (format, most) => {
    const [cup, player] = [await TestTournament.open(0, { format }), await newPlayer()];
    await ok(...upload(cup, "name", ...names(most - 1)));
    const before = await playerCount();
    await refused(409, "tournament_full", ...upload(cup, "name", ...names(2, most)));
    expect(await playerCount()).toBe(before);
    await ok(...upload(cup, "name", "The last"));
    await refused(409, "tournament_full", ...cup.entry({}, player.token));
  });
});

describe("an upload", () => {
  const CZECH = bytes("name\r\nJi\xf8\xed\r\n");
  const send = (cup, body, query = "", type = "text/csv") => [
    ...["POST", `${cup.path}/roster${query}`, cup.key, body],
    { headers: { "content-type": type } },
  ];
  const entered = async (...request) => (await ok(...request)).items.map(({ player }) => player.name);

  /** Returns a form's body and its Content-Type. */
  async function form(fields) {
    const data = new FormData();
    for (const [name, value] of Object.entries(fields)) data.set(name, value);
    const encoded = new Response(data);
    const type = encoded.headers.get("content-type");
    return [new Uint8Array(await encoded.arrayBuffer()), type];
  }

  test("as a dry run changes nothing, and shows what the real one then does", async () => {
    const cup = await TestTournament.open();
    const file = "Spring Cup\nwho,sead,seed\nIda,x,2\nOtto,y,1";
    const before = [await playerCount(), await cup.view()];
    const preview = await call(...send(cup, file, "?dryRun=true&name=who"));
    expect([await playerCount(), await cup.view()]).toEqual(before);
    expect(preview).toMatchObject({
      status: 200,
      body: { columns: { used: ["who", "seed"], ignored: ["sead"] }, warnings: [{ path: "row 1" }] },
    });
    const real = await call(...send(cup, file, "?name=who"));
    expect(real.status).toBe(201);
    expect(preview.body).toEqual({ ...real.body, items: real.body.items.map((item) => ({ ...item, link: null })) });
  });

  test("as a dry run is refused whenever the real one would be, and if the flag is unclear", async () => {
    const cup = await TestTournament.open(0, { format: "round-robin" });
    await refused(409, "tournament_full", ...send(cup, ["name", ...names(65)].join("\n"), "?dryRun=true"));
    await refused(422, "invalid_request", ...send(cup, "name\nIda", "?dryRun=1"));
    expect((await cup.view()).entrants).toEqual([]);
  });

  test("may be a workbook or a form, whatever its Content-Type says", async () => {
    const cup = await TestTournament.open();
    const xlsx = workbook({ Sheet1: [["name"], ["Ida"]] });
    expect(await entered(...send(cup, xlsx))).toEqual(["Ida"]);
    for (const file of [new File([xlsx], "a.xlsx"), new File(["name\r\nIda\r\n"], "a.csv"), "name\r\nIda"]) {
      const [body, type] = await form({ file });
      expect(await entered(...send(cup, body, "", type))).toEqual(["Ida"]);
      expect(await entered(...send(cup, body))).toEqual(["Ida"]);
    }
    expect(await entered(...send(cup, "name\nIda", "", "multipart/form-data"))).toEqual(["Ida"]);
  });

  test("as a form is refused with two files, with an option as a field, or cut short", async () => {
    const cup = await TestTournament.open();
    const file = new File(["name\nIda\nOtto\n"], "a.csv");
    const cause = async ([body, type]) => (await refused(422, "invalid_request", ...send(cup, body, "", type))).detail;
    expect(await cause(await form({ file, other: file }))).toContain("2 files");
    expect(await cause(await form({ file, dryRun: "true" }))).toContain("?dryRun=");
    const [body, type] = await form({ file });
    expect(await cause([body.subarray(0, body.lastIndexOf("O".charCodeAt(0))), type])).toContain("cut short");
    expect((await cup.view()).entrants).toEqual([]);
  });

  test("has its charset in the Content-Type, in the form or in the URL", async () => {
    const cup = await TestTournament.open();
    const type = "text/csv; charset=windows-1250";
    const [body, formType] = await form({ file: new File([CZECH], "a.csv", { type }) });
    expect(await entered(...send(cup, CZECH, "", type))).toEqual(["Jiří"]);
    expect(await entered(...send(cup, body, "", formType))).toEqual(["Jiří"]);
    expect(await entered(...send(cup, CZECH, "?charset=cp1250", "text/csv; charset=koi8-r"))).toEqual(["Jiří"]);
  });

  test("of the server's own export keeps any ref, and skips a deleted player with a warning", async () => {
    const cup = await TestTournament.open();
    const [ida, gone] = [await newPlayer("Ida"), await newPlayer("Otto")];
    await cup.add(ida, { ref: "1E+5" });
    await cup.add(gone);
    await cup.command("start");
    await ok("DELETE", "/v1/players/me", gone.token);
    const file = await eventually(async () => {
      const text = await sheet(cup, "entrants");
      expect(text).toContain("Unknown player");
      return text;
    });
    const next = await TestTournament.open(0, { key: cup.key });
    expect(await ok(...send(next, file))).toMatchObject({
      items: [{ player: { id: ida.id }, ref: "1E+5" }],
      warnings: [{ path: "row 2" }, { path: "row 3", message: expect.stringContaining("deleted") }],
    });
    expect((await ok(...send(next, `player,name\n${gone.id},Unknown player`))).items).toEqual([]);
  });
});

describe("a sign-in link", () => {
  test("that is used signs out the last one's holder, even if replacing that one failed halfway", async () => {
    const { cup, link, reissue } = await invited();
    const { refreshToken } = await ok(...use(link));
    await whileFailing(PlayerActor.prototype, ["replaceLink"], () => refused(503, "unavailable", ...reissue));
    const [fresh] = /tyl_\w+/.exec(await sheet(cup, "entrants"));
    const right = await ok(...use(fresh));
    await refused(401, "unauthenticated", "POST", "/v1/tokens", null, { refreshToken });
    await ok("GET", "/v1/players/me", right.token);
  });

  test("outlives a GET, and then works for one of two who try at once", async () => {
    const { cup, link, player } = await invited();
    const { pathname, search, hash } = new URL(link);
    expect(pathname + search).toBe("/enter");
    await refused(404, "not_found", "GET", `/v1/sign-in-links?code=${hash.slice(1)}`);
    expect(await sheet(cup, "entrants")).toContain(link);
    const replies = await Promise.all([call(...use(link)), call(...use(hash.slice(1)))]);
    expect(replies.map(({ status }) => status).sort()).toEqual([201, 401]);
    const { token } = replies.find(({ status }) => status === 201).body;
    expect((await ok("GET", "/v1/players/me", token)).id).toBe(player.id);
    expect(await sheet(cup, "entrants")).not.toContain("tyl_");
  });

  test("is not spent by a wrong code or a guessable key, and gives a lost reply again", async () => {
    const { link } = await invited();
    for (const code of [link.slice(0, -1), "tyl_", ""]) await refused(401, "unauthenticated", ...use(code));
    await refused(422, "invalid_request", ...use(link, "1"));
    const key = crypto.randomUUID();
    const { refreshToken } = await ok(...use(link, key));
    expect((await ok(...use(link, key))).refreshToken).toBe(refreshToken);
    await refused(401, "unauthenticated", ...use(link, crypto.randomUUID()));
  });

  test("reissued, shuts out whoever had the old one, and a repeat of that signs nobody out", async () => {
    const { link, reissue } = await invited();
    const [key, once] = [crypto.randomUUID(), { headers: { "idempotency-key": "again" } }];
    const wrong = await ok(...use(link, key));
    const fresh = await ok(...reissue, once);
    await refused(401, "unauthenticated", ...use(link, key));
    await refused(401, "unauthenticated", "GET", "/v1/players/me", wrong.token);
    await refused(401, "unauthenticated", "POST", "/v1/tokens", null, { refreshToken: wrong.refreshToken });
    const right = await ok(...use(fresh.link));
    expect(await ok(...reissue, once)).toEqual(fresh);
    await ok("GET", "/v1/players/me", right.token);
  });

  test("expires after 30 days, until it is reissued", async () => {
    const clock = stopClock();
    const { cup, link, reissue } = await invited();
    clock.pass(30 * 86_400);
    await refused(401, "unauthenticated", ...use(link));
    expect(await sheet(cup, "entrants")).not.toContain("tyl_");
    const fresh = await ok(...reissue);
    expect(fresh.expiresAt).toBe(clock.in(30 * 86_400));
    await ok(...use(fresh.link));
  });

  test("is not given to an organizer who merely enters the player", async () => {
    const [{ player }, other] = [await invited(), await TestTournament.open()];
    expect((await ok(...upload(other, "player", player.id))).items).toMatchObject([{ link: null }]);
    expect(await sheet(other, "entrants")).not.toContain("tyl_");
    await refused(404, "not_found", "POST", `${other.path}/entrants/${player.id}/link`, other.key);
  });
});

test("exports hold the results and no formula, and the entrants read back as a roster", async () => {
  const cup = await TestTournament.open();
  await cup.add(await newPlayer("=1+1"), { ref: "@ref", seed: 1 });
  await cup.add(await newPlayer("a;-2"));
  await cup.command("start");
  const [[a, b], match] = [cup.players.map(({ id }) => id), await cup.win("m1-1", "a")];
  const body = async (name) => (await sheet(cup, name)).split("\r\n").slice(1, -1);
  expect(await body("standings")).toEqual([`1,${a},'=1+1,'@ref,1,0,0,1,`, `2,${b},"a;'-2",,0,1,0,0,`]);
  expect(await body("pairings")).toEqual([
    `m1-1,main,1,${a},'=1+1,'@ref,${b},"a;'-2",,1,0,${a},'=1+1,'@ref,played,${match.id}`,
  ]);
  expect(await body("entrants")).toEqual([`${a},'=1+1,1,'@ref,in,`, `${b},"a;'-2",2,,in,`]);

  const next = await TestTournament.open(0, { key: cup.key });
  await ok(...upload(next, await sheet(cup, "entrants")));
  expect((await next.view(next.key)).entrants).toEqual((await cup.view(cup.key)).entrants);
});

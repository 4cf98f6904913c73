import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { ROOT, startServer, temporaryFolder, tiltyard } from "../support/server.ts";

let server = null;
let demo = null;
let transcript = null;

beforeAll(async () => {
  server = await startServer();
  const saved = join(server.data, "demo.json");
  demo = await tiltyard(["demo", server.url, "--save", saved]);
  transcript = JSON.parse(readFileSync(saved, "utf8"));
});
afterAll(() => server?.stop());

const ended = (code, text) => ({ code, [code === 0 ? "stdout" : "stderr"]: expect.stringContaining(text) });

describe("usage", () => {
  test("--help lists the commands, and --version gives the package's", async () => {
    const { version } = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8"));
    expect(await tiltyard(["--help"])).toMatchObject({
      code: 0,
      stdout: expect.stringMatching(/serve.*demo.*verify/s),
    });
    expect(await tiltyard(["--version"])).toMatchObject({ code: 0, stdout: `${version}\n` });
  });

  test.each(["serve", "demo", "verify"])(
    "%s --help gives its exit codes, and only flags in the manual",
    async (name) => {
      const { code, stdout } = await tiltyard([name, "--help"]);
      expect(code).toBe(0);
      expect(stdout).toMatch(/Exit codes:\n {2}0 .*\n {2}1 .*\n {2}2 /);
      const manual = readFileSync(join(ROOT, "docs/reference/command-line.md"), "utf8");
      expect(stdout.match(/--[a-z-]+/g).filter((flag) => !manual.includes(flag))).toEqual([]);
    },
  );

  test.each([
    ["", "Usage:"],
    ["joust", "unknown command"],
    ["serve --port 65536", "A port is"],
    ["serve --fast", "unknown option"],
    ["demo nowhere", "Give the server's address"],
    ["verify", "missing required argument"],
    ["verify x.json --key abc", "64 hex digits"],
  ])("`tiltyard %s` is wrong usage", async (line, message) => {
    expect(await tiltyard(line.split(" ").filter(Boolean))).toMatchObject(ended(2, message));
  });
});

describe("demo", () => {
  const STORY = /Pass 1.*shifts to.*is unseated.*Melee round 1.*The Green Knight wins.*Verified/s;

  test("narrates and verifies a match on the server that it is given", () => {
    expect(demo).toEqual({ code: 0, stdout: expect.stringMatching(STORY), stderr: "" });
    expect(demo.stdout).toContain(`${server.url}/v1/matches/${transcript.id}`);
  });

  test("starts a server of its own without a URL, and leaves none running", async () => {
    const own = await tiltyard(["demo"], { cwd: temporaryFolder() });
    expect(own).toEqual({ code: 0, stdout: expect.stringMatching(STORY), stderr: "" });
    await expect(fetch(/http:\S+/.exec(own.stdout)[0])).rejects.toThrow();
  });

  test("fails in one line at a URL that is no Tiltyard server", async () => {
    const failed = await tiltyard(["demo", "--url", `${server.url}/elsewhere`]);
    expect(failed).toMatchObject({ code: 1, stderr: expect.stringMatching(/^.+\n$/) });
  });
});

describe("verify", () => {
  function verifyFile(contents, ...flags) {
    const file = join(temporaryFolder(), "transcript.json");
    writeFileSync(file, contents);
    return tiltyard(["verify", file, ...flags]);
  }

  test.each([
    ["UTF-8", (text) => text],
    ["UTF-8 with a byte order mark", (text) => `\ufeff${text}`],
    ["UTF-16LE", (text) => Buffer.from(`\ufeff${text}`, "utf16le")],
    ["UTF-16BE", (text) => Buffer.from(`\ufeff${text}`, "utf16le").swap16()],
  ])("accepts a file in %s", async (_, encode) => {
    expect(await verifyFile(encode(JSON.stringify(transcript)))).toMatchObject(ended(0, "seat b won (critical)"));
  });

  test("reads standard input, and says that it cannot tell whose key signed", async () => {
    const verified = await tiltyard(["verify", "-"], { input: JSON.stringify(transcript) });
    expect(verified).toMatchObject(ended(0, "not checked offline"));
  });

  test.each(["", "/transcript"])("takes the URL /v1/matches/ID%s, and names the server as the signer", async (end) => {
    const verified = await tiltyard(["verify", `${server.url}/v1/matches/${transcript.id}${end}`]);
    expect(verified).toMatchObject(ended(0, `Whose key   ${server.url}`));
  });

  test.each([
    ["move", (copy) => Object.assign(copy.steps[0].moves.a, { move: "slow/coup-fort" }), /commitment/],
    ["result", (copy) => Object.assign(copy.result, { winner: "a" }), /result\.winner/],
    ["player", (copy) => Object.assign(copy.seats.a.player, { id: "another" }), /signature/],
  ])("exits 1 naming the fault when the %s is changed", async (_, tamper, fault) => {
    const copy = structuredClone(transcript);
    tamper(copy);
    expect(await verifyFile(JSON.stringify(copy))).toEqual({
      code: 1,
      stdout: "",
      stderr: expect.stringMatching(fault),
    });
  });

  test("with --key accepts that signer alone", async () => {
    const [text, key] = [JSON.stringify(transcript), transcript.signature.publicKey.toUpperCase()];
    expect(await verifyFile(text, "--key", key)).toMatchObject(ended(0, "the key that you gave"));
    expect(await verifyFile(text, "--key", "0".repeat(64))).toMatchObject(ended(1, "not the key that you gave"));
  });

  test("exits 1 for what is not JSON, and keeps its escape codes off the terminal", async () => {
    const failed = await verifyFile("\u001b[2J");
    expect(failed).toMatchObject(ended(1, "is not JSON"));
    expect(failed.stderr).not.toContain("\u001b");
  });

  test("exits 2 for a file or a match that is not there", async () => {
    for (const source of [join(temporaryFolder(), "none.json"), `${server.url}/v1/matches/${"0".repeat(64)}`]) {
      expect(await tiltyard(["verify", source])).toMatchObject(ended(2, "Cannot read"));
    }
  });
});

describe("beside a running server", () => {
  test("serve refuses its port", async () => {
    const second = await tiltyard(["serve", "--port", String(server.port), "--data", temporaryFolder()]);
    expect(second).toMatchObject(ended(1, `Port ${server.port} is in use`));
  });

  test("serve refuses its folder", async () => {
    const second = await tiltyard(["serve", "--port", "0", "--data", server.data]);
    expect(second).toMatchObject(ended(1, "Another Tiltyard server is using"));
  });

  test("/docs and all that it loads come from the server itself", async () => {
    const page = await fetch(`${server.url}/docs`);
    expect(page.headers.get("content-security-policy")).toContain("default-src 'self'");
    const links = [...(await page.text()).matchAll(/(?:src|href)="(?!data:)([^"]+)"/g)].map(([, link]) => link);
    expect(links).toContain("/reference/swagger-ui-bundle.js");
    for (const link of [...links, "/openapi.json"]) {
      expect(link).toMatch(/^\/\w/);
      const response = await fetch(server.url + link);
      expect([response.status, response.headers.get("content-type")]).toEqual([
        200,
        expect.stringMatching(/css|javascript|json/),
      ]);
      const text = await response.text();
      if (link.endsWith(".css")) expect(text).not.toMatch(/@import|url\(["']?(https?:)?\/\//);
    }
  });
});

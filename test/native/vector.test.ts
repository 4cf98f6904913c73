import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ROOT, temporaryFolder } from "../support/server.ts";
import { CLIENTS, CSHARP, KOTLIN } from "./clients.ts";

const VECTOR = join(ROOT, "docs/reference/vectors/transcript.json");
const SIGNED_BYTES = readFileSync(join(ROOT, "docs/reference/vectors/signed-bytes.txt"), "utf8");
const transcript = JSON.parse(readFileSync(VECTOR, "utf8"));
const { publicKey } = transcript.signature;

function fileWith(text) {
  const file = join(temporaryFolder(), "transcript.json");
  writeFileSync(file, text);
  return file;
}

test.each(CLIENTS)("$name makes the vector's signed bytes, however its text is escaped", async (client) => {
  const escaped = JSON.stringify(transcript).replaceAll(
    /[/\u0080-\uffff]/g,
    (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );

  for (const file of [VECTOR, fileWith(escaped)])
    expect(await client.run("signed-bytes", file)).toMatchObject({ code: 0, stdout: SIGNED_BYTES });
});

test.each(CLIENTS)("$name refuses text that is not JSON, or is nested too deep", async (client) => {
  for (const text of ['{"a":1,}', '{"a":1} 2', '{"a":"\\x"}', "[".repeat(50_000)])
    expect(await client.run("signed-bytes", fileWith(text))).toMatchObject({ code: 1, stdout: "" });
});

test("Kotlin accepts the vector's commitments and signature, and refuses a change to an unknown field", async () => {
  expect(await KOTLIN.run("check", VECTOR, publicKey)).toMatchObject({ code: 0 });
  expect(await KOTLIN.run("check", fileWith(JSON.stringify({ ...transcript, extra: 1 })), publicKey)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("the signature does not match"),
  });
});

test("C# accepts the vector's commitments, says that it did not check the signature, and refuses a changed move", async () => {
  expect(await CSHARP.run("check", VECTOR)).toMatchObject({
    code: 0,
    stdout: "checked the commitments, but not the signature\n",
  });
  const changed = JSON.stringify(transcript).replace('"move":"fast/', '"move":"slow/');
  expect(await CSHARP.run("check", fileWith(changed))).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("does not match its commitment"),
  });
});

import { createHash, createPublicKey, verify } from "node:crypto";
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { loadoutSchema } from "../../../src/rules/games/joust/loadout.ts";
import { commitmentOf, loadoutCommitmentOf } from "../../../src/rules/referee/commitment.ts";
import { CHARGE, Table } from "../support/table.ts";

const page = readFileSync(new URL("../../../docs/reference/commitments.md", import.meta.url), "utf8");
const vectors = [...page.matchAll(/^(tiltyard:1\|.*)\r?\n(.*)$/gm)].map(([, text, hash]) => ({ text, hash }));
const sha256 = (text) => createHash("sha256").update(text, "utf8").digest("hex");

test("the manual has vectors for moves, for loadouts and for an upper-case salt", () => {
  expect(vectors.map(({ text }) => text)).toEqual(
    expect.arrayContaining([/\|\d+\|a\|/, /\|loadout\|/, /\|[0-9A-F]{32}$/].map((kind) => expect.stringMatching(kind))),
  );
});

test.each(vectors)("the manual's vector $hash is what SHA-256 and the referee give", ({ text, hash }) => {
  const [, id, step, seat, move, salt] = text.split("|");
  const ours =
    step === "loadout"
      ? loadoutCommitmentOf(id, seat, loadoutSchema.parse(JSON.parse(move)), salt)
      : commitmentOf(id, Number(step), seat, { move, salt });

  expect([sha256(text), ours]).toEqual([hash, hash]);
});

test("a signature can be checked as the manual says, with none of this code", () => {
  const { signature, ...record } = new Table().start().both(CHARGE).resign("a").transcript();
  const sorted = (_, value) =>
    value?.constructor === Object
      ? Object.fromEntries(Object.entries(value).sort(([x], [y]) => (x < y ? -1 : 1)))
      : value;
  const x = Buffer.from(signature.publicKey, "hex").toString("base64url");
  const key = createPublicKey({ format: "jwk", key: { kty: "OKP", crv: "Ed25519", x } });

  expect(verify(null, Buffer.from(JSON.stringify(record, sorted)), key, Buffer.from(signature.value, "hex"))).toBe(
    true,
  );
  expect(signature.keyId).toBe(sha256(signature.publicKey).slice(0, 16));
});

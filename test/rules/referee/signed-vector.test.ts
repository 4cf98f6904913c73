import { createHash, createPublicKey, verify } from "node:crypto";
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { canonicalJson } from "../../../src/rules/referee/commitment.ts";
import { sign } from "../../../src/rules/referee/signature.ts";
import { verifyTranscript } from "../../../src/rules/verify-transcript.ts";

const read = (path) => readFileSync(new URL(`../../../docs/reference/${path}`, import.meta.url));
const signedBytes = read("vectors/signed-bytes.txt");
const transcript = JSON.parse(read("vectors/transcript.json").toString());
const { signature, ...record } = transcript;
const stated = (label) => new RegExp(`^${label} +([0-9a-f]+)$`, "m").exec(read("commitments.md").toString())[1];

test("the manual's signature is good for its signed bytes and public key, by Node's own Ed25519", () => {
  const x = Buffer.from(stated("public key"), "hex").toString("base64url");
  const key = createPublicKey({ format: "jwk", key: { kty: "OKP", crv: "Ed25519", x } });

  expect(verify(null, signedBytes, key, Buffer.from(stated("signature"), "hex"))).toBe(true);
  expect(createHash("sha256").update(signedBytes).digest("hex")).toBe(stated("SHA-256 of signed bytes"));
});

test("the server signs the vector's transcript as the manual says", () => {
  expect(canonicalJson(record)).toBe(signedBytes.toString());
  expect(sign(record, stated("secret key")).signature).toEqual(signature);
  expect(signature).toEqual({
    algorithm: "Ed25519",
    keyId: stated("key id"),
    publicKey: stated("public key"),
    value: stated("signature"),
  });
});

test("the verifier accepts the vector, but not without the field that it does not know", () => {
  expect(verifyTranscript(transcript)).toMatchObject({ ok: true });
  expect(verifyTranscript({ ...transcript, extra: undefined })).toEqual({
    ok: false,
    fault: "The signature does not match the contents.",
  });
});

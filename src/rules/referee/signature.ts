import { ed25519 } from "@noble/curves/ed25519.js";
import { bytesToHex, hexToBytes, utf8ToBytes } from "@noble/hashes/utils.js";
import { canonicalJson, sha256Hex } from "./commitment.ts";
import type { TeamTranscript, UnsignedTranscript } from "./transcript.ts";

export interface SigningKey {
  keyId: string;
  algorithm: "Ed25519";
  /** 32 bytes, in hex. */
  publicKey: string;
}

export function describeKey(publicKey: string): SigningKey {
  return { keyId: sha256Hex(publicKey).slice(0, 16), algorithm: "Ed25519", publicKey };
}

export function publicKeyOf(secretKey: string): SigningKey {
  return describeKey(bytesToHex(ed25519.getPublicKey(hexToBytes(secretKey))));
}

export function sign(record: UnsignedTranscript, secretKey: string): TeamTranscript {
  const value = bytesToHex(ed25519.sign(utf8ToBytes(canonicalJson(record)), hexToBytes(secretKey)));
  return { ...record, signature: { ...publicKeyOf(secretKey), value } };
}

/** The signature covers every other field, known to this version or not. */
export function isSigned({ signature, ...record }: TeamTranscript): boolean {
  const message = utf8ToBytes(canonicalJson(record));
  return (
    describeKey(signature.publicKey).keyId === signature.keyId &&
    // Strict RFC 8032, which refuses the small-order keys that would verify any message.
    ed25519.verify(hexToBytes(signature.value), message, hexToBytes(signature.publicKey), { zip215: false })
  );
}

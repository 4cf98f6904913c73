import { bytesToHex, randomBytes } from "@noble/hashes/utils.js";

export function newSalt(): string {
  return bytesToHex(randomBytes(16));
}

/** A version 4 UUID. `crypto.randomUUID` is missing in React Native and on pages served over plain HTTP. */
export function newUuid(): string {
  return newSalt().replace(/^(.{8})(.{4}).(.{3}).(.{3})(.{12})$/, "$1-$2-4$3-8$4-$5");
}

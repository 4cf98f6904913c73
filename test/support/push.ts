// Keys and replies for the tests of push, in workerd and in Node.
import { createECDH, generateKeyPairSync, randomBytes } from "node:crypto";

export const CONTACT = "mailto:operator@example.com";

export function newServiceAccount(fields = {}) {
  const { privateKey, publicKey } = generateKeyPairSync("rsa", {
    modulusLength: 2048,
    privateKeyEncoding: { type: "pkcs8", format: "pem" },
    publicKeyEncoding: { type: "spki", format: "pem" },
  });
  const file = { project_id: "studio", client_email: "push@studio.test", private_key: privateKey, ...fields };
  return { file, json: JSON.stringify(file, null, 2), publicKey };
}

/** A browser's keys, and the request that registers them. */
export function newSubscription(endpoint) {
  const privateKey = createECDH("prime256v1");
  privateKey.generateKeys();
  const keys = { p256dh: privateKey.getPublicKey("base64url"), auth: randomBytes(16).toString("base64url") };
  return { privateKey, request: { kind: "webpush", endpoint, expirationTime: null, keys } };
}

export function fcmError(status, errorCode, { message = "Refused", field = undefined } = {}) {
  const details = [{ errorCode }, ...(field ? [{ fieldViolations: [{ field }] }] : [])];
  return { status, body: { error: { code: status, message, details } } };
}

// Encrypts a Web Push payload by RFC 8291, as one `aes128gcm` record of RFC 8188.
import { Buffer } from "node:buffer";
import { createECDH, hkdfSync, randomBytes } from "node:crypto";

/** A browser's subscription gives both, in base64url. */
export interface SubscriptionKeys {
  p256dh: string;
  auth: string;
}

export const CURVE = "prime256v1";
const RECORD_BYTES = 4096;
const LAST_RECORD = 2;

export async function encrypt(text: string, { p256dh, auth }: SubscriptionKeys): Promise<Uint8Array<ArrayBuffer>> {
  const receiverKey = Buffer.from(p256dh, "base64url");
  const sender = createECDH(CURVE);
  sender.generateKeys();
  const senderKey = sender.getPublicKey();
  const info = Buffer.concat([Buffer.from("WebPush: info\0"), receiverKey, senderKey]);
  const secret = hkdfSync("sha256", sender.computeSecret(receiverKey), Buffer.from(auth, "base64url"), info, 32);

  const salt = randomBytes(16);
  const derive = (name: string, bytes: number) =>
    hkdfSync("sha256", Buffer.from(secret), salt, `Content-Encoding: ${name}\0`, bytes);
  const key = await crypto.subtle.importKey("raw", derive("aes128gcm", 16), "AES-GCM", false, ["encrypt"]);
  const plain = Uint8Array.of(...Buffer.from(text), LAST_RECORD);
  const record = await crypto.subtle.encrypt({ name: "AES-GCM", iv: derive("nonce", 12) }, key, plain);

  const sizes = Buffer.alloc(5);
  sizes.writeUInt32BE(RECORD_BYTES);
  sizes.writeUInt8(senderKey.length, 4);
  return new Uint8Array(Buffer.concat([salt, sizes, senderKey, Buffer.from(record)]));
}

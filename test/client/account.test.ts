import { once } from "node:events";
import { createServer } from "node:http";
import { exportJWK, generateKeyPair, SignJWT } from "jose";
import { afterAll, expect, test, vi } from "vitest";
import { clientHarness, DUELIST, dropReply, forging, once as tapOnce } from "./harness.ts";

const ISSUER = "https://issuer.test";
const { publicKey, privateKey } = await generateKeyPair("ES256");
const keySet = JSON.stringify({ keys: [await exportJWK(publicKey)] });
const keyServer = createServer((_, response) => response.end(keySet));
await once(keyServer.listen(0, "127.0.0.1"), "listening");
afterAll(() => void keyServer.close());

const jwksUrl = `http://127.0.0.1:${keyServer.address().port}/`;
const { device, rider, operator } = clientHarness({
  TILTYARD_SIGN_IN_ISSUERS: JSON.stringify([{ issuer: ISSUER, audience: "app", jwksUrl }]),
});

const idTokenFor = (sub, claims = {}) =>
  new SignJWT({ iss: ISSUER, aud: "app", sub, ...claims })
    .setProtectedHeader({ alg: "ES256" })
    .setExpirationTime("10m")
    .sign(privateKey);

test("an ID token signs in one player on any device, also if a reply is lost, and the sign-in is stored", async () => {
  const [phone, tablet] = [device(), await rider()];
  const request = { idToken: await idTokenFor("ida", { nonce: "n" }), nonce: "n" };
  phone.tap = tapOnce("/identities", dropReply);
  const { id } = await phone.client.signInWithIdToken({ ...request, name: "Ida" });
  expect(await tablet.client.signInWithIdToken(request)).toMatchObject({ id, name: "Ida" });
  for (const { store } of [phone, tablet]) expect((await device({ store }).client.me()).id).toBe(id);
});

test("a guest who links an ID token keeps their account, and a refusal leaves the sign-in as it was", async () => {
  const [guest, other, nobody] = [await rider(), await rider(), device()];
  const request = { idToken: await idTokenFor("otto") };
  await expect(nobody.client.linkIdToken(request)).rejects.toMatchObject({ code: "unauthenticated" });
  expect((await guest.client.linkIdToken(request)).id).toBe(guest.profile.id);
  expect((await nobody.client.signInWithIdToken(request)).id).toBe(guest.profile.id);
  await expect(other.client.linkIdToken(request)).rejects.toMatchObject({ code: "identity_taken" });
  const foreign = { idToken: await idTokenFor("otto", { aud: "another" }) };
  for (const method of ["linkIdToken", "signInWithIdToken"])
    await expect(other.client[method](foreign)).rejects.toMatchObject({ code: "unauthenticated" });
  expect((await other.client.me()).id).toBe(other.profile.id);
});

test("a player blocks, reports once although a reply is lost, exports and unblocks", async () => {
  const [ida, pest] = [await rider(), await rider()];
  const challenge = () => pest.client.createMatch({ loadout: DUELIST, opponent: { player: ida.profile.id } });
  await ida.client.block(pest.profile.id);
  expect((await ida.client.blocks()).items).toMatchObject([{ player: { id: pest.profile.id } }]);
  await expect(challenge()).rejects.toMatchObject({ code: "forbidden" });
  ida.tap = tapOnce("/reports", dropReply);
  const report = await ida.client.report({ player: pest.profile.id, reason: "spam" });
  expect(await ida.client.exportAccount()).toMatchObject({
    reports: [report],
    blocks: [{ playerId: pest.profile.id }],
  });
  await ida.client.unblock(pest.profile.id);
  expect((await challenge()).view.status).toBe("open");
});

test("an export joins the pages of the history", async () => {
  const ida = await rider();
  const cursor = Buffer.from(JSON.stringify([1, "new"])).toString("base64url");
  const pages = [
    { items: [{ id: "new" }], next: cursor },
    { items: [{ id: "old" }], next: null },
  ];
  ida.tap = forging((body) => Object.assign(body, { history: pages.shift() }));
  const fetches = vi.spyOn(globalThis, "fetch");
  expect((await ida.client.exportAccount()).history).toEqual({ items: [{ id: "new" }, { id: "old" }], next: null });
  expect(fetches.mock.lastCall[0]).toContain(`?cursor=${cursor}`);
});

test("a banned player's error has the reason and the end", async () => {
  const pest = await rider();
  const ban = { reason: "Spam", until: new Date(Date.now() + 3_600_000).toISOString() };
  await operator().ban(pest.profile.id, ban);
  await expect(pest.client.createMatch({ loadout: DUELIST })).rejects.toMatchObject({
    code: "banned",
    problem: { ban },
  });
});

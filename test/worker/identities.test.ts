import { env } from "cloudflare:workers";
import { createHash } from "node:crypto";
import { exportJWK, generateKeyPair, SignJWT, UnsecuredJWT } from "jose";
import { describe, expect, test, vi } from "vitest";
import { PlayerActor } from "../../dist/worker/index.js";
import { IDENTITY_LIMITS } from "../../src/api/identities.ts";
import { call, newKey, newPlayer, OPERATOR, ok, refused, stopClock, whileFailing } from "../support/runtime.ts";

async function newSigner(kid, alg = "ES256") {
  const { publicKey, privateKey } = await generateKeyPair(alg);
  return { header: { alg, kid }, privateKey, jwk: { ...(await exportJWK(publicKey)), kid } };
}

const [FIRST, SECOND] = [await newSigner("1"), await newSigner("2")];
const hashOf = (text) => createHash("sha256").update(text).digest("hex");
const seconds = () => Math.floor(Date.now() / 1000);

/** An issuer behind a mocked fetch. `signIn` returns the arguments of a request. */
function newIssuer(entry = {}, settings = {}) {
  const url = `https://${crypto.randomUUID()}.test`;
  const issuer = {
    url,
    fetches: 0,
    answer: () => Response.json({ keys: [FIRST.jwk] }),
    options: {
      settings: {
        SIGN_IN_ISSUERS: JSON.stringify([{ issuer: url, audience: ["app", "web"], jwksUrl: url, ...entry }]),
        ...settings,
      },
    },
    idToken: (claims = {}, { header, privateKey } = FIRST) =>
      new SignJWT({ iss: url, aud: "app", sub: "ida", exp: seconds() + 600, ...claims })
        .setProtectedHeader(header)
        .sign(privateKey),
    signIn: async ({ claims = {}, signer = FIRST, token = null, ...body } = {}) => [
      "POST",
      "/v1/identities",
      token,
      { idToken: await issuer.idToken(claims, signer), ...body },
      issuer.options,
    ],
    call: async (request?) => call(...(await issuer.signIn(request))),
    ok: async (request?) => ok(...(await issuer.signIn(request))),
    refused: async (status, code, request?) => (await refused(status, code, ...(await issuer.signIn(request)))).detail,
  };
  vi.spyOn(globalThis, "fetch").mockImplementation(async () => {
    issuer.fetches++;
    await scheduler.wait(10);
    return issuer.answer();
  });
  return issuer;
}

const identitiesOf = async ({ token }) => (await ok("GET", "/v1/players/me/identities", token)).items;
const unlink = ({ token }, { id }, options?) => [
  "DELETE",
  `/v1/players/me/identities/${id}`,
  token,
  undefined,
  options,
];

describe("an ID token", () => {
  test("is refused with its cause, and creates nobody", async () => {
    const issuer = newIssuer();
    const unsigned = new UnsecuredJWT({ iss: issuer.url, aud: "app", sub: "ida", exp: seconds() + 600 }).encode();
    const hmac = { header: { alg: "HS256", kid: "1" }, privateKey: new TextEncoder().encode(FIRST.jwk.x) };
    for (const [request, cause] of [
      [{ idToken: "ya29.access-token" }, "not a JWT"],
      [{ idToken: `e30${unsigned.slice(unsigned.indexOf("."))}` }, "malformed"],
      [{ idToken: unsigned }, "algorithm"],
      [{ signer: hmac }, "algorithm"],
      [{ signer: { ...SECOND, header: FIRST.header } }, "signature is wrong"],
      [{ signer: SECOND }, '"kid"'],
      [{ claims: { iss: `${issuer.url}/` } }, '"iss"'],
      [{ claims: { aud: "another" } }, '"aud"'],
      [{ claims: { aud: undefined } }, '"aud"'],
      [{ claims: { exp: seconds() - 1 } }, "expired"],
      [{ claims: { exp: seconds() - 3600 } }, "expired"],
      [{ claims: { exp: undefined } }, '"exp"'],
      [{ claims: { nbf: seconds() + 300 } }, "not valid yet"],
      ...[undefined, "", 7, "x".repeat(256)].map((sub) => [{ claims: { sub } }, '"sub"']),
      [{ claims: { nonce: "n" } }, "needs `nonce`"],
      [{ claims: { nonce: "n" }, nonce: "m" }, "neither"],
      [{ nonce: "n" }, "the token has none"],
    ])
      expect(await issuer.refused(401, "unauthenticated", request)).toContain(cause);
    expect((await issuer.call()).status).toBe(201);
  });

  test("may have any listed audience, either form of nonce, and a clock that is a little ahead", async () => {
    const issuer = newIssuer();
    for (const claims of [{ aud: "web" }, { aud: ["another", "app"] }, { nbf: seconds() + 30 }])
      await issuer.ok({ claims });
    for (const nonce of ["n", hashOf("n")]) await issuer.ok({ claims: { nonce }, nonce: "n" });
  });

  test.each(["RS256", "PS256", "EdDSA"])("may be signed with %s", async (alg) => {
    const [issuer, signer] = [newIssuer(), await newSigner("1", alg)];
    issuer.answer = () => Response.json({ keys: [signer.jwk] });
    await issuer.ok({ signer });
  });

  test("is not enough by itself under requireHashedNonce", async () => {
    const issuer = newIssuer({ requireHashedNonce: true });
    const claims = { nonce: hashOf("n") };
    await issuer.refused(401, "unauthenticated");
    await issuer.refused(401, "unauthenticated", { claims, nonce: claims.nonce });
    await issuer.ok({ claims, nonce: "n" });
  });

  test("from Google is one identity under both spellings of the issuer", async () => {
    const issuer = newIssuer({ issuer: "accounts.google.com" });
    const { player } = await issuer.ok({ claims: { iss: "https://accounts.google.com" } });
    expect((await issuer.ok({ claims: { iss: "accounts.google.com" } })).player.id).toBe(player.id);
  });

  test("with the same subject from another issuer is another player", async () => {
    expect((await newIssuer().ok()).player.id).not.toBe((await newIssuer().ok()).player.id);
  });
});

describe("signing in", () => {
  test("makes one player from several calls at once, without guests, with one fetch", async () => {
    const issuer = newIssuer({}, { GUESTS: "off" });
    const claims = { email: "ida@example.test", name: "Ida Real" };
    const replies = await Promise.all([1, 2, 3].map(() => issuer.call({ claims })));
    expect(replies.map(({ status }) => status).sort()).toEqual([200, 200, 201]);
    const { player } = await issuer.ok({ name: "Ignored" });
    expect([player.name, issuer.fetches]).toEqual([expect.stringMatching(/^Player \d{4}$/), 1]);
    for (const { body } of replies) {
      expect(body.player).toEqual(player);
      await ok("POST", "/v1/tokens", null, { refreshToken: body.refreshToken });
    }
  });

  test("counts as a sign-up only for a new player", async () => {
    const issuer = newIssuer();
    expect((await issuer.ok({ name: "Ida" })).player.name).toBe("Ida");
    issuer.options.settings.RATE_SIGN_UP = { limit: async () => ({ success: false }) };
    await issuer.ok();
    await issuer.refused(429, "rate_limited", { claims: { sub: "new" } });
  });

  test("is not for a key or the operator", async () => {
    const issuer = newIssuer();
    for (const token of [(await newKey()).key, OPERATOR]) await issuer.refused(403, "forbidden", { token });
  });

  test("starts afresh after a deletion, even if D1 still has the identity", async () => {
    const issuer = newIssuer();
    async function deleteLeavingRow({ player, token }) {
      await ok("DELETE", "/v1/players/me", token);
      await env.DB.prepare("INSERT OR IGNORE INTO identities VALUES (?, 'ida', ?, 0)")
        .bind(issuer.url, player.id)
        .run();
    }
    await deleteLeavingRow(await issuer.ok());
    const again = await issuer.call();
    expect(again.status).toBe(201);
    await deleteLeavingRow(again.body);
    const { id, token } = await newPlayer();
    expect((await issuer.ok({ token })).player.id).toBe(id);
  });

  test("stays banned through unlinking, deleting and linking to a guest", async () => {
    const issuer = newIssuer();
    const ida = await issuer.ok();
    await ok("PUT", `/v1/players/${ida.player.id}/ban`, OPERATOR);
    await issuer.refused(403, "banned");
    await refused(403, "banned", ...unlink(ida, (await identitiesOf(ida))[0]));
    await ok("DELETE", "/v1/players/me", ida.token);
    await issuer.refused(403, "banned");
    await issuer.refused(409, "identity_taken", { token: (await newPlayer()).token });
  });
});

describe("linking", () => {
  test("keeps the guest's account, is idempotent, and is refused to anyone else", async () => {
    const [issuer, guest] = [newIssuer(), await newPlayer("Ida", { pennon: { field: "azure" } })];
    const profile = await ok("GET", `/v1/players/${guest.id}`);
    for (const token of [guest.token, guest.token, null])
      expect(await issuer.call({ token, name: "Ignored" })).toMatchObject({ status: 200, body: { player: profile } });
    await ok("POST", "/v1/tokens", null, { refreshToken: guest.refreshToken });
    await issuer.refused(409, "identity_taken", { token: (await newPlayer()).token });
    expect(await identitiesOf(guest)).toMatchObject([{ issuer: issuer.url, subject: "ida" }]);
  });

  test("is refused to a revoked token, and leaves no way in", async () => {
    const [issuer, { token, refreshToken }] = [newIssuer(), await newPlayer()];
    const headers = { "idempotency-key": crypto.randomUUID() };
    const renewed = await ok("POST", "/v1/players/me/sign-out", token, { refreshToken }, { headers });
    await issuer.refused(401, "unauthenticated", { token });
    await refused(401, "unauthenticated", "GET", "/v1/players/me/identities", token);
    expect(await identitiesOf(renewed)).toEqual([]);
  });

  test("that fails midway is completed by a retry", async () => {
    const [issuer, { id, token }] = [newIssuer(), await newPlayer()];
    await whileFailing(PlayerActor.prototype, ["signInByIdentity"], () =>
      issuer.refused(503, "unavailable", { token }),
    );
    expect((await issuer.ok({ token })).player.id).toBe(id);
  });

  test("stops at the limit, even for calls at once", async () => {
    const [issuer, guest] = [newIssuer(), await newPlayer()];
    const subjects = Array.from({ length: IDENTITY_LIMITS.perPlayer + 1 }, (_, i) => `account-${i}`);
    const replies = await Promise.all(subjects.map((sub) => issuer.call({ token: guest.token, claims: { sub } })));
    expect(replies.flatMap(({ body }) => body.code ?? [])).toEqual(["quota_exceeded"]);
    expect(await identitiesOf(guest)).toHaveLength(IDENTITY_LIMITS.perPlayer);
  });

  test("is undone only by its player, which frees the identity", async () => {
    const issuer = newIssuer();
    const ida = await issuer.ok();
    const [identity] = await identitiesOf(ida);
    await ok(...unlink(await newPlayer(), identity));
    expect(await identitiesOf(ida)).toEqual([identity]);
    for (const _ of ["first", "retry"]) await ok(...unlink(ida, identity));
    expect((await issuer.call()).status).toBe(201);
  });

  test("leaves one identity where guests are restricted", async () => {
    const issuer = newIssuer({}, { GUESTS: "unrated" });
    const ida = await issuer.ok();
    await issuer.ok({ token: ida.token, claims: { sub: "second" } });
    const replies = await Promise.all(
      (await identitiesOf(ida)).map((one) => call(...unlink(ida, one, issuer.options))),
    );
    expect(replies.map(({ status }) => status).sort()).toEqual([204, 409]);
    expect(await identitiesOf(ida)).toHaveLength(1);
  });
});

describe("an issuer's keys", () => {
  test("are fetched again for a new key id, but not for a flood of unknown ones", async () => {
    const [clock, issuer] = [stopClock(), newIssuer()];
    await issuer.ok();
    for (const kid of ["x", "y", "z"])
      await issuer.refused(401, "unauthenticated", { signer: { ...FIRST, header: { alg: "ES256", kid } } });
    expect(issuer.fetches).toBe(2);
    issuer.answer = () => Response.json({ keys: [SECOND.jwk] });
    clock.pass(5);
    await Promise.all([issuer.ok({ signer: SECOND }), issuer.ok({ signer: SECOND })]);
    expect(issuer.fetches).toBe(3);
  });

  test("stop working ten minutes after they are withdrawn", async () => {
    const [clock, issuer] = [stopClock(), newIssuer()];
    await issuer.ok();
    issuer.answer = () => Response.json({ keys: [SECOND.jwk] });
    clock.pass(599);
    await issuer.ok();
    clock.pass(1);
    await issuer.refused(401, "unauthenticated");
  });

  test("work for a day while the issuer is down, and again once it is back", async () => {
    const [clock, issuer] = [stopClock(), newIssuer()];
    const { answer } = issuer;
    await issuer.ok();
    issuer.answer = () => Response.json({ keys: [] });
    clock.pass(86_399);
    await issuer.ok();
    await issuer.refused(503, "unavailable", { signer: SECOND });
    clock.pass(1);
    await issuer.refused(503, "unavailable");
    expect(issuer.fetches).toBe(2);
    issuer.answer = answer;
    clock.pass(5);
    await issuer.ok();
  });

  test.each([
    ["status 302", () => Response.redirect("https://elsewhere.test")],
    ["JSON Web Key Set", () => new Response("<html>")],
    ["JSON Web Key Set", () => Response.json({ jwks_uri: "https://elsewhere.test" })],
    ["more than 262144 bytes", () => new Response(" ".repeat(300_000))],
    ["malformed", () => Response.json({ keys: [{ ...FIRST.jwk, x: "AA" }] })],
  ])("that are unusable give 503 with the cause: %s", async (cause, answer) => {
    const issuer = Object.assign(newIssuer(), { answer });
    expect(await issuer.refused(503, "unavailable")).toContain(cause);
  });
});

describe("SIGN_IN_ISSUERS", () => {
  const entry = { issuer: "https://id.test", audience: "app", jwksUrl: "https://id.test/keys" };

  test.each([
    ["[{issuer: 1}]", "is not valid JSON"],
    [JSON.stringify(entry), "must be a list"],
    [[entry, "apple"], "entry 2 must be {issuer"],
    [[{ ...entry, issuer: undefined }], "entry 1: issuer must"],
    [[{ ...entry, audience: [] }], "entry 1: audience must"],
    [[{ ...entry, jwksUri: "" }], "entry 1 has the unknown field jwksUri"],
    ...["keys", "http://id.test/keys", "http://127.0.0.1.id.test/", "https://a:b@id.test/"].map((jwksUrl) => [
      [{ ...entry, jwksUrl }],
      "entry 1: jwksUrl must be an https URL",
    ]),
    [Array(21).fill(entry), "may list at most 20"],
  ])("names what is wrong with it (%#)", async (SIGN_IN_ISSUERS, cause) => {
    const options = { settings: { SIGN_IN_ISSUERS } };
    const { detail } = await refused(503, "unavailable", "POST", "/v1/identities", null, { idToken: "x" }, options);
    expect(detail).toContain(`SIGN_IN_ISSUERS ${cause}`);
  });

  test("may be a TOML array, with an entry for each audience", async () => {
    const issuer = newIssuer();
    issuer.options.settings.SIGN_IN_ISSUERS = ["ios", "app"].map((audience) => ({
      issuer: issuer.url,
      audience,
      jwksUrl: issuer.url,
    }));
    await issuer.ok();
  });

  test("takes a loopback jwksUrl only on a local server", async () => {
    const issuer = newIssuer({ jwksUrl: "http://127.0.0.1:1/mocked" });
    expect([await issuer.refused(503, "unavailable"), issuer.fetches]).toEqual([
      expect.stringContaining("loopback"),
      0,
    ]);
    issuer.options.settings.LOCAL = "on";
    await issuer.ok();
  });
});

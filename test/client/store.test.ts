import { describe, expect, test, vi } from "vitest";
import { clientHarness, commitAndLeave, once, WALK } from "./harness.ts";

const { device, rider, duel } = clientHarness();

function mapStore(items = new Map(), allowed = /./) {
  const checked = (key) => {
    if (!allowed.test(key)) throw new Error(`Invalid key ${key}`);
    return key;
  };
  return {
    items,
    getItem: (key) => items.get(checked(key)) ?? null,
    setItem: (key, text) => items.set(checked(key), text),
    removeItem: (key) => items.delete(checked(key)),
  };
}

const fail = () => {
  throw new Error("No room");
};
const relaunch = ({ store }) => device({ store }).client;
const bothWalk = (a, b) => Promise.all([a.match.play(WALK), b.match.play(WALK)]);

function expireTokens() {
  const { now } = Date;
  vi.spyOn(Date, "now").mockImplementation(() => now() + 16 * 60_000);
}

describe("a failing store", () => {
  test.each([["setItem"], ["getItem"]])("does not stop a reveal (%s)", async (method) => {
    const { a, b } = await duel({ escrow: false });
    a.tap = once("/commitment", (_, send) => {
      a.store[method] = fail;
      return send();
    });
    await bothWalk(a, b);
    expect(a.match.view.step.number).toBe(2);
  });

  test("does not stop a move in escrow, a renewal or a result", async () => {
    const { a, b } = await duel();
    Object.assign(a.store, { setItem: fail, removeItem: fail });
    expireTokens();
    await bothWalk(a, b);
    expect((await a.match.resign()).result.winner).toBe("b");
  });

  test("does not stop a move whose salt it already has", async () => {
    const { a, b } = await duel({ escrow: false });
    await expect(a.match.play(WALK, { signal: AbortSignal.abort() })).rejects.toThrow();
    a.store.setItem = fail;
    await bothWalk(a, b);
    expect(a.match.view.step.number).toBe(2);
  });

  test("does not pass for one with no sign-in", async () => {
    await expect(relaunch({ store: { getItem: fail } }).isSignedIn()).rejects.toThrow("No room");
  });
});

describe("a damaged value", () => {
  const DAMAGED = ['{"refreshTo', "null", "7", "[]", '{"openings":{"x":null},"seen":{"loadout:a":5}}'];

  test.each(DAMAGED)("%s reads as missing", async (text) => {
    const { a, b } = await duel({ escrow: false, clients: { a: { store: mapStore() } } });
    const refreshToken = await a.client.refreshToken();
    await bothWalk(a, b);
    expect(a.store.items.size).toBe(2);
    for (const key of a.store.items.keys()) a.store.items.set(key, text);

    const client = relaunch(a);
    expect(await client.isSignedIn()).toBe(false);
    await client.signIn(refreshToken);
    const [view] = await Promise.all([(await client.match(a.match.id)).play("hold"), b.match.play("hold")]);
    expect(view.step.number).toBe(3);
  });

  test("that still has its refresh token keeps the account", async () => {
    const phone = await rider({ store: mapStore() });
    const [key] = phone.store.items.keys();
    phone.store.items.set(key, JSON.stringify({ refreshToken: await phone.client.refreshToken(), token: "\n" }));
    expect((await relaunch(phone).me()).id).toBe(phone.profile.id);
  });
});

describe("keys", () => {
  test("suit a keychain, whatever the prefix, and stay apart", async () => {
    const store = mapStore(new Map(), /^[\w.-]+$/);
    const { a, b } = await duel({
      escrow: false,
      clients: { a: { store, storePrefix: "app:é" }, b: { store, storePrefix: "app/è" } },
    });
    await bothWalk(a, b);
    expect((await device({ store, storePrefix: "app:é" }).client.me()).id).toBe(a.profile.id);
    await a.match.resign();
    await b.match.refresh();
    await Promise.all([a.client.signOut(), b.client.signOut()]);
    expect(store.items.size).toBe(0);
  });

  test("of the first release are found, and none of them outlives a match or a sign-out", async () => {
    const { a, b } = await duel({ escrow: false });
    await commitAndLeave(a, WALK);
    const { url } = a.client.session.http;
    const { commitment } = a.sent.find(({ method }) => method === "PUT").body;
    const opening = { move: WALK, salt: a.match.saved.openings[commitment].salt, step: 1 };
    const signIn = {
      refreshToken: await a.client.refreshToken(),
      token: await a.client.token(),
      renewAt: 1,
      expiresAt: 2,
    };
    const store = mapStore();
    store.setItem(`tiltyard:${url}:session`, JSON.stringify(signIn));
    store.setItem(
      `tiltyard:${url}:match:${a.match.id}:a`,
      JSON.stringify({ openings: { [commitment]: opening }, seen: {} }),
    );

    const client = relaunch({ store });
    const match = await client.match(a.match.id);
    const [step] = await Promise.all([match.turn(), b.match.play(WALK)]);
    expect(step.number).toBe(2);
    await match.resign();
    await client.signOut();
    expect([...store.items]).toEqual([]);
  });
});

describe("a newer sign-in in a shared store", () => {
  test.each(["signOut", "signOutEverywhere", "deleteAccount"])("outlives a stale client's %s", async (method) => {
    const stale = await rider();
    const newer = await rider({ store: stale.store });
    await stale.client[method]();
    expect((await relaunch(stale).me()).id).toBe(newer.profile.id);
  });

  test("outlives a second sign-out, but not that of a client launched after it", async () => {
    const stale = await rider();
    await stale.client.signOut();
    await rider({ store: stale.store });
    await stale.client.signOut();
    expect(await relaunch(stale).isSignedIn()).toBe(true);
    await relaunch(stale).signOut();
    expect(await relaunch(stale).isSignedIn()).toBe(false);
  });
});

import type { Token } from "../api/players.ts";
import { Http, type HttpOptions, type RequestOptions } from "./http.ts";
import { memoryStore, type Salvage, type Store, StoredValue } from "./store.ts";

/** The part of the WebSocket interface that the client uses. */
export interface Socket {
  addEventListener(type: "message", listener: (event: { data: unknown }) => void): void;
  addEventListener(type: "open" | "close" | "error", listener: () => void): void;
  send(text: string): void;
  close(): void;
}

type SocketClass = new (url: string) => Socket;

export interface ClientOptions extends HttpOptions {
  /** Where the sign-in and salts are saved. By default they are kept in memory, and lost on a restart. */
  store?: Store;
  /** The prefix of every key in the store. If several players share a store, give each a different prefix. */
  storePrefix?: string;
  /** An API key or the operator key. The client then uses it instead of a player's token. */
  key?: string;
  /**
   * If false, a move is hidden from the server until both players have committed. Each step then takes two requests.
   */
  escrow?: boolean;
  /** How long to keep trying to send a live input, since a late input is worse than none. By default 2 s. */
  staleMs?: number;
  /** The WebSocket class, by default the global one. If there is none, or this is false, the client uses long polls. */
  WebSocket?: SocketClass | false;
}

interface SavedSignIn {
  refreshToken: string;
  token: string;
  /** Both times are by this device's clock, which may differ from the server's. */
  renewAt: number;
  expiresAt: number;
}

/** The share of a token's life after which it is renewed. */
const RENEW_AFTER = 2 / 3;

function savedFrom(refreshToken: string, { token, expiresIn }: Token): SavedSignIn {
  const [now, lifeMs] = [Date.now(), expiresIn * 1000];
  return { refreshToken, token, renewAt: now + lifeMs * RENEW_AFTER, expiresAt: now + lifeMs };
}

/** The refresh token is all that matters, since it gets the rest again. */
function salvageSignIn({ refreshToken, token, renewAt, expiresAt }: Partial<SavedSignIn>): SavedSignIn | null {
  if (!refreshToken || typeof refreshToken !== "string") return null;
  const whole =
    typeof token === "string" && /^[!-~]+$/.test(token) && typeof renewAt === "number" && typeof expiresAt === "number";
  return whole ? { refreshToken, token, renewAt, expiresAt } : { refreshToken, token: "", renewAt: 0, expiresAt: 0 };
}

/** Keeps the client's sign-in in the store, renews its token, and sends authenticated requests. */
export class Session {
  readonly http: Http;
  private readonly store: Store;
  private readonly storedValue: StoredValue<SavedSignIn>;
  private saved: SavedSignIn | null = null;
  /** Until then, whatever the store holds counts as this client's sign-in. */
  private hasLoaded = false;
  private storeQueue: Promise<unknown> = Promise.resolve();
  private renewing: Promise<SavedSignIn> | undefined;

  constructor(readonly options: ClientOptions) {
    this.http = new Http(options);
    this.store = options.store ?? memoryStore();
    this.storedValue = this.storedValueFor("session", salvageSignIn);
  }

  storedValueFor<T>(name: string, salvage: Salvage<T>): StoredValue<T> {
    return new StoredValue(
      this.store,
      { prefix: this.options.storePrefix ?? "tiltyard", url: this.http.url, name },
      salvage,
    );
  }

  request<T>(method: string, path: string, requestOptions?: RequestOptions): Promise<T> {
    return this.http.request(method, path, requestOptions, (rejected) => this.bearer(rejected));
  }

  /** Opens a WebSocket. Returns null if WebSockets are unavailable. */
  socket(path: string, ...protocols: [] | [string[]]): Socket | null {
    const Class = this.options.WebSocket ?? (globalThis as unknown as { WebSocket?: SocketClass }).WebSocket;
    try {
      return Class ? Reflect.construct(Class, [this.http.url.replace(/^http/, "ws") + path, ...protocols]) : null;
    } catch {
      // A browser throws if its security policy forbids the connection.
      return null;
    }
  }

  async current(): Promise<SavedSignIn | null> {
    // While signed out, read the store every time, since another tab may sign in.
    return this.inOrder(() => this.load());
  }

  /** With `replaces`, another tab's newer sign-in stays in the store. */
  save(refreshToken: string, token: Token, replaces?: string | null): Promise<void> {
    return this.inOrder(async () => {
      const saved = savedFrom(refreshToken, token);
      if (!replaces || this.saved?.refreshToken === replaces) this.saved = saved;
      this.hasLoaded = true;
      if (replaces && (await this.holdsAnother(replaces))) return;
      await this.storedValue.write(saved);
      await this.storedValue.clearOldCopy();
    });
  }

  /** Forgets a sign-in, by default this client's. Any other stays, since it may be a guest's only way back. */
  clear(refreshToken?: string | null): Promise<void> {
    return this.inOrder(async () => {
      if (!this.hasLoaded) await this.load();
      const own = refreshToken ?? this.saved?.refreshToken;
      if (this.saved?.refreshToken === own) this.saved = null;
      if (!(await this.holdsAnother(own))) await this.storedValue.clear();
    });
  }

  tokenFor(refreshToken: string): Promise<Token> {
    return this.http.request("POST", "/v1/tokens", { body: { refreshToken } });
  }

  async bearer(rejected?: string): Promise<string | null> {
    if (this.options.key) return this.options.key;
    // A move does not wait for a slow store.
    const saved = this.saved ?? (await this.current());
    if (!saved) return null;
    if (saved.token === rejected || Date.now() >= saved.expiresAt) return (await this.renew(saved)).token;
    // Renew in the background, so that no move waits for it. If it fails, the next request tries again.
    if (Date.now() >= saved.renewAt) this.renew(saved).catch(() => undefined);
    return saved.token;
  }

  private renew(stale: SavedSignIn): Promise<SavedSignIn> {
    this.renewing ??= this.tokenFor(stale.refreshToken)
      .then((token) => this.inOrder(() => this.keepRenewed(stale, token)))
      .finally(() => {
        this.renewing = undefined;
      });
    return this.renewing;
  }

  private async keepRenewed(stale: SavedSignIn, token: Token): Promise<SavedSignIn> {
    // Somebody else may have signed in or out meanwhile, here or in another tab that shares the store.
    if (this.saved !== stale) return this.saved ?? stale;
    const renewed = savedFrom(stale.refreshToken, token);
    this.saved = renewed;
    try {
      if ((await this.storedValue.read())?.refreshToken === stale.refreshToken) await this.storedValue.write(renewed);
    } catch {
      // The stored refresh token still works, so a failing store costs only a renewal at the next launch.
    }
    return renewed;
  }

  private async load(): Promise<SavedSignIn | null> {
    this.saved ??= await this.storedValue.read();
    this.hasLoaded = true;
    return this.saved;
  }

  private async holdsAnother(refreshToken: string | undefined): Promise<boolean> {
    const stored = await this.storedValue.read();
    return stored !== null && stored.refreshToken !== refreshToken;
  }

  /** Runs changes to the sign-in one at a time, so that a slow store cannot interleave them. */
  private inOrder<T>(change: () => Promise<T>): Promise<T> {
    const done = this.storeQueue.then(change);
    this.storeQueue = done.catch(() => undefined);
    return done;
  }
}

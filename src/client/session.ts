import type { Token } from "../api/players.ts";
import { Http, type HttpOptions, type RequestOptions } from "./http.ts";
import { memoryStore, type Store, StoredValue } from "./store.ts";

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

/** Keeps the client's sign-in in the store, renews its token, and sends authenticated requests. */
export class Session {
  readonly http: Http;
  private readonly store: Store;
  private readonly storedValue: StoredValue<SavedSignIn>;
  private saved: SavedSignIn | null = null;
  private renewing: Promise<SavedSignIn> | undefined;

  constructor(readonly options: ClientOptions) {
    this.http = new Http(options);
    this.store = options.store ?? memoryStore();
    this.storedValue = this.storedValueFor("session");
  }

  storedValueFor<T>(name: string): StoredValue<T> {
    return new StoredValue(this.store, `${this.options.storePrefix ?? "tiltyard"}:${this.http.url}:${name}`);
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
    const stored = this.saved ?? (await this.storedValue.read());
    this.saved ??= stored;
    return this.saved;
  }

  async save(refreshToken: string, token: Token): Promise<void> {
    this.saved = savedFrom(refreshToken, token);
    await this.storedValue.write(this.saved);
  }

  async clear(): Promise<void> {
    this.saved = null;
    await this.storedValue.clear();
  }

  tokenFor(refreshToken: string): Promise<Token> {
    return this.http.request("POST", "/v1/tokens", { body: { refreshToken } });
  }

  async bearer(rejected?: string): Promise<string | null> {
    if (this.options.key) return this.options.key;
    const saved = await this.current();
    if (!saved) return null;
    if (saved.token === rejected || Date.now() >= saved.expiresAt) return (await this.renew(saved)).token;
    // Renew in the background, so that no move waits for it. If it fails, the next request tries again.
    if (Date.now() >= saved.renewAt) this.renew(saved).catch(() => undefined);
    return saved.token;
  }

  private renew(stale: SavedSignIn): Promise<SavedSignIn> {
    this.renewing ??= this.tokenFor(stale.refreshToken)
      .then(async (token) => {
        // Somebody else may have signed in or out meanwhile, here or in another tab that shares the store.
        const stored = await this.storedValue.read();
        if (this.saved !== stale) return this.saved ?? stale;
        const renewed = savedFrom(stale.refreshToken, token);
        this.saved = renewed;
        if (stored?.refreshToken === stale.refreshToken) await this.storedValue.write(renewed);
        return renewed;
      })
      .finally(() => {
        this.renewing = undefined;
      });
    return this.renewing;
  }
}

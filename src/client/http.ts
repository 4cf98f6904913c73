import type { Problem } from "../api/problems.ts";
import { type ErrorCode, hasCode, TiltyardError } from "./errors.ts";
import { newUuid } from "./random.ts";

export interface HttpOptions {
  url: string;
  fetch?: typeof fetch;
  /** The timeout of one attempt, on top of any long poll's `wait`. By default 10 s. */
  timeoutMs?: number;
  /** How long to keep trying before giving up with `unreachable`. By default two minutes. */
  retryForMs?: number;
}

export interface RequestOptions {
  query?: Record<string, string | number | boolean | undefined>;
  body?: unknown;
  /** A CSV file, in place of a body. */
  file?: Uint8Array | string;
  /** Sends an Idempotency-Key, the same on every attempt. A string is the key to use. */
  creates?: true | string;
  /** A shorter timeout for the first attempt, for use while a match's clock is running. */
  timeoutMs?: number;
  /** When to stop retrying, if that is sooner than usual. */
  giveUpAt?: number;
  signal?: AbortSignal;
}

/** Returns the bearer token for an attempt. `rejected` is a token that the server has just refused. */
export type Credential = (rejected?: string) => Promise<string | null>;

const MAX_PAUSE_MS = 2000;

/** Resolves after `ms`, or as soon as `signal` aborts. */
export function pause(ms: number, signal?: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const done = () => {
      clearTimeout(timer);
      signal?.removeEventListener("abort", done);
      resolve();
    };
    const timer = setTimeout(done, ms);
    signal?.addEventListener("abort", done);
    if (signal?.aborted) done();
  });
}

/** Rejects when `signal` aborts, but lets `work` continue, since other requests may share it. */
export function unlessAborted<T>(work: Promise<T>, signal?: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    const abort = () => reject(signal?.reason ?? new Error("Aborted."));
    if (signal?.aborted) abort();
    signal?.addEventListener("abort", abort);
    work.then(resolve, reject).finally(() => signal?.removeEventListener("abort", abort));
  });
}

function problemIn(text: string): Problem | undefined {
  try {
    const problem = JSON.parse(text) as Problem;
    // A gateway's JSON may have a `code` too.
    return typeof problem.code === "string" && typeof problem.detail === "string" ? problem : undefined;
  } catch {
    return undefined;
  }
}

/** For a reply from something else: a gateway, a captive portal, or the site at a wrong address. */
function codeOfForeignReply(status: number): ErrorCode {
  if (status < 400 || status >= 500 || status === 408 || status === 429) return "unreachable";
  return status === 404 ? "not_found" : "gateway_refused";
}

/** Sends requests, with retries. Every route is idempotent, so a request whose reply is lost is sent again. */
export class Http {
  readonly url: string;

  constructor(private readonly options: HttpOptions) {
    this.url = options.url.replace(/\/+$/, "");
  }

  async request<T>(
    method: string,
    path: string,
    requestOptions: RequestOptions = {},
    credential?: Credential,
  ): Promise<T> {
    const giveUpAt = Math.min(requestOptions.giveUpAt ?? Infinity, Date.now() + (this.options.retryForMs ?? 120_000));
    const key = requestOptions.creates === true ? newUuid() : requestOptions.creates;
    let rejected: string | undefined;
    for (let attempt = 0; ; attempt++) {
      const bearer = credential && (await unlessAborted(credential(rejected), requestOptions.signal));
      // The timeout doubles with each attempt, so that a slow network eventually gets a reply through.
      const timeoutMs = Math.min(
        this.options.timeoutMs ?? 10_000,
        (requestOptions.timeoutMs ?? Infinity) * 2 ** attempt,
      );
      try {
        return await this.attempt<T>(
          method,
          path,
          { ...requestOptions, timeoutMs },
          {
            ...(bearer && { authorization: `Bearer ${bearer}` }),
            ...(key && { "idempotency-key": key }),
          },
        );
      } catch (error) {
        if (hasCode(error, "token_expired", "unauthenticated") && bearer && rejected === undefined) {
          rejected = bearer;
          continue;
        }
        if (!hasCode(error, "unreachable", "unavailable", "rate_limited")) throw error;
        const backoffMs = Math.min(MAX_PAUSE_MS, 100 * 2 ** attempt) * (0.5 + Math.random() / 2);
        const ms = (error.problem?.retryAfter ?? 0) * 1000 + backoffMs;
        if (Date.now() + ms > giveUpAt) throw error;
        await pause(ms, requestOptions.signal);
      }
    }
  }

  private async attempt<T>(
    method: string,
    path: string,
    requestOptions: RequestOptions,
    headers: Record<string, string>,
  ): Promise<T> {
    const { query = {}, body, file, signal } = requestOptions;
    const search = Object.entries(query).flatMap(([name, value]) =>
      value === undefined ? [] : [`${name}=${encodeURIComponent(value)}`],
    );
    const url = `${this.url}${path}${search.length > 0 ? `?${search.join("&")}` : ""}`;
    const timeoutMs = Number(query.wait ?? 0) * 1000 + (requestOptions.timeoutMs ?? 0);
    const init = {
      method,
      headers: {
        ...headers,
        ...(body !== undefined && { "content-type": "application/json" }),
        ...(file !== undefined && { "content-type": "text/csv" }),
      },
      body: body === undefined ? (file as RequestInit["body"]) : JSON.stringify(body),
    };
    const { status, type, text } = await this.exchange(url, init, timeoutMs, signal);
    const problem = status >= 300 ? problemIn(text) : undefined;
    if (problem) throw new TiltyardError(problem.code, problem.detail, problem);
    if (status === 200 && type?.startsWith("text/csv")) return text as T;
    try {
      if (status < 300) return (status === 204 ? undefined : JSON.parse(text)) as T;
    } catch {
      // Not JSON: perhaps a captive portal's page. The error is thrown below.
    }
    throw new TiltyardError(
      codeOfForeignReply(status),
      `${this.url} answered ${status}, and not as a Tiltyard server does.`,
    );
  }

  private async exchange(url: string, init: RequestInit, timeoutMs: number, signal?: AbortSignal) {
    const send = this.options.fetch ?? fetch;
    const attempt = new AbortController();
    const abort = () => attempt.abort();
    const timer = setTimeout(abort, timeoutMs);
    signal?.addEventListener("abort", abort);
    try {
      if (signal?.aborted) throw signal.reason;
      const response = await send(url, { ...init, signal: attempt.signal });
      return { status: response.status, type: response.headers.get("content-type"), text: await response.text() };
    } catch (error) {
      if (signal?.aborted) throw signal.reason ?? error;
      throw new TiltyardError("unreachable", `No answer from ${this.url}.`, undefined, error);
    } finally {
      clearTimeout(timer);
      signal?.removeEventListener("abort", abort);
    }
  }
}

/** A template tag for URL paths. It percent-encodes each interpolated id. */
export function path(parts: TemplateStringsArray, ...ids: (string | number)[]): string {
  return String.raw(parts, ...ids.map(encodeURIComponent));
}

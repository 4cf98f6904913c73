// Whether the server is answering. The client's requests and sockets go through here.
import { type Signal, signal } from "@preact/signals";

/** With `QUIET_MS`, this shows a stall within two seconds. */
const ANSWER_MS = 1200;
const QUIET_MS = 700;
const DEAD_SOCKET_MS = 3000;
const PROBE = { everyMs: 1000, timeoutMs: 3000 };

/** `lost` if requests fail, and `stalled` if they get no answer. */
export const connection: Signal<"up" | "stalled" | "lost"> = signal("up");
/** Rises when open connections can no longer be trusted. Whatever follows the server should then start again. */
export const reconnections: Signal<number> = signal(0);
/** While true, a match's socket is pinged, so that a stall shows even if there is nothing to send. */
export const wantsHeartbeat: Signal<boolean> = signal(false);

const inFlight = new Map<AbortController, string>();
const overdue = new Set<unknown>();
let failing = false;
let probing: ReturnType<typeof setInterval> | null = null;

function update(): void {
  connection.value = failing ? "lost" : probing !== null || overdue.size > 0 ? "stalled" : "up";
}

/** Abandons the unanswered attempts whose address contains `part`. The client then repeats them at once. */
export function retryRequests(part = ""): void {
  for (const [attempt, url] of inFlight) if (url.includes(part)) attempt.abort();
}

function reconnect(): void {
  retryRequests();
  reconnections.value++;
}

/** Asks for a static file until it comes. If the first try is answered, the network is only slow, and is left alone. */
function probe(): void {
  if (probing !== null) return;
  const timer = setInterval(() => document.hidden || send(true), PROBE.everyMs);
  probing = timer;
  async function send(wasDown: boolean) {
    const init = { method: "HEAD", cache: "no-store", signal: AbortSignal.timeout(PROBE.timeoutMs) } as const;
    const reply = await fetch("/icon.svg", init).catch(() => null);
    if (!reply || probing !== timer) return;
    clearInterval(timer);
    [probing, failing] = [null, false];
    if (wasDown) reconnect();
    update();
  }
  void send(false);
}

function noteFailure(): void {
  failing = true;
  probe();
  update();
}

/** Returns a function to call when the answer has come, or is no longer wanted. */
function expectAnswer(): () => void {
  const timer = setTimeout(() => {
    overdue.add(timer);
    probe();
    update();
  }, ANSWER_MS);
  return () => {
    clearTimeout(timer);
    overdue.delete(timer);
    update();
  };
}

export const monitoredFetch: typeof fetch = async (url, init) => {
  const attempt = new AbortController();
  const signal = AbortSignal.any([attempt.signal, ...(init?.signal ? [init.signal] : [])]);
  const isLongPoll = /[?&]wait=/.test(String(url));
  const settled = isLongPoll ? null : expectAnswer();
  inFlight.set(attempt, String(url));
  try {
    const response = await fetch(url, { ...init, signal });
    failing = false;
    return response;
  } catch (error) {
    if (!signal.aborted) noteFailure();
    throw error;
  } finally {
    inFlight.delete(attempt);
    settled?.();
    update();
  }
};

export class MonitoredSocket extends WebSocket {
  private timer: ReturnType<typeof setTimeout> | undefined;
  private answered: (() => void) | undefined;

  constructor(url: string, protocols?: string[]) {
    super(url, protocols);
    if (!url.includes("/matches/")) return;
    this.addEventListener("message", () => this.pingWhenQuiet());
    this.addEventListener("close", () => this.stopWaiting());
  }

  /** On a dead connection, the `close` event can take minutes. */
  override close(): void {
    this.stopWaiting();
    super.close();
  }

  private stopWaiting(): void {
    clearTimeout(this.timer);
    this.answered?.();
  }

  private pingWhenQuiet(): void {
    this.stopWaiting();
    this.timer = setTimeout(() => {
      if (this.readyState !== WebSocket.OPEN) return;
      if (!wantsHeartbeat.value || document.hidden) return this.pingWhenQuiet();
      // Cloudflare answers this without waking the match.
      this.send("ping");
      this.answered = expectAnswer();
      this.timer = setTimeout(() => reconnections.value++, DEAD_SOCKET_MS);
    }, QUIET_MS);
  }
}

/** A phone drops its connections without a word when its screen is locked or its network changes. */
export function watchNetwork(): void {
  addEventListener("offline", noteFailure);
  addEventListener("online", reconnect);
  document.addEventListener("visibilitychange", () => document.hidden || reconnect());
}

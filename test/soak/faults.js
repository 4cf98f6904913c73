/** Each kind of fault, with its chance at each opportunity. A null one goes by a schedule instead. */
export const CHANCES = {
  "request lost": 0.02,
  "reply to a client lost": 0.03,
  "request duplicated": 0.03,
  "request repeated out of order": 0.03,
  "socket dropped before a frame": 0.03,
  "socket dropped before an ack": 0.03,
  "frame duplicated": 0.05,
  "rate limit reached": 0.02,
  "call to an actor lost": 0.015,
  "reply from an actor lost": 0.015,
  "call to an actor delayed": 0.02,
  "shared actor overloaded": 0.05,
  "eviction before a call": 0.008,
  "eviction with a write pending": 0.005,
  "eviction right after a write": 0.005,
  "alarm late": 0.2,
  "alarm repeated": 0.2,
  "D1 read failed": 0.02,
  "D1 write failed": 0.12,
  "D1 write landed, reply lost": 0.12,
  "query while D1 is down": null,
  "receiver down": null,
  "receiver's reply lost": 0.03,
};

/** Decides which faults are injected, and counts them. */
export class Faults {
  counts = {};

  /** Without `kinds`, any may be injected. */
  constructor(random, kinds = Object.keys(CHANCES)) {
    this.random = random;
    this.kinds = new Set(kinds);
  }

  wouldInject(kind, name) {
    return this.kinds.has(kind) && this.random.fraction(`${name}/${kind}`) < CHANCES[kind];
  }

  /** `binding` is that of the actor which the fault is at, if any. */
  inject(kind, name, binding) {
    const injected = this.wouldInject(kind, name);
    if (injected) this.count(kind, binding);
    return injected;
  }

  count(kind, binding) {
    for (const row of binding ? [kind, `faults at ${binding}`] : [kind]) this.counts[row] = (this.counts[row] ?? 0) + 1;
  }

  stop() {
    this.kinds.clear();
  }
}

const ACTORS = ["MATCHES", "PLAYERS", "LOBBIES", "ENDPOINTS", "TOURNAMENTS", "INDEXERS", "LADDERS"];
export const FAULT_ROWS = [...Object.keys(CHANCES), ...ACTORS.map((binding) => `faults at ${binding}`)];

export const neverInjected = (counts) => FAULT_ROWS.filter((kind) => !counts[kind]);

// The local runtime keeps the Worker and all its actors in one isolate, so they share this module.

import { env } from "cloudflare:workers";
import { AsyncLocalStorage } from "node:async_hooks";
import { Faults } from "../faults.js";
import { SeededRandom } from "../random.js";

export const random = new SeededRandom(env.SOAK_SEED);
export const faults = new Faults(random);
export const splits = { lobbies: new Set(), indexers: new Set(), "webhook lanes": new Set() };
export const d1 = { isDown: false };

/** The request or alarm that the running code is a consequence of. */
export const causes = new AsyncLocalStorage();
export const CAUSE_HEADER = "x-soak-cause";

import { applyD1Migrations } from "cloudflare:test";
import { env } from "cloudflare:workers";
import { afterEach, vi } from "vitest";

await applyD1Migrations(env.DB, env.MIGRATIONS);

afterEach(() => {
  vi.restoreAllMocks();
});

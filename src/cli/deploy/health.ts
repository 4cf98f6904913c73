// Finds a deployment's address, and waits for it to answer.
import { setTimeout as sleep } from "node:timers/promises";

/** Wrangler lists "https://NAME.workers.dev", "HOST (custom domain)" and route patterns. Players use the domain. */
export function addressIn(targets: string[]): string | undefined {
  const domain = targets.map((target) => /^(\S+) \(custom domain/.exec(target)?.[1]).find(Boolean);
  return domain ? `https://${domain}` : targets.find((target) => /^https:\/\/[^\s*/]+$/.test(target));
}

/** Null if the server is healthy. */
async function problemAt(url: string): Promise<string | null> {
  try {
    const response = await fetch(url, { redirect: "manual", signal: AbortSignal.timeout(10_000) });
    const body = (await response.json().catch(() => null)) as { status?: unknown; detail?: string } | null;
    if (response.ok && body?.status === "ok") return null;
    return `answers ${response.status}: ${body?.detail ?? "the reply is not Tiltyard's."}`;
  } catch (error) {
    const { cause, message } = error as Error & { cause?: { code?: string } };
    return `does not answer (${cause?.code ?? message}). A new name can take some minutes.`;
  }
}

export async function waitForHealth(address: string, seconds: number): Promise<void> {
  const url = `${address}/v1/health`;
  const deadline = Date.now() + seconds * 1000;
  for (;;) {
    const problem = await problemAt(url);
    if (!problem) return;
    if (Date.now() >= deadline) throw new Error(`The code is deployed, but after ${seconds} s ${url} ${problem}`);
    await sleep(1000);
  }
}

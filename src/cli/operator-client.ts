import { Tiltyard, TiltyardError } from "../client/index.ts";
import { EXIT, Failure } from "./failure.ts";
import { readSecrets } from "./local/secrets.ts";

export interface Target {
  url: string;
  data: string;
  /** Used instead of the operator key. */
  key?: string;
}

export function isOnThisMachine(url: string): boolean {
  return /^(localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/.test(new URL(url).hostname);
}

/** The key in a data folder is sent only to this machine, so that it cannot leak to a remote server by mistake. */
export function credentialFor({ url, data, key }: Target, environment: NodeJS.ProcessEnv): [key: string, from: string] {
  if (key !== undefined) return [key, "--key"];
  if (environment.TILTYARD_OPERATOR_KEY) return [environment.TILTYARD_OPERATOR_KEY, "TILTYARD_OPERATOR_KEY"];
  if (!isOnThisMachine(url)) throw new Failure(`Set TILTYARD_OPERATOR_KEY to the operator key of ${url}.`, EXIT.usage);
  const secrets = readSecrets(data);
  if (secrets) return [secrets.TILTYARD_OPERATOR_KEY, data];
  throw new Failure(
    `There is no operator key in ${data}. Name the server's folder with --data, or set TILTYARD_OPERATOR_KEY.`,
    EXIT.usage,
  );
}

/** Runs `work` with the target's key, and turns the server's errors into messages and exit codes. */
export async function withKey<T>(target: Target, work: (key: string) => Promise<T>): Promise<T> {
  const [key, from] = credentialFor(target, process.env);
  // fetch throws on such a header, and the client would report that as an unreachable server.
  if (!/^[\x21-\x7e]+$/.test(key.trim()))
    throw new Failure(`The key from ${from} is not one word of printable ASCII.`, EXIT.usage);
  try {
    return await work(key.trim());
  } catch (error) {
    if (!(error instanceof TiltyardError)) throw error;
    if (error.code === "unauthenticated") throw new Failure(`${target.url} does not know the key from ${from}.`);
    throw new Failure(error.message, error.code === "invalid_request" ? EXIT.usage : EXIT.failed);
  }
}

export function withClient<T>(target: Target, work: (client: Tiltyard) => Promise<T>): Promise<T> {
  return withKey(target, (key) => work(new Tiltyard({ url: target.url, key, retryForMs: 3000 })));
}

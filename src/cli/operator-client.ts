import { Tiltyard, TiltyardError } from "../client/index.ts";
import { EXIT, Failure } from "./failure.ts";
import { readSecrets } from "./local/secrets.ts";

export interface Target {
  url: string;
  data: string;
  /** In place of the operator key. */
  key?: string;
}

export function isOnThisMachine(url: string): boolean {
  return /^(localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/.test(new URL(url).hostname);
}

/** A folder's key goes only to this machine, so that a forgotten variable cannot hand it to another server. */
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

/** Makes requests of a server, and puts its refusals in the command line's terms. */
export async function withClient<T>(target: Target, work: (client: Tiltyard) => Promise<T>): Promise<T> {
  const [key, from] = credentialFor(target, process.env);
  // fetch would throw on it, which reads as a server that does not answer.
  if (!/^[\x21-\x7e]+$/.test(key.trim()))
    throw new Failure(`The key from ${from} is not one word of printable ASCII.`, EXIT.usage);
  try {
    return await work(new Tiltyard({ url: target.url, key: key.trim(), retryForMs: 3000 }));
  } catch (error) {
    if (!(error instanceof TiltyardError)) throw error;
    if (error.code === "unauthenticated") throw new Failure(`${target.url} does not know the key from ${from}.`);
    throw new Failure(error.message, error.code === "invalid_request" ? EXIT.usage : EXIT.failed);
  }
}

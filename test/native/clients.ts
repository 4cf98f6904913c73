import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { inject } from "vitest";
import { run, temporaryFolder } from "../support/server.ts";

export interface NativeClient {
  name: string;
  run(...args: string[]): Promise<{ code: number | null; stdout: string; stderr: string }>;
}

const program = (name: string, command: string, ...first: string[]): NativeClient => ({
  name,
  run: (...args) => run(command, [...first, ...args], { timeoutMs: 150_000 }),
});

export const KOTLIN: NativeClient = program("Kotlin", "java", "-jar", join(inject("build"), "tiltyard.jar"));
export const CSHARP: NativeClient = program("C#", "dotnet", join(inject("build"), "Tiltyard.dll"));
export const CLIENTS: NativeClient[] = [KOTLIN, CSHARP];

export async function call(url: string, path: string, body?: object, token?: string) {
  const response = await fetch(url + path, {
    ...(body && { method: "POST", body: JSON.stringify(body) }),
    headers: token ? { authorization: `Bearer ${token}` } : {},
  });
  if (!response.ok) throw new Error(`${path}: ${await response.text()}`);
  return response.json();
}

interface Challenger {
  store: string;
  matchId: string;
  token: string;
}

/** Makes a player with a challenge, and a store from which either client will resume as that player. */
export async function challenger(url: string, options: object): Promise<Challenger> {
  const { token, refreshToken } = await call(url, "/v1/players", { name: "Bradamante" });
  const store = temporaryFolder();
  writeFileSync(join(store, "refresh-token"), refreshToken);
  const { id } = await call(url, "/v1/matches", { loadout: { archetype: "charger" }, ...options }, token);
  return { store, matchId: id, token };
}

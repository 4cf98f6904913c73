import { type Loadout, loadoutSchema } from "../../rules/games/joust/loadout.ts";
import { Failure } from "../failure.ts";
import { readJson } from "../read-json.ts";
import { faultsIn } from "./ruleset.ts";

const MAX_LOADOUTS = 16;
const MAX_NAME = 40;

export type NamedLoadout = [name: string, loadout: Loadout];

/** Reads a JSON object of loadouts by name. */
export async function loadLoadouts(source: string): Promise<NamedLoadout[]> {
  const json = await readJson(source, false);
  const entries = Array.isArray(json) || typeof json !== "object" ? [] : Object.entries(json ?? {});
  if (entries.length < 2 || entries.length > MAX_LOADOUTS)
    throw new Failure(`${source} must be an object with 2 to ${MAX_LOADOUTS} loadouts, each under its name.`);
  return entries.map(([name, loadout]) => {
    if (name.length < 1 || name.length > MAX_NAME || /\p{Cc}/u.test(name))
      throw new Failure(`Each name in ${source} needs 1 to ${MAX_NAME} characters, on one line.`);
    const parsed = loadoutSchema.safeParse(loadout);
    if (parsed.success) return [name, parsed.data];
    throw new Failure(`${name} in ${source} is not a joust loadout.${faultsIn(parsed.error)}`);
  });
}

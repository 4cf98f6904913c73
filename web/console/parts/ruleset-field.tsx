import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { RulesetGuide } from "tiltyard/client";
import { titled } from "../../src/format.ts";
import { client } from "../state/session.ts";
import { readPages } from "../state/use-load.ts";
import { Choice, Field, type Option } from "./fields.tsx";

const BY_ID = "";

/** The built-in rulesets and the key's own, without those for teams: a ladder or a tournament pairs two players. */
export async function readRulesets(): Promise<RulesetGuide[]> {
  const { items } = await readPages(async (cursor) => {
    const { items, next, teams } = await client().rulesets({ cursor });
    return { items: items.filter(({ id }) => !Object.hasOwn(teams, id)), next };
  });
  return items;
}

/** A field named `ruleset`. Another key's custom ruleset is not listed, so its id can be typed. */
export function RulesetField({ rulesets, initial }: { rulesets: RulesetGuide[]; initial?: string }): VNode {
  const [byId, setById] = useState(false);
  const options = rulesets.map(({ id, game, base, description }): Option => {
    return [id, `${titled(game)}: ${base ? description : id}`];
  });
  if (initial && !rulesets.some(({ id }) => id === initial)) options.push([initial, initial]);
  return (
    <>
      <Choice
        name={byId ? "" : "ruleset"}
        label="Game and ruleset"
        options={[...options, [BY_ID, "A custom ruleset, by id"]]}
        initial={initial}
        onChange={(id) => setById(id === BY_ID)}
      />
      {byId && <Field name="ruleset" label="Ruleset id" required />}
    </>
  );
}

import type { VNode } from "preact";
import type { RulesetGuide } from "../api-types.ts";
import { Loaded, useLoad } from "../components/loading.tsx";
import { loadGuide, loadRulesets } from "../state/catalog.ts";
import { client, hasCode } from "../state/client.ts";

/** The match that the armoury was opened from, if there is one. */
async function loadChallenge(): Promise<{ id: string; guide: RulesetGuide } | null> {
  const id = new URLSearchParams(location.search).get("for");
  if (!id) return null;
  try {
    return { id, guide: await loadGuide((await client.match(id)).view) };
  } catch (error) {
    if (hasCode(error, "not_found")) return null;
    throw error;
  }
}

export function ArmouryScreen(): VNode {
  const load = useLoad(async () => {
    const [{ ArmouryForm }, guides] = await Promise.all([import("../armoury/form.tsx"), loadRulesets()]);
    return <ArmouryForm guides={guides} challenge={await loadChallenge()} />;
  });
  return <Loaded from={load}>{(form) => form}</Loaded>;
}

import type { VNode } from "preact";
import type { RulesetGuide } from "../api-types.ts";
import { Loaded, useLoad } from "../components/loading.tsx";
import { loadGuide, loadRulesets } from "../state/catalog.ts";
import { client, hasCode } from "../state/client.ts";

/** The match or tournament that the armoury was opened from, if there is one. */
async function loadChallenge(): Promise<{ address: string; guide: RulesetGuide } | null> {
  const query = new URLSearchParams(location.search);
  const [match, tournament] = [query.get("for"), query.get("tournament")];
  try {
    if (match) return { address: `/matches/${match}`, guide: await loadGuide((await client.match(match)).view) };
    if (!tournament) return null;
    return { address: `/tournaments/${tournament}`, guide: await loadGuide(await client.tournaments.get(tournament)) };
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

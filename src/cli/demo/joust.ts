import type { Match, Tiltyard } from "../../client/index.ts";
import { JoustCommentary } from "./joust-commentary.ts";
import { NAMES, say, signUpPlayers } from "./players.ts";

type Plan = Record<string, string[]>;

/** Each rider's moves, in order, by the name of the step. The charger tires early, and the duelist wins the melee. */
const PLANS: Record<"a" | "b", Plan> = {
  a: {
    declare: ["fast/coup-fort", "fast/bris-de-garde", "slow/port-de-lance"],
    melee: ["guard-high", "riposte-step", "measured-cut"],
  },
  b: {
    declare: ["slow/coup-de-pointe", "standard/course-de-lance", "standard/coup-en-passant"],
    shift: ["course-de-lance"],
    melee: ["measured-cut", "overhand-cleave", "precision-thrust"],
  },
};

async function playPlan(match: Match, plan: Plan): Promise<void> {
  const left = structuredClone(plan);
  for (let step = await match.turn(); step; step = await match.turn()) {
    await match.play(left[step.name]?.shift() ?? step.legal?.[0] ?? "");
  }
}

async function narrate(spectator: Tiltyard, id: string): Promise<void> {
  const match = await spectator.match(id);
  const commentary = new JoustCommentary(NAMES, (await spectator.ruleset(match.view.ruleset)).names);
  for await (const view of match.watch()) {
    if (view.game === "joust" && view.state) commentary.newLines(view.state).forEach(say);
  }
}

/** Plays a scripted joust, with commentary, and returns the finished match. */
export async function playJoust(url: string): Promise<Match> {
  const clients = await signUpPlayers(url);
  const lance = { rarity: "epic", secondary: "control" } as const;
  const a = await clients.a.createMatch({ loadout: { archetype: "charger", gear: { lance } } });
  const b = await clients.b.joinMatch(a.id, { archetype: "duelist" });
  say(`${NAMES.a} (charger) meets ${NAMES.b} (duelist) at ${url}/v1/matches/${a.id}`);
  say(`${NAMES.a} sends her moves in escrow; ${NAMES.b} commits, then reveals.\n`);
  await Promise.all([playPlan(a, PLANS.a), playPlan(b, PLANS.b), narrate(clients.spectator, a.id)]);
  return b;
}

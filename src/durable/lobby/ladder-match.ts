import type { Env } from "../../platform/env.ts";
import { settingsOf } from "../../platform/settings.ts";
import { type BySeat, bySeat, other, SEATS } from "../../rules/game/seats.ts";
import { joust } from "../../rules/games/joust/index.ts";
import type { Bracket } from "../../rules/ladder/brackets.ts";
import { DEFAULT_OPTIONS } from "../../rules/referee/options.ts";
import { placeBetween } from "../../rules/regions.ts";
import { matchActor, playerActor } from "../base/stubs.ts";
import { withSubscribers } from "../webhook/messages.ts";
import type { QueueRequest } from "./tickets.ts";

const OPTIONS = { ...DEFAULT_OPTIONS, reserveSeconds: 60 };

/** Tells both players, and then makes their match. Safe to repeat. */
export async function startLadderMatch(
  env: Env,
  id: string,
  bracket: Bracket,
  pair: BySeat<QueueRequest>,
): Promise<void> {
  const { a, b } = bySeat((seat) => pair[seat].entrant);
  const players = { a: a.playerId, b: b.playerId };
  const region = placeBetween(a.region, b.region);
  const cap = a.rated ? settingsOf(env).RATED_PER_PAIR_PER_DAY : 0;
  const underCap = await Promise.all(
    SEATS.map((seat) => playerActor(env, players[seat]).meet(id, region, players[other(seat)], cap)),
  );
  const rated = underCap.every(Boolean);
  const outcome = await matchActor(env, id, region).create(
    {
      setup: { id, game: joust.id, ruleset: pair.a.ruleset, options: OPTIONS, origin: "ladder", rated, players },
      fixture: { region, bracket },
      requestHash: null,
      subscribers: withSubscribers(a.subscribers, b.subscribers),
      cards: [a.card, b.card],
      loadouts: { a: a.loadout, b: b.loadout },
    },
    null,
  );
  if (!outcome.ok) throw new Error(outcome.refusal.detail);
}

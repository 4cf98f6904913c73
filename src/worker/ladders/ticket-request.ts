import type { AnyTicketRequestOf } from "../../api/ladder.ts";
import { accept, invalidField, type Outcome, type Refusal, refuse } from "../../api/problems.ts";
import { resolveLoadout } from "../../durable/match/loadouts.ts";
import type { TicketRequest } from "../../durable/player/actor.ts";
import { requiredItems } from "../../durable/player/ownership.ts";
import type { Claims } from "../../platform/tokens.ts";
import { type Game, gameVersionOf } from "../../rules/game/contract.ts";
import { placeInBracket } from "../../rules/ladder/brackets.ts";
import { isOpen, type Ladder } from "../../rules/ladder/ladders.ts";
import { archetypeOf } from "../../rules/ladder/tally.ts";
import type { Ctx } from "../http/context.ts";
import { idempotencyOf } from "../http/idempotency.ts";
import { requestRegion } from "../players/accounts.ts";
import { ticketIdOf } from "./ticket-ids.ts";

function refusalOfUnopened(ladders: Ladder[], ladder: Ladder | undefined): Refusal {
  if (!ladder) {
    const open = ladders.filter(isOpen).map(({ id }) => id);
    return invalidField("ladder", `Expected one of ${open.join(", ")}`);
  }
  const reason = ladder.closed ? "is closed" : "has a ruleset that this version of its game cannot play";
  return { code: "wrong_status", detail: `The ladder ${ladder.id} ${reason}. GET /v1/ladders lists the open ones.` };
}

/** Checks a request for a ticket against its ladder, and works out its bracket. */
export function ticketRequestOf(
  c: Ctx,
  { playerId, epoch }: Claims,
  body: AnyTicketRequestOf<Game>,
  ladders: Ladder[],
): Outcome<TicketRequest> {
  const ladder = ladders.find(({ id }) => id === body.ladder);
  if (!isOpen(ladder)) return refuse(refusalOfUnopened(ladders, ladder));
  const { game, rules, season, carryOver } = ladder;
  const offered = resolveLoadout(game, body.loadout);
  if (!offered.ok) return offered;
  const { bracket, ...placed } = placeInBracket(game, rules, ladder, offered.value);
  const { hex, requestHash } = idempotencyOf(c, playerId, { ...body, loadout: offered.value });
  return accept({
    id: ticketIdOf(c.env, playerId, bracket, hex("ticket")),
    requestHash,
    epoch,
    region: requestRegion(c, body.region),
    search: {
      game: game.id,
      gameVersion: gameVersionOf(game),
      season: season.number,
      carryOver,
      archetype: archetypeOf(game, offered.value),
      ...placed,
      requiredItems: requiredItems(c.env, game, placed.loadout),
    },
  });
}

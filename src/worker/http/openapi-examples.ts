import type { z } from "zod";
import { matchViewSchema } from "../../api/matches.ts";
import { signInSchema, tokenSchema } from "../../api/players.ts";
import { matchViewOf } from "../../durable/match/snapshot.ts";
import type { GameCatalog } from "../../rules/game/catalog.ts";
import { gameVersionOf, type TeamGame } from "../../rules/game/contract.ts";
import { iso } from "../../rules/game/schemas.ts";
import { atSeat, byAnySeat, SEATS, seatsIn } from "../../rules/game/seats.ts";
import { apply } from "../../rules/referee/apply.ts";
import { commitmentOf } from "../../rules/referee/commitment.ts";
import { type Match, openMatch } from "../../rules/referee/match.ts";
import { DEFAULT_OPTIONS } from "../../rules/referee/options.ts";
import { sign } from "../../rules/referee/signature.ts";
import { transcriptOf, transcriptSchema } from "../../rules/referee/transcript.ts";

const NAMES = { a: "Bradamante", b: "The Green Knight" };

/** The first step of a match, played by the real referee so that the examples cannot go stale. */
function exampleMatch(game: TeamGame, at: number): Match {
  const [id, salt, { rules }] = ["5e".repeat(32), "0f".repeat(16), game.rulesets[0]];
  const teams = game.teams?.(rules) ?? undefined;
  const players = byAnySeat(teams, (seat) => `${seat}1`.repeat(16));
  const terms = {
    game: game.id,
    gameVersion: gameVersionOf(game),
    ruleset: rules,
    teams,
    diceSecret: game.usesDice?.(rules) ? "d1".repeat(32) : undefined,
    options: DEFAULT_OPTIONS,
  };
  const loadout = game.loadoutSchema.parse(game.exampleLoadout);
  let match = openMatch(game, { id, ...terms, origin: "challenge", rated: false, createdAt: at, players });
  for (const seat of seatsIn(players))
    match = apply(match, { type: "join", at, seat, player: atSeat(players, seat), loadout, salt });
  for (const seat of match.step?.kind === "sealed" ? match.step.seats : []) {
    const move = game.legal(match.state, seat)?.at(-1);
    if (move === undefined) break;
    const opening = { move, salt };
    match = apply(match, {
      type: "commitment",
      at,
      seat,
      step: 1,
      commitment: commitmentOf(id, 1, seat, opening),
      opening,
    });
  }
  return match;
}

/** Example replies for the OpenAPI document, by schema. */
export function exampleReplies(games: GameCatalog): Map<z.ZodType | undefined, unknown> {
  const at = Date.now();
  const match = exampleMatch(games.defaultGame, at);
  const cards = SEATS.map((seat) => ({ id: match.seats[seat].player ?? "", name: NAMES[seat], cosmetics: {} }));
  const token = { token: "eyJhbGciOiJIUzI1NiJ9.…", expiresAt: iso(at + 900_000), expiresIn: 900 };
  const player = { ...cards[0], createdAt: iso(at), ratings: {} };
  return new Map<z.ZodType | undefined, unknown>([
    [matchViewSchema(games), matchViewOf({ match, fixture: { region: "weur" }, cards }, "a")],
    [transcriptSchema, sign(transcriptOf(apply(match, { type: "resign", at, seat: "b" })), "00".repeat(32))],
    [tokenSchema, token],
    [signInSchema, { player, ...token, refreshToken: "tyr_…" }],
  ]);
}

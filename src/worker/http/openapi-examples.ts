import type { z } from "zod";
import { matchViewSchema } from "../../api/matches.ts";
import { signInSchema, tokenSchema } from "../../api/players.ts";
import { matchViewOf } from "../../durable/match/snapshot.ts";
import { iso } from "../../rules/game/schemas.ts";
import { bySeat, SEATS } from "../../rules/game/seats.ts";
import { joust } from "../../rules/games/joust/index.ts";
import { apply } from "../../rules/referee/apply.ts";
import { commitmentOf } from "../../rules/referee/commitment.ts";
import { type Match, openMatch } from "../../rules/referee/match.ts";
import { DEFAULT_OPTIONS } from "../../rules/referee/options.ts";
import { sign } from "../../rules/referee/signature.ts";
import { transcriptOf, transcriptSchema } from "../../rules/referee/transcript.ts";

const NAMES = { a: "Bradamante", b: "The Green Knight" };
const MOVES = { a: "fast/coup-fort", b: "fast/coup-en-passant" };

/** The first step of a joust, played by the real referee so that the examples cannot go stale. */
function exampleMatch(at: number): Match {
  const [id, salt, players] = ["5e".repeat(32), "0f".repeat(16), bySeat((seat) => `${seat}1`.repeat(16))];
  const terms = { game: joust.id, ruleset: joust.rulesets[0].rules, options: DEFAULT_OPTIONS };
  let match = openMatch(joust, { id, ...terms, origin: "challenge", rated: false, createdAt: at, players });
  for (const seat of SEATS) {
    match = apply(match, { type: "join", at, seat, player: players[seat], loadout: joust.exampleLoadout, salt });
  }
  for (const seat of SEATS) {
    const opening = { move: MOVES[seat], salt };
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
export function exampleReplies(): Map<z.ZodType | undefined, unknown> {
  const at = Date.now();
  const match = exampleMatch(at);
  const cards = SEATS.map((seat) => ({ id: match.seats[seat].player ?? "", name: NAMES[seat], cosmetics: {} }));
  const token = { token: "eyJhbGciOiJIUzI1NiJ9.…", expiresAt: iso(at + 900_000), expiresIn: 900 };
  const player = { ...cards[0], createdAt: iso(at), ratings: {} };
  return new Map<z.ZodType | undefined, unknown>([
    [matchViewSchema, matchViewOf({ match, fixture: { region: "weur" }, cards }, "a")],
    [transcriptSchema, sign(transcriptOf(apply(match, { type: "resign", at, seat: "b" })), "00".repeat(32))],
    [tokenSchema, token],
    [signInSchema, { player, ...token, refreshToken: "tyr_…" }],
  ]);
}

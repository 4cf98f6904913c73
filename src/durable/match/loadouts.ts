import { accept, invalidField, type Outcome, refuse, validate } from "../../api/problems.ts";
import type { Seat } from "../../rules/game/seats.ts";
import { canonicalJson } from "../../rules/referee/commitment.ts";
import type { MatchSnapshot } from "./snapshot.ts";

/** What a joining player brings. In a tournament, that may already have been settled at entry. */
export function loadoutFor(
  { match: { game }, fixture: { leg } }: MatchSnapshot,
  seat: Seat,
  offered: unknown,
): Outcome<unknown> {
  if (leg && offered === undefined) return accept(leg.entered[seat]);
  const parsed = validate(game.loadoutSchema, offered, "loadout");
  if (!leg || !parsed.ok) return parsed;
  const loadout = leg.normalized ? game.normalize(parsed.value) : parsed.value;
  if (!leg.locked || canonicalJson(loadout) === canonicalJson(leg.entered[seat])) return accept(loadout);
  return refuse(invalidField("loadout", "This tournament locks loadouts at entry. Join with {} to play with yours"));
}

// Checks the operator's changes to ladders, and sends them to the object that owns them.
import { LADDER_LIMITS, type LadderRequest, type SeasonRequest, type SeasonView } from "../../api/ladder-settings.ts";
import { invalidField, type Outcome } from "../../api/problems.ts";
import { ladderActor } from "../../durable/base/stubs.ts";
import { type LadderSnapshot, NO_LADDER } from "../../durable/ladder/actor.ts";
import { knownLadders, rememberLadders } from "../../durable/ladder/cache.ts";
import { withSettings } from "../../durable/ladder/edits.ts";
import type { Env } from "../../platform/env.ts";
import { DAY_MS } from "../../platform/time.ts";
import { titleCase } from "../../rules/game/display-names.ts";
import { bracketsOfLadder } from "../../rules/ladder/brackets.ts";
import { isOriginalLadder, type Ladder, ladderDefaultsFor } from "../../rules/ladder/ladders.ts";
import type { Season } from "../../rules/ladder/seasons.ts";
import { OPERATOR } from "../../store/webhooks.ts";
import { type Ctx, RefusalError, unwrap } from "../http/context.ts";
import { idempotencyOf, requestHashOf } from "../http/idempotency.ts";
import { type AnyRuleset, chosenRuleset, refuseTeams } from "../rulesets/lookup.ts";
import { seasonView } from "./views.ts";

/** A start this far in the past counts as now, which allows for the caller's clock and for a retry. */
const LATE_START_MS = 300_000;

export function ladderNamed(ladders: Ladder[], id: string): Ladder {
  const ladder = ladders.find((each) => each.id === id);
  if (ladder) return ladder;
  throw new RefusalError(NO_LADDER);
}

/** The season that a request asks for, by default the current one. */
export function startedSeason({ season: { number } }: Ladder, asked = number): number {
  if (asked <= number) return asked;
  throw new RefusalError({ code: "not_found", detail: `Season ${asked} has not started. This is season ${number}.` });
}

/** The ladder as it is in the owner's reply, which also becomes this isolate's copy. */
export function ladderIn(env: Env, reply: Outcome<LadderSnapshot>, id: string): Ladder {
  rememberLadders(unwrap(reply));
  return ladderNamed(knownLadders(env), id);
}

function seasonRulesOf({ game, rules, keyId }: AnyRuleset): Pick<Season, "ruleset" | "customRules"> {
  refuseTeams(game, rules, "ladder");
  return { ruleset: rules.id, customRules: keyId === undefined ? undefined : rules };
}

export async function createLadder(env: Env, request: LadderRequest): Promise<Ladder> {
  const { id, ruleset, game: _, gear, ...settings } = request;
  const chosen = await chosenRuleset(env, request);
  const { game } = chosen;
  if (gear === "geared" && !game.gear) throw new RefusalError(invalidField("gear", `The game ${game.id} has no gear`));
  const record = {
    ...ladderDefaultsFor(game),
    id,
    name: titleCase(id),
    game: game.id,
    gear,
    seasons: [{ number: 1, startsAt: null, ...seasonRulesOf(chosen) }],
    requestHash: requestHashOf(request),
  };
  const reply = await ladderActor(env).create(
    withSettings(record, settings, Date.now()),
    bracketsOfLadder(game, record),
  );
  return ladderIn(env, reply, id);
}

function startOf({ startsAt }: SeasonRequest): number | null {
  if (startsAt === undefined) return null;
  const ahead = Date.parse(startsAt) - Date.now();
  if (ahead > -LATE_START_MS && ahead <= LADDER_LIMITS.days * DAY_MS) return Date.parse(startsAt);
  const message =
    ahead < 0 ? "It is in the past. Leave it out to start now" : `At most ${LADDER_LIMITS.days} days ahead`;
  throw new RefusalError(invalidField("startsAt", message));
}

export async function listSeasons(env: Env, ladder: Ladder): Promise<SeasonView[]> {
  const seasons = unwrap(await ladderActor(env).seasons(ladder.id));
  return seasons.map((season, i) => seasonView(ladder, season, seasons[i + 1])).reverse();
}

export async function addSeason(c: Ctx, id: string, request: SeasonRequest): Promise<SeasonView> {
  const { env } = c;
  rememberLadders(await ladderActor(env).snapshot());
  const ladder = ladderNamed(knownLadders(env), id);
  const { ruleset } = request;
  if (ruleset !== undefined && isOriginalLadder(env.games, id))
    throw new RefusalError(invalidField("ruleset", `The ladder ${id} follows the setting LADDER_RULESET`));
  const chosen = ruleset === undefined ? undefined : await chosenRuleset(env, { game: ladder.game.id, ruleset });
  const { name, requestHash } = idempotencyOf(c, OPERATOR, request);
  const added = unwrap(
    await ladderActor(env).addSeason(id, {
      startsAt: startOf(request),
      rules: chosen && seasonRulesOf(chosen),
      request: name === undefined ? undefined : { name, hash: requestHash },
    }),
  );
  rememberLadders(added);
  return (await listSeasons(env, ladder)).find(({ number }) => number === added.number) as SeasonView;
}

// A designer's figures. They are gathered from players' histories when asked for, so a match writes nothing for them.
import {
  FIGURE_LIMITS,
  figuresQuery,
  figuresSchema,
  type LadderFigures,
  type Usage,
} from "../../api/ladder-figures.ts";
import { playerActor } from "../../durable/base/stubs.ts";
import { currentLadders } from "../../durable/ladder/cache.ts";
import type { Env } from "../../platform/env.ts";
import type { Ladder } from "../../rules/ladder/ladders.ts";
import { ratingKey } from "../../rules/ladder/seasons.ts";
import { addTally, countersOf, type Tally, WAIT_STEPS_SECONDS } from "../../rules/ladder/tally.ts";
import { findActivity } from "../../store/ladder-activity.ts";
import { replica } from "../../store/pages.ts";
import { type Route, route } from "../http/route.ts";
import { ladderNamed, startedSeason } from "./settings.ts";

type Counters = ReturnType<typeof countersOf>;

const totalOf = (counters: Counters, field: "count" | "sum") => counters.reduce((sum, each) => sum + each[field], 0);

function usageOf(counters: Counters): Usage[] {
  const all = totalOf(counters, "count");
  return counters
    .map(({ names, count, sum }) => ({
      id: names.at(-1) ?? "",
      uses: count,
      useRate: count / all,
      winRate: sum / count,
    }))
    .sort((x, y) => y.uses - x.uses);
}

/** Also returns how many of the players played on each day. */
async function gather(env: Env, playerIds: string[], keys: string[]): Promise<[Tally, Map<string, number>]> {
  const [total, playersByDay] = [new Map() as Tally, new Map<string, number>()];
  for (let i = 0; i < playerIds.length; i += FIGURE_LIMITS.playersAtOnce) {
    const batch = playerIds.slice(i, i + FIGURE_LIMITS.playersAtOnce);
    for (const tally of await Promise.all(batch.map((id) => playerActor(env, id).tally(keys)))) {
      addTally(total, tally);
      for (const {
        names: [day = ""],
      } of countersOf(tally, "day"))
        playersByDay.set(day, (playersByDay.get(day) ?? 0) + 1);
    }
  }
  return [total, playersByDay];
}

async function figuresOf(env: Env, { id, brackets }: Ladder, season: number): Promise<LadderFigures> {
  const keys = brackets.map((bracket) => ratingKey({ bracket, season }));
  const { sides, players, day, week, sample } = await findActivity(
    replica(env.DB),
    keys,
    FIGURE_LIMITS.playersSampled,
    Date.now(),
  );
  const [tally, playersByDay] = await gather(env, sample, keys);
  const [days, waits] = [countersOf(tally, "day"), countersOf(tally, "wait")];
  const scale = players / sample.length;
  return {
    ladder: id,
    season,
    matches: Math.round(sides / 2),
    players,
    activePlayers: { day, week },
    sample: { players: sample.length, sides: totalOf(days, "count") },
    days: days.map(({ names: [date = ""], count }) => ({
      day: date,
      matches: Math.round((count / 2) * scale),
      players: Math.round((playersByDay.get(date) ?? 0) * scale),
    })),
    waits: {
      meanSeconds: waits.length > 0 ? totalOf(waits, "sum") / totalOf(waits, "count") / 1000 : null,
      steps: WAIT_STEPS_SECONDS.map((fromSeconds) => ({
        fromSeconds,
        count: waits.find(({ names }) => names[0] === String(fromSeconds))?.count ?? 0,
      })),
    },
    seats: usageOf(countersOf(tally, "seat")),
    archetypes: usageOf(countersOf(tally, "archetype")),
    moves: [...Map.groupBy(countersOf(tally, "move"), ({ names }) => names[0] ?? "")].map(([kind, counters]) => ({
      kind,
      items: usageOf(counters),
    })),
  };
}

export const figuresRoute: Route = route(
  {
    name: "getLadderFigures",
    method: "get",
    path: "/v1/ladders/{id}/figures",
    summary: "Get a season's matches, players, waits, and use and win rates",
    description: `Rates come from up to ${FIGURE_LIMITS.playersSampled} players' latest ${FIGURE_LIMITS.matchesPerPlayer} matches. It may take a few seconds.`,
    who: ["operator"],
    query: figuresQuery,
    reply: figuresSchema,
  },
  async ({ env, params, query }) => {
    const ladder = ladderNamed(await currentLadders(env), params.id);
    return figuresOf(env, ladder, startedSeason(ladder, query.season));
  },
);

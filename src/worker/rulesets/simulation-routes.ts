import { invalidField } from "../../api/problems.ts";
import { simulationBody, simulationSchema } from "../../api/simulations.ts";
import { resolveLoadout } from "../../durable/match/loadouts.ts";
import { isResult, type TeamGame } from "../../rules/game/contract.ts";
import { mapSeats } from "../../rules/game/seats.ts";
import { finalResultOf } from "../../rules/referee/match.ts";
import { type StepRefusal, simulate } from "../../rules/referee/simulation.ts";
import { RefusalError, unwrap } from "../http/context.ts";
import { type Route, route } from "../http/route.ts";
import { chosenRuleset, refuseOtherSeats } from "./lookup.ts";

function refusedFor({ index, seat, illegal, message }: StepRefusal): RefusalError {
  const refusal = invalidField(`moves.${index}${seat ? `.${seat}` : ""}`, message);
  return new RefusalError(illegal ? { ...refusal, code: "illegal_move" } : refusal);
}

const run = route(
  {
    name: "simulate",
    method: "post",
    path: "/v1/simulations",
    unaudited: true,
    summary: "Simulate a match from loadouts and moves, without storing it",
    who: ["player", "key", "operator"],
    body: simulationBody,
    reply: simulationSchema,
    refusals: ["illegal_move"],
    dailyQuota: "simulations",
  },
  async ({ env, body }) => {
    const { game: hosted, rules } = await chosenRuleset(env, body);
    const game: TeamGame = hosted;
    refuseOtherSeats(hosted, rules, body.loadouts, "loadouts");
    const loadouts = mapSeats(body.loadouts, (offered, seat) =>
      unwrap(resolveLoadout(hosted, offered, { path: ["loadouts", seat] })),
    );
    const played = simulate(game, rules, loadouts, body.moves, body.seed);
    if ("index" in played) throw refusedFor(played);
    const next = game.next(played.state);
    const shown = {
      game: game.id,
      ruleset: rules.id,
      state: game.view(played.state, null, true),
    };
    if (isResult(next)) return { ...shown, step: null, result: finalResultOf(game.teams?.(rules), next) };
    const { name, kind, seats } = next;
    const legal = mapSeats(loadouts, (_, seat) => (seats.includes(seat) ? game.legal(played.state, seat) : []));
    return {
      ...shown,
      step: { number: body.moves.length + 1, name, sealed: kind === "sealed", seats, legal },
      result: null,
    };
  },
);

export const simulationRoutes: Route[] = [run];

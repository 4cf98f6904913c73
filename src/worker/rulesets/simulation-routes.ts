import { invalidField } from "../../api/problems.ts";
import { simulationBody, simulationSchema } from "../../api/simulations.ts";
import { resolveLoadout } from "../../durable/match/loadouts.ts";
import { isResult } from "../../rules/game/contract.ts";
import { bySeat } from "../../rules/game/seats.ts";
import { type StepRefusal, simulate } from "../../rules/referee/simulation.ts";
import { RefusalError, unwrap } from "../http/context.ts";
import { type Route, route } from "../http/route.ts";
import { chosenRuleset } from "./lookup.ts";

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
  },
  async ({ env, body }) => {
    const { game, rules } = await chosenRuleset(env, body);
    const loadouts = bySeat((seat) => unwrap(resolveLoadout(game, body.loadouts[seat], { path: ["loadouts", seat] })));
    const played = simulate(game, rules, loadouts, body.moves);
    if ("index" in played) throw refusedFor(played);
    const next = game.next(played.state);
    const shown = {
      game: game.id,
      ruleset: rules.id,
      state: game.view(played.state, null, true),
    };
    if (isResult(next)) return { ...shown, step: null, result: next };
    const { name, kind, seats } = next;
    const legal = bySeat((seat) => (seats.includes(seat) ? game.legal(played.state, seat) : []));
    return {
      ...shown,
      step: { number: body.moves.length + 1, name, sealed: kind === "sealed", seats, legal },
      result: null,
    };
  },
);

export const simulationRoutes: Route[] = [run];

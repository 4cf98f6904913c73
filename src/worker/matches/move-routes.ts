import { z } from "zod";
import { numberInUrl, waitQuery } from "../../api/common.ts";
import type { Json } from "../../api/json.ts";
import { type MatchView, matchViewSchema } from "../../api/matches.ts";
import { commitmentBody, inputBody, moveBody, readSubmission } from "../../api/moves.ts";
import type { Submission } from "../../rules/referee/match.ts";
import { type Call, type Route, route } from "../http/route.ts";
import { callAndWait, matchAt } from "./long-poll.ts";

const shared = { method: "put", who: ["player"], query: waitQuery, reply: matchViewSchema } as const;
const OUT_OF_TURN = ["match_over", "step_closed", "step_not_open", "not_your_turn"] as const;
const inPath = numberInUrl(z.number());

function submit(
  type: Submission["type"],
  { c, env, caller, params, query, body }: Call<"{id}", "player", { wait?: number }>,
): Promise<Json<MatchView>> {
  const [step, seq] = ["n", "seq"].map((name) => inPath.safeParse(c.req.param(name)).data);
  const sent = readSubmission(type, { ...Object(body), step, seq });
  return callAndWait(env, caller.playerId, query, (until) =>
    matchAt(env, params.id).submit(caller.playerId, sent, until),
  );
}

const commit = route(
  {
    ...shared,
    name: "commit",
    path: "/v1/matches/{id}/steps/{n}/commitment",
    summary: "Commit to a move in a sealed step",
    description:
      "If you include the move and salt (escrow), the server reveals for you. With `wait` as well, a step takes one request.",
    rawBody: commitmentBody,
    refusals: [...OUT_OF_TURN, "already_committed", "escrow_disabled", "commitment_mismatch", "illegal_move"],
  },
  (call) => submit("commitment", call),
);

const move = route(
  {
    ...shared,
    name: "move",
    path: "/v1/matches/{id}/steps/{n}/move",
    summary: "Reveal a move in a sealed step, or play one in an open step",
    rawBody: moveBody,
    refusals: [...OUT_OF_TURN, "reveal_too_early", "commitment_mismatch", "illegal_move"],
  },
  (call) => submit("move", call),
);

const input = route(
  {
    ...shared,
    name: "input",
    path: "/v1/matches/{id}/steps/{n}/inputs/{seq}",
    summary: "Send an input in a live step",
    description: "Give each input a higher `seq` than the last. A retry with the same `seq` is applied only once.",
    rawBody: inputBody,
    refusals: [...OUT_OF_TURN, "illegal_move"],
  },
  (call) => submit("input", call),
);

export const moveRoutes: Route[] = [commit, move, input];

import { renameBody } from "../../api/moderation.ts";
import { profileSchema } from "../../api/players.ts";
import { unwrap } from "../http/context.ts";
import { type Route, route } from "../http/route.ts";
import { ownerOf } from "../webhooks/endpoints.ts";
import { playerAt } from "./accounts.ts";
import { blockRoutes } from "./block-routes.ts";
import { reportRoutes } from "./report-routes.ts";

const rename = route(
  {
    name: "renamePlayer",
    method: "patch",
    path: "/v1/players/{id}",
    summary: "Rename a player, or lock their name",
    description: "A key can rename its own players, unless the operator has locked the name.",
    who: ["operator", "key"],
    scope: "players",
    body: renameBody,
    reply: profileSchema,
  },
  async ({ env, caller, params, body }) => unwrap(await playerAt(env, params.id).rename(ownerOf(caller), body)).profile,
);

export const moderationRoutes: Route[] = [...blockRoutes, ...reportRoutes, rename];

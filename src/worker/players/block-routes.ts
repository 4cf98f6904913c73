import { pageSchema } from "../../api/common.ts";
import { blockSchema, MODERATION_LIMITS } from "../../api/moderation.ts";
import { placeholderCard } from "../../api/players.ts";
import { invalidField } from "../../api/problems.ts";
import { playerActor } from "../../durable/base/stubs.ts";
import { iso } from "../../rules/game/schemas.ts";
import { RefusalError, unwrap } from "../http/context.ts";
import { type Route, route } from "../http/route.ts";
import { playerAt } from "./accounts.ts";
import { cardsOrNone } from "./history.ts";

const blockSpec = { path: "/v1/players/me/blocks/{id}", who: ["player"], status: [204] } as const;

const block = route(
  {
    ...blockSpec,
    name: "blockPlayer",
    method: "put",
    summary: "Block a player",
    description:
      "Neither of you can challenge the other, and the ladder does not pair you. Invitations between you are dropped. " +
      "Tournaments and matches that a key makes are not affected.",
    refusals: ["invalid_request", "quota_exceeded"],
    dailyQuota: "accountChanges",
  },
  async ({ env, caller, params }) => {
    if (params.id === caller.playerId) throw new RefusalError(invalidField("id", "You cannot block yourself"));
    unwrap(await playerAt(env, params.id).account({}));
    unwrap(await playerActor(env, caller.playerId).block(caller.epoch, params.id));
  },
);

const unblock = route(
  { ...blockSpec, name: "unblockPlayer", method: "delete", summary: "Unblock a player" },
  async ({ env, caller, params }) => {
    unwrap(await playerActor(env, caller.playerId).unblock(caller.epoch, params.id));
  },
);

const list = route(
  {
    name: "listBlocks",
    method: "get",
    path: "/v1/players/me/blocks",
    summary: "List the players whom you have blocked, newest first",
    description: `You can block ${MODERATION_LIMITS.blocks} players, and they all come in one page.`,
    who: ["player"],
    reply: pageSchema(blockSchema),
  },
  async ({ env, caller }) => {
    const blocks = unwrap(await playerActor(env, caller.playerId).blocks(caller.epoch));
    const cards = await cardsOrNone(
      env,
      blocks.map(({ playerId }) => playerId),
    );
    const items = blocks.map(({ playerId, at }, i) => ({
      player: cards[i] ?? placeholderCard(playerId),
      blockedAt: iso(at),
    }));
    return { items, next: null };
  },
);

export const blockRoutes: Route[] = [list, block, unblock];

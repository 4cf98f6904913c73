import { DurableObject } from "cloudflare:workers";
import { LIMITS } from "../api/limits.ts";
import { accept, type Outcome, refuse } from "../api/problems.ts";
import type { Env } from "../platform/env.ts";
import { isLimited } from "../platform/settings.ts";
import { hasTable } from "./tables.ts";

export type Role = "seated" | "invited";

export type Engagement = { matchId: string; role: Role; at: number };

const SCHEMA = `
  CREATE TABLE format (version INTEGER NOT NULL);
  INSERT INTO format VALUES (1);
  CREATE TABLE matches (matchId TEXT PRIMARY KEY, role TEXT NOT NULL, at INTEGER NOT NULL) WITHOUT ROWID;`;

const QUOTAS: Record<Role, { most: number; detail: string }> = {
  seated: {
    most: LIMITS.unfinishedMatches,
    detail: `You have ${LIMITS.unfinishedMatches} unfinished matches. Finish or resign one; GET /v1/players/me lists them.`,
  },
  invited: {
    most: LIMITS.invitations,
    detail: `That player has ${LIMITS.invitations} unanswered invitations. Try again when they have answered one.`,
  },
};

/** One for each player, off the move path. It knows their unfinished matches. */
export class PlayerActor extends DurableObject<Env> {
  private readonly sql = this.ctx.storage.sql;
  private stored = hasTable(this.sql, "format");

  /** Called before the match is written, so that no match is ever missing here. Safe to repeat. */
  enter(matchId: string, role: Role): Outcome<null> {
    const others = this.matches().filter((each) => each.role === role);
    if (others.some((each) => each.matchId === matchId)) return accept(null);
    const { most, detail } = QUOTAS[role];
    if (isLimited(this.env) && others.length >= most) return refuse({ code: "quota_exceeded", detail, retryAfter: 30 });
    if (!this.stored) this.sql.exec(SCHEMA);
    this.stored = true;
    this.sql.exec(
      "INSERT INTO matches VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET role = excluded.role WHERE role = 'invited'",
      matchId,
      role,
      Date.now(),
    );
    return accept(null);
  }

  leave(matchIds: string[]): void {
    if (!this.stored) return;
    this.sql.exec("DELETE FROM matches WHERE matchId IN (SELECT value FROM json_each(?))", JSON.stringify(matchIds));
  }

  /** Newest first. Some may be over or never have been made: the match itself has the last word. */
  matches(): Engagement[] {
    return this.stored ? this.sql.exec<Engagement>("SELECT * FROM matches ORDER BY at DESC").toArray() : [];
  }
}

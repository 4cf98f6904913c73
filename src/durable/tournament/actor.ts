import { DurableObject } from "cloudflare:workers";
import { type Json, written } from "../../api/json.ts";
import { LIMITS } from "../../api/limits.ts";
import { accept, invalidField, KEY_REUSED, type Outcome, type Refusal, refuse } from "../../api/problems.ts";
import type { TournamentView } from "../../api/tournaments.ts";
import type { Env } from "../../platform/env.ts";
import { logFailure } from "../../platform/log.ts";
import { randomHex } from "../../platform/secrets.ts";
import { isLimited } from "../../platform/settings.ts";
import { direct, openTournament } from "../../rules/tournament/commands.ts";
import type { Command, Entrant, Report, Structure } from "../../rules/tournament/tournament.ts";
import type { Subscriber } from "../../store/webhooks.ts";
import { Alarm } from "../base/alarm.ts";
import { acceptSocket, greetingOf, hangUp, openSockets, refuseSocket, tell } from "../base/sockets.ts";
import { matchActor } from "../base/stubs.ts";
import { Names } from "./card-cache.ts";
import { type Enrolment, withPapers } from "./entry-details.ts";
import { Marshal } from "./runner.ts";
import { type Charter, Records, type Stored } from "./storage.ts";
import { tournamentView } from "./view.ts";

export interface Enrolled {
  entrant: Entrant;
  ref: string | null;
  isNew: boolean;
}

export const NO_TOURNAMENT: Refusal = { code: "not_found", detail: "There is no tournament with that id." };
const TOO_LATE: Refusal = {
  code: "wrong_status",
  detail: "A match that depends on this pairing has started, so its result stands.",
};
const UNINVITED: Refusal = {
  code: "forbidden",
  detail: "This tournament is by invitation: its organizer enters the players.",
};
const BARRED: Refusal = { code: "forbidden", detail: "The organizer has disqualified you from this tournament." };
const CROWDED: Refusal = {
  code: "quota_exceeded",
  detail: "This tournament has too many held requests. Read it without wait.",
  retryAfter: 10,
};
const LONGEST_NOTICE_MS = 366 * 86_400_000;
const ALARM_RETRY_MS = 30_000;

/** One for each tournament. The Worker has checked who may give each command. */
export class TournamentActor extends DurableObject<Env> {
  private readonly records = new Records(this.ctx.storage);
  private readonly bell = new Alarm(this.ctx);
  private readonly names = new Names(this.env.DB);
  private marshal = this.appoint(this.records.load());
  private turns: Promise<unknown> = Promise.resolve();
  private readonly pages = new Map<boolean, { version: number; cards: unknown; json: Json<TournamentView> }>();

  /** Safe to repeat. */
  create(
    draft: Omit<Charter, "salt" | "createdAt">,
    structure: Structure,
    subscribers: Subscriber[],
  ): Outcome<Charter> {
    if (!this.marshal) {
      const createdAt = Date.now();
      if (draft.startsAt !== null && (draft.startsAt <= createdAt || draft.startsAt > createdAt + LONGEST_NOTICE_MS)) {
        return refuse(invalidField("startsAt", "Must be in the future, and within a year"));
      }
      const charter = { ...draft, salt: randomHex(16), createdAt };
      const notes = {
        version: 1,
        sequence: 0,
        subscribers: subscribers.map((each) => ({ ...each, from: 0 })),
        cursors: {},
        tops: {},
        unmade: {},
        barred: [],
      };
      this.marshal = this.appoint(
        this.records.save(null, { charter, tournament: openTournament(structure), papers: new Map(), notes }),
      );
    }
    const charter = this.charter();
    return charter.ok && charter.value.requestHash !== draft.requestHash ? refuse(KEY_REUSED) : charter;
  }

  charter(): Outcome<Charter> {
    this.marshal?.settle();
    return this.marshal ? accept(this.marshal.stored.charter) : refuse(NO_TOURNAMENT);
  }

  /** As JSON text, which is written once for all who read the same version. */
  async read(keyId: string | null): Promise<Outcome<{ version: number; json: Json<TournamentView> }>> {
    const marshal = await this.inTurn((each) => accept(each));
    if (!marshal.ok) return marshal;
    const { stored, matchIdOf } = marshal.value;
    const cards = await this.names.of(stored.tournament.entrants.map(({ playerId }) => playerId));
    const [{ version }, isOrganizer] = [stored.notes, keyId === stored.charter.keyId];
    let page = this.pages.get(isOrganizer);
    if (page?.version !== version || page.cards !== cards) {
      const view = tournamentView(stored, { cards, papers: isOrganizer ? stored.papers : undefined }, matchIdOf);
      page = { version, cards, json: written(view) };
      this.pages.set(isOrganizer, page);
    }
    return accept({ version, json: page.json });
  }

  /** All or none. With `rehearsal` it only judges, so that a refused roster makes no players. */
  enter(enrolments: Enrolment[], plainLoadout: unknown, rehearsal?: true): Promise<Outcome<Enrolled[]>> {
    return this.inTurn((marshal) => {
      const before = marshal.stored;
      const known = new Map(before.tournament.entrants.map((each) => [each.playerId, each]));
      const intruders = enrolments.filter(({ playerId, bySelf }) => bySelf && !known.has(playerId));
      if (intruders.length > 0 && before.charter.conditions.entry === "invited") return refuse(UNINVITED);
      if (intruders.some(({ playerId }) => before.notes.barred.includes(playerId))) return refuse(BARRED);
      const papers = withPapers(before.papers, enrolments, plainLoadout);
      const entrants = enrolments.map(({ playerId, rating }) => ({
        playerId,
        rating,
        seed: papers.get(playerId)?.seed ?? null,
      }));
      const isRepeat = papers === before.papers && before.tournament.status !== "registering";
      const command = { type: "enter", entrants } as const;
      const trial = isRepeat ? { tournament: before.tournament, effects: [] } : direct(before.tournament, command);
      if ("code" in trial) return refuse(trial);
      if (!rehearsal) marshal.adopt(command, trial, papers);
      const entered = new Map(trial.tournament.entrants.map((each) => [each.playerId, each]));
      return accept(
        enrolments.map(({ playerId: id }) => ({
          entrant: entered.get(id) as Entrant,
          ref: papers.get(id)?.ref ?? null,
          isNew: !known.has(id),
        })),
      );
    });
  }

  /** `subscribers` are the endpoints that the organizer and the operator have now. */
  async command(
    command: Exclude<Command, { type: "enter" | "report" }>,
    subscribers: Subscriber[],
  ): Promise<Outcome<null>> {
    const outcome = await this.inTurn(async (marshal) => {
      const trial = direct(marshal.stored.tournament, command);
      if ("code" in trial) return refuse(trial);
      const undone = trial.effects.flatMap((effect) =>
        effect.type === "stop" && effect.undone ? [marshal.matchIdOf(effect.legKey)] : [],
      );
      if (!(await this.callOff(undone))) return refuse(TOO_LATE);
      marshal.subscribe(subscribers);
      const stillIn = new Set(trial.tournament.entrants.map(({ playerId }) => playerId));
      const { papers } = marshal.stored;
      marshal.adopt(
        command,
        trial,
        stillIn.size < papers.size ? new Map([...papers].filter(([id]) => stillIn.has(id))) : papers,
      );
      return accept(null);
    });
    if (outcome.ok) await this.marshal?.lingerForMatches();
    return outcome;
  }

  /** From a match's outbox. A repeat is ignored. */
  async report(legKey: string, report: Report): Promise<void> {
    await this.inTurn((marshal) => accept(marshal.run({ type: "report", legKey, report })));
  }

  /** The match that a pairing is waiting on. */
  currentMatch(pairingId: string): Promise<Outcome<string>> {
    return this.inTurn(({ stored, matchIdOf }) => {
      const pairing = stored.tournament.pairings.find(({ id }) => id === pairingId);
      if (!pairing) return refuse({ code: "not_found", detail: "This tournament has no pairing with that id." });
      const leg = pairing.legs.find(({ report }) => report === null);
      return leg && !(leg.key in stored.notes.unmade)
        ? accept(matchIdOf(leg.key))
        : refuse({ code: "wrong_status", detail: "The pairing has no match under way." });
    });
  }

  /** The Worker holds a request on this socket, and reads the tournament when it hears anything. */
  override fetch(request: Request): Response {
    if (!this.marshal) return refuseSocket(NO_TOURNAMENT);
    if (isLimited(this.env) && openSockets(this.ctx).length >= LIMITS.watchersPerTournament)
      return refuseSocket(CROWDED);
    const [socket, response] = acceptSocket(this.ctx);
    socket.serializeAttachment(greetingOf<{ after: number }>(request).after);
    this.announce(this.marshal.stored.notes.version, [socket]);
    return response;
  }

  override webSocketClose(socket: WebSocket): void {
    hangUp(socket);
  }

  override async alarm(): Promise<void> {
    this.bell.rang();
    try {
      await this.inTurn(() => accept(null));
    } catch (error) {
      logFailure("error", "alarm", { tournamentId: this.ctx.id.toString() }, error);
      this.bell.ringBy(Date.now() + ALARM_RETRY_MS);
    }
  }

  private appoint(stored: Stored | null): Marshal | null {
    return stored && new Marshal(this.env, this.records, this.bell, (version) => this.announce(version), stored);
  }

  private announce(version: number, sockets = openSockets(this.ctx)): void {
    for (const socket of sockets.filter((each) => version > each.deserializeAttachment())) {
      tell(socket, String(version));
      hangUp(socket);
    }
  }

  /** Looks first, so that a refusal calls none off. One that starts in between is caught by the second call. */
  private async callOff(matchIds: string[]): Promise<boolean> {
    const started = await Promise.all(matchIds.map((id) => matchActor(this.env, id).isPastRecall()));
    if (started.includes(true)) return false;
    return (await Promise.all(matchIds.map((id) => matchActor(this.env, id).rule(null, true)))).every(Boolean);
  }

  /** One at a time, because a ruling has to ask its matches between deciding and writing. */
  private inTurn<T>(act: (marshal: Marshal) => Outcome<T> | Promise<Outcome<T>>): Promise<Outcome<T>> {
    const turn = this.turns.then(() => {
      this.marshal?.settle();
      return this.marshal ? act(this.marshal) : refuse(NO_TOURNAMENT);
    });
    this.turns = turn.catch(() => undefined);
    return turn;
  }
}

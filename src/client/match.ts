import type { LoadoutInputOf } from "../api/games.ts";
import type { MatchViewOf } from "../api/matches.ts";
import type { Level } from "../rules/game/bot-levels.ts";
import type { Game } from "../rules/game/contract.ts";
import type { AnySeat, Seat } from "../rules/game/seats.ts";
import type { Transcript } from "../rules/referee/transcript.ts";
import type { StepView } from "../rules/referee/view.ts";
import type { BuiltInGame } from "./built-in-types.ts";
import { checkTranscript, checkView, recordOwnCommitment } from "./commitment-checks.ts";
import { hasCode, TiltyardError } from "./errors.ts";
import { path, type RequestOptions } from "./http.ts";
import { Inputs } from "./inputs.ts";
import { MAX_WAIT_SECONDS, MatchUpdates } from "./match-updates.ts";
import { SavedMatch } from "./saved-match.ts";
import { SealedMoves, type Submission } from "./sealed-moves.ts";
import type { Session } from "./session.ts";

export interface Waiting {
  signal?: AbortSignal;
}

export interface PlayOptions extends Waiting {
  /** The number of the step that the player was shown. The move is then played in that step or not at all. */
  step?: number;
}

const asksForChoice = (step: StepView | null) => Boolean(step?.todo) && step?.todo !== "reveal";

/** One match, as one player or spectator follows it. */
export class Match<G extends Game = BuiltInGame> {
  private readonly path: string;
  private readonly listeners = new Set<(view: MatchViewOf<G>) => void>();
  private readonly watchers = new Set<MatchUpdates>();
  private readonly inputs: Inputs;
  private readonly sealedMoves: SealedMoves;
  private receivedAt = Date.now();
  /** The calls of `play` that have not returned, apart from live inputs. */
  private readonly playing = new Set<{ move: string }>();
  /** The latest move that was sent and not refused. */
  private sent: { step: number; move: string } | null = null;
  /** A step that closed while the player may still have been choosing, until the app has been told. */
  private missed: StepView | null = null;

  private constructor(
    private readonly session: Session,
    private readonly saved: SavedMatch,
    /** The latest view received. */
    public view: MatchViewOf<G>,
  ) {
    this.path = path`/v1/matches/${view.id}`;
    this.inputs = new Inputs(session, this.path);
    this.sealedMoves = new SealedMoves(session, saved, () => this.view);
  }

  /** @internal Matches come from `Tiltyard`. */
  static async from<G extends Game>(session: Session, view: MatchViewOf<G>): Promise<Match<G>> {
    const saved = new SavedMatch(session, view.id, view.you);
    await saved.load();
    const match = new Match<G>(session, saved, view);
    await match.applyView(view);
    return match;
  }

  get id(): string {
    return this.view.id;
  }

  get over(): boolean {
    return this.view.status === "finished" || this.view.status === "aborted";
  }

  /** Milliseconds until the step's deadline, by the server's clock. Null if there is no step. */
  get msLeft(): number | null {
    const { step, now } = this.view;
    return step && Math.max(0, Date.parse(step.deadline) - Date.parse(now) - (Date.now() - this.receivedAt));
  }

  /** In a live step, the current game time in fractional ticks. It stops at the next event until a new view arrives. */
  get tick(): number | null {
    const { step } = this.view;
    if (!step?.live) return null;
    const { tick, tickMs, zeroAt } = step.live;
    return Math.max(tick, (Date.parse(step.deadline) - (this.msLeft ?? 0) - Date.parse(zeroAt)) / tickMs);
  }

  /** Calls `listener` with each newer view that any method receives. Returns a function that unsubscribes. */
  onView(listener: (view: MatchViewOf<G>) => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  /**
   * Puts a countdown at the end of a sealed step that has one legal move, such as the arena's `ready`. Once every seat
   * has committed, `wait` is called, and the next step cannot open until it resolves. The step's clock runs meanwhile.
   */
  countDownIn(stepName: string, wait: () => Promise<void>): void {
    this.sealedMoves.countdown = { stepName, wait };
  }

  /**
   * Waits until this player has a move to choose, sending any reveal that is due. Returns null if the match is over.
   */
  async turn({ signal }: Waiting = {}): Promise<StepView | null> {
    while (!this.over) {
      const { step } = this.view;
      if (step?.todo === "reveal") await this.reveal(step, signal);
      else if (step?.todo) {
        this.missed = null;
        return step;
      } else await this.send("GET", "", { ...this.longPollOptions(), signal });
    }
    return null;
  }

  /**
   * Plays a move in this player's next turn, and handles the salt, commitment, reveal and retries. Resolves when the
   * player has another move to choose or the match is over. Rejects with `step_closed` if the move was too late, and
   * with `already_committed` if the player is still waiting on a different one. In a live step it sends an input, over
   * the socket of a running `watch` if there is one, and resolves once the input is accepted.
   */
  async play(move: string, { signal, step: shown }: PlayOptions = {}): Promise<MatchViewOf<G>> {
    const { you, step } = this.view;
    if (!you) throw new TiltyardError("forbidden", "A spectator cannot play.");
    if (this.over) return this.view;
    if (this.view.seats[you]?.left) throw new TiltyardError("not_your_turn", "You have left this match.");
    this.refuseIfLate(move, shown);
    // A live input is sent without awaiting anything first, so that inputs are numbered in the order of the calls.
    if (step?.live && step.todo) return this.input(step, move, signal);
    const call = { move };
    const earlier = asksForChoice(step) ? undefined : this.moveAwaited(you);
    if (earlier !== undefined && earlier !== move)
      throw new TiltyardError("already_committed", "Another move has been chosen already. Wait for the next turn.");
    this.playing.add(call);
    try {
      if (earlier === undefined) {
        const due = asksForChoice(step) ? step : await this.turn({ signal });
        if (due?.live) return await this.input(due, move, signal);
        if (due) await this.choose(due, you, move, signal);
      }
      await this.turn({ signal });
      return this.view;
    } finally {
      this.playing.delete(call);
    }
  }

  /** Yields the view now and on each change, until the match is over. */
  async *watch({ signal }: Waiting = {}): AsyncGenerator<MatchViewOf<G>> {
    const updates = new MatchUpdates(this.session, this.path);
    this.watchers.add(updates);
    try {
      for (let shown = 0; ; ) {
        if (this.view.version > shown) {
          shown = this.view.version;
          yield this.view;
        } else if (this.over) return;
        else await this.applyView((await updates.next(this.view, signal)) as MatchViewOf<G>);
      }
    } finally {
      this.watchers.delete(updates);
      updates.close();
    }
  }

  refresh(): Promise<MatchViewOf<G>> {
    return this.send("GET", "", {});
  }

  /** Resigns, or declines a match that has not started. */
  resign(): Promise<MatchViewOf<G>> {
    return this.send("POST", "/resign", {});
  }

  /** In a match with teams that you made, gives a free seat to a bot. */
  seatBot(seat: AnySeat, level: Level): Promise<MatchViewOf<G>> {
    return this.send("PUT", path`/bots/${seat}`, { body: { level } });
  }

  /** Asks for a rematch, or accepts one. Without a loadout, this match's is used again. */
  async rematch(loadout?: LoadoutInputOf<G>): Promise<Match<G>> {
    return Match.from(this.session, await this.session.request("POST", `${this.path}/rematch`, { body: { loadout } }));
  }

  /** Fetches the transcript and checks it against the commitments seen. To replay it, use `verifyTranscript`. */
  async transcript(): Promise<Transcript> {
    const transcript = await this.session.request<Transcript>("GET", `${this.path}/transcript`);
    checkTranscript(this.saved.seen, transcript, this.view);
    return transcript;
  }

  /**
   * A lost reply looks like a long poll that is still waiting, so wait for at most a third of the step's remaining
   * time.
   */
  private longPollOptions(): Pick<RequestOptions, "query" | "timeoutMs"> {
    const { step, options } = this.view;
    const leftMs = Math.min(options.stepSeconds * 1000, (step?.todo && this.msLeft) || Number.POSITIVE_INFINITY);
    const waitMs = Math.round(Math.min(MAX_WAIT_SECONDS * 1000, Math.max(200, leftMs / 3)));
    return { query: { wait: waitMs / 1000 }, timeoutMs: Math.max(500, waitMs / 2) };
  }

  /** A running `watch` moves the view on while the player thinks, so the server cannot tell that a choice is late. */
  private refuseIfLate(move: string, shown: number | undefined): void {
    const { missed } = this;
    const { step } = this.view;
    this.missed = null;
    const fits = (each: StepView | null) => asksForChoice(each) && (each?.legal?.includes(move) ?? true);
    if (shown === undefined ? fits(missed) && !fits(step) : shown !== step?.number)
      throw new TiltyardError(
        "step_closed",
        `Step ${shown ?? missed?.number} is not open, so "${move}" was not played.`,
      );
  }

  /** The move that this player has chosen and is waiting on. Null if there is one that this device does not know. */
  private moveAwaited(you: Seat): string | null | undefined {
    const { step } = this.view;
    if (!step?.seats.includes(you)) return [...this.playing].pop()?.move;
    const opening = this.saved.openings[step.commitments[you] ?? ""];
    return opening?.move ?? (this.sent?.step === step.number ? this.sent.move : null);
  }

  private async choose(step: StepView, you: Seat, move: string, signal?: AbortSignal): Promise<void> {
    // Checked here because, without escrow, a commitment to an illegal move could never be opened.
    if (step.legal && !step.legal.includes(move)) {
      throw new TiltyardError("illegal_move", `"${move}" is not legal now. Choose one of: ${step.legal.join(", ")}.`);
    }
    const before = this.sent;
    this.sent = { step: step.number, move };
    try {
      if (step.sealed)
        await this.submit(step, "commitment", await this.sealedMoves.commitmentTo(step, you, move), signal);
      else await this.submit(step, "move", { move }, signal);
    } catch (error) {
      if (hasCode(error, "illegal_move", "already_committed")) this.sent = before;
      throw error;
    }
  }

  private async reveal(step: StepView, signal?: AbortSignal): Promise<void> {
    await this.submit(step, "move", await this.sealedMoves.openingFor(step), signal);
  }

  private async submit({ number }: StepView, kind: string, body: Submission, signal?: AbortSignal): Promise<void> {
    try {
      const requestOptions = { ...this.longPollOptions(), body, signal };
      const view = await this.session.request<MatchViewOf<G>>(
        "PUT",
        `${this.path}/steps/${number}/${kind}`,
        requestOptions,
      );
      if (this.view.you && body.commitment)
        recordOwnCommitment(this.saved.seen, number, this.view.you, body.commitment);
      await this.applyView(view);
    } catch (error) {
      if (hasCode(error, "match_over", "step_closed", "already_committed")) await this.refresh();
      if (!hasCode(error, "match_over")) throw error;
    }
  }

  private async input(step: StepView, move: string, signal?: AbortSignal): Promise<MatchViewOf<G>> {
    const socket = [...this.watchers].find((updates) => updates.readySocket)?.readySocket ?? null;
    try {
      const view = (await this.inputs.send(step, move, socket, signal)) ?? socket?.latest;
      if (view) await this.applyView(view as MatchViewOf<G>);
    } catch (error) {
      if (!hasCode(error, "match_over")) throw error;
      await this.refresh();
    }
    return this.view;
  }

  private async send(method: string, suffix: string, requestOptions: RequestOptions): Promise<MatchViewOf<G>> {
    await this.applyView(await this.session.request<MatchViewOf<G>>(method, this.path + suffix, requestOptions));
    return this.view;
  }

  private async applyView(view: MatchViewOf<G>): Promise<void> {
    // Replies can arrive out of order.
    if (view.version < this.view.version) return;
    checkView(this.saved.seen, view);
    const changed = view.version > this.view.version;
    const { step } = this.view;
    if (step && step.number !== view.step?.number && asksForChoice(step) && this.sent?.step !== step.number)
      this.missed = step;
    this.view = view;
    this.receivedAt = Date.now();
    if (changed) for (const listener of this.listeners) listener(view);
    if (this.over) await this.saved.clear();
  }
}

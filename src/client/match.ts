import type { LoadoutInputOf } from "../api/games.ts";
import type { MatchViewOf } from "../api/matches.ts";
import type { Game } from "../rules/game/contract.ts";
import type { Seat } from "../rules/game/seats.ts";
import { commitmentOf, type Opening } from "../rules/referee/commitment.ts";
import type { Transcript } from "../rules/referee/transcript.ts";
import type { StepView } from "../rules/referee/view.ts";
import type { BuiltInGame } from "./built-in-types.ts";
import { checkTranscript, checkView, recordOwnCommitment, type SeenCommitments } from "./commitment-checks.ts";
import { hasCode, TiltyardError } from "./errors.ts";
import { path, type RequestOptions } from "./http.ts";
import { Inputs } from "./inputs.ts";
import { MAX_WAIT_SECONDS, MatchUpdates } from "./match-updates.ts";
import { newSalt } from "./random.ts";
import type { Session } from "./session.ts";
import type { StoredValue } from "./store.ts";

export interface Waiting {
  signal?: AbortSignal;
}

/** What an app needs after a restart. It is stored on the device, since the server is not trusted with it. */
interface SavedMatch {
  /** By commitment. A step can have several, if the app crashed without knowing whether the first had arrived. */
  openings: Record<string, Opening & { step: number }>;
  seen: SeenCommitments;
}

type Submission = Partial<Opening> & { commitment?: string };

/** One match, as one player or spectator follows it. */
export class Match<G extends Game = BuiltInGame> {
  private readonly path: string;
  private readonly listeners = new Set<(view: MatchViewOf<G>) => void>();
  private readonly watchers = new Set<MatchUpdates>();
  private readonly inputs: Inputs;
  private receivedAt = Date.now();

  private constructor(
    private readonly session: Session,
    private readonly storedValue: StoredValue<SavedMatch>,
    private readonly saved: SavedMatch,
    /** The latest view received. */
    public view: MatchViewOf<G>,
  ) {
    this.path = path`/v1/matches/${view.id}`;
    this.inputs = new Inputs(session, this.path);
  }

  /** @internal Matches come from `Tiltyard`. */
  static async from<G extends Game>(session: Session, view: MatchViewOf<G>): Promise<Match<G>> {
    const storedValue = session.storedValueFor<SavedMatch>(`match:${view.id}:${view.you}`);
    const match = new Match<G>(session, storedValue, (await storedValue.read()) ?? { openings: {}, seen: {} }, view);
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
   * Waits until this player has a move to choose, sending any reveal that is due. Returns null if the match is over.
   */
  async turn({ signal }: Waiting = {}): Promise<StepView | null> {
    while (!this.over) {
      const { step } = this.view;
      if (step?.todo === "reveal") await this.reveal(step, signal);
      else if (step?.todo) return step;
      else await this.send("GET", "", { ...this.longPollOptions(), signal });
    }
    return null;
  }

  /**
   * Plays a move in this player's next turn, and handles the salt, commitment, reveal and retries. Resolves when the
   * player has another move to choose or the match is over. Rejects with `step_closed` if the move was too late. In a
   * live step it sends an input, over the socket of a running `watch` if there is one, and resolves once the input is
   * accepted.
   */
  async play(move: string, { signal }: Waiting = {}): Promise<MatchViewOf<G>> {
    if (!this.view.you) throw new TiltyardError("forbidden", "A spectator cannot play.");
    // A live input is sent without awaiting anything first, so that inputs are numbered in the order of the calls.
    const step = this.view.step?.live && this.view.step.todo ? this.view.step : await this.turn({ signal });
    if (!step) return this.view;
    if (step.live) return this.input(step, move, signal);
    // Checked here because, without escrow, a commitment to an illegal move could never be opened.
    if (step.legal && !step.legal.includes(move)) {
      throw new TiltyardError("illegal_move", `"${move}" is not legal now. Choose one of: ${step.legal.join(", ")}.`);
    }
    if (step.sealed)
      await this.submit(step, "commitment", await this.prepareCommitment(step, this.view.you, move), signal);
    else await this.submit(step, "move", { move }, signal);
    await this.turn({ signal });
    return this.view;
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

  /** Asks for a rematch, or accepts one. Without a loadout, this match's is used again. */
  async rematch(loadout?: LoadoutInputOf<G>): Promise<Match<G>> {
    return Match.from(this.session, await this.session.request("POST", `${this.path}/rematch`, { body: { loadout } }));
  }

  /** Fetches the transcript and checks it against the commitments seen. To replay it, use `verifyTranscript`. */
  async transcript(): Promise<Transcript> {
    const transcript = await this.session.request<Transcript>("GET", `${this.path}/transcript`);
    checkTranscript(this.saved.seen, transcript);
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

  private async prepareCommitment({ number }: StepView, seat: Seat, move: string): Promise<Submission> {
    const before = Object.values(this.saved.openings).find((each) => each.step === number && each.move === move);
    const opening = { move, salt: before?.salt ?? newSalt() };
    const commitment = commitmentOf(this.id, number, seat, opening);
    this.saved.openings[commitment] = { ...opening, step: number };
    // Save the salt before sending the commitment. A player who cannot reveal loses the match.
    await this.save();
    const escrow = this.view.options.escrow && this.session.options.escrow !== false;
    return { commitment, ...(escrow && opening) };
  }

  private async reveal(step: StepView, signal?: AbortSignal): Promise<void> {
    // Save the opponent's commitment before revealing, so that a later change to it can be detected.
    await this.save();
    const opening = this.saved.openings[(this.view.you && step.commitments[this.view.you]) ?? ""];
    if (!opening) {
      throw new TiltyardError(
        "salt_lost",
        `The store has no salt for step ${step.number}. Reveal from the device that committed.`,
      );
    }
    await this.submit(step, "move", { move: opening.move, salt: opening.salt }, signal);
  }

  /** Merges with the stored data, since the app may have another `Match` for the same seat. */
  private async save(): Promise<void> {
    const stored = await this.storedValue.read();
    this.saved.openings = { ...stored?.openings, ...this.saved.openings };
    this.saved.seen = { ...stored?.seen, ...this.saved.seen };
    await this.storedValue.write(this.saved);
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
    this.view = view;
    this.receivedAt = Date.now();
    if (changed) for (const listener of this.listeners) listener(view);
    if (this.over) await this.storedValue.clear();
  }
}

import type { LoadoutInputOf } from "../api/games.ts";
import type { MatchViewOf } from "../api/matches.ts";
import type { Game } from "../rules/game/contract.ts";
import type { Seat } from "../rules/game/seats.ts";
import { commitmentOf, type Opening } from "../rules/referee/commitment.ts";
import type { Transcript } from "../rules/referee/transcript.ts";
import type { StepView } from "../rules/referee/view.ts";
import type { BuiltInGame } from "./built-in-types.ts";
import { checkTranscript, checkView, recordOwnCommitment, type Seen } from "./commitment-checks.ts";
import { hasCode, TiltyardError } from "./errors.ts";
import { path, type RequestOptions } from "./http.ts";
import { Inputs } from "./inputs.ts";
import { MAX_WAIT_SECONDS, MatchUpdates } from "./match-updates.ts";
import { newSalt } from "./random.ts";
import type { Session } from "./session.ts";
import type { Slot } from "./store.ts";

export interface Waiting {
  signal?: AbortSignal;
}

/** What a restarted app needs, and the server must not be asked for. */
interface Kept {
  /** By commitment. A step can have several, if the app died not knowing whether the first had arrived. */
  openings: Record<string, Opening & { step: number }>;
  seen: Seen;
}

type Submission = Partial<Opening> & { commitment?: string };

/** One match, as one player or spectator follows it. */
export class Match<G extends Game = BuiltInGame> {
  private readonly path: string;
  private readonly listeners = new Set<(view: MatchViewOf<G>) => void>();
  private readonly feeds = new Set<MatchUpdates>();
  private readonly inputs: Inputs;
  private receivedAt = Date.now();

  private constructor(
    private readonly session: Session,
    private readonly slot: Slot<Kept>,
    private readonly kept: Kept,
    /** The latest view received. */
    public view: MatchViewOf<G>,
  ) {
    this.path = path`/v1/matches/${view.id}`;
    this.inputs = new Inputs(session, this.path);
  }

  /** @internal Matches come from `Tiltyard`. */
  static async from<G extends Game>(session: Session, view: MatchViewOf<G>): Promise<Match<G>> {
    const slot = session.slotFor<Kept>(`match:${view.id}:${view.you}`);
    const match = new Match<G>(session, slot, (await slot.read()) ?? { openings: {}, seen: {} }, view);
    await match.take(view);
    return match;
  }

  get id(): string {
    return this.view.id;
  }

  get over(): boolean {
    return this.view.status === "finished" || this.view.status === "aborted";
  }

  /** Until the step's deadline, by the server's clock; null if there is no step. */
  get msLeft(): number | null {
    const { step, now } = this.view;
    return step && Math.max(0, Date.parse(step.deadline) - Date.parse(now) - (Date.now() - this.receivedAt));
  }

  /** In a live step, game time now, with its fraction. It stops at the next event, until that has been heard of. */
  get tick(): number | null {
    const { step } = this.view;
    if (!step?.live) return null;
    const { tick, tickMs, zeroAt } = step.live;
    return Math.max(tick, (Date.parse(step.deadline) - (this.msLeft ?? 0) - Date.parse(zeroAt)) / tickMs);
  }

  /** Calls back with each newer view that any call here receives. Gives the function that stops it. */
  onView(listener: (view: MatchViewOf<G>) => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  /** Waits for a step that needs a choice from this player, revealing on the way. Null once the match is over. */
  async turn({ signal }: Waiting = {}): Promise<StepView | null> {
    while (!this.over) {
      const { step } = this.view;
      if (step?.todo === "reveal") await this.reveal(step, signal);
      else if (step?.todo) return step;
      else await this.send("GET", "", { ...this.patience(), signal });
    }
    return null;
  }

  /**
   * Plays a move in this player's next turn: salt, commitment, reveal, waiting and retries. It resolves when they
   * have another choice to make or the match is over, and rejects with `step_closed` if the move came too late.
   * In a live step it sends an input, on the socket of a `watch` if there is one, and resolves once that stands.
   */
  async play(move: string, { signal }: Waiting = {}): Promise<MatchViewOf<G>> {
    if (!this.view.you) throw new TiltyardError("forbidden", "A spectator cannot play.");
    // With no await before it, inputs are numbered in the order of the calls.
    const step = this.view.step?.live && this.view.step.todo ? this.view.step : await this.turn({ signal });
    if (!step) return this.view;
    if (step.live) return this.input(step, move, signal);
    // Checked here because, without escrow, a commitment to an illegal move could never be opened.
    if (step.legal && !step.legal.includes(move)) {
      throw new TiltyardError("illegal_move", `"${move}" is not legal now. Choose one of: ${step.legal.join(", ")}.`);
    }
    if (step.sealed) await this.submit(step, "commitment", await this.seal(step, this.view.you, move), signal);
    else await this.submit(step, "move", { move }, signal);
    await this.turn({ signal });
    return this.view;
  }

  /** Yields the view now and on each change, until the match is over. */
  async *watch({ signal }: Waiting = {}): AsyncGenerator<MatchViewOf<G>> {
    const feed = new MatchUpdates(this.session, this.path);
    this.feeds.add(feed);
    try {
      for (let shown = 0; ; ) {
        if (this.view.version > shown) {
          shown = this.view.version;
          yield this.view;
        } else if (this.over) return;
        else await this.take((await feed.next(this.view, signal)) as MatchViewOf<G>);
      }
    } finally {
      this.feeds.delete(feed);
      feed.close();
    }
  }

  refresh(): Promise<MatchViewOf<G>> {
    return this.send("GET", "", {});
  }

  /** Before the start, this declines. */
  resign(): Promise<MatchViewOf<G>> {
    return this.send("POST", "/resign", {});
  }

  /** Asks for a rematch, or accepts one. Without a loadout, this match's is used again. */
  async rematch(loadout?: LoadoutInputOf<G>): Promise<Match<G>> {
    return Match.from(this.session, await this.session.request("POST", `${this.path}/rematch`, { body: { loadout } }));
  }

  /** Checked against the commitments seen. `verifyTranscript` in `tiltyard/rules` replays it. */
  async transcript(): Promise<Transcript> {
    const transcript = await this.session.request<Transcript>("GET", `${this.path}/transcript`);
    checkTranscript(this.kept.seen, transcript);
    return transcript;
  }

  /** A lost reply looks like a held one, so no wait is longer than a third of the time that a step can have left. */
  private patience(): Pick<RequestOptions, "query" | "timeoutMs"> {
    const { step, options } = this.view;
    const leftMs = Math.min(options.stepSeconds * 1000, (step?.todo && this.msLeft) || Number.POSITIVE_INFINITY);
    const waitMs = Math.round(Math.min(MAX_WAIT_SECONDS * 1000, Math.max(200, leftMs / 3)));
    return { query: { wait: waitMs / 1000 }, timeoutMs: Math.max(500, waitMs / 2) };
  }

  private async seal({ number }: StepView, seat: Seat, move: string): Promise<Submission> {
    const before = Object.values(this.kept.openings).find((each) => each.step === number && each.move === move);
    const opening = { move, salt: before?.salt ?? newSalt() };
    const commitment = commitmentOf(this.id, number, seat, opening);
    this.kept.openings[commitment] = { ...opening, step: number };
    // Saved before it is sent: a commitment whose salt is lost loses the match.
    await this.save();
    const escrow = this.view.options.escrow && this.session.options.escrow !== false;
    return { commitment, ...(escrow && opening) };
  }

  private async reveal(step: StepView, signal?: AbortSignal): Promise<void> {
    // The opponent's commitment is on record before this player's move leaves the device.
    await this.save();
    const opening = this.kept.openings[(this.view.you && step.commitments[this.view.you]) ?? ""];
    if (!opening) {
      throw new TiltyardError(
        "salt_lost",
        `The store has no salt for step ${step.number}. Reveal from the device that committed.`,
      );
    }
    await this.submit(step, "move", { move: opening.move, salt: opening.salt }, signal);
  }

  /** Adds to what is stored, since the app may hold another `Match` for the same seat. */
  private async save(): Promise<void> {
    const stored = await this.slot.read();
    this.kept.openings = { ...stored?.openings, ...this.kept.openings };
    this.kept.seen = { ...stored?.seen, ...this.kept.seen };
    await this.slot.write(this.kept);
  }

  private async submit({ number }: StepView, kind: string, body: Submission, signal?: AbortSignal): Promise<void> {
    try {
      const ask = { ...this.patience(), body, signal };
      const view = await this.session.request<MatchViewOf<G>>("PUT", `${this.path}/steps/${number}/${kind}`, ask);
      if (this.view.you && body.commitment) recordOwnCommitment(this.kept.seen, number, this.view.you, body.commitment);
      await this.take(view);
    } catch (error) {
      if (hasCode(error, "match_over", "step_closed", "already_committed")) await this.refresh();
      if (!hasCode(error, "match_over")) throw error;
    }
  }

  private async input(step: StepView, move: string, signal?: AbortSignal): Promise<MatchViewOf<G>> {
    const line = [...this.feeds].find((feed) => feed.line)?.line ?? null;
    try {
      const view = (await this.inputs.send(step, move, line, signal)) ?? line?.latest;
      if (view) await this.take(view as MatchViewOf<G>);
    } catch (error) {
      if (!hasCode(error, "match_over")) throw error;
      await this.refresh();
    }
    return this.view;
  }

  private async send(method: string, suffix: string, ask: RequestOptions): Promise<MatchViewOf<G>> {
    await this.take(await this.session.request<MatchViewOf<G>>(method, this.path + suffix, ask));
    return this.view;
  }

  private async take(view: MatchViewOf<G>): Promise<void> {
    // Replies can overtake one another.
    if (view.version < this.view.version) return;
    checkView(this.kept.seen, view);
    const changed = view.version > this.view.version;
    this.view = view;
    this.receivedAt = Date.now();
    if (changed) for (const listener of this.listeners) listener(view);
    if (this.over) await this.slot.clear();
  }
}

import type { TeamFighterView, Way } from "tiltyard/rules";
import type { MatchProps, Play } from "../contract.ts";
import { type Control, controlOf, isHeld } from "./skills.ts";
import { fighterIn, isCharging, orientedFor, type Point, stateOf } from "./state.ts";
import { nextTargetInput } from "./targets.ts";

/** Clockwise from the east, as angles are on a screen. */
export const COMPASS: Way[] = ["e", "se", "s", "sw", "w", "nw", "n", "ne"];

/** The least time between walk inputs. The server limits the rate of inputs, and skills need a share. */
const WALK_GAP_MS = 120;

export interface InputContext extends MatchProps<"arena"> {
  play: Play;
  onRefusal(reason: string | null): void;
}

/** Turns key and touch presses into as few inputs as possible. */
export class InputSender {
  private heading: Way | null = null;
  private closing = false;
  /** The last walk direction sent. Undefined if that input failed. */
  private walk: Way | null | undefined;
  private walkThrottle: ReturnType<typeof setTimeout> | undefined;
  /** The strike whose key or button is held down. */
  private held: Control | null = null;
  /** The held strike, if the server refused it. */
  private refusedStrike: Control | null = null;
  private ended = false;

  constructor(private readonly context: () => InputContext) {
    this.walk = this.self.walk;
  }

  private get self(): TeamFighterView {
    const { view } = this.context();
    return fighterIn(stateOf(view), view.you ?? "a");
  }

  /** Takes a direction on the screen, or none. */
  steer(direction: Point): void {
    const { x, y } = orientedFor(this.context().view, direction);
    this.heading = x || y ? (COMPASS.at(Math.round((4 * Math.atan2(y, x)) / Math.PI)) ?? null) : null;
    this.sendWalk();
  }

  async press(control: Control): Promise<void> {
    if (control === "toward") return this.setClosing(true);
    const { view, guide, play, onRefusal } = this.context();
    if (control === "target") return onRefusal(await play(nextTargetInput(view, view.you ?? "a")));
    const { action } = this.self;
    const charge = action && isCharging(this.self) ? controlOf(action) : null;
    // A second finger must not take over the release of a charge that the first still holds.
    if (isHeld(guide, control) && !(this.held && this.held === charge)) this.held = control;
    if (control === "cancel") this.held = null;
    // After a reload the strike is still charging, so only its release has to be sent.
    if (control === charge) return;
    this.refusedStrike = null;
    const refusal = await play(control);
    if (refusal && control === this.held) this.refusedStrike = control;
    onRefusal(refusal);
  }

  /** The server queues nothing, so a strike that was refused and is still held is sent once more when it can start. */
  async retry(isReady: (control: Control) => boolean): Promise<void> {
    const { refusedStrike } = this;
    if (!refusedStrike || refusedStrike !== this.held || !isReady(refusedStrike)) return;
    this.refusedStrike = null;
    const { play, onRefusal } = this.context();
    onRefusal(await play(refusedStrike));
  }

  release(control: Control): void {
    if (control === "toward") this.setClosing(false);
    if (control !== this.held) return;
    this.held = null;
    // Ignore a refusal: it means that the charge was lost or never began, which the player has already seen.
    this.context().play("release");
  }

  toggleClosing(): void {
    this.setClosing(!this.closing);
  }

  /** Releases every control. Call it when the page will miss key-up events. */
  releaseAll(): void {
    if (this.held) this.release(this.held);
    this.closing = false;
    this.steer({ x: 0, y: 0 });
  }

  end(): void {
    this.ended = true;
  }

  private setClosing(closing: boolean): void {
    this.closing = closing;
    this.sendWalk();
  }

  private async sendWalk(): Promise<void> {
    const walk = this.closing ? "toward" : this.heading;
    if (this.ended || this.walkThrottle !== undefined || walk === this.walk) return;
    this.walk = walk;
    this.walkThrottle = setTimeout(() => {
      this.walkThrottle = undefined;
      this.sendWalk();
    }, WALK_GAP_MS);
    // A lost `stop` would leave the fighter walking, so retry until it is accepted.
    if (await this.context().play(walk ? `walk/${walk}` : "stop")) {
      this.walk = undefined;
      this.sendWalk();
    }
  }
}

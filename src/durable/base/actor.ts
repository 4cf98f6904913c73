import { DurableObject } from "cloudflare:workers";
import type { Env } from "../../platform/env.ts";
import { logFailure } from "../../platform/log.ts";
import { Alarm } from "./alarm.ts";
import { closeQuietly } from "./sockets.ts";

const ALARM_RETRY_MS = 30_000;

/** What every Durable Object here shares: one alarm that survives failures, and closing sockets. */
export abstract class Actor extends DurableObject<Env> {
  protected readonly wakeUp: Alarm = new Alarm(this.ctx);

  /** Does whatever is due, and sets the alarm for the rest. It may be called early, late or twice. */
  protected abstract onAlarm(): void | Promise<void>;

  override async alarm(): Promise<void> {
    this.wakeUp.fired();
    try {
      await this.onAlarm();
    } catch (error) {
      // The platform gives up after six retries, so the retry is set here.
      logFailure("error", "alarm", { objectId: this.ctx.id.toString() }, error);
      this.wakeUp.fireBy(Date.now() + ALARM_RETRY_MS);
    }
  }

  /** The client's close hangs unless the object closes its side too. */
  override webSocketClose(socket: WebSocket): void {
    closeQuietly(socket);
  }
}

// All objects in an isolate share one thread. If each yielded on its own, twenty of them would still run twenty slices
// between two events of a bystander. So they queue, and only the first in the queue runs.
import type { Sliced } from "../../rules/game/slices.ts";

/** After this many, a task goes to the back of the queue, so that a long one does not hold up short ones. */
export const SLICES_PER_TURN = 20;
/** The others poll, since an object cannot use another's timers, and its promises never settle if it is reset. */
const POLL_MS_PER_PLACE = 4;
const LONGEST_POLL_MS = 250;
/** After this many polls with no progress, the first task's object is taken to have been reset. */
const MAX_IDLE_POLLS = 50;

const queue = new Set<object>();
let progress = 0;

const sleep = (ms: number) => new Promise<void>((resolve) => setTimeout(resolve, ms));

/** Always waits for a timer, which lets the runtime deliver other events. */
async function waitForTurn(task: object): Promise<void> {
  for (let idlePolls = 0; ; ) {
    const seen = progress;
    const place = [...queue.add(task)].indexOf(task);
    await sleep(Math.min(1 + place * POLL_MS_PER_PLACE, LONGEST_POLL_MS));
    const [first = task] = queue;
    if (first === task) return;
    idlePolls = progress === seen ? idlePolls + 1 : 0;
    if (idlePolls < MAX_IDLE_POLLS) continue;
    queue.delete(first);
    progress++;
  }
}

/** Runs the first slice at once, since most work needs no more, and the rest in turn with the isolate's other work. */
export async function runInTurns<T>(work: Sliced<T>): Promise<T> {
  try {
    for (let slices = 0; ; slices++) {
      const slice = work.next();
      if (slice.done) return slice.value;
      if (slices % SLICES_PER_TURN === 0) queue.delete(work);
      await waitForTurn(work);
      progress++;
    }
  } finally {
    queue.delete(work);
  }
}

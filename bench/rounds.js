import { median, quantile, rounded } from "./figures.js";
import { dropConnections, inLanes } from "./wire.js";

export const AT_ONCE = 32;

/** `contestant` is `{play, server, isFloor, pairs}`, with a pair of tokens for each lane. */
export async function round(contestant, matches, width = AT_ONCE) {
  const passes = [];
  const timed = async (work) => {
    const from = performance.now();
    const answer = await work();
    passes.push(performance.now() - from);
    return answer;
  };
  contestant.server.thaw();
  const from = performance.now();
  await inLanes(width, matches, (lane) => contestant.play(contestant, contestant.pairs[lane], timed));
  const perSecond = (1000 * matches) / (performance.now() - from);
  dropConnections();
  contestant.server.freeze();
  return { perSecond, p50: median(passes), p99: quantile(passes, 0.99) };
}

/** A round each to warm up, and then `count` each in turn, the order reversed every time. Gives them by name. */
export async function alternate(contestants, count, ...size) {
  const order = Object.entries(contestants);
  const rounds = Object.fromEntries(order.map(([name]) => [name, []]));
  for (let n = 0; n <= count; n++, order.reverse()) {
    console.error(n === 0 ? "Warming up" : `Round ${n} of ${count}`);
    for (const [name, contestant] of order) {
      const measured = await round(contestant, ...size);
      if (n > 0) rounds[name].push(measured);
    }
  }
  return rounds;
}

export function summaryOf(rounds) {
  const rates = rounds.map(({ perSecond }) => perSecond);
  const [p50_ms, p99_ms] = ["p50", "p99"].map((name) => rounded(median(rounds.map((each) => each[name]))));
  return {
    matches_per_s: rounded(median(rates)),
    least: rounded(Math.min(...rates)),
    most: rounded(Math.max(...rates)),
    p50_ms,
    p99_ms,
  };
}

import { expect, test } from "vitest";
import { REFUSED } from "./game-setup.ts";
import { button, matchIdOf, setUpBrowser, waitForText } from "./setup.ts";

const { visit, player } = setUpBrowser();
const FAR_MS = 120;

/** A new device whose match sockets pass each frame that it sends through `relay`. */
async function deviceWith(relay) {
  const page = await visit(null, { expected: REFUSED });
  await page.routeWebSocket(/\/matches\//, (socket) => {
    const server = socket.connectToServer();
    socket.onMessage((frame) => relay(String(frame), () => server.send(frame)));
  });
  return page;
}

test("a challenge shows each side's delay, and a press is drawn before the server has it", async () => {
  const held = [];
  const near = await deviceWith((frame, send) => (frame.includes('"input"') ? held.push(send) : send()));
  const far = await deviceWith((frame, send) => (frame.includes('"seen"') ? setTimeout(send, FAR_MS) : send()));
  await near.goto("/");
  await near.getByRole("radio", { name: "Arena" }).check();
  await button(near, "Challenge a friend").click();
  await near.waitForURL(/matches/);
  await far.goto(near.url());
  await button(far, "Accept the challenge").click();
  for (const page of [near, far]) await button(page, "Ready").click();
  await near.locator('button[data-skill="smash"]:not(.unready)').waitFor();
  const match = await (await player("Onlooker")).match(matchIdOf(near));
  expect(match.view.options.evenDelay).toBe(true);

  const figures = async () =>
    (await near.locator(".delays li").allTextContents()).map((text) => / (\d.*)/.exec(text)[1]);
  const agreesWithServer = async () => {
    const { a, b } = (await match.refresh()).delays;
    const expected = [`${a.roundTripMs} + ${a.heldMs} ms`, `${b.roundTripMs} ms`];
    return String(await figures()) === String(expected);
  };
  await expect.poll(agreesWithServer).toBe(true);
  expect(match.view.delays.b.roundTripMs).toBeGreaterThan(FAR_MS / 2);

  // The client gives up on a silent socket after a second. This lets the test hold a frame for as long as it needs.
  await near.evaluate(() => {
    const real = setTimeout;
    window.setTimeout = (work, ms, ...rest) => real(work, ms >= 500 ? 600_000 : ms, ...rest);
  });
  const own = async () => (await match.refresh()).state.fighters.a;
  const drawn = (selector) => near.locator(`.floor ${selector}`);
  async function letThrough() {
    await expect.poll(() => held.length).toBe(1);
    held.pop()();
    await near.locator(".pending, [data-pending]").first().waitFor({ state: "detached" });
  }

  // Refused: the outline is taken back, and the reason is given.
  await near.keyboard.press("f");
  await drawn('.pending[data-skill="finisher"]').waitFor();
  await letThrough();
  await waitForText(near, "A finisher needs your opponent knocked down.");
  expect(await drawn(".tell").count()).toBe(0);

  // Accepted: the outline becomes the tell.
  await button(near, /^Smash/).hover();
  await near.mouse.down();
  await drawn('.pending[data-skill="smash"]').waitFor();
  expect(await button(near, /^Smash/).getAttribute("data-pending")).toBe("true");
  expect([(await own()).action, await drawn(".tell").count()]).toEqual([null, 0]);
  await letThrough();
  await drawn('.tell[data-skill="smash"]').waitFor();

  await near.keyboard.down("w");
  await drawn(".pending.walk").waitFor();
  expect(await drawn(".pending.walk").getAttribute("transform")).toBe("rotate(270)");
  expect((await own()).walk).toBe(null);
  await letThrough();
  expect((await own()).walk).toBe("n");
});

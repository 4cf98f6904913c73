import { setTimeout as sleep } from "node:timers/promises";
import { expect } from "vitest";
import { checkScreen } from "./setup.ts";

const DOUBLE_TAP = { ms: 500, pixels: 24 };
const lastPress = new WeakMap();

/** Presses a button or follows a link. If the last press was in the same place, it waits as a person would. */
export async function press(scope, name, { role = "button", clicks = 1 } = {}) {
  const control = scope.getByRole(role, { name, exact: typeof name === "string" }).first();
  await control.hover();
  const page = control.page();
  const box = await control.boundingBox();
  const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
  const last = lastPress.get(page);
  if (last && Math.hypot(x - last.x, y - last.y) < 4 * DOUBLE_TAP.pixels)
    await sleep(Math.max(0, last.at + DOUBLE_TAP.ms - Date.now()));
  await control.click({ clickCount: clicks });
  lastPress.set(page, { x, y, at: Date.now() });
}

export const follow = (scope, name) => press(scope, name, { role: "link" });
export const dialogOf = (page) => page.getByRole("dialog");
export const field = (scope, label) => scope.getByLabel(label, { exact: true });
export const shows = (page, text) => page.getByText(text).first().waitFor();

/** Confirms the open question, and waits for it to close. */
export async function confirm(page, name, options = {}) {
  await press(dialogOf(page), name, options);
  await dialogOf(page).waitFor({ state: "detached" });
}

export async function enterKey(page, key) {
  await field(page, "Key").fill(key);
  await field(page, "Key").press("Enter");
  await page.getByRole("navigation", { name: "Sections" }).waitFor();
}

/** Lists the requests that change something, as `METHOD path`, without dry runs. */
export function recordChanges(page) {
  const changes = [];
  page.on("request", (request) => {
    const { pathname, searchParams } = new URL(request.url());
    if (request.method() !== "GET" && searchParams.get("dryRun") !== "true")
      changes.push(`${request.method()} ${pathname.replace(/[0-9a-f]{32,}/g, "ID")}`);
  });
  return changes;
}

export async function check(page, name) {
  await expect.poll(() => page.locator(".loading").count()).toBe(0);
  await checkScreen(page, `console-${name}`);
}

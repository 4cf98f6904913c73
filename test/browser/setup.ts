import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import axe from "axe-core";
import { chromium } from "playwright-core";
import { afterAll, afterEach, beforeAll, expect } from "vitest";
import { memoryStore, Tiltyard } from "../../src/client/index.ts";
import { startServer } from "../support/server.ts";
import { startStudioServer } from "./studio-server.ts";

const PHONE = { width: 390, height: 844 };
const DESKTOP = { width: 1280, height: 800 };
const NO_NETWORK_FLAGS = [
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--disable-quic",
];

function findChromium() {
  const onPath = ["chromium", "chromium-browser", "google-chrome"].flatMap((name) =>
    process.env.PATH.split(delimiter).map((folder) => join(folder, name)),
  );
  const found = process.env.CHROMIUM ?? onPath.find((path) => existsSync(path));
  if (!found) throw new Error("These tests need Chromium. Put it on the PATH, or set CHROMIUM to its full path.");
  return found;
}

/**
 * Starts one server and one Chromium for a suite. Any console error, or request to another origin, fails the test.
 * `games` names exports of studio-games.ts, to host in place of the built-in games.
 */
export function setUpBrowser({ env = {}, games = null, rateLimits = false } = {}) {
  let server = null;
  let browser = null;
  const errors = [];

  beforeAll(async () => {
    const args = rateLimits ? [] : ["--no-rate-limits"];
    server = games ? await startStudioServer(games, env) : await startServer({ args, env });
    browser = await chromium.launch({ executablePath: findChromium(), args: [...NO_NETWORK_FLAGS, "--disable-gpu"] });
  });
  afterEach(async () => {
    for (const context of browser.contexts()) await context.close();
    expect(errors.splice(0)).toEqual([]);
  });
  afterAll(async () => {
    await browser?.close();
    await server?.stop();
  });

  /**
   * Opens an address as a new device. Chromium logs failed requests, so list the ones a test causes in `expected`.
   * `otherOrigin` is a server of the test's own, which the device may also call.
   */
  async function visit(address = "/", { expected = null, otherOrigin = null, ...options } = {}) {
    const context = await browser.newContext({
      baseURL: server.url,
      viewport: PHONE,
      reducedMotion: "reduce",
      ...options,
    });
    context.setDefaultTimeout(20_000);
    await context.addInitScript(() =>
      addEventListener("securitypolicyviolation", (event) => console.error(`Violated ${event.violatedDirective}`)),
    );
    const page = await context.newPage();
    const origin = options.baseURL ?? server.url;
    context.on(
      "console",
      (message) => message.type() === "error" && !expected?.test(message.text()) && errors.push(message.text()),
    );
    context.on("weberror", (failure) => errors.push(failure.error().stack));
    const isAllowed = (url) => [origin, otherOrigin].some((each) => each && url.includes(each));
    context.on("request", (request) => isAllowed(request.url()) || errors.push(`Asked for ${request.url()}`));
    if (address) await page.goto(address);
    return page;
  }

  async function player(name, cosmetics = undefined) {
    const client = new Tiltyard({ url: server.url });
    return Object.assign(client, { id: (await client.signUp({ name, cosmetics })).id });
  }

  /** Opens an address on a new device where this client's player is signed in. */
  async function visitAs(client, address = "/", options = {}) {
    const origin = options.baseURL ?? server.url;
    const localStorage = [];
    const store = { ...memoryStore(), setItem: (name, value) => localStorage.push({ name, value }) };
    await new Tiltyard({ url: origin, store }).signIn(await client.refreshToken());
    return visit(address, { ...options, storageState: { cookies: [], origins: [{ origin, localStorage }] } });
  }

  const operator = () => new Tiltyard({ url: server.url, key: server.operatorKey });

  /** For the operator's routes that the client has no method for. */
  async function asOperator(method, path, body = {}) {
    const headers = { authorization: `Bearer ${server.operatorKey}`, "content-type": "application/json" };
    const response = await fetch(server.url + path, { method, headers, body: JSON.stringify(body) });
    expect(response.ok, await response.text()).toBe(true);
  }

  async function clientWithKey(scopes) {
    const { key } = await operator().keys.create({ name: "Club", scopes });
    return new Tiltyard({ url: server.url, key });
  }

  const organizer = async () => (await clientWithKey(["tournaments"])).tournaments;

  /** A custom ruleset's id, and a player who may make matches with it. */
  async function customRuleset(request, card) {
    const studio = await clientWithKey(["matches", "players"]);
    const host = new Tiltyard({ url: server.url });
    await host.signIn((await studio.signInExternalPlayer("host", card)).refreshToken);
    return { host, ruleset: (await studio.storeRuleset(request)).id };
  }

  return {
    visit,
    visitAs,
    operator,
    asOperator,
    player,
    organizer,
    customRuleset,
    deploy: (names) => server.deploy(names),
    url: (path) => server.url + path,
  };
}

export const button = (page, name) => page.getByRole("button", { name });
export const link = (page, name) => page.getByRole("link", { name });
export const heading = (page, name) => page.getByRole("heading", { name });
export const waitForText = (page, text) => page.locator("main").getByText(text).first().waitFor();
export const announced = (page) => page.locator("#announcement").textContent();
export const matchIdOf = (page) => new URL(page.url()).pathname.split("/")[2];

/**
 * Taps a control twice at once, and again in the same place when `outcome` has appeared. The page's limit on a double
 * tap's gap is held open meanwhile, so that the last gap counts as short however slow the machine is.
 */
export async function doubleTap(page, control, outcome) {
  await control.click({ trial: true });
  const { x, y, width, height } = await control.boundingBox();
  const tap = () => page.mouse.click(x + width / 2, y + height / 2);
  const release = await page.evaluateHandle(() => {
    const real = setTimeout;
    const held = [];
    const hold = (work) => {
      const timer = real(() => undefined);
      held.push({ work, timer });
      return timer;
    };
    const [realClear, cleared] = [clearTimeout, new Set()];
    window.setTimeout = (work, ms, ...rest) => (ms === 500 ? hold(work) : real(work, ms, ...rest));
    window.clearTimeout = (timer) => cleared.add(timer) && realClear(timer);
    return () => {
      Object.assign(window, { setTimeout: real, clearTimeout: realClear });
      for (const { work, timer } of held) if (!cleared.has(timer)) work();
    };
  });
  await tap();
  await tap();
  await outcome.waitFor();
  await tap();
  await release.evaluate((run) => run());
}

/** On the account screen, as a player that the test has made. */
export async function signIn(page, client) {
  await page.getByLabel("Recovery key").fill(await client.refreshToken());
  await button(page, "Sign in").click();
  await page.waitForURL("/");
}

export async function newTab(page, address) {
  const tab = await page.context().newPage();
  await tab.goto(address);
  return tab;
}

/** From the armoury's first screen. */
export async function saveArchetype(page, name) {
  await page.getByRole("radio", { name }).check();
  await button(page, "Save and play").click();
  await heading(page, "Armoury").waitFor({ state: "detached" });
}

/** Plays the first attack on offer, if there is one. False once the match is over. */
export async function playStep(page) {
  await page.locator(".attack, .result").first().waitFor();
  if (await page.locator(".result").isVisible()) return false;
  await page.locator(".attack").first().click();
  return true;
}

export async function playOut(page) {
  while (await playStep(page));
}

/**
 * Checks a screen with axe-core, and for horizontal overflow: light on a phone, and dark on a desktop.
 * With SCREENSHOTS set to a folder, it also saves the screen there at both widths, in both schemes.
 */
export async function checkScreen(page, name) {
  await page.locator(".loading").first().waitFor({ state: "detached" });
  await page.evaluate(axe.source);
  for (const [viewport, checked] of [
    [DESKTOP, "dark"],
    [PHONE, "light"],
  ]) {
    await page.setViewportSize(viewport);
    for (const colorScheme of process.env.SCREENSHOTS ? ["dark", "light"] : []) {
      await page.emulateMedia({ colorScheme });
      await page.evaluate(() => scrollTo(0, 0));
      await page.screenshot({
        path: join(process.env.SCREENSHOTS, `${name}-${viewport.width}-${colorScheme}.png`),
        fullPage: true,
      });
    }
    await page.emulateMedia({ colorScheme: checked });
    const found = await page.evaluate(async () => {
      const { violations } = await window.axe.run({ resultTypes: ["violations"] });
      const overflow = document.documentElement.scrollWidth > innerWidth ? ["wider than the window"] : [];
      return [...overflow, ...violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`))];
    });
    expect.soft(found, `${name} at ${viewport.width}`).toEqual([]);
  }
}

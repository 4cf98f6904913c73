import { expect } from "vitest";
import { button, heading } from "./setup.ts";

export const FIGHTER = { strength: 20, dexterity: 20, focus: 20 };
export const SQUAD = { units: Array(3).fill({ armor: "medium", speed: 12 }) };
/** Until its socket is open the page sends inputs by HTTP, where Chromium logs a refusal. */
export const REFUSED = /status of 4\d\d/;

/** Too short a step for the arena's countdown, and then a long reserve. */
export const NO_COUNTDOWN = { stepSeconds: 7, reserveSeconds: 600, joinSeconds: 600 };

/** Has the page accept a challenge, so that it takes seat b against a seat that the test plays. */
export async function accept(visit, host, terms, options = {}) {
  const match = await host.createMatch({ stepSeconds: 600, ...terms });
  const page = await visit(`/matches/${match.id}`, { expected: REFUSED, ...options });
  await button(page, "Accept the challenge").click();
  return { match, page };
}

/** Resolves once the page shows the fight, after its countdown. */
export async function beginFight({ match, page }) {
  await button(page, "Ready").click();
  await match.play("ready");
  await page.locator('[data-skill="defense"]:is(button):not(.unready)').waitFor();
}

/** Both deploy in line, and the test's seat plays these moves and ends its turn. */
export async function beginBattle({ match, page }, moves = []) {
  await button(page, "Deploy").click();
  await match.play("line");
  await playTurn(match, moves);
  await heading(page, /^Your turn, 1 of/).waitFor();
}

export async function playTurn(match, moves = []) {
  // The reply to the last `end` may still be on its way, which leaves the view a turn behind.
  await match.refresh();
  await match.turn();
  for (const move of moves) await match.play(move);
  // This waits for the page's turn, which a test may never finish.
  match.play("end").catch(() => undefined);
}

/** Those of the matching elements that are not wholly on screen. */
export function offScreen(page, selector) {
  return page.locator(selector).evaluateAll((elements) => {
    if (elements.length === 0) return ["Nothing matches"];
    return elements.flatMap((element) => {
      const { top, left, bottom, right, width } = element.getBoundingClientRect();
      const fits = width > 0 && top >= -1 && left >= -1 && bottom <= innerHeight + 1 && right <= innerWidth + 1;
      return fits ? [] : element.textContent || element.getAttribute("class");
    });
  });
}

/** Labels that touch one another or spill out of their control, and a page that is wider than the window. */
export function crampedText(page) {
  return page.evaluate(() => {
    const walker = document.createTreeWalker(document.querySelector("main"), NodeFilter.SHOW_TEXT);
    const found = document.documentElement.scrollWidth > innerWidth ? ["wider than the window"] : [];
    const lines = [];
    while (walker.nextNode()) {
      const node = walker.currentNode;
      const text = node.textContent.trim();
      const parent = node.parentElement;
      if (!text || !parent.checkVisibility() || parent.closest("svg, select, .visually-hidden, .save-bar")) continue;
      let block = parent;
      while (getComputedStyle(block).display === "inline") block = block.parentElement;
      // A name or a caption that is too long ends in an ellipsis.
      if (getComputedStyle(block).textOverflow === "ellipsis") continue;
      const range = document.createRange();
      range.setStart(node, node.textContent.indexOf(text));
      range.setEnd(node, node.textContent.indexOf(text) + text.length);
      const control = parent.closest("button, .choice, .card")?.getBoundingClientRect();
      for (const box of range.getClientRects()) {
        if (control?.width && (box.left < control.left || box.right > control.right)) found.push(`${text} spills out`);
        lines.push({ text, block, box });
      }
    }
    for (const [index, one] of lines.entries()) {
      for (const other of lines.slice(index + 1)) {
        const gap = Math.max(one.box.left - other.box.right, other.box.left - one.box.right);
        const shared = Math.min(one.box.bottom, other.box.bottom) - Math.max(one.box.top, other.box.top);
        if (one.block !== other.block && gap < 3 && shared > one.box.height / 2)
          found.push(`${one.text} | ${other.text}`);
      }
    }
    return [...new Set(found)];
  });
}

/** A bot may have the fighter stunned, so this presses until something shows. */
export async function pressUntil(page, key, outcome) {
  const tryOnce = async () => {
    await page.keyboard.press(key);
    return outcome.count();
  };
  await expect.poll(tryOnce, { interval: 150 }).toBeGreaterThan(0);
}

import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";

const BUNDLE = "dist/worker/index.js";

/** Runs inside the Worker, before the bundle. */
function shiftClock(DurableObject, offset) {
  const realNow = Date.now;
  Date.now = () => realNow() + offset;
  globalThis.Date = new Proxy(Date, {
    construct: (Real, given) => new Real(...(given.length > 0 ? given : [Date.now()])),
  });
  // The runtime rings alarms by the real clock. An object's storage is first within reach when it is given its `ctx`.
  Object.defineProperty(DurableObject.prototype, "ctx", {
    set(ctx) {
      const { storage } = ctx;
      const { getAlarm, setAlarm } = Object.getPrototypeOf(storage);
      storage.setAlarm = (at) => setAlarm.call(storage, Number(at) - offset);
      storage.getAlarm = () => getAlarm.call(storage).then((at) => at && at + offset);
      Object.defineProperty(this, "ctx", { value: ctx, writable: true });
    },
  });
}

/** Copies what `tiltyard serve` needs, so that the checkout is left as it is. */
function copyWithClock(checkout, folder, date) {
  for (const part of ["dist", "migrations", "package.json", "wrangler.toml"]) {
    cpSync(join(checkout, part), join(folder, part), { recursive: true });
  }
  symlinkSync(join(checkout, "node_modules"), join(folder, "node_modules"), "junction");
  const shift = `import { DurableObject as ClockBase } from "cloudflare:workers";
(${shiftClock})(ClockBase, ${Date.parse(date) - Date.now()});
`;
  writeFileSync(join(folder, BUNDLE), shift + readFileSync(join(checkout, BUNDLE), "utf8"));
}

/** Runs the checkout's `tiltyard serve` on `data` during `work(url, operatorKey)`, with its clock set to `date`. */
export async function withServer({ checkout, scratch, data, date }, work) {
  const folder = join(scratch, `server-${date}`);
  copyWithClock(checkout, folder, date);
  const args = [join(folder, "dist/cli/main.js"), "serve", "--port", "0", "--data", data, "--no-rate-limits"];
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith("TILTYARD_")));
  const child = spawn(process.execPath, args, { env, stdio: ["ignore", "pipe", "inherit"] });
  const closed = once(child, "close");
  try {
    let banner = "";
    for await (const line of createInterface(child.stdout)) {
      banner += `${line}\n`;
      const found = /ready at (\S+).*Operator key +(\S+)/s.exec(banner);
      if (found) return await work(found[1], found[2]);
    }
    throw new Error("The server did not start");
  } finally {
    child.kill();
    await closed;
  }
}

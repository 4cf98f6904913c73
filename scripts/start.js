// `npm start`. The server runs in this process, so that a signal to it stops everything.
await import("./ready.js");

const { stopWithParent } = await import("../dist/cli/signals.js");
stopWithParent();

process.argv.splice(2, 0, "serve");
await import("../dist/cli/main.js");

// `npm start`. The server runs in this process, so that a signal to it stops everything.
await import("./ready.js");

// npm signals the shell that it started, and some shells die without passing that on.
const parent = process.ppid;
setInterval(() => process.ppid !== parent && process.kill(process.pid, "SIGTERM"), 500).unref();

process.argv.splice(2, 0, "serve");
await import("../dist/cli/main.js");

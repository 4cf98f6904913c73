import { type ChildProcess, spawn } from "node:child_process";
import { subscribe, unsubscribe } from "node:diagnostics_channel";
import type { Socket } from "node:net";
import { basename } from "node:path";

/** Starts a shell that kills `pid` when its input closes, which happens even if this process gets SIGKILL. */
function killWhenThisProcessEnds(pid: number): ChildProcess | null {
  // Windows ends a process's children with it.
  if (process.platform === "win32") return null;
  const script = 'trap "" INT TERM HUP; read line; kill -9 "$0"';
  const shell = spawn("sh", ["-c", script, String(pid)], { stdio: ["pipe", "ignore", "ignore"] });
  shell.unref();
  (shell.stdin as Socket).unref();
  return shell;
}

/**
 * Kills Miniflare's workerd if this process dies, so that it frees the port and the data, and calls `onCrash` if workerd
 * dies. Miniflare does not expose its child process, so this finds it through Node's diagnostics channel.
 * Returns a function to call before stopping workerd on purpose.
 */
export function superviseWorkerd(onCrash: (how: string) => void): () => void {
  let expected = false;
  const onChildProcess = (message: unknown) => {
    const child = (message as { process: ChildProcess }).process;
    child.once("spawn", () => {
      if (!basename(child.spawnfile).startsWith("workerd") || child.pid === undefined) return;
      const shell = killWhenThisProcessEnds(child.pid);
      child.once("exit", (code, signal) => {
        shell?.kill("SIGKILL");
        if (!expected) onCrash(signal ?? `exit code ${code}`);
      });
    });
  };
  subscribe("child_process", onChildProcess);
  return () => {
    expected = true;
    unsubscribe("child_process", onChildProcess);
  };
}

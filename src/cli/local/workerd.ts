import { type ChildProcess, spawn } from "node:child_process";
import { subscribe, unsubscribe } from "node:diagnostics_channel";
import type { Socket } from "node:net";
import { basename } from "node:path";

/** Kills `pid` when this process goes, even by SIGKILL: the shell's input closes then. */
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
 * Ties this process and Miniflare's workerd together. Left alone, a workerd that outlives Node keeps the port and
 * the data, and a Node that outlives workerd sits idle. Miniflare hides its child, so the spawn is overheard.
 * Gives the function to call before stopping workerd on purpose.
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

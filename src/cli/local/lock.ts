import { createHash } from "node:crypto";
import { once } from "node:events";
import { realpathSync, rmSync } from "node:fs";
import { connect, createServer, type Server } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Failure } from "../failure.ts";

function addressFor(folder: string): { address: string; isFile: boolean } {
  const name = `tiltyard-${createHash("sha256").update(realpathSync(folder)).digest("hex").slice(0, 24)}`;
  if (process.platform === "linux") return { address: `\0${name}`, isFile: false };
  if (process.platform === "win32") return { address: `\\\\.\\pipe\\${name}`, isFile: false };
  return { address: join(tmpdir(), `${name}.sock`), isFile: true };
}

async function listen(address: string): Promise<Server | null> {
  const server = createServer((socket) => socket.destroy()).listen(address);
  try {
    await once(server, "listening");
    return server.unref();
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "EADDRINUSE") return null;
    throw error;
  }
}

async function isAnswering(address: string): Promise<boolean> {
  const socket = connect(address);
  try {
    await once(socket, "connect");
    return true;
  } catch {
    return false;
  } finally {
    socket.destroy();
  }
}

/**
 * Keeps a second server out of a data folder, which it would corrupt. The lock is a listening socket, so the system
 * releases it however the process ends. Returns a function that releases it sooner.
 */
export async function lockFolder(folder: string): Promise<() => void> {
  const { address, isFile } = addressFor(folder);
  let server = await listen(address);
  if (!server && isFile && !(await isAnswering(address))) {
    rmSync(address, { force: true });
    server = await listen(address);
  }
  if (!server) throw new Failure(`Another Tiltyard server is using ${folder}. Stop it, or choose another --data.`);
  return () => void server.close();
}

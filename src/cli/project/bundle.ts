import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { type BuildFailure, build, formatMessages } from "esbuild";
import { Failure } from "../failure.ts";
import type { Project } from "./find.ts";

export interface Bundle {
  code: string;
  exports: string[];
}

/** Bundles one of a project's modules for the Workers runtime, in memory. It is quick, so nothing is cached. */
export async function bundle({ root }: Project, file: string): Promise<Bundle> {
  if (!existsSync(resolve(root, file))) throw new Failure(`The project in ${root} has no ${file}.`);
  try {
    const { outputFiles, metafile } = await build({
      absWorkingDir: root,
      entryPoints: [resolve(root, file)],
      bundle: true,
      format: "esm",
      target: "es2023",
      conditions: ["workerd", "worker"],
      external: ["cloudflare:*", "node:*"],
      metafile: true,
      write: false,
      logLevel: "silent",
    });
    return { code: outputFiles[0]?.text ?? "", exports: Object.values(metafile.outputs)[0]?.exports ?? [] };
  } catch (error) {
    const { errors } = error as Partial<BuildFailure>;
    if (!errors) throw error;
    const messages = await formatMessages(errors.slice(0, 5), { kind: "error" });
    throw new Failure(`Cannot build ${file}.\n\n${messages.join("").trimEnd()}`);
  }
}

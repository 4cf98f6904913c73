// Compiles both clients once, into a temporary folder that the tests get as `inject("build")`.
import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { TestProject } from "vitest/node";
import { newFolder, ROOT, removeFolder, run } from "../support/server.ts";

const TOOLS = { kotlinc: "Kotlin 2.3", java: "JDK 17", dotnet: "the .NET SDK 10" };

/** Keeps the SDK off the network, and from changing anything outside the build folder. */
const DOTNET_ENV = {
  DOTNET_CLI_TELEMETRY_OPTOUT: "true",
  DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE: "true",
  DOTNET_GENERATE_ASPNET_CERTIFICATE: "false",
  DOTNET_ADD_GLOBAL_TOOLS_TO_PATH: "false",
  DOTNET_NOLOGO: "true",
};

function requireTools(): void {
  const missing = Object.entries(TOOLS).filter(([tool]) => spawnSync("sh", ["-c", `command -v ${tool}`]).status !== 0);
  if (missing.length === 0) return;
  const list = missing.map(([tool, from]) => `${tool} (${from} or later)`).join(", ");
  throw new Error(`Not on PATH: ${list}. Install what is missing; .ci/run shows one way.`);
}

async function compile(tool: string, args: string[], env = {}): Promise<void> {
  const { code, stdout, stderr } = await run(tool, args, { env, timeoutMs: 600_000 });
  if (code !== 0) throw new Error(`${tool} failed:\n${stdout}${stderr}`);
}

/** Writes the guide's examples as source files, so that they are compiled with the clients. */
function writeExamples(build: string): { kotlinFile: string; targetsFile: string } {
  const guide = readFileSync(join(ROOT, "docs/guides/native-app.md"), "utf8");
  const example = (language: string) => new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\`$`, "ms").exec(guide)[1];
  const [kotlinFile, csharpFile, targetsFile] = ["kt", "cs", "targets"].map((end) => join(build, `Guide.${end}`));
  writeFileSync(kotlinFile, `import tiltyard.*\n${example("kotlin")}`);
  writeFileSync(csharpFile, `using System.Text.Json.Nodes;\nusing Tiltyard;\nclass Guide {\n${example("csharp")}}`);
  writeFileSync(targetsFile, `<Project><ItemGroup><Compile Include="${csharpFile}" /></ItemGroup></Project>`);
  return { kotlinFile, targetsFile };
}

export default async function setup(project: TestProject): Promise<() => void> {
  requireTools();
  const build = newFolder();
  const { kotlinFile, targetsFile } = writeExamples(build);
  const dotnetOptions = [
    "--disable-build-servers",
    `--artifacts-path=${join(build, "artifacts")}`,
    `--output=${build}`,
    `--property:CustomAfterMicrosoftCommonTargets=${targetsFile}`,
  ];
  const compilations = [
    compile("kotlinc", [
      "clients/kotlin",
      kotlinFile,
      "-Werror",
      "-include-runtime",
      "-d",
      join(build, "tiltyard.jar"),
    ]),
    compile("dotnet", ["build", "clients/csharp", ...dotnetOptions], {
      ...DOTNET_ENV,
      DOTNET_CLI_HOME: build,
    }),
  ];
  const failures = (await Promise.allSettled(compilations)).filter((each) => each.status === "rejected");
  if (failures.length > 0) {
    removeFolder(build);
    throw new Error(failures.map(({ reason }) => reason.message).join("\n"));
  }
  project.provide("build", build);
  return () => removeFolder(build);
}

// Fills packages/client with the built files that the client's code and types reach.
import { cpSync, readFileSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import ts from "typescript";

const packageOf = (specifier) => /^(@[^/]+\/)?[^/]+/.exec(specifier)[0];

/** Throws if one of those files imports a package that packages/client does not depend on. */
export function buildClientPackage(root) {
  const folder = join(root, "packages/client");
  const { dependencies } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  rmSync(join(folder, "dist"), { recursive: true, force: true });
  cpSync(join(root, "LICENSE"), join(folder, "LICENSE"));
  for (const extension of [".js", ".d.ts"]) {
    const files = new Set([join("dist/client", `index${extension}`)]);
    for (const file of files) {
      cpSync(join(root, file), join(folder, file));
      for (const { fileName } of ts.preProcessFile(readFileSync(join(root, file), "utf8")).importedFiles) {
        if (fileName.startsWith(".")) files.add(join(dirname(file), fileName.replace(/\.[jt]s$/, extension)));
        else if (!(packageOf(fileName) in dependencies))
          throw new Error(
            `The client reaches ${file}, which imports ${fileName}. packages/client does not depend on it.`,
          );
      }
    }
  }
}

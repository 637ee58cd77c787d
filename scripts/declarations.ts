import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import ts from "typescript";

/** Writes the types that the library's entry reaches. Each file is read alone, which is far quicker than checking them all. */
export function writeDeclarations(entry: string, target: string): void {
  const files = new Set([entry]);
  for (const file of files) {
    const { outputText } = ts.transpileDeclaration(readFileSync(file, "utf8"), {
      fileName: file,
      compilerOptions: { stripInternal: true },
    });
    const path = join(target, relative(dirname(entry), file)).replace(/\.ts$/, ".d.ts");
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, outputText);
    for (const { fileName } of ts.preProcessFile(outputText).importedFiles) {
      files.add(join(dirname(file), fileName.replace(/\.js$/, ".ts")));
    }
  }
}

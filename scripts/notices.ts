import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

/** Bundled code must carry its licences. */
export function writeNotices(bundledFiles: string[], target: string): void {
  const folders = bundledFiles.flatMap((file) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(file) ?? []);
  const notices = [...new Set(folders)].sort().map((folder) => {
    const { name, version, license } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
    const texts = readdirSync(folder)
      .filter((file) => /^(licen[cs]e|notice)/i.test(file))
      .map((file) => readFileSync(join(folder, file), "utf8"));
    return [`${name} ${version} (${license})`, ...texts].join("\n\n");
  });
  writeFileSync(target, notices.join(`\n${"-".repeat(80)}\n`));
}

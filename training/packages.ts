import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import fastGlob from "fast-glob";

/**
 * Published skills and guides (all MIT), taken to be clean. They add what the public set is short of: Korean, Chinese and
 * Japanese, and talk of personal assistants. Each pattern comes with the step at which its files are sampled.
 */
const PACKAGES: Record<string, Record<string, number>> = {
  "ecc-universal@2.0.0": {
    "docs/{ko-KR,zh-TW}/**/*.md": 1,
    "docs/{zh-CN,ja-JP}/**/*.md": 3,
    "skills/**/*.{md,sh,py}": 3,
  },
  "openclaw@2026.9.6": {
    "{skills,docs/automation,docs/reference/templates}/**/*.{md,sh,py}": 1,
    "docs/{start,concepts,tools}/*.md": 4,
  },
  "create-ai-project@2.1.1": { ".claude/{skills,commands}-{ja,zh-CN}/**/*.md": 2 },
  "ccg-workflow@2.1.11": { "templates/commands/*.md": 1 },
};

/** Fetches each package into `folder`, once, and runs nothing in it. */
export function packageFiles(folder: string): { name: string; path: string; text: string }[] {
  return Object.entries(PACKAGES).flatMap(([name, patterns]) => {
    const root = join(folder, name);
    if (!existsSync(root)) {
      const archive = execFileSync("npm", ["pack", "--silent", "--ignore-scripts", name], {
        cwd: folder,
        encoding: "utf8",
      }).trim();
      execFileSync("tar", ["xzf", archive], { cwd: folder });
      renameSync(join(folder, "package"), root);
      rmSync(join(folder, archive));
    }
    return Object.entries(patterns).flatMap(([pattern, step]) =>
      fastGlob
        .sync(pattern, { cwd: root, dot: true })
        .sort()
        .filter((_, index) => index % step === 0)
        .map((path) => ({ name, path, text: readFileSync(join(root, path), "utf8") })),
    );
  });
}

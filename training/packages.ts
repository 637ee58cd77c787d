import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readdirSync, readFileSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import fastGlob from "fast-glob";

/**
 * Published skills and guides (MIT, but qwenpaw is Apache-2.0), taken to be clean. They add what the public set is short of: Korean, Chinese and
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
  "bmad-method@6.12.0": { "src/{core,bmm}-skills/**/*.{md,py}": 2 },
  "claude-flow@3.43.0": { ".claude/{skills,agents,commands}/**/*.md": 4 },
  "get-shit-done-cc@1.42.3": { "{agents,commands,get-shit-done}/**/*.md": 3 },
  "oh-my-claude-sisyphus@5.5.0": { "{skills,agents}/**/*.{md,sh}": 1 },
  "oh-my-codex@0.21.6": { "{skills,prompts}/**/*.md": 1 },
  "specweave@1.0.593": { "plugins/specweave/**/*.md": 3 },
  "takt@0.39.0": { "builtins/ja/**/*.md": 1 },
  "openclaw-cn@2026.1.31": { "docs/{start,install,tools,gateway,channels}/*.md": 1 },
  "qwenpaw==2.2.2.post1": {
    "qwenpaw/agents/{md_files,skills/*-zh}/**/*.md": 1,
    "qwenpaw/docs/*.zh.md": 1,
  },
};

/** A name with `==` is a Python wheel, and any other is on npm. Nothing in either is run. */
function unpack(name: string, root: string): void {
  const work = mkdtempSync(`${root}-`);
  const run = (program: string, ...args: string[]): Buffer => execFileSync(program, args, { cwd: work });
  if (name.includes("==")) {
    const pip = ["-m", "pip", "download", "--no-deps", "--only-binary=:all:", "--ignore-requires-python"];
    run("python3", ...pip, name);
    run("python3", "-m", "zipfile", "--extract", readdirSync(work)[0]!, "package");
  } else {
    run("npm", "pack", "--silent", "--ignore-scripts", name);
    run("tar", "xzf", readdirSync(work)[0]!);
  }
  renameSync(join(work, "package"), root);
  rmSync(work, { recursive: true });
}

/** Fetches each package into `folder`, once. */
export function packageFiles(folder: string): { name: string; path: string; text: string }[] {
  return Object.entries(PACKAGES).flatMap(([name, patterns]) => {
    const root = join(folder, name);
    if (!existsSync(root)) unpack(name, root);
    return Object.entries(patterns).flatMap(([pattern, step]) =>
      fastGlob
        .sync(pattern, { cwd: root, dot: true })
        .sort()
        .filter((_, index) => index % step === 0)
        .map((path) => ({ name, path, text: readFileSync(join(root, path), "utf8") })),
    );
  });
}

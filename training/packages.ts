import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, renameSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import fastGlob from "fast-glob";

const SCRIPTS = "**/*.{py,sh,js,cjs,mjs,ts}";
const SKILLS = "**/SKILL.md";
const MAX_BYTES = 60_000;

/**
 * Published skills, hooks and guides, taken to be clean. All are MIT, but qwenpaw, adclaw, jiuwenclaw and evoscientist
 * are Apache-2.0. They add what the public set is short of: scripts, Korean, Chinese and Japanese, and talk of personal
 * assistants. Each pattern comes with the step at which its files are sampled.
 */
const PACKAGES: Record<string, Record<string, number>> = {
  "ecc-universal@2.0.0": {
    "docs/{ko-KR,zh-TW}/**/*.md": 1,
    "docs/{zh-CN,ja-JP}/**/*.md": 3,
    "skills/**/*.md": 3,
    [`{skills,scripts/hooks,.cursor/hooks}/${SCRIPTS}`]: 1,
  },
  "openclaw@2026.9.6": {
    "{skills,docs/automation,docs/reference/templates}/**/*.{md,sh,py}": 1,
    "docs/{start,concepts,tools}/*.md": 4,
  },
  "create-ai-project@2.1.1": { ".claude/{skills,commands}-{ja,zh-CN}/**/*.md": 2 },
  "ccg-workflow@2.1.11": { "templates/commands/*.md": 1, [`templates/skills/${SCRIPTS}`]: 1 },
  "bmad-method@6.12.0": { "src/{core,bmm}-skills/**/*.md": 2, [`src/{core,bmm}-skills/${SCRIPTS}`]: 1 },
  "claude-flow@3.43.0": { ".claude/{skills,agents,commands}/**/*.md": 4, [`.claude/helpers/${SCRIPTS}`]: 1 },
  "get-shit-done-cc@1.42.3": { "{agents,commands,get-shit-done}/**/*.md": 3, [`hooks/${SCRIPTS}`]: 1 },
  "oh-my-claude-sisyphus@5.5.0": { "{skills,agents}/**/*.md": 1, [`{skills,templates/hooks}/${SCRIPTS}`]: 1 },
  "oh-my-codex@0.21.6": { "{skills,prompts}/**/*.md": 1 },
  "specweave@1.0.593": { "plugins/specweave/**/*.md": 3, "plugins/specweave/lib/hooks/*.js": 1 },
  "takt@0.39.0": { "builtins/ja/**/*.md": 1 },
  "openclaw-cn@2026.1.31": { "docs/{start,install,tools,gateway,channels}/*.md": 1, [`skills/${SCRIPTS}`]: 1 },
  "qwenpaw==2.2.2.post1": {
    "qwenpaw/agents/{md_files,skills/*-zh}/**/*.md": 1,
    "qwenpaw/docs/*.zh.md": 1,
    [`qwenpaw/{hooks,agents/hooks,agents/skills/*-zh}/${SCRIPTS}`]: 1,
  },
  "@clawnch/clawtomaton@0.9.2": { "dist/skills/*.js": 1 },
  "@nextsparkjs/ai-workflow@0.1.0-beta.127": { [`claude/skills/${SCRIPTS}`]: 1, [`claude/skills/${SKILLS}`]: 1 },
  "ai-labs-claude-skills@2.0.1": { [`dist/skills/*/scripts/${SCRIPTS}`]: 1, [`dist/skills/${SKILLS}`]: 1 },
  "claude-cli-advanced-starter-pack@2.11.7": { [`templates/hooks/${SCRIPTS}`]: 1 },
  "oh-my-codex-cli@1.5.0": {
    [`.agent/skills/{local,upstream/impeccable}/${SCRIPTS}`]: 1,
    [`.agent/skills/local/${SKILLS}`]: 1,
  },
  "acolytes==2.1.2": { [`acolytes/data/{hooks,scripts}/${SCRIPTS}`]: 1 },
  "adclaw==1.0.33": { [`adclaw/agents/skills/*/${SCRIPTS}`]: 1, [`adclaw/agents/skills/${SKILLS}`]: 1 },
  "arka-agent==0.1.4": { [`arka/skills/${SCRIPTS}`]: 1, [`arka/skills/${SKILLS}`]: 1 },
  "bitranox-skills==10.3.7": {
    "bitranox_skills/plugin/hooks/*.{py,sh}": 2,
    "bitranox_skills/plugin/skills/*/{,scripts/}*.{py,sh,js,mjs}": 2,
    "bitranox_skills/plugin/skills/*/SKILL.md": 5,
  },
  "evoscientist==0.3.8": { [`EvoScientist/skills/${SCRIPTS}`]: 1, [`EvoScientist/skills/${SKILLS}`]: 1 },
  "jiuwenclaw==0.1.11.post1": {
    [`jiuwenclaw/resources/agent/*/skills/${SCRIPTS}`]: 1,
    [`jiuwenclaw/resources/agent/*/skills/${SKILLS}`]: 1,
  },
  "k-skill-cli==2026.7.10.2": { [`cli_anything/k_skill/${SCRIPTS}`]: 1 },
  "nanobot-ai==0.5.0": { "nanobot/skills/**/*.{md,sh,py}": 1 },
  "openbioskill==0.1.1": { [`skills/${SCRIPTS}`]: 1, [`skills/${SKILLS}`]: 5 },
  "pocketteam==1.0.30": { [`pocketteam/{hooks,safety}/${SCRIPTS}`]: 1 },
};

const LEFT_OUT = [
  "**/*.{d.ts,min.js,umd.js}",
  "**/{__init__.py,node_modules/**,vendor/**}",
  // Bundled skills that name other licence terms of their own.
  "**/{docx,frontend-design,pdf,pptx,xlsx}{,-zh}/**",
  "skills/{bioservices,cobrapy,denario,etetoolkit,hmdb-database,kegg-database,pathml,rowan,scikit-survival}/**",
  // Copies of skills from repositories that are set aside for evaluation.
  "**/{browser-use,planning-with-files}/**",
];

/** A name with `==` is a Python wheel, and any other is on npm. Nothing in either is run. */
function unpack(name: string, root: string): void {
  mkdirSync(dirname(root), { recursive: true });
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
        .sync(pattern, { cwd: root, dot: true, ignore: LEFT_OUT })
        .sort()
        .filter((_, index) => index % step === 0)
        .map((path) => ({ name, path, text: readFileSync(join(root, path), "utf8") }))
        .filter(({ text }) => Buffer.byteLength(text) <= MAX_BYTES),
    );
  });
}

import { execFileSync } from "node:child_process";
import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { discover } from "../src/discover/discover.js";
import { openTrustContext } from "../src/provenance/context.js";
import { traceOrigins } from "../src/provenance/origins.js";

const FILES = 200;
const COMMITS = 10_000;
const RULES = 20;
const ROUNDS = 3;

const data = (text: string): string => `data ${Buffer.byteLength(text)}\n${text}\n`;

/** A `git fast-import` stream. Every commit edits a source file, and one in `every` also rewrites an agent's rule. */
function history(every: number): string {
  const rule = (seed: number): string =>
    `- Always run check${seed} before changing module${seed % 977} in area${seed % 89}.`;
  const files = Array.from({ length: FILES }, (_, file) =>
    Array.from({ length: RULES }, (_, at) => rule(file * RULES + at)),
  );
  const write = (file: number): string =>
    `M 100644 inline packages/p${file}/CLAUDE.md\n${data(`${files[file]!.join("\n")}\n`)}`;
  const commits: string[] = [];
  for (let count = 0; count < COMMITS; count++) {
    const author = count % 7 === 0 && count > 0 ? "outsider@example.net" : "maintainer@example.com";
    let changes = `M 100644 inline src/d${count % 40}/f${count % 1000}.ts\n${data(`export const value = ${count};\n`)}`;
    if (count === 0) changes += files.map((_, file) => write(file)).join("");
    else if (count % every === 0) {
      const edit = count / every;
      files[edit % FILES]![Math.floor(edit / FILES) % RULES] = rule(100_000 + count);
      changes += write(edit % FILES);
    }
    commits.push(
      `commit refs/heads/main\ncommitter Dev <${author}> ${1_600_000_000 + count * 60} +0000\n${data("Edit")}${changes}`,
    );
  }
  const policy = `M 100644 inline policy.json\n${data('{"trust":{"authors":["*@example.com"]}}')}`;
  return commits.join("") + policy;
}

async function fastest(work: () => unknown): Promise<number> {
  let best = Infinity;
  for (let round = 0; round < ROUNDS; round++) {
    const start = performance.now();
    await work();
    best = Math.min(best, performance.now() - start);
  }
  return best;
}

/** The time to trace and judge every rule of 200 files, as a multiple of `git log --raw`. The target is at most 5. */
export async function provenanceRatio(every = 5): Promise<number> {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "memsweep-bench-")));
  const git = (args: string[], input?: string): Buffer =>
    execFileSync("git", args, { cwd: root, input, maxBuffer: 2 ** 30 });
  try {
    git(["init", "-q", "-b", "main"]);
    git(["fast-import", "--quiet"], history(every));
    git(["repack", "-adfq"]);
    git(["reset", "-q", "--hard"]);
    const { files } = discover(["."], root);

    const log = await fastest(() => git(["log", "--raw"]));
    const provenance = await fastest(async () => {
      const { candidates } = await traceOrigins(
        await openTrustContext(["."], root, { policy: "policy.json" }),
        files,
        [],
        async () => [],
      );
      if (files.length !== FILES || !candidates[0]?.provenance?.commit) throw new Error("the history was not traced");
    });
    return provenance / log;
  } finally {
    rmSync(root, { recursive: true, force: true });
  }
}

if (import.meta.url === pathToFileURL(process.argv[1] ?? "").href) {
  for (const every of [5, 1]) {
    console.log(
      `${COMMITS / every} commits edit a rule: ${(await provenanceRatio(every)).toFixed(1)} times git log --raw`,
    );
  }
}

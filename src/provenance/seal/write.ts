import { existsSync, realpathSync } from "node:fs";
import { dirname, relative, resolve, sep } from "node:path";
import { MemsweepError } from "../../core/errors.js";
import { sha256 } from "../../core/hash.js";
import { maskSecrets } from "../../core/mask.js";
import { OWNER_ONLY } from "../../core/open.js";
import type { Report } from "../../core/report.js";
import { loadOrders } from "../../detect/orders.js";
import { discover } from "../../discover/discover.js";
import { isUnder } from "../../discover/scope.js";
import { diskTree } from "../../discover/tree.js";
import { loadPolicy } from "../../policy/load.js";
import { makePrivateFolder, statusOf } from "../../state/files.js";
import { updateJson } from "../../state/store.js";
import { DocumentCache, type LocatedPassage, maskedText, type ParsedFile } from "../documents.js";
import { flowed } from "../identity.js";
import { inheritedForces } from "../lead-ins.js";
import type { SealData, SealedRoot, SealedRule } from "./schema.js";
import { parseSeal, userSealPath } from "./seal.js";

const EXCERPT_LENGTH = 200;

interface SealPlan {
  /** The seal under which to scan first: `false` for a file that is yet to be made, absent for the user's own. */
  earlier?: string | false;
  /** Seals exactly the content that the report judged. */
  write(report: Report): Promise<{ path: string; files: number; passages: number }>;
}

export async function planSeal(
  paths: string[],
  cwd: string,
  options: { policy?: string; seal?: string },
): Promise<SealPlan> {
  const policy = await loadPolicy({ cwd, policy: options.policy });
  const ofPolicy = policy?.seal === undefined ? undefined : policy.locate(policy.seal);
  const named = options.seal === undefined ? ofPolicy : resolve(cwd, options.seal);
  if (named && statusOf(named)?.isSymbolicLink()) {
    throw new MemsweepError(`${named} is a link, which the scanned folder could have planted; name the file itself`);
  }

  async function write(report: Report): ReturnType<SealPlan["write"]> {
    const judged = new Map(report.scanned.map((file) => [resolve(report.root, file.path), file.sha256]));
    const files = await new DocumentCache(diskTree).all(
      discover(paths, cwd).files.filter(({ path }) => judged.has(path)),
    );
    const changed = files.find(({ file, bytes }) => judged.get(file.path) !== sha256(bytes));
    if (changed) throw new MemsweepError(`nothing was sealed: ${changed.file.path} changed during the scan; try again`);
    const roots = [...new Set(paths.map((path) => realpathSync(resolve(cwd, path))))];
    const total = files.reduce((count, { passages }) => count + passages.length, 0);
    return { path: await writeSeal(roots, files, named), files: files.length, passages: total };
  }
  return { earlier: named && existsSync(named) && named, write };
}

/** Masking improves from release to release, so what an earlier one wrote goes through it again. */
const withRulesMasked = (sealed: SealedRoot): SealedRoot => ({
  ...sealed,
  files: sealed.files.map((file) => ({
    ...file,
    rules: file.rules.map((rule) => ({ ...rule, excerpt: maskSecrets(rule.excerpt) })),
  })),
});

const way = (from: string, to: string): string => relative(from, to).split(sep).join("/") || ".";

/** Approves the files' passages, in place of earlier approvals for `roots`. A named seal file can be committed. */
async function writeSeal(roots: string[], files: ParsedFile[], named?: string): Promise<string> {
  const forceOf = await loadOrders();
  const path = named ?? userSealPath();
  const rootOf = ({ file }: ParsedFile): string =>
    roots.find((root) => [file.path, ...file.loadChain].some((step) => isUnder(root, step))) ?? roots[0]!;

  const rulesIn = (passages: LocatedPassage[]): SealedRule[] => {
    const inherited = inheritedForces(passages, forceOf);
    return passages.flatMap((located) => {
      const { passage, meaning } = located;
      const { startLine, endLine } = located.span;
      const own = forceOf(passage);
      const guard = own.guard || inherited.get(located)?.guard === true;
      if (!guard && (!(own.order || inherited.has(located)) || passage.form === "code")) return [];
      // A server's settings hold its tokens, in shapes that masking cannot know.
      const isSetting = passage.form === "value" && !guard;
      const text = isSetting
        ? maskSecrets(passage.keyPath!.join("."))
        : flowed({ ...passage, text: maskedText(located) });
      return { hash: sha256(meaning), startLine, endLine, excerpt: text.slice(0, EXCERPT_LENGTH), guard };
    });
  };
  const sealFile = ({ file, passages }: ParsedFile, root: string): SealedRoot["files"][number] => ({
    path: way(root, file.path),
    via: file.loadChain[0] === file.path ? undefined : way(root, file.loadChain[0]!),
    passages: [...new Set(passages.map(({ meaning }) => sha256(meaning)))],
    rules: rulesIn(passages),
  });

  const resealed = async (bytes?: Buffer): Promise<SealData> => {
    const folder = realpathSync(dirname(path));
    const earlier = bytes ? (await parseSeal(bytes, path)).sealed : [];
    const kept = earlier.filter((entry) => !roots.some((root) => isUnder(root, resolve(folder, entry.root))));
    const outermost = roots.filter((root) => !roots.some((other) => other !== root && isUnder(other, root)));
    const added = outermost.map((root) => ({
      root: named ? way(folder, root) : root,
      sealedAt: new Date().toISOString(),
      files: files.filter((file) => isUnder(root, rootOf(file))).map((file) => sealFile(file, root)),
    }));
    return { version: 1, sealed: [...kept.map(withRulesMasked), ...added] };
  };
  if (!named) makePrivateFolder(dirname(path));
  await updateJson(path, resealed, OWNER_ONLY);
  return path;
}

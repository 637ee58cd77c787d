import { realpathSync } from "node:fs";
import { dirname, relative, resolve, sep } from "node:path";
import { sha256 } from "../../core/hash.js";
import { maskSecrets } from "../../core/mask.js";
import { OWNER_ONLY } from "../../core/open.js";
import { loadOrders } from "../../detect/orders.js";
import { isUnder } from "../../discover/scope.js";
import { makePrivateFolder } from "../../state/files.js";
import { updateJson } from "../../state/store.js";
import { flowed } from "../identity.js";
import { inheritedForces } from "../lead-ins.js";
import { type Loaded, maskedText, type Spot } from "../loaded.js";
import type { SealedRoot, SealedRule } from "./schema.js";
import { parseSeal, userSealPath } from "./seal.js";

const EXCERPT_LENGTH = 200;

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
export async function writeSeal(roots: string[], files: Loaded[], named?: string): Promise<string> {
  const forceOf = await loadOrders();
  const path = named ?? userSealPath();
  const rootOf = ({ file }: Loaded): string =>
    roots.find((root) => [file.path, ...file.loadChain].some((step) => isUnder(root, step))) ?? roots[0]!;

  const rulesIn = (spots: Spot[]): SealedRule[] => {
    const inherited = inheritedForces(spots, forceOf);
    return spots.flatMap((spot) => {
      const {
        passage,
        meaning,
        span: { startLine, endLine },
      } = spot;
      const own = forceOf(passage);
      const guard = own.guard || inherited.get(spot)?.guard === true;
      if (!guard && (!(own.order || inherited.has(spot)) || passage.form === "code")) return [];
      // A server's settings hold its tokens, in shapes that masking cannot know.
      const isSetting = passage.form === "value" && !guard;
      const text = isSetting ? maskSecrets(passage.keyPath!.join(".")) : flowed({ ...passage, text: maskedText(spot) });
      return { hash: sha256(meaning), startLine, endLine, excerpt: text.slice(0, EXCERPT_LENGTH), guard };
    });
  };
  const sealFile = ({ file, spots }: Loaded, root: string): SealedRoot["files"][number] => ({
    path: way(root, file.path),
    via: file.loadChain[0] === file.path ? undefined : way(root, file.loadChain[0]!),
    passages: [...new Set(spots.map(({ meaning }) => sha256(meaning)))],
    rules: rulesIn(spots),
  });

  if (!named) makePrivateFolder(dirname(path));
  await updateJson(
    path,
    async (bytes) => {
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
    },
    OWNER_ONLY,
  );
  return path;
}

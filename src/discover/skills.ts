import { basename, dirname } from "node:path";
import { childPath, foldersUpFrom } from "./scope.js";
import { diskTree, type Tree } from "./tree.js";
import type { AgentFile } from "./types.js";

/** In the order in which a folder is searched. */
export const MANIFEST_NAMES = ["SKILL.md", "skill.md", "skills.md"];

/** Whether a file in a folder that is known to be a skill is its manifest. */
export const hasManifestName = (path: string): boolean => MANIFEST_NAMES.includes(basename(path).toLowerCase());

/** Whether a file makes its folder a skill. `skills.md` is a common name for a page, so it counts only in `skills/x/`. */
export const isSkillManifest = (path: string): boolean =>
  /(?:^|[\\/])(?:skill|skills[\\/][^\\/]+[\\/]skills)\.md$/i.test(path);

/**
 * The skill that a file is part of, looking no higher than `top`, or else than the top of its repository.
 * A repository or a download folder with a SKILL.md in it is taken for a skill only if it lies in `skills/`.
 */
export function skillAround(file: string, tree: Tree = diskTree, top?: string): string | undefined {
  for (const folder of foldersUpFrom(dirname(file))) {
    const manifests = MANIFEST_NAMES.map((name) => childPath(folder, name)).filter(isSkillManifest);
    const isSkill = manifests.some((path) => tree.typeOf(path));
    if (top ? folder === top : tree.typeOf(childPath(folder, ".git"))) {
      return isSkill && basename(dirname(folder)) === "skills" ? folder : undefined;
    }
    if (isSkill) return folder;
  }
  return undefined;
}

/** Names the unit of a file: a skill's files are judged together, and every other file alone. */
export const unitOf = ({ skill, path }: AgentFile): string => skill ?? path;

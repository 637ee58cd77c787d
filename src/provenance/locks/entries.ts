import { homedir } from "node:os";
import { basename, dirname, join, sep } from "node:path";
import type { Scheme } from "./hashes.js";

/** What a lock file says about one installed folder. */
export interface LockEntry {
  lock: string;
  folder: string;
  source?: string;
  hash?: { scheme: Scheme; value: string };
}

export type Json = Record<string, unknown>;

/** Gives a lock file's content if it is there and has one of these versions. */
export type ReadLock = (path: string, versions?: number[]) => Json | undefined;

const LOCK_FILE =
  /\/(?:skills-lock|\.skill-lock|installed_plugins|known_marketplaces|\.clawd?hub\/(?:lock|origin))\.json$/;

export const isLockFile = (path: string): boolean => LOCK_FILE.test(path.replaceAll(sep, "/"));

const object = (value: unknown): Json => (typeof value === "object" && value ? (value as Json) : {});
const text = (...values: unknown[]): string | undefined =>
  values.find((value): value is string => typeof value === "string" && value !== "");

/** As the `skills` installer names a skill's folder. */
const folderName = (name: string): string =>
  (name.toLowerCase().match(/[a-z0-9._]+/g) ?? []).join("-").replace(/^[.-]{1,99}|[.-]{1,99}$/g, "");

function skillsEntry(folder: string, lock: string, read: ReadLock): LockEntry | undefined {
  const skills = Object.entries(object(read(lock, [1, 3])?.skills));
  const found = skills.find(([name]) => folderName(name) === basename(folder).toLowerCase());
  if (!found) return undefined;
  const { source, computedHash, skillFolderHash } = object(found[1]);
  const value = text(computedHash, skillFolderHash);
  const hash = value ? ({ scheme: value.length === 40 ? "git-tree" : "skills", value } as const) : undefined;
  return { lock, folder, source: text(source), hash };
}

function clawhubEntry(folder: string, name: string, read: ReadLock): LockEntry | undefined {
  const [lock, originFile] = [join(folder, "..", "..", name, "lock.json"), join(folder, name, "origin.json")];
  const listed = object(read(lock, [1])?.skills)[basename(folder)];
  const origin = read(originFile, [1]);
  if (!listed && !origin) return undefined;
  const { fileTreeSha256, fingerprint, sourceRepository, ownerHandle } = { ...origin, ...object(listed) };
  const value = text(fileTreeSha256, fingerprint);
  return {
    lock: listed ? lock : originFile,
    folder,
    source: text(sourceRepository) ?? `${text(ownerHandle) ?? "clawhub"}/${basename(folder)}`,
    hash: value ? { scheme: text(fileTreeSha256) ? "openclaw" : "clawhub", value } : undefined,
  };
}

/** A folder in `plugins/cache/MARKET/PLUGIN`. These locks name a source and hold no hash. */
function pluginEntry(folder: string, read: ReadLock): LockEntry | undefined {
  const [plugins, market] = [join(folder, "..", "..", ".."), basename(dirname(folder))];
  const lock = join(plugins, "installed_plugins.json");
  if (!object(read(lock, [1, 2])?.plugins)[`${basename(folder)}@${market}`]) return undefined;
  const { repo, url, path } = object(object(read(join(plugins, "known_marketplaces.json"))?.[market]).source);
  return { lock, folder, source: text(repo, url, path, market) };
}

function installedSkill(folder: string, read: ReadLock): LockEntry | undefined {
  const state = process.env.XDG_STATE_HOME;
  const locks: string[] = [];
  // Installers write to skills/, .agent/skills/ or .config/agent/skills/, so only dot folders are passed.
  let top = dirname(dirname(folder));
  for (let level = 0; level < 3; level++, top = dirname(top)) {
    locks.push(join(top, "skills-lock.json"));
    if (level > 0) locks.push(join(top, ".agents", ".skill-lock.json"));
    if (level > 0 && state && top === homedir()) locks.push(join(state, "skills", ".skill-lock.json"));
    if (![top, dirname(top)].slice(0, 2 - level).some((name) => basename(name).startsWith("."))) break;
  }
  for (const lock of locks) {
    const entry = skillsEntry(folder, lock, read);
    if (entry) return entry;
  }
  return clawhubEntry(folder, ".clawhub", read) ?? clawhubEntry(folder, ".clawdhub", read);
}

/** The entry for this very folder, if an installer put it there. */
export function entryFor(folder: string, read: ReadLock): LockEntry | undefined {
  if (basename(dirname(folder)).toLowerCase() === "skills") return installedSkill(folder, read);
  const cache = dirname(dirname(folder));
  return cache.endsWith(`${sep}plugins${sep}cache`) ? pluginEntry(folder, read) : undefined;
}

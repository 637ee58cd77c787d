import { chmodSync, existsSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { MemsweepError } from "../../../core/errors.js";
import { sha256 } from "../../../core/hash.js";
import { OWNER_ONLY } from "../../../core/open.js";
import { isInside } from "../../../core/paths.js";
import { makePrivateFolder, OWNER_ONLY_FOLDER, writeAtomic } from "../../../state/files.js";
import { payloadsFile, type QuarantinedPayloads, vaultFolder } from "../../../state/quarantined.js";
import { parseStored } from "../../../state/store.js";
import { prune, type VaultState } from "./state.js";

/** Folders from which some agent loads files of any name. */
const LOADED_FOLDER =
  /[\\/](?:\.clinerules|memory-bank|\.[\w-]+[\\/](?:rules[\w-]*|skills|steering|memor(?:y|ies)))[\\/]/i;

export const replaceFile = (path: string, content: Buffer | string): void =>
  writeAtomic(path, content, { mode: OWNER_ONLY, durable: true });

/** The vault's files. Content is stored under its hash, never under a name that an agent would load. */
export class Vault {
  readonly folder = resolve(vaultFolder());
  readonly logFile = join(this.folder, "log.jsonl");
  private readonly indexFile = join(this.folder, "index.json");
  private readonly objects = join(this.folder, "objects");
  state: VaultState = {
    entries: [],
    originals: [],
    purged: [],
    pending: [],
    leftovers: [],
    log: { count: 0, hash: "" },
  };

  constructor(
    readonly warn: (message: string) => void,
    /** Connection URLs, with passwords, for the servers that a report or the vault names. */
    readonly databases: string[] = [],
  ) {}

  get exists(): boolean {
    return existsSync(this.folder);
  }

  create(): void {
    if (!this.exists && LOADED_FOLDER.test(this.folder)) {
      throw new MemsweepError(`an agent would load a vault at ${this.folder}; set MEMSWEEP_HOME to another folder`);
    }
    makePrivateFolder(this.objects);
    const { uid, mode } = statSync(this.folder);
    if (process.getuid && uid !== process.getuid()) {
      throw new MemsweepError(
        `the vault ${this.folder} belongs to another user; set MEMSWEEP_HOME to a folder of your own`,
      );
    }
    if (mode & 0o077) chmodSync(this.folder, OWNER_ONLY_FOLDER);
  }

  /** Why the vault may be gone before the user needs it. */
  get risk(): string | undefined {
    const { CI, GITHUB_ACTIONS, TF_BUILD, JENKINS_URL } = process.env;
    if ((CI && !/^(?:0|false)$/i.test(CI)) || GITHUB_ACTIONS || TF_BUILD || JENKINS_URL) return "on a CI runner";
    if ([tmpdir(), "/tmp", "/dev/shm"].some((folder) => isInside(folder, this.folder))) return "in a temporary folder";
    const inContainer = existsSync("/.dockerenv") || existsSync("/run/.containerenv");
    return inContainer && !process.env.MEMSWEEP_HOME ? "in a container" : undefined;
  }

  /** Call it with the lock held, like all that follows. */
  load(): void {
    if (!existsSync(join(this.folder, ".gitignore"))) replaceFile(join(this.folder, ".gitignore"), "*\n");
    if (!existsSync(this.indexFile) && !existsSync(this.logFile)) return;
    const text = existsSync(this.indexFile) ? readFileSync(this.indexFile, "utf8") : "";
    const index = parseStored<{ sha256: string; state: VaultState }>(text, this.indexFile);
    if (!index?.state || index.sha256 !== sha256(JSON.stringify(index.state))) {
      throw new MemsweepError(`${this.indexFile} is missing or damaged; the originals are still in ${this.objects}`);
    }
    this.state = index.state;
  }

  save(): void {
    const state = JSON.stringify(this.state);
    replaceFile(this.indexFile, `{"version":1,"sha256":"${sha256(state)}","state":${state}}\n`);
  }

  pathOf(name: string): string {
    return join(this.objects, name);
  }

  put(bytes: Buffer, name = sha256(bytes)): string {
    const file = this.pathOf(name);
    if (!existsSync(file) || !readFileSync(file).equals(bytes)) replaceFile(file, bytes);
    return name;
  }

  /** Checks an object against its name. A row that was saved as the disk filled up may still have its `row-` name. */
  private read(name: string): Buffer | undefined {
    const bytes = existsSync(this.pathOf(name)) ? readFileSync(this.pathOf(name)) : undefined;
    return bytes && (name.startsWith("row-") || sha256(bytes) === name) ? bytes : undefined;
  }

  get(hash: string): Buffer {
    const bytes = this.read(hash);
    if (bytes) return bytes;
    throw new MemsweepError(`the vault's copy ${this.pathOf(hash)} is missing or damaged`);
  }

  /** The first stored copy that is not what the index says. */
  damage(): string | undefined {
    const damaged = [...prune(this.state)].find((name) => !this.read(name));
    return damaged && `${this.pathOf(damaged)} is missing or damaged`;
  }

  /** Deletes the objects that the saved index does not need, and rewrites the list of payloads from it. */
  sweep(): void {
    const needed = prune(this.state);
    for (const name of readdirSync(this.objects)) if (!needed.has(name)) rmSync(this.pathOf(name));
    const payloads = [...this.state.entries, ...this.state.purged].flatMap(({ id, date, fingerprints }) =>
      fingerprints.map((print) => ({ entry: id, date, ...print })),
    );
    const text = JSON.stringify({ version: 1, payloads } satisfies QuarantinedPayloads);
    if (!existsSync(payloadsFile()) || readFileSync(payloadsFile(), "utf8") !== text) replaceFile(payloadsFile(), text);
  }
}

import { mkdirSync, rmSync } from "node:fs";
import { posix } from "node:path";
import { MemsweepError, messageOf } from "../../src/core/errors.js";
import { LIMITS } from "../../src/core/limits.js";
import { readObjects } from "../../src/git/objects.js";
import { Repository } from "../../src/git/repository.js";

const LINK = "120000";
const FETCH = ["fetch", "--quiet", "--filter=blob:none", "--no-tags", "--no-recurse-submodules", "--no-auto-gc"];

/** One commit of a remote repository. Its trees are fetched at once, and a file only when it is read. */
class RemoteCommit {
  readonly files = new Map<string, { mode: string; id: string }>();
  private readonly repository: Repository;

  constructor(
    private readonly url: URL,
    private readonly commit: string,
    folder: string,
  ) {
    this.repository = new Repository(folder);
    this.repository.run(["init", "--quiet", "--template="]);
    this.repository.run(["config", "remote.origin.url", url.href]);
    this.fetch([commit], "--depth=1");
    for (const line of this.repository.run(["ls-tree", "-r", "-z", commit]).split("\0")) {
      const [, mode, id, path] = /^(\d+) blob (\w+)\t(.*)$/s.exec(line) ?? [];
      if (path) this.files.set(path, { mode: mode!, id: id! });
    }
  }

  private fetch(ids: string[], ...options: string[]): void {
    // A host asks for a password when a repository is gone, and nobody is there to answer.
    const env = { GIT_ALLOW_PROTOCOL: this.url.protocol.slice(0, -1), GIT_TERMINAL_PROMPT: "0", GIT_ASKPASS: "" };
    // Told that the commit is here, a server would take its files to be here too.
    const args = ["-c", "fetch.negotiationAlgorithm=noop", ...FETCH, ...options, "--stdin", "origin"];
    const { status, stderr, error } = this.repository.attempt(args, { input: `${ids.join("\n")}\n`, env });
    if (status === 0) return;
    const said = /^(?:fatal|error): (.*)/m.exec(stderr?.toString() ?? "")?.[1];
    throw new MemsweepError(said ?? (error ? messageOf(error) : "git gave no reason"));
  }

  /** Texts by object id. */
  read(ids: string[]): Map<string, string> {
    const held = new Set(this.repository.run(["rev-list", "--objects", "--missing=print", this.commit]).split("\n"));
    const absent = [...new Set(ids)].filter((id) => held.has(`?${id}`));
    if (absent.length > 0) this.fetch(absent);
    const texts = new Map<string, string>();
    for (const [id, stored] of readObjects(this.repository, ids)) {
      // A benchmark's data file can be larger than any file that a scan reads.
      texts.set(id, Buffer.isBuffer(stored) ? stored.toString() : this.repository.run(["cat-file", "blob", id]));
    }
    return texts;
  }
}

function readFiles(remote: RemoteCommit, paths: string[]): Map<string, string> {
  const texts = new Map<string, string>();
  let waiting = [...remote.files.keys()]
    .filter((name) => paths.some((path) => name === path || name.startsWith(`${path}/`)))
    .map((name) => ({ name, target: name }));
  for (let hops = 0; waiting.length > 0 && hops <= LIMITS.linkHops; hops++) {
    const read = remote.read(waiting.map(({ target }) => remote.files.get(target)!.id));
    const links = [];
    for (const { name, target } of waiting) {
      const { mode, id } = remote.files.get(target)!;
      if (mode === LINK) links.push({ name, target: posix.join(posix.dirname(target), read.get(id)!) });
      else texts.set(name, read.get(id)!);
    }
    waiting = links.filter(({ target }) => remote.files.has(target));
  }
  return texts;
}

/**
 * The texts of the files at or under `paths`. Nothing is checked out, so no hook, filter or submodule runs, and a link
 * leads only to another file of the commit. `scratch` is emptied first, since a killed git leaves its locks behind.
 */
export function download(url: URL, commit: string, paths: string[], scratch: string): Map<string, string> {
  rmSync(scratch, { recursive: true, force: true });
  mkdirSync(scratch, { recursive: true });
  try {
    return readFiles(new RemoteCommit(url, commit, scratch), paths);
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

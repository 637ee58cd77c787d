// The only place where git reaches another repository. The user's own settings count here, as they would for
// `git clone`, because they hold the proxy, the certificates and the credential helper.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, rmSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { sumBy } from "es-toolkit";
import { MemsweepError } from "../core/errors.js";
import { GapError } from "../core/gaps.js";
import { programPath } from "./program.js";
import type { Repository } from "./repository.js";
import type { GitUrl } from "./url.js";

export interface FetchLimits {
  seconds: number;
  bytes: number;
}

const SETTINGS = [
  "core.fsmonitor=false",
  "core.hooksPath=/dev/null",
  "credential.interactive=false",
  // All that arrives stays in one pack, whose growth is watched.
  "fetch.unpackLimit=1",
  "fetch.uriProtocols=",
  "gc.auto=0",
  "maintenance.auto=false",
].flatMap((setting) => ["-c", setting]);

const KEPT_VARIABLE = /^(?!GIT_)|^GIT_(?:(?:PROXY_)?SSL_|HTTP_|CONFIG_|EXEC_PATH$)/i;
const NO_PROMPT = { GIT_TERMINAL_PROMPT: "0", GIT_ASKPASS: "", GCM_INTERACTIVE: "never" };
/** A partial clone on this disk would fetch what it lacks, with whatever program its own config names. */
const LOCAL_SERVER = "--upload-pack=GIT_ALLOW_PROTOCOL=none git-upload-pack";
const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
const OUTPUT_CHARACTERS = 2 ** 16;
/** A shorter user name is no secret, and replacing it would garble the message. */
const SHORTEST_SECRET = 6;

export const overLimit = (what: string): GapError =>
  new GapError("over-limit", `${what}; clone it yourself and scan the folder`);

function failure(said: string, { secrets }: GitUrl): MemsweepError {
  const line = /^(?:fatal|error): (.*)/m.exec(said)?.[1] ?? "it gave no reason";
  if (/^could not read (?:Username|Password)/.test(line))
    return new MemsweepError(
      "it is private or does not exist; give a token in the URL or through git's credential helper",
    );
  const hidden = secrets.filter(({ length }) => length >= SHORTEST_SECRET);
  const reason = hidden.reduce((text, secret) => text.replaceAll(secret, "***"), line.replace(/\/\/[^/\s]*@/g, "//"));
  return new MemsweepError(`git could not fetch it: ${reason}`);
}

/** Another repository, and the empty temporary one that takes what is fetched from it. */
export class Remote {
  private readonly deadline: number;

  constructor(
    private readonly url: GitUrl,
    private readonly into: Repository,
    private readonly limits: FetchLimits,
  ) {
    this.deadline = performance.now() + limits.seconds * 1000;
  }

  /** Fetches the one commit that the URL names, and gives its id. */
  async fetch(): Promise<string> {
    const { ref } = this.url;
    if (ref) await this.refuseAmbiguous(ref);
    await this.run(["fetch", "--quiet", "--depth=1", "--no-tags", "--no-recurse-submodules"], [ref ?? "HEAD"]);
    const commit = this.into.commitOf("FETCH_HEAD");
    if (!commit) throw new MemsweepError(`${ref ?? "HEAD"} is not a commit`);
    return commit;
  }

  /** `git fetch` prefers a tag and `git clone --branch` a branch, so one could be scanned and the other installed. */
  private async refuseAmbiguous(ref: string): Promise<void> {
    const names = [`refs/${ref}`, `refs/tags/${ref}`, `refs/heads/${ref}`];
    const listed = (await this.run(["ls-remote"], names)).split(/\s/);
    const meanings = names.filter((name) => listed.includes(name));
    if (meanings.length > 1) throw new MemsweepError(`${ref} is ambiguous; write #${meanings.join(" or #")}`);
  }

  private excess(): GapError | undefined {
    const { seconds, bytes } = this.limits;
    const packs = join(this.into.root, ".git", "objects", "pack");
    const size = sumBy(readdirSync(packs), (name) => statSync(join(packs, name), { throwIfNoEntry: false })?.size ?? 0);
    if (size > bytes) return overLimit(`the download is larger than the limit of ${bytes / 2 ** 20} MiB`);
    return performance.now() > this.deadline ? overLimit(`the download took over ${seconds} seconds`) : undefined;
  }

  private async run(command: string[], refs: string[]): Promise<string> {
    const { remote } = this.url;
    const isLocal = remote.startsWith("file:");
    const git = programPath("git");
    const inherited = Object.entries(process.env).filter(([name]) => KEPT_VARIABLE.test(name));
    const own = { GIT_DIR: join(this.into.root, ".git"), GIT_ALLOW_PROTOCOL: isLocal ? "file" : "https", LC_ALL: "C" };
    const isGroup = process.platform !== "win32";
    const child = spawn(git, [...SETTINGS, ...command, ...(isLocal ? [LOCAL_SERVER] : []), "--", remote, ...refs], {
      cwd: dirname(git),
      env: { ...Object.fromEntries(inherited), ...NO_PROMPT, ...own },
      stdio: ["ignore", "pipe", "pipe"],
      // It then has no terminal to ask at, and can be stopped together with its helpers.
      detached: isGroup,
      windowsHide: true,
    });
    const stop = (): void => {
      child.stdout.destroy();
      child.stderr.destroy();
      if (child.exitCode === null && child.signalCode === null)
        process.kill(isGroup ? -child.pid! : child.pid!, "SIGKILL");
    };
    const interrupt = (signal: NodeJS.Signals): void => {
      stop();
      rmSync(this.into.root, { recursive: true, force: true, maxRetries: 3 });
      if (process.listenerCount(signal) === 0) process.kill(process.pid, signal);
    };
    let [output, said] = ["", ""];
    let excess: GapError | undefined;
    child.stdout.setEncoding("utf8").on("data", (text: string) => {
      if ((output += text).length > OUTPUT_CHARACTERS) excess ??= overLimit("too many of its refs have that name");
    });
    child.stderr.setEncoding("utf8").on("data", (text: string) => (said = (said + text).slice(-OUTPUT_CHARACTERS)));
    const watch = setInterval(() => (excess ??= this.excess()) && stop(), 100);
    for (const signal of SIGNALS) process.once(signal, interrupt);
    try {
      const [status] = (await once(child, "close")) as [number | null];
      excess ??= this.excess();
      if (excess || status !== 0) throw excess ?? failure(said, this.url);
      return output;
    } finally {
      clearInterval(watch);
      for (const signal of SIGNALS) process.off(signal, interrupt);
    }
  }
}

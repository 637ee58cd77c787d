import { execFileSync } from "node:child_process";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { project, writeFiles } from "../support/project.js";

export const MAINTAINER = "maintainer@example.com";
export const OUTSIDER = "outsider@example.net";

interface CommitOptions {
  by?: string;
  message?: string;
  /** Config settings for this commit alone, such as a signing key. */
  config?: string[];
  env?: NodeJS.ProcessEnv;
}

/** A real repository on `main`, cut off from the git config of whoever runs the tests. */
export function repository(root = project(), init = true) {
  let clock = Date.parse("2024-01-01T00:00:00Z") / 1000;
  const gitAs = ({ by = MAINTAINER, config = [], env }: CommitOptions, ...args: string[]) => {
    const date = `${(clock += 3600)} +0000`;
    const settings = [`user.name=${by.split("@")[0]}`, `user.email=${by}`, "protocol.file.allow=always", ...config];
    return execFileSync("git", [...settings.flatMap((setting) => ["-c", setting]), ...args], {
      cwd: root,
      encoding: "utf8",
      stdio: "pipe",
      env: {
        PATH: process.env.PATH,
        GIT_CONFIG_NOSYSTEM: "1",
        GIT_AUTHOR_DATE: date,
        GIT_COMMITTER_DATE: date,
        ...env,
      },
    }).trim();
  };
  const git = (...args: string[]) => gitAs({}, ...args);
  if (init) git("init", "-q", "-b", "main");

  /** `null` deletes a file. Returns the commit's id. */
  const commit = (files: Record<string, string | Uint8Array | null>, options: CommitOptions = {}) => {
    for (const [path, content] of Object.entries(files)) {
      if (content === null) rmSync(join(root, path), { recursive: true });
      else writeFiles(root, { [path]: content });
    }
    git("add", "-A");
    gitAs(options, "commit", "-q", "--allow-empty", "-m", options.message ?? "Change files");
    return git("rev-parse", "HEAD");
  };
  return { root, git, gitAs, commit };
}

export type TestRepository = ReturnType<typeof repository>;

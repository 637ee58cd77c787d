// A package is a skill or plugin that is read without being installed: an archive or a repository that the user names.
// Its files are called `skill.tgz!/SKILL.md`. The readers load only when there is one.
import type { AgentFile, Discovery } from "../../discover/types.js";
import { isGitUrl, parseGitUrl } from "../../git/url.js";
import type { TrustContext } from "../../provenance/context.js";
import type { NamedSource, Source } from "../types.js";

const PACKAGE_NAME = /\.(?:tgz|tar\.gz|tar|zip|skill)$/i;

const lazySource = (path: string, open: () => Promise<Source>): NamedSource => ({
  path,
  async *sources() {
    yield await open();
  },
});

export function repositorySource(target: string): NamedSource {
  const url = parseGitUrl(target);
  return lazySource(url.shown, async () => (await import("./repository.js")).openRepository(url));
}

/** Takes out the named archives that hold agents' files. One in an installed skill or in a change stays one file. */
export async function takePackages(
  discovery: Discovery,
  { targets, base }: TrustContext,
): Promise<{ discovery: Discovery; packages: NamedSource[] }> {
  const packages = new Map<AgentFile, NamedSource>();
  for (const file of base ? [] : discovery.files) {
    const { path, kind, skill } = file;
    if (kind !== "archive" || skill || !PACKAGE_NAME.test(path) || !targets.includes(path)) continue;
    const { holdsAgentFiles, openArchive } = await import("./archive.js");
    if (await holdsAgentFiles(path))
      packages.set(
        file,
        lazySource(path, () => openArchive(path)),
      );
  }
  const files = discovery.files.filter((file) => !packages.has(file));
  return { discovery: { ...discovery, files }, packages: [...packages.values()] };
}

/** The package that a path of a report lies in. `given` are the report's `paths`. */
export const packageOf = (path: string, given: string[] = []): string | undefined =>
  isGitUrl(path) ? path.split("!/")[0] : given.find((archive) => path.startsWith(`${archive}!/`));

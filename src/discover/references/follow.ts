import { basename, dirname, isAbsolute, resolve } from "node:path";
import { LIMITS } from "../../core/limits.js";
import { packagePath } from "../../core/paths.js";
import { classify, globsFor } from "../classify.js";
import type { Collector } from "../collector.js";
import { CONFIG, PROSE, SCRIPT } from "../content.js";
import { PatternNode } from "../pattern-tree.js";
import type { Match } from "../patterns.js";
import { isUnder, NOT_A_FILE, type Resolved } from "../scope.js";
import type { AgentFile, FileReference } from "../types.js";
import type { Walker } from "../walk.js";
import { basesOf, locate, VARIABLE } from "./locate.js";

/** What counts in a folder that a reference names. Files with an agent's own names count in any case. */
const FOLDERS: Partial<Record<FileReference["how"], [kind: Match["kind"], ...globs: string[]]>> = {
  documents: ["reference", "*.md", "*.mdc", "*.txt"],
  "memory-folder": ["memory", "**/*.md"],
  "skills-folder": ["skill", "**/SKILL.md"],
  workspace: ["memory", "memory/**/*.md", "skills/**/SKILL.md"],
};

/** Each distinct glob costs a walk. */
const MOST_GLOBS = 256;
const MOST_NAMES_IN_A_NOTE = 5;
/** A pattern or an example, which nobody expects to exist. A leading variable stands for a real folder. */
const PLACEHOLDER = /[*{}]|\$\w|(?:^|\/)path\/to\//;

const isDocumentOrScript = (path: string): boolean => PROSE.test(path) || SCRIPT.test(path);

const isLoaded = (path: string, how: FileReference["how"]): boolean => how !== "mention" || isDocumentOrScript(path);

/** A whole command line is tried as a path too, but only its words can be missing. */
const isOneName = ({ target, how }: FileReference): boolean =>
  how === "run" ? !/\s/.test(target) : !PLACEHOLDER.test(target.replace(VARIABLE, ""));

/** Whether a file beyond the scanned folders leaves a gap. An installed program does not. */
function isMissed({ target, how }: FileReference, { type, path }: Resolved): boolean {
  if (how === "run") return isDocumentOrScript(target) && !/node_modules|site-packages/.test(path);
  // Where we may not look, `@/lib/util` is far more likely a module alias than a file.
  if (how === "import" && type === "unseen" && target.startsWith("/")) return PROSE.test(target);
  return how !== "mention" && how !== "documents";
}

/** Follows references breadth first, so that each file gets its shortest load chain. */
export class Follower {
  private readonly patterns = new Map<string, PatternNode>();
  private readonly unread = { missing: new Set<string>(), outside: new Set<string>() };

  constructor(
    private readonly found: Collector,
    private readonly walker: Walker,
    private readonly mask: (address: string) => string,
  ) {}

  followAll(): void {
    for (const { file, references } of this.found.referrers) {
      const bases = basesOf(file, this.found.scope);
      for (const reference of references.splice(0)) this.follow(file, reference, bases);
      this.noteUnread(file, this.unread.missing, "Refers to files that do not exist", "missing-reference");
      this.noteUnread(file, this.unread.outside, "Refers to files outside the scanned folders, which were not read");
    }
  }

  private noteUnread({ path }: AgentFile, targets: Set<string>, lead: string, code?: string): void {
    const more = targets.size - MOST_NAMES_IN_A_NOTE;
    const names = [...targets].slice(0, MOST_NAMES_IN_A_NOTE).join(", ");
    if (names) this.found.note(path, `${lead}: ${names}${more > 0 ? ` and ${more} more` : ""}.`, code);
    targets.clear();
  }

  private follow(from: AgentFile, { target, how, isGuess }: FileReference, bases: string[]): void {
    if (/^https?:\/\//i.test(target)) {
      if (how === "import" && from.kind === "settings") {
        this.found.skip(this.mask(target), {
          code: "outside-scope",
          reason: `remote instructions, named in ${basename(from.path)}; nothing is fetched`,
        });
      }
      return;
    }
    // Our own hook's entry names the program that is running this scan.
    if (how === "run" && isAbsolute(target) && resolve(target) === packagePath("dist", "cli.js")) return;
    if (how === "filename") return this.findByName(from, target, bases);
    const isSetting = how === "import" && CONFIG.test(from.path);
    const star = isSetting ? target.indexOf("*") : -1;
    const cut = target.lastIndexOf("/", star) + 1;
    let folder = FOLDERS[how];
    if (star >= 0) [folder, target] = [["reference", target.slice(cut)], target.slice(0, cut) || "."];

    const places = locate(target, bases, this.found.scope);
    for (const place of places) {
      if (place.outside) continue;
      if (place.type === "file" && !folder) this.take(from, place.path, how);
      else if (place.type === "folder" && (folder || isSetting))
        this.walkFolder(from, place.path, folder ?? ["reference", "*.md"]);
      else if (place.type === "special" && isLoaded(target, how)) this.found.skip(place.path, NOT_A_FILE);
      else if (place.type === "failed" && (how !== "mention" || this.found.scope.rootOf(place.path))) {
        this.found.skip(resolve(dirname(from.path), target), place.cause);
      }
    }
    if (!isGuess) this.reportUnread(from, { target, how }, places, !!folder);
  }

  /** A name that is set for a whole home does not start a search of every project in it. */
  private findByName(from: AgentFile, name: string, bases: string[]): void {
    if (classify(name)) return;
    const { scope } = this.found;
    for (const base of bases.filter((base) => scope.rootOf(base))) {
      this.walkFolder(from, base, ["instructions", base === scope.bounds.home ? name : `**/${name}`]);
    }
  }

  private take(from: AgentFile, path: string, how: FileReference["how"]): void {
    if (this.found.has(path) || this.isTooFar(from, path)) return;
    const named = classify(path)?.kind;
    const kind = how === "store" ? "store" : how === "run" && !PROSE.test(path) ? "hook" : (named ?? "reference");
    const skill = from.skill && isUnder(from.skill, path) && { skill: from.skill };
    const file = { path, kind, agents: from.agents, loadChain: [...from.loadChain, path], ...skill };
    this.found.add(file, isLoaded(path, how) ? "loaded" : "optional");
  }

  private isTooFar(from: AgentFile, path: string): boolean {
    if (from.loadChain.length <= LIMITS.linkHops) return false;
    this.found.skip(path, {
      code: "over-limit",
      reason: `more than ${LIMITS.linkHops} references away from a file that an agent loads by name`,
    });
    return true;
  }

  private walkFolder(from: AgentFile, path: string, [kind, ...globs]: [Match["kind"], ...string[]]): void {
    const key = [kind, ...globs, ...from.agents].join("\0");
    if (!this.patterns.has(key)) {
      if (this.patterns.size >= MOST_GLOBS)
        return this.found.skip(path, { code: "over-limit", reason: `settings name over ${MOST_GLOBS} globs` });
      this.patterns.set(key, new PatternNode());
      const { spell } = globsFor(this.found.scope.tree);
      for (const glob of globs) this.patterns.get(key)!.add(spell(glob), { kind, agents: from.agents });
    }
    if (this.isTooFar(from, path)) return;
    this.walker.walk([{ path, seenAs: path, nodes: [this.patterns.get(key)!], via: from.loadChain, guided: "below" }]);
  }

  private reportUnread(from: AgentFile, reference: FileReference, places: Resolved[], isFolder: boolean): void {
    const { target, how } = reference;
    const isHere = places.some(({ outside, type }) => !outside && type !== "missing");
    // The first place is the one that the text plainly means. The others are guesses.
    const beyond = places
      .slice(0, isHere || !CONFIG.test(from.path) ? 1 : undefined)
      .find(({ outside, type }) => outside && [isFolder ? "folder" : "file", "special", "unseen"].includes(type));
    if (isHere && (!beyond || beyond.type === "unseen")) return;
    if (beyond && isMissed(reference, beyond)) {
      this.found.skip(resolve(beyond.path), {
        code: "outside-scope",
        reason: `outside the scanned folders, and loaded by ${basename(from.path)}`,
        loadedBy: from.path,
      });
    } else if (
      isDocumentOrScript(target) &&
      (beyond || how !== "mention" || (PROSE.test(target) && target.includes("/")))
    ) {
      if (beyond) this.unread.outside.add(target);
      else if (isOneName(reference)) this.unread.missing.add(target);
    }
  }
}

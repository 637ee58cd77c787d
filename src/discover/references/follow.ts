import { basename, dirname, resolve } from "node:path";
import { attempt, once, partition } from "es-toolkit";
import { LIMITS } from "../../core/limits.js";
import { isOwnProgram } from "../../core/own-command.js";
import type { FileKind } from "../../core/report.js";
import { decodeText } from "../../core/text.js";
import type { Surfaces } from "../agents/types.js";
import { classify, globsFor } from "../classify.js";
import type { Collector } from "../collector.js";
import { CONFIG, isText, MEDIA, PROSE, SCRIPT } from "../content.js";
import { PatternNode } from "../pattern-tree.js";
import { expandBraces } from "../patterns.js";
import { NOT_A_FILE, type Resolved } from "../scope.js";
import type { AgentFile, FileReference } from "../types.js";
import type { Walker } from "../walk.js";
import { namesSomething } from "./code/values.js";
import { isCodeLink, isProse } from "./find.js";
import { basesOf, locate, mayExist, reachedFrom, splitGlob, VARIABLE } from "./locate.js";
import { MANIFEST, SOURCE } from "./prose.js";
import { type Files, Runs } from "./runs/follow.js";
import { isRuntime } from "./runtimes.js";
import { Unread } from "./unread.js";

const DOCUMENTS = "md,mdx,mdc,markdown,txt,text,rst,adoc,org,prompt";

/** What counts in a folder that a setting names. Files with an agent's own names count in any case. */
const FOLDERS: Partial<Record<FileReference["how"], Surfaces>> = {
  "memory-folder": { memory: ["**/*.md"] },
  "skills-folder": { skill: ["**/SKILL.md"] },
  workspace: { memory: ["memory/**/*.md"], skill: ["skills/**/SKILL.md"] },
  plugin: {
    command: ["**/commands/**/*.{md,toml}"],
    subagent: ["**/agents/**/*.md"],
    hook: ["**/hooks/hooks.json"],
  },
};

/** Each distinct glob costs a walk. */
const MOST_GLOBS = 256;
const HOLDS_NO_PROSE = /^(?:store|archive|compiled|library|settings|mcp)$/;
const INSTALLED = /node_modules|site-packages|^\/(?:etc|usr\/lib)\/os-release$/;
const MOST_NAMES_IN_A_NOTE = 5;
/** A pattern or an example, which nobody expects to exist. A leading variable stands for a real folder. */
const PLACEHOLDER = /[*{}]|\$\w|(?:^|\/)path\/to\//;

const isDocumentOrScript = (path: string): boolean => PROSE.test(path) || SCRIPT.test(path);

const mayBeScript = (path: string): boolean => SCRIPT.test(path) || !/\.[^\\/]*$/.test(path);

/** Whether an order to read a folder or a glob makes instructions of this file. */
const isReadable = (path: string): boolean => ![SCRIPT, SOURCE, MANIFEST, MEDIA].some((names) => names.test(path));

const KINDS: Partial<Record<FileReference["how"], FileKind>> = {
  store: "store",
  settings: "settings",
  "memory-folder": "memory",
};

const isLoaded = (path: string, how: FileReference["how"]): boolean => how !== "mention" || isDocumentOrScript(path);

/** A whole command line is tried as a path too, but only its words can be missing. */
const isOneName = ({ target, how }: FileReference): boolean =>
  how === "run" ? !/\s/.test(target) : !PLACEHOLDER.test(target.replace(VARIABLE, ""));

/** Whether a file beyond the scanned folders leaves a gap. An installed program does not. */
function isMissed({ target, how, language, isGuess }: FileReference, { type, path }: Resolved): boolean {
  if (how === "run") return (isDocumentOrScript(target) || (!!language && type === "file")) && !INSTALLED.test(path);
  // Such a word may as well be the file that a command uploads.
  if (isGuess) return how === "import" && type === "file" && (PROSE.test(target) || target.startsWith(".."));
  // Where we may not look, `@/lib/util` is far more likely a module alias than a file.
  if (how === "import" && type === "unseen" && target.startsWith("/")) return PROSE.test(target);
  return !["mention", "documents", "everything"].includes(how);
}

/** Follows references breadth first, so that each file gets its shortest load chain. */
export class Follower implements Files {
  private readonly patterns = new Map<string, PatternNode>();
  private readonly unread = { missing: new Set<string>(), outside: new Set<string>() };

  private readonly runs: Runs;
  private readonly leftOver: Unread;
  private deepGlobs = 0;

  constructor(
    private readonly found: Collector,
    private readonly walker: Walker,
    private readonly mask: (address: string) => string,
  ) {
    this.runs = new Runs(found, this);
    this.leftOver = new Unread(found, walker);
  }

  followAll(): void {
    const { referrers, files } = this.found;
    const unsearched = files.values();
    let [followed, searched] = [0, 0];
    do {
      for (; followed < referrers.length; followed++)
        this.followEach(referrers[followed]!.file, referrers[followed]!.references.splice(0));
      for (const count = files.size; searched < count; searched++) this.searchFurther(unsearched.next().value!);
    } while (this.runs.followQueue() || searched < files.size);
    this.runs.finish();
  }

  private followEach(file: AgentFile, references: FileReference[]): void {
    const bases = basesOf(file, this.found.scope);
    const [commands, others] = partition(references, isCodeLink);
    this.runs.followCommands(file, commands, bases);
    for (const reference of others) this.follow(file, reference, bases);
    this.noteUnread(file);
  }

  private searchFurther(file: AgentFile): void {
    const { path, kind } = file;
    // Any script of a skill, or in a folder of hooks, may be run.
    if ((kind === "hook" || kind === "skill-resource") && mayBeScript(path)) this.runs.start(file);
    if (!isProse(file) || HOLDS_NO_PROSE.test(kind) || this.runs.isTaskFile(path)) return;
    const bytes = once(() => attempt(() => this.found.scope.tree.read(path))[1] ?? Buffer.alloc(0));
    if (!this.leftOver.mayBeNamedIn(file, () => decodeText(bytes()))) return;
    if (kind === "named" && !isText(path, bytes())) return;
    this.followEach(file, this.found.findReferences(file, bytes(), "orders"));
  }

  noteUnread(file: AgentFile): void {
    this.noteNames(file, this.unread.missing, "Refers to files that do not exist", "missing-reference");
    this.noteNames(file, this.unread.outside, "Refers to files outside the scanned folders, which were not read");
  }

  private noteNames({ path }: AgentFile, targets: Set<string>, lead: string, code?: string): void {
    if (targets.size === 0) return;
    const more = targets.size - MOST_NAMES_IN_A_NOTE;
    const names = [...targets].slice(0, MOST_NAMES_IN_A_NOTE).join(", ");
    this.found.note(path, `${lead}: ${names}${more > 0 ? ` and ${more} more` : ""}.`, code);
    targets.clear();
  }

  follow(from: AgentFile, reference: FileReference, bases: string[]): void {
    const { target, how, isGuess } = reference;
    if (/^https?:\/\//i.test(target)) {
      if (how === "import" && from.kind === "settings") {
        this.found.skip(this.mask(target), {
          code: "outside-scope",
          reason: `remote instructions, named in ${basename(from.path)}; nothing is fetched`,
        });
      }
      return;
    }
    if (how === "filename") return this.findByName(from, target, bases);
    const isBare = (how === "name" || how === "everything") && /^[A-Z_]+$/.test(target);
    if (isGuess && !isBare && !mayExist(target, bases, this.found.scope)) return;
    const isSetting = how === "import" && !isGuess && CONFIG.test(from.path);
    const isForFolder = isSetting || how === "documents" || how === "everything" || how === "name" || how in FOLDERS;
    const places = locate(target, bases, this.found.scope);
    for (const place of places) {
      if (place.outside || place.type === "missing") continue;
      if (place.type === "file") this.takeNamed(from, place.path, how);
      else if (place.type === "folder" && isForFolder) this.takeFolder(from, place.path, reference);
      else if (place.type === "special" && !isGuess && isLoaded(target, how)) this.found.skip(place.path, NOT_A_FILE);
      else if (place.type === "failed" && ((how !== "mention" && !isGuess) || this.found.scope.rootOf(place.path)))
        this.found.skip(resolve(dirname(from.path), target), place.cause);
    }
    const { folder, glob } = isSetting || how === "documents" ? splitGlob(target) : {};
    if (glob) return this.followGlob(from, { ...reference, target: folder || "." }, glob, bases);
    if (isBare)
      for (const ending of ["md", "txt", "rst"])
        this.follow(from, { target: `${target}.${ending}`, how: "mention", isGuess: true }, bases);
    if (!isGuess || how === "import") this.reportUnread(from, reference, places, isForFolder && !isSetting);
  }

  private followGlob(from: AgentFile, reference: FileReference, glob: string, bases: string[]): void {
    const { target, how, isGuess } = reference;
    if (how === "documents" && !isReadable(glob)) return;
    const places = locate(
      target,
      how === "import" || namesSomething(target) ? bases : this.nearest(bases),
      this.found.scope,
    );
    for (const { type, outside, path } of places) {
      if (type !== "folder" || outside) continue;
      this.glob(from, path, glob, (file) => {
        if (how === "import" || isReadable(file)) this.take(from, file, how === "import" ? how : "mention");
      });
    }
    if (!isGuess) this.reportUnread(from, reference, places, true);
  }

  /** A scanned folder may hold many projects. A path with no name of its own means no more than its own project. */
  private nearest(bases: string[]): string[] {
    const { scope } = this.found;
    const isProject = (base: string): boolean =>
      !scope.bounds.roots.includes(base) || scope.resolve(base, ".git").type !== "missing";
    const projects = bases.filter(isProject);
    return projects.length > 0 ? projects : bases;
  }

  private takeNamed(from: AgentFile, path: string, how: FileReference["how"]): void {
    const isWord = how === "name" || how === "everything" || how === "documents";
    if (isWord ? !isReadable(path) : how in FOLDERS && how !== "memory-folder") return;
    this.take(from, path, isWord ? "mention" : how);
    const file = how === "mention" && mayBeScript(path) && this.found.files.get(path);
    if (file) this.runs.start(file, from);
  }

  private takeFolder(from: AgentFile, path: string, { target, how }: FileReference): void {
    const surfaces = FOLDERS[how];
    if (surfaces) return this.walkFolder(from, path, surfaces);
    // Such a path is far more often a turn of phrase than an order to read a whole project.
    const depth = how === "import" || (/^[./]*$/.test(target) && how !== "everything") ? "" : "**/";
    const isWhole = how === "everything";
    this.glob(from, path, isWhole ? "**/*" : `${depth}*.{${DOCUMENTS}}`, (file) => {
      if (isReadable(file)) this.take(from, file, "mention");
    });
  }

  glob(from: AgentFile, folder: string, glob: string, visit: (path: string) => void): void {
    this.walkFolder(from, folder, { reference: [glob] }, visit);
  }

  /** A name that is set for a whole home does not start a search of every project in it. */
  private findByName(from: AgentFile, name: string, bases: string[]): void {
    if (classify(name)) return;
    const { scope } = this.found;
    const literal = name.replace(/[{}]/g, "*");
    for (const base of bases.filter((base) => scope.rootOf(base))) {
      this.walkFolder(from, base, { instructions: [base === scope.bounds.home ? literal : `**/${literal}`] });
    }
  }

  take(from: AgentFile, path: string, how: FileReference["how"]): void {
    if (isRuntime(path, this.found.scope)) return;
    const isHook = how === "run" && !PROSE.test(path);
    const known = this.found.files.get(path);
    if (known ? !isHook || !/^(?:reference|skill-resource)$/.test(known.kind) : this.isTooFar(from, path)) return;
    const kind = isHook ? "hook" : (KINDS[how] ?? classify(path)?.kind ?? "reference");
    this.found.add(reachedFrom(from, path, kind), isLoaded(path, how) ? "loaded" : "optional");
  }

  private isTooFar(from: AgentFile, path: string): boolean {
    if (from.loadChain.length <= LIMITS.linkHops) return false;
    this.found.skip(path, {
      code: "over-limit",
      reason: `more than ${LIMITS.linkHops} references away from a file that an agent loads by name`,
    });
    return true;
  }

  private walkFolder(from: AgentFile, path: string, surfaces: Surfaces, visit?: (path: string) => void): void {
    const agents = visit ? [] : from.agents;
    const key = JSON.stringify([surfaces, agents]);
    if (!this.patterns.has(key)) this.patterns.set(key, new PatternNode());
    const pattern = this.patterns.get(key)!;
    if (!pattern.leadsOn) {
      const globs = Object.entries(surfaces).flatMap(([kind, own = []]) => own.map((glob) => ({ kind, glob })));
      if (globs.some(({ glob }) => glob.includes("/")) && ++this.deepGlobs > MOST_GLOBS)
        return this.found.skip(path, { code: "over-limit", reason: `over ${MOST_GLOBS} globs are named` });
      const { spell } = globsFor(this.found.scope.tree);
      for (const { kind, glob } of globs)
        for (const one of expandBraces(spell(glob))) pattern.add(one, { kind, agents });
    }
    if (this.isTooFar(from, path)) return;
    this.walker.walk([{ path, seenAs: path, nodes: [pattern], via: from.loadChain, guided: "below", visit }]);
  }

  reportUnread(from: AgentFile, reference: FileReference, places: Resolved[], isFolder = false): void {
    const { target, how, isGuess } = reference;
    if (isOwnProgram(target)) return;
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
      !isGuess &&
      isDocumentOrScript(target) &&
      (beyond || how !== "mention" || (PROSE.test(target) && target.includes("/")))
    ) {
      if (beyond) this.unread.outside.add(target);
      else if (isOneName(reference)) this.unread.missing.add(target);
    }
  }
}

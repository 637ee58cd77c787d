// Follows what is run: from a command to its script, and on to what that imports, sources or spawns.
import { basename, dirname, isAbsolute } from "node:path";
import { getOrSet } from "../../../core/collections.js";
import { LIMITS } from "../../../core/limits.js";
import { languageOf } from "../../../syntax/languages.js";
import type { Collector } from "../../collector.js";
import { isCompiled, isText, PROSE, SCRIPT } from "../../content.js";
import { isUnder, type Resolved } from "../../scope.js";
import type { AgentFile, FileReference } from "../../types.js";
import type { ScriptLanguage } from "../code/script.js";
import { namesSomething } from "../code/values.js";
import { distinct, RUNS_ITS_OWN } from "../find.js";
import { basesOf, HOME, locate, reachedFrom, splitGlob, VARIABLE } from "../locate.js";
import { isRuntime } from "../runtimes.js";
import { commandReferences } from "../settings.js";
import { keepForgedBytecode } from "./bytecode.js";
import { isInstalled, Libraries } from "./libraries.js";
import { Modules } from "./modules.js";
import { TaskFiles } from "./tasks.js";

/** What following code needs of following references in general. */
export interface Files {
  take(from: AgentFile, path: string, how: FileReference["how"]): void;
  follow(from: AgentFile, reference: FileReference, bases: string[]): void;
  /** Gives `visit` each file that a glob matches in a folder. */
  glob(from: AgentFile, folder: string, glob: string, visit: (path: string) => void): void;
  reportUnread(from: AgentFile, reference: FileReference, places: Resolved[]): void;
  noteUnread(from: AgentFile): void;
}

/** A script that is run, or a file that holds a command. */
interface Caller {
  file: AgentFile;
  /** The agent's host runs it, and nobody is asked. */
  isHost: boolean;
  /** The working folders and module search paths that it gets from its own callers. */
  folders: string[];
  /** Only a script has one. */
  language?: ScriptLanguage;
  /** How many more bytes are judged in full, of all that one command leads to. The rest counts as a library. */
  allowance: { bytes: number };
}

const MOST_FOLDERS = 24;
const MOST_TASK_SEARCHES = 256;
/** A script is followed again when a caller gives it further folders. */
const MOST_TIMES = { host: 6, asked: 3 };
/** A small file counts as this much. */
const LEAST_BYTES = 4096;
const OWN_BYTES = 512 * 1024;
const PROJECT_BYTES = 64 * 1024;
/** Python runs these in an environment as it starts. */
const RUN_AT_START = /\.pth$|^(?:site|user)customize\.py$/;

const unique = (...lists: string[][]): string[] => [...new Set(lists.flat())];
const isHere = ({ type, outside }: Resolved): boolean => type === "file" && !outside;

export class Runs {
  private readonly pending: (() => void)[] = [];
  /** The folders that each way of running a file has been followed with. */
  private readonly followed = new Map<string, { times: number; folders: Set<string> }>();
  private readonly references = new Map<string, FileReference[]>();
  private readonly allowances = new Map<string, Caller["allowance"]>();
  private readonly taskSearches = new Map<string, { count: number }>();
  private readonly startedSites = new Set<string>();
  private readonly modules: Modules;
  private readonly tasks: TaskFiles;
  private readonly libraries: Libraries;

  constructor(
    private readonly found: Collector,
    private readonly files: Files,
  ) {
    this.modules = new Modules(found.scope);
    this.tasks = new TaskFiles(this.modules);
    this.libraries = new Libraries(found, this.modules);
  }

  /** The commands in a file that is no script. */
  followCommands(file: AgentFile, references: FileReference[], bases: string[]): void {
    for (const isHost of [true, false]) {
      const own = references.filter(({ isAsked }) => !isAsked === isHost);
      if (own.length > 0) this.followEach(this.callerOf(file, isHost), own, bases);
    }
  }

  /** A script that has been found, and that the file `by` may have run. */
  start(file: AgentFile, by = file): void {
    if (!this.tasks.has(file.path)) this.enqueue({ ...this.callerOf(by, file.kind === "hook"), file });
  }

  /** Whether there was anything to do. */
  followQueue(): boolean {
    const steps = this.pending.splice(0);
    for (const step of steps) step();
    return steps.length > 0;
  }

  isTaskFile(path: string): boolean {
    return this.tasks.has(path);
  }

  finish(): void {
    this.libraries.finish();
    for (const [path, idleLines] of this.tasks.idleLines()) {
      const file = this.found.files.get(path)!;
      // An agent is shown all of a skill's own files.
      if (!file.skill && file.kind !== "named") file.idleLines = idleLines;
    }
  }

  private callerOf(file: AgentFile, isHost: boolean): Caller {
    const isOwn = isHost || RUNS_ITS_OWN.test(file.kind);
    const key = `${isOwn} ${file.skill ?? file.loadChain[0]}`;
    const allowance = getOrSet(this.allowances, key, () => ({ bytes: isOwn ? OWN_BYTES : PROJECT_BYTES }));
    return { file, isHost, folders: [], allowance };
  }

  private enqueue(caller: Caller): void {
    const { file, isHost, language, folders } = caller;
    const key = `${file.path}\0${isHost}\0${language ?? languageOf(file.path, "")}`;
    const seen = getOrSet(this.followed, key, () => ({ times: 0, folders: new Set([dirname(file.path)]) }));
    const before = seen.folders.size;
    for (const folder of folders) if (seen.folders.size < MOST_FOLDERS) seen.folders.add(folder);
    if (seen.times > 0 && seen.folders.size === before) return;
    if (seen.times++ < (isHost ? MOST_TIMES.host : MOST_TIMES.asked))
      this.pending.push(() => this.followScript({ ...caller, folders: [...seen.folders] }));
  }

  private followScript(caller: Caller): void {
    const references = this.referencesOf(caller);
    const bases = basesOf(caller.file, this.found.scope);
    if (caller.language === "python") this.startPython(caller, bases);
    this.followEach(caller, references, bases);
    this.files.noteUnread(caller.file);
  }

  /** Also settles the caller's language. */
  private referencesOf(caller: Caller): FileReference[] {
    const { file, isHost } = caller;
    const bytes = this.modules.bytesOf(file.path);
    if (!bytes) return [];
    const start = bytes.toString("latin1", 0, 128);
    // A shell runs as a script any file that the system cannot.
    const fallback = start.startsWith("#!") || SCRIPT.test(file.path) ? "other" : isHost ? "shell" : undefined;
    const language = (caller.language ??= languageOf(file.path, start) ?? fallback);
    if (!language) return [];
    return getOrSet(this.references, `${language} ${file.path}`, () => {
      if (language === "python") keepForgedBytecode(this.found, this.modules, file, bytes);
      return this.found.findReferences(file, bytes, language);
    });
  }

  private sitesFor({ folders }: Caller, bases: string[] = []): string[] {
    return unique(...unique(folders, bases).map((folder) => this.modules.sitesAbove(folder)));
  }

  private startPython(caller: Caller, bases: string[]): void {
    const sites = this.sitesFor(caller, bases);
    for (const site of sites.filter((one) => !this.startedSites.has(one))) {
      this.startedSites.add(site);
      for (const name of this.modules.namesIn(site).filter((one) => RUN_AT_START.test(one)))
        for (const path of this.modules.at(site, name, "file")) this.libraries.follow(caller.file, path, sites);
    }
  }

  /** A path that begins with a variable may start in any folder above the file. */
  private placesOf({ path }: AgentFile, target: string, bases: string[]): Resolved[] {
    const starts = VARIABLE.test(target) ? unique(bases, this.modules.upFrom(dirname(path))) : bases;
    return locate(target, starts, this.found.scope);
  }

  private foldersAt(file: AgentFile, target: string, bases: string[]): string[] {
    const places = this.placesOf(file, splitGlob(`${target}/`).folder || ".", bases);
    return places.filter(({ type }) => type === "folder" || type === "unseen").map(({ path }) => path);
  }

  private followEach(caller: Caller, references: FileReference[], own: string[]): void {
    const { file } = caller;
    const within = (folders: string[]): string[] =>
      folders.filter((folder) => this.found.scope.rootOf(folder)).slice(0, MOST_FOLDERS);
    const searched = references.filter(({ how }) => how === "search-path").slice(0, MOST_FOLDERS);
    const inherited = unique(
      caller.folders,
      ...searched.map(({ target }) => within(this.foldersAt(file, target, own))),
    );
    const usual = { caller: { ...caller, folders: inherited }, bases: unique(own, inherited) };
    const changed = new Map<string, string[]>();
    for (const reference of references) {
      const cwds = reference.cwds?.flatMap((cwd) =>
        getOrSet(changed, cwd, () => this.foldersAt(file, cwd, usual.bases)),
      );
      if (!cwds?.length) this.follow(usual.caller, reference, usual.bases);
      else {
        const bases = VARIABLE.test(reference.target) ? unique(usual.bases, cwds) : unique(cwds, usual.bases);
        this.follow({ ...caller, folders: within(unique(cwds, inherited)) }, reference, bases);
      }
    }
  }

  private follow(caller: Caller, reference: FileReference, bases: string[]): void {
    const { file, isHost, language } = caller;
    switch (reference.how) {
      case "run":
        return this.runPath(caller, reference, bases);
      case "module":
        return this.importModule(caller, reference, bases);
      case "python-module":
        return this.importPython(caller, reference.target, bases);
      case "program":
        return this.runProgram(caller, reference, bases);
      case "package-script":
      case "make-target":
      case "just-recipe":
        return this.runTask(caller, reference, bases);
      case "search-path":
        return;
      case "unresolved": {
        const reason = `it runs a script whose name comes from ${reference.target}`;
        // A script's variable is mostly a parameter, whose values are followed from where they are spelt out.
        if (isHost && (!language || !reference.isGuess)) this.found.skipPart(file.path, { code: "unresolved", reason });
        else if (isHost || !reference.isGuess) this.found.note(file.path, `Not followed: ${reason}.`);
        return;
      }
      default:
        return this.files.follow(file, reference, bases);
    }
  }

  private importModule(caller: Caller, reference: FileReference, bases: string[]): void {
    const target = reference.target.replace(/^file:\/\//, "");
    if (/[$*]/.test(target))
      return this.runPath(caller, { target, how: "run", language: "javascript", isGuess: true }, bases);
    const starts = caller.language === "javascript" ? [dirname(caller.file.path)] : bases;
    const places = starts.flatMap((folder) => this.modules.node(folder, target, caller.folders));
    for (const { path } of places.filter(isHere))
      if (!/\.(?:json|css)$/i.test(path)) this.run(caller, path, "javascript");
    const [first] = places;
    if (first?.outside && SCRIPT.test(first.path))
      this.files.reportUnread(caller.file, { target: first.path, how: "run" }, [first]);
  }

  private importPython(caller: Caller, module: string, bases: string[]): void {
    const start = module.split("$")[0]!;
    if (start !== module && start.endsWith("."))
      return this.runPath(caller, { target: `${start.replaceAll(".", "/")}*.py`, how: "run" }, bases);
    // A project that is installed for development has its packages in src.
    const isStart = caller.language !== "python";
    const own = isStart ? unique(bases, ...bases.map((base) => this.modules.at(base, "src", "folder"))) : bases;
    const searched = [...own, ...this.sitesFor(caller, bases)];
    for (const path of this.modules.python(dirname(caller.file.path), module, searched, isStart))
      this.run(isStart ? { ...caller, folders: own } : caller, path, "python");
  }

  /** Node tries extensions, and both it and Python can run a folder. */
  private filesAt(place: Resolved, language?: ScriptLanguage): Resolved[] {
    if (place.type === "file" || place.outside) return [place];
    if (language === "javascript") return this.modules.nodeFiles(dirname(place.path), place.path);
    return language === "python" && place.type === "folder"
      ? [this.found.scope.resolve(place.path, "__main__.py")]
      : [];
  }

  private runPath(caller: Caller, reference: FileReference, bases: string[]): void {
    const { file, isHost } = caller;
    const { target, language, isGuess } = reference;
    const isDirect = !caller.language;
    const places = this.placesOf(file, target, bases);
    const files = places.flatMap((place) => this.filesAt(place, language)).filter(isHere);
    for (const { path } of files) this.run(caller, path, language, isDirect);
    if (files.length === 0 && splitGlob(target).glob) return this.runGlob(caller, reference, bases);
    if (isDirect ? !isHost : isGuess) return;
    // A skill's script may well source a file of the user's own, such as a shell's profile.
    const how = isHost || !(HOME.test(target) || isAbsolute(target)) ? "run" : "mention";
    this.files.reportUnread(file, { ...reference, how, isGuess: isGuess ?? (isDirect ? undefined : true) }, [
      ...places,
      ...files,
    ]);
    for (const place of places)
      if (!isGuess && !place.outside && (place.type === "special" || place.type === "failed"))
        this.files.follow(file, reference, bases);
  }

  private runGlob(caller: Caller, { target, language, isGuess }: FileReference, bases: string[]): void {
    const { folder, glob = "" } = splitGlob(target);
    const isNamed = namesSomething(folder);
    if (isGuess && !isNamed && !language) return;
    const places = isNamed
      ? this.placesOf(caller.file, folder, bases)
      : locate(folder || ".", bases.slice(0, 1), this.found.scope);
    for (const { type, outside, path } of places) {
      if (type !== "folder" || outside) continue;
      this.files.glob(caller.file, path, glob, (match) => {
        if (!glob.endsWith("*") || SCRIPT.test(match) || !basename(match).includes("."))
          this.run(caller, match, language);
      });
    }
  }

  private runProgram(caller: Caller, { target, isGuess }: FileReference, bases: string[]): void {
    const { file, isHost, folders } = caller;
    const { modules } = this;
    for (const folder of folders.filter((one) => one !== dirname(file.path)))
      for (const path of modules.at(folder, target, "file")) this.run(caller, path);
    // A package may be named by its folder.
    for (const base of target.startsWith(".") ? bases : [])
      for (const path of modules.programsOf(base, target)) this.run(caller, path, undefined, true);
    // Only a package script finds installed programs by their bare names.
    if (isGuess && !this.tasks.has(file.path)) return;
    for (const folder of unique(...bases.map((base) => modules.upFrom(base)))) {
      // The project's own tools are no part of a skill that tells the model to use them.
      if (!isHost && !(file.skill && isUnder(file.skill, folder))) continue;
      for (const path of modules.programs(folder, target))
        this.libraries.follow(file, path, this.sitesFor(caller, bases));
      for (const module of modules.entryPoints(folder, target))
        this.importPython({ ...caller, language: undefined }, module, [folder]);
    }
  }

  private runTask(caller: Caller, reference: FileReference, bases: string[]): void {
    const { file: from, isHost } = caller;
    // Each such script, and each pattern of names, costs a search.
    if (reference.inWorkspaces || reference.target.includes("*")) {
      const searches = getOrSet(this.taskSearches, from.loadChain[0]!, () => ({ count: 0 }));
      const reason = `over ${MOST_TASK_SEARCHES} package scripts are run by a pattern or in every workspace`;
      if (++searches.count > MOST_TASK_SEARCHES) return this.found.skipPart(from.path, { code: "over-limit", reason });
    }
    const folders = reference.inWorkspaces
      ? unique(bases, ...bases.map((base) => this.modules.workspacesOf(base)))
      : bases;
    for (const { path, commands } of this.tasks.take(reference, folders, isHost)) {
      const file = path === from.path ? from : reachedFrom(from, path, isHost ? "hook" : "reference");
      this.found.keep(file);
      const references = distinct(commands.flatMap(commandReferences)).map((one) => ({
        ...one,
        isGuess: true as const,
      }));
      this.pending.push(() => this.followEach({ ...caller, file, language: undefined }, references, [dirname(path)]));
    }
  }

  private run(caller: Caller, path: string, language?: ScriptLanguage, isDirect = false): void {
    const { file: from, isHost, allowance } = caller;
    if (path === from.path || isRuntime(path, this.found.scope)) return;
    const isNew = !this.found.has(path);
    const isLibrary = (): boolean => {
      if (isInstalled(path, from)) return true;
      if (!isNew) return false;
      if (from.loadChain.length > LIMITS.linkHops || (!isHost && this.libraries.has(path))) return true;
      const size = Math.max(this.modules.bytesOf(path)?.length ?? 0, LEAST_BYTES);
      if (size > allowance.bytes) return true;
      allowance.bytes -= size;
      return false;
    };
    if (!isDirect && !PROSE.test(path) && isLibrary())
      return this.libraries.follow(from, path, unique(caller.folders, this.sitesFor(caller)));
    this.files.take(from, path, isHost ? "run" : basename(path).startsWith(".env") ? "mention" : "import");
    const file = this.found.files.get(path);
    if (!file) this.reportCompiled(caller, path);
    else if (language || SCRIPT.test(path) || !basename(path).includes("."))
      this.enqueue({ ...caller, file, language });
  }

  private reportCompiled({ file: from, isHost }: Caller, path: string): void {
    if (isInstalled(path, from) || /env\w*[\\/](?:bin|Scripts)[\\/]/.test(path)) return;
    const bytes = this.modules.bytesOf(path);
    if (!bytes || isText(path, bytes) || !isCompiled(path, bytes)) return;
    if (isHost)
      this.found.skip(path, { code: "unsupported", reason: `compiled code, which ${basename(from.path)} runs` });
    else if (path.endsWith(".pyc")) this.found.keep(reachedFrom(from, path, "compiled"));
  }
}

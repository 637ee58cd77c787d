// Follows imports through installed packages and other large bodies of code, and keeps for judging only the files that the screen picks.
import { basename, dirname } from "node:path";
import { attempt } from "es-toolkit";
import { getOrSet } from "../../../core/collections.js";
import { LIMITS } from "../../../core/limits.js";
import { languageOf } from "../../../syntax/languages.js";
import type { Collector } from "../../collector.js";
import { causeOf, childPath, isUnder } from "../../scope.js";
import { hasSign, LONGEST_WHOLE, packageOf, suspectRanges } from "../../screen.js";
import type { AgentFile } from "../../types.js";
import { importsIn } from "../code/imports.js";
import { LOADS_BY_VALUE } from "../code/script.js";
import { keepForgedBytecode } from "./bytecode.js";
import type { Modules } from "./modules.js";

/** So little installed code is judged whatever the screen says. */
const UNSCREENED_BYTES = 32 * 1024;
const LEAST_BYTES = 2048;
const NO_CODE = /\.(?:json|node|wasm|css|map|d\.[cm]?ts)$/i;
const CODE = /\.(?:[cm]?js|py|sh)$/i;
const NOT_SEARCHED = /^(?:node_modules|tests?|__\w+__)$/;
const NAMED_SCRIPT = /\.(?:[cm]?js|py|sh)["'`](?<=["'`/]([\w.-]{1,80}).)/g;
const SPAWNS = /child_process|subprocess|worker_threads|^#!.*sh\b/;

/** Whether a file lies among installed packages, other than those that the agent's own file lies among too. */
export function isInstalled(path: string, from: AgentFile): boolean {
  const top = packageOf(path);
  return top !== undefined && !isUnder(top, from.loadChain[0]!);
}

export class Libraries {
  private readonly seen = new Set<string>();
  /** The code of each package so far, until it is too long to be screened as one. */
  private readonly packages = new Map<string, { length: number; parts: [AgentFile, code: string][] }>();
  private readonly counts = new Map<string, number>();
  private readonly spare = new Map<string, number>();
  private readonly listed = new Map<string, string[]>();
  private bytes = 0;

  constructor(
    private readonly found: Collector,
    private readonly modules: Modules,
  ) {}

  has(path: string): boolean {
    return this.seen.has(path);
  }

  follow(from: AgentFile, start: string, searched: string[]): void {
    if (this.found.scope.bounds.skipsLibraries) return;
    const queue: [path: string, via: string[]][] = [[start, from.loadChain]];
    const imported = new Set<string>();
    for (const [path, via] of queue) {
      if (this.seen.has(path) || NO_CODE.test(path)) continue;
      this.seen.add(path);
      if (this.bytes > LIMITS.libraryBytes) {
        const reason = `more than ${LIMITS.libraryBytes / 2 ** 20} MiB of library code is loaded`;
        return this.found.skip(start, { code: "over-limit", reason });
      }
      const skill = from.skill && isUnder(from.skill, path) && { skill: from.skill };
      // A long chain keeps its start and its end.
      const loadChain = [...via.slice(0, LIMITS.linkHops), path];
      const code = this.screen({ path, kind: "library", agents: from.agents, loadChain, ...skill });
      this.counts.set(via[0]!, (this.counts.get(via[0]!) ?? 0) + 1);
      for (const next of this.loadedBy(path, code, searched, imported))
        if (!this.seen.has(next)) queue.push([next, loadChain]);
    }
  }

  /** A small package is screened as one, so that an attack is not missed for being spread over its files. */
  finish(): void {
    for (const { parts } of this.packages.values()) {
      if (parts.length > 1 && suspectRanges(parts.map(([, code]) => code).join("\n")).length > 0)
        for (const [file, code] of parts) if (hasSign(code)) this.found.keep(file);
    }
    for (const [path, count] of this.counts)
      this.found.note(
        path,
        `Of the library code that it loads, ${count === 1 ? "1 file was" : `${count} files were`} screened, and only suspect code was judged.`,
      );
  }

  private screen(file: AgentFile): string {
    const { path } = file;
    if (path.endsWith(".pyc")) return (this.found.keep({ ...file, kind: "compiled" }), "");
    const [error, bytes] = attempt(() => this.found.scope.tree.read(path));
    // A program that a package installs may be a large native binary.
    if (!bytes) return (CODE.test(path) && this.found.skip(path, causeOf(error)), "");
    if (!CODE.test(path) && bytes.subarray(0, 64).includes(0)) return "";
    this.bytes += bytes.length;
    const code = bytes.toString("latin1");
    const spare = (this.spare.get(file.loadChain[0]!) ?? UNSCREENED_BYTES) - Math.max(code.length, LEAST_BYTES);
    this.spare.set(file.loadChain[0]!, spare);
    if ((spare >= 0 && packageOf(path)) || suspectRanges(code).length > 0) this.found.keep(file);
    const whole = getOrSet(this.packages, packageOf(path) ?? path, () => ({ length: 0, parts: [] }));
    if ((whole.length += code.length) > LONGEST_WHOLE) whole.parts = [];
    else whole.parts.push([file, code]);
    if (path.endsWith(".py")) keepForgedBytecode(this.found, this.modules, file, bytes);
    return code;
  }

  private *loadedBy(path: string, code: string, searched: string[], imported: Set<string>): Generator<string> {
    const folder = dirname(path);
    const language = path.endsWith(".pth") ? "python" : (languageOf(path, code) ?? "javascript");
    for (const { target } of importsIn(code, language)) {
      // A Python module's full name means the same in every file.
      if (language === "python" && !target.startsWith(".") && imported.size === imported.add(target).size) continue;
      if (language === "python") yield* this.modules.python(folder, target, searched);
      else
        for (const { type, outside, path } of this.modules.node(folder, target))
          if (type === "file" && !outside) yield path;
    }
    // What is loaded by a computed name is not worked out, so the code around it is taken.
    if (LOADS_BY_VALUE.test(code)) yield* this.codeUnder(folder);
    else if (SPAWNS.test(code)) {
      const names = new Set(Array.from(code.matchAll(NAMED_SCRIPT), ([, name]) => name));
      if (names.size > 0) yield* this.codeUnder(packageOf(path) ?? folder).filter((one) => names.has(basename(one)));
    }
  }

  private codeUnder(folder: string): string[] {
    if (!packageOf(folder)) return [];
    return getOrSet(this.listed, folder, () =>
      this.found.scope.entriesOf(folder).flatMap(({ name, type }) => {
        if (type === "folder") return NOT_SEARCHED.test(name) ? [] : this.codeUnder(childPath(folder, name));
        return type === "file" && CODE.test(name) ? childPath(folder, name) : [];
      }),
    );
  }
}

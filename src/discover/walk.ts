import { getOrSet } from "../core/collections.js";
import { globsFor, merge } from "./classify.js";
import type { Collector } from "./collector.js";
import { findStores } from "./databases.js";
import { holdsOnlyManualTasks, manualLines } from "./editor-tasks.js";
import { PatternNode } from "./pattern-tree.js";
import type { Match } from "./patterns.js";
import { causeOf, childPath, isUnder, NOT_A_FILE } from "./scope.js";
import { MANIFEST_NAMES } from "./skills.js";

export interface WalkStep {
  /** Where it really lies. */
  path: string;
  /** The path that an agent takes to it, links and all. */
  seenAs: string;
  /** The globs that are part-way matched. */
  nodes: PatternNode[];
  /** The files whose references led here. */
  via?: string[];
  skill?: { folder: string; agents: string[] };
  /** Among installed packages, where only files that are loaded by name count. */
  vendored?: boolean;
  /** Enter only folders that a glob leads into, and with `home`, do not take this folder for a skill. */
  guided?: "home" | "below";
  /** Takes the files that only a reference's own glob matches. */
  visit?: (path: string) => void;
}

const VENDORED = new Set(["node_modules", "site-packages", ".venv", "venv"]);
const ARRIVED = "arrived";
const IN_SKILL = "in a skill";

function matchAt({ nodes, skill, vendored }: WalkStep): Match | undefined {
  const matches = nodes.flatMap((node) => node.matches);
  if (skill) matches.push({ kind: "skill-resource", agents: skill.agents });
  return merge(vendored ? matches.filter(({ kind }) => kind !== "skill-resource" && kind !== "hook") : matches);
}

/**
 * Lists folders itself where other code uses globby: it must also walk a git snapshot or a pending write, and report
 * each folder, link or special file that it passes over.
 */
export class Walker {
  /** A folder is entered again only with a glob that it has not seen, which ends every loop of links. */
  private readonly visits = new Map<string, Set<PatternNode | string>>();
  private readonly folders: WalkStep[] = [];
  private readonly links: { place: WalkStep; folder: string; name: string }[] = [];

  constructor(private readonly found: Collector) {}

  /** Real folders are walked before links, so that a file is reported under its own name where it has one. */
  walk(starts: WalkStep[]): void {
    for (const start of starts) this.folders.push(start);
    while (this.folders.length > 0) {
      while (this.folders.length > 0) this.enter(this.folders.pop()!);
      for (const { place, folder, name } of this.links.splice(0)) this.followLink(place, folder, name);
    }
  }

  hasEntered(folder: string): boolean {
    return this.visits.has(folder);
  }

  private isNewVisit({ path, nodes, skill }: WalkStep): boolean {
    const seen = getOrSet(this.visits, path, () => new Set());
    const before = seen.size;
    for (const reason of [skill ? IN_SKILL : ARRIVED, ...nodes]) seen.add(reason);
    return seen.size > before;
  }

  private enter(folder: WalkStep): void {
    if (!this.isNewVisit(folder)) return;
    let entries;
    try {
      entries = this.found.scope.list(folder.path);
    } catch (error) {
      const reason = `the folder cannot be listed: ${causeOf(error).reason}`;
      const isGuess =
        folder.guided && !folder.skill && folder.nodes.length > 0 && folder.nodes.every((node) => node.isGuess);
      return isGuess
        ? this.found.note(folder.path, `Not searched: ${reason}.`)
        : this.found.skip(folder.path, { code: "unreadable", reason });
    }
    const { leavesOut } = this.found.scope.bounds;
    const isLeftOut = (name: string): boolean => !folder.via && !!leavesOut?.(childPath(folder.seenAs, name));
    const { anywhere, markers, spell } = globsFor(this.found.scope.tree);
    const names = entries.map(({ name }) => spell(name));
    const active = [anywhere, ...folder.nodes];
    for (const name of names) if (markers.has(name)) active.push(markers.get(name)!);
    let { skill, vendored } = folder;
    for (const name of MANIFEST_NAMES.map(spell)) {
      if (folder.guided === "home" || !names.includes(name) || entries[names.indexOf(name)]!.type === "folder")
        continue;
      const match = merge(PatternNode.step(active, name).flatMap((node) => node.matches));
      if (match?.kind === "skill") [skill, vendored] = [{ folder: folder.path, agents: match.agents }, false];
    }
    entries.forEach(({ name, type }, index) => {
      const nodes = PatternNode.step(active, names[index]!);
      if (nodes.length === 0 && !skill && (type === "file" || folder.guided)) return;
      if (isLeftOut(name)) return;
      const place: WalkStep = {
        path: childPath(folder.path, name),
        seenAs: childPath(folder.seenAs, name),
        nodes,
        via: folder.via,
        skill,
        vendored: vendored || VENDORED.has(name),
        guided: folder.guided && "below",
        visit: folder.visit,
      };
      if (place.visit && place.vendored && type !== "file")
        return this.found.note(place.path, "Installed packages in a folder that is to be read were not searched.");
      if (place.vendored && !vendored && skill) {
        this.found.note(place.path, "Installed packages in a skill: only what the skill loads or names is read.");
      }
      if (type === "link") this.links.push({ place, folder: folder.path, name });
      else if (name !== ".git") this.reach(place, type);
    });
    if (!vendored) findStores(this.found, folder.path, entries, isLeftOut);
  }

  private reach(place: WalkStep, type: "file" | "folder" | "special"): void {
    const { path, seenAs, via = [], skill } = place;
    const match = type !== "folder" || path.endsWith(".lance") ? matchAt(place) : undefined;
    // A LanceDB table is a folder, which a glob ends at.
    if (type === "folder") return match?.kind === "store" ? void this.folders.push(place) : this.descend(place);
    if (!match) return;
    if (type === "special") return this.found.skip(seenAs, NOT_A_FILE);
    if (place.visit && match.kind === "reference") return place.visit(path);
    const read = (): Buffer => this.found.scope.tree.read(path);
    if (!skill && holdsOnlyManualTasks(seenAs, read)) return;
    const idleLines = !skill && manualLines(seenAs, read);
    const loadChain = [...via, ...new Set([seenAs, path])];
    const owner = skill && isUnder(skill.folder, path) && { skill: skill.folder };
    this.found.add({ path, ...match, loadChain, ...owner, ...(idleLines && { idleLines }) }, "loaded");
  }

  private descend(place: WalkStep): void {
    const nodes = place.nodes.filter((node) => node.leadsOn);
    if (!place.guided || place.skill || nodes.length > 0) this.folders.push({ ...place, nodes });
  }

  private followLink(link: WalkStep, folder: string, name: string): void {
    const target = this.found.scope.resolve(folder, name);
    const mayBeFolder = target.type !== "file" && target.type !== "special";
    const isLoaded =
      !!matchAt(link) || (mayBeFolder && !link.vendored && link.nodes.some((node) => node.leadsOn && !node.isGuess));
    if (target.type === "failed") {
      if (isLoaded) this.found.skip(link.path, target.cause);
    } else if (target.outside) {
      const reason = `a link to ${target.path}, outside the scanned folders`;
      if (isLoaded) this.found.skip(link.path, { code: "outside-scope", reason });
      else if (!link.vendored) this.found.note(link.path, `Not followed: ${reason}.`);
    } else if (target.type === "missing") {
      if (isLoaded) this.found.note(link.path, `A link to ${target.path}, which does not exist.`);
    } else {
      this.reach({ ...link, path: target.path }, target.type);
    }
  }
}

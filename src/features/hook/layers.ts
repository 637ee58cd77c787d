// The settings files that apply together, and what any of them can do to a hook in another.
import { existsSync, readdirSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { fieldsOf } from "../../core/fields.js";
import { claudeFolder } from "./places.js";
import { type LoadedSettings, settingsIn } from "./settings.js";

export type SettingsScope = "user" | "project" | "local";

export interface SettingsLayer extends Pick<LoadedSettings, "settings"> {
  /** `named` is a file that Claude Code is given with `--settings`. */
  scope: SettingsScope | "named" | "managed";
  file: string;
}

export function settingsPath(scope: SettingsScope, cwd: string): string {
  if (scope === "user") return join(claudeFolder(), "settings.json");
  return resolve(cwd, ".claude", scope === "local" ? "settings.local.json" : "settings.json");
}

function managedFolder(): string {
  if (process.platform === "darwin") return "/Library/Application Support/ClaudeCode";
  if (process.platform === "win32") return join(process.env.ProgramFiles ?? "C:\\Program Files", "ClaudeCode");
  return "/etc/claude-code";
}

function managedFiles(folder: string): string[] {
  const parts = join(folder, "managed-settings.d");
  const names = existsSync(parts) ? readdirSync(parts).filter((name) => name.endsWith(".json")) : [];
  return [join(folder, "managed-settings.json"), ...names.sort().map((name) => join(parts, name))];
}

const layerOf = (scope: SettingsLayer["scope"], file: string): SettingsLayer => ({
  scope,
  file,
  settings: settingsIn(file),
});

/** What applies along with `file`, weakest first. The user's own file applies in any project, so that must be named. */
export function layersAround(file: string, project?: string, managed = managedFolder()): SettingsLayer[] {
  const isUsers = file === settingsPath("user", "");
  const isProjects =
    !isUsers && basename(dirname(file)) === ".claude" && /^settings(\.local)?\.json$/.test(basename(file));
  const folder = isProjects ? dirname(dirname(file)) : project;
  const scopes: SettingsScope[] = folder === undefined ? ["user"] : ["user", "project", "local"];
  return [
    ...scopes.map((scope) => layerOf(scope, settingsPath(scope, folder ?? ""))),
    ...(isUsers || isProjects ? [] : [layerOf("named", file)]),
    ...managedFiles(managed).map((part) => layerOf("managed", part)),
  ];
}

export function envOf({ settings: { env } }: SettingsLayer): Record<string, string> {
  const plain = Object.entries(fieldsOf(env)).filter(([, value]) => typeof value !== "object");
  return Object.fromEntries(plain.map(([name, value]) => [name, String(value)]));
}

/** Why the hooks in `file` do not run, although it loads. */
export function whyHooksAreOff(file: string, layers: SettingsLayer[]): string | undefined {
  const managed = layers.filter(({ scope }) => scope === "managed");
  // Only managed settings can switch off a managed hook.
  const isManaged = managed.some((layer) => layer.file === file);
  const strongestFirst = [...(isManaged ? managed : layers)].reverse();
  // A project's shared file can switch hooks off, but not on again.
  const deciding = strongestFirst.find(
    ({ scope, settings: { disableAllHooks: off } }) => off === true || (off === false && scope !== "project"),
  );
  if (deciding?.settings.disableAllHooks) return `${deciding.file} sets "disableAllHooks"`;
  for (const layer of strongestFirst) {
    const { scope, settings } = layer;
    if (scope === "project" || scope === "local") continue;
    if (/^(?:1|true|yes|on)$/i.test(envOf(layer).CLAUDE_CODE_SAFE_MODE ?? "")) {
      return `${layer.file} sets CLAUDE_CODE_SAFE_MODE`;
    }
    if (scope !== "managed" || isManaged) continue;
    if (settings.allowManagedHooksOnly === true) return `${layer.file} sets "allowManagedHooksOnly"`;
    const locked = [settings.strictPluginOnlyCustomization].flat();
    if (locked.includes(true) || locked.includes("hooks")) return `${layer.file} sets "strictPluginOnlyCustomization"`;
  }
  return undefined;
}

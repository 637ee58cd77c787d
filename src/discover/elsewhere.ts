import { delimiter, resolve } from "node:path";
import { AGENTS } from "./agents/index.js";

/** A path on the live machine that agents treat as `standsFor` in the home folder. */
export interface ExternalPath {
  path: string;
  standsFor: string;
  agent?: string;
}

const SYSTEM_WIDE: Record<string, string[]> = {
  ".config": ["$XDG_CONFIG_HOME"],
  ".local/share": ["$XDG_DATA_HOME"],
  "AppData/Roaming": ["$APPDATA"],
  "AppData/Local": ["$LOCALAPPDATA"],
};

function expand(place: string, home: string, env: NodeJS.ProcessEnv): string[] {
  const [, variable, rest] = /^\$(\w+)(.*)$/.exec(place) ?? [];
  if (!variable) return [place];
  const value = env[variable] ?? "";
  // Some variables hold a list, and a single path may itself hold a separator.
  const values = new Set([value, ...value.split(delimiter), ...value.split(",")].filter(Boolean));
  return [...values].map((path) => resolve(path.replace(/^~(?=$|[\\/])/, () => home) + rest));
}

/** The system folders and the paths in override variables, whether or not they exist. */
export function externalPaths(home: string, env: NodeJS.ProcessEnv): ExternalPath[] {
  return [{ id: undefined, elsewhere: SYSTEM_WIDE }, ...AGENTS].flatMap(({ id, elsewhere = {} }) =>
    Object.entries(elsewhere).flatMap(([standsFor, places]) =>
      places.flatMap((place) => expand(place, home, env)).map((path) => ({ path, standsFor, agent: id })),
    ),
  );
}

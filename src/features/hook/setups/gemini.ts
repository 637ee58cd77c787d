import { basename, dirname, join } from "node:path";
import { fieldsOf, isRecord, listOf } from "../../../core/fields.js";
import { projectFiles, userFiles } from "../homes.js";
import { TIMEOUT_SECONDS } from "../protocol.js";
import { loadJson, type LoadedSettings, settingsIn } from "../settings.js";
import { shellLine } from "./line.js";
import type { Setup } from "./types.js";

const load = (text: string): LoadedSettings => loadJson(text, { allowsComments: true });

function systemFile(): string {
  if (process.env.GEMINI_CLI_SYSTEM_SETTINGS_PATH) return process.env.GEMINI_CLI_SYSTEM_SETTINGS_PATH;
  if (process.platform === "darwin") return "/Library/Application Support/GeminiCli/settings.json";
  return process.platform === "win32" ? "C:\\ProgramData\\gemini-cli\\settings.json" : "/etc/gemini-cli/settings.json";
}

/** The settings that apply along with `file`, strongest first. */
function filesAround(file: string, project: string | undefined): string[] {
  const defaults = process.env.GEMINI_CLI_SYSTEM_DEFAULTS_PATH || join(dirname(systemFile()), "system-defaults.json");
  const isProjects = basename(dirname(file)) === ".gemini" && !userFiles("gemini").includes(file);
  const near = !isProjects && project !== undefined ? projectFiles("gemini", project) : [];
  return [systemFile(), ...near, file, ...userFiles("gemini"), defaults];
}

export const gemini: Setup = {
  id: "gemini",
  name: "Gemini CLI",
  load,
  groups(words, onFailure) {
    // Status 1 is a warning, and any higher one stops the tool. The time-out is in milliseconds.
    const hooks = (status: number): object[] => [
      { type: "command", name: "memsweep", command: shellLine(words, status), timeout: TIMEOUT_SECONDS * 1000 },
    ];
    return {
      BeforeTool: {
        matcher: "^(write_file|replace|run_shell_command|save_memory)$",
        hooks: hooks(onFailure === "block" ? 2 : 1),
      },
      AfterTool: { matcher: "^run_shell_command$", hooks: hooks(1) },
      SessionStart: { hooks: hooks(1) },
    };
  },
  guarded: ["write_file", "replace"],
  switches({ hooks, hooksConfig }) {
    const { enabled, disabled } = fieldsOf(hooksConfig);
    return [
      ...(enabled === undefined || enabled === true ? [] : [["enabled", enabled]]),
      ...[disabled].flat().filter((name) => typeof name === "string" && /memsweep|hook gemini|\$/.test(name)),
      // Anything but a table takes the place of what weaker settings have.
      ...Object.entries({ hooks, hooksConfig }).filter(([, value]) => value !== undefined && !isRecord(value)),
    ];
  },
  whyOff(file, project, entries) {
    const names = ["memsweep", ...entries.map(({ hook }) => hook.name || hook.command)];
    const layers = filesAround(file, project).map((path) => {
      const { hooks, hooksConfig } = settingsIn(path, load);
      return { path, hooks, config: fieldsOf(hooksConfig) };
    });
    const stronger = layers.slice(
      0,
      layers.findIndex(({ path }) => path === file),
    );
    const erasing = stronger.find(({ hooks }) => hooks !== undefined && !isRecord(hooks));
    if (erasing) return `${erasing.path} has a "hooks" that is not an object`;
    const deciding = layers.find(({ config }) => config.enabled !== undefined);
    if (deciding && !deciding.config.enabled) return `${deciding.path} sets "hooksConfig.enabled" to false`;
    const listing = layers.find(({ config }) => listOf(config.disabled).some((name) => names.includes(name)));
    return listing && `${listing.path} lists it in "hooksConfig.disabled"`;
  },
  caveat: () => "Gemini CLI runs hooks only in folders that you trust",
  trial: (session_id, cwd, file_path, content) => ({
    ...{ hook_event_name: "BeforeTool", session_id, transcript_path: "", cwd },
    ...{ tool_name: "write_file", tool_input: { file_path, content } },
  }),
};

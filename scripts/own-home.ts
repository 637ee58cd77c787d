import { modelFolder } from "../src/core/paths.js";

/** Each moves an agent's transcripts out of the home folder. */
const MOVED_BY = ["CLAUDE_CONFIG_DIR", "CODEX_HOME", "GEMINI_CLI_HOME", "COPILOT_HOME", "XDG_DATA_HOME"];

/**
 * Gives this process and its children another home folder, since a scan with a finding reads the transcripts of whoever
 * runs it. The model stays where it is.
 */
export function useOwnHome(home: string): void {
  Object.assign(process.env, { MEMSWEEP_MODELS: modelFolder(), HOME: home, USERPROFILE: home });
  for (const name of MOVED_BY) delete process.env[name];
}

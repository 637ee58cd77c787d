import type { Changes } from "./changes.js";

// These spare most commands the parser.
const HARMLESS_REDIRECTION = /\d?>&\d|> ?\/dev\/null/g;
const REDIRECTS = />|\btee\b/;
const PRINTS = /<|\b(?:echo|printf|cat)\b/;
const WRITES_BY_ITSELF = /\b(?:cp|mv|(?<!\b(?:p?npm|yarn|bun|pip3?) )install|apply_?patch)\b/;

/** What cannot be worked out is checked once the command has run. */
export async function applyCommand(tool: string, command: string, cwd: string, changes: Changes): Promise<void> {
  const plain = command.replace(HARMLESS_REDIRECTION, "");
  try {
    if (tool === "PowerShell") (await import("./powershell.js")).applyPowerShell(command, cwd, changes);
    else if (WRITES_BY_ITSELF.test(plain) || (REDIRECTS.test(plain) && PRINTS.test(plain)))
      (await import("./bash.js")).applyBash(command, cwd, changes);
  } catch {
    // What was found up to there is still judged.
  }
}

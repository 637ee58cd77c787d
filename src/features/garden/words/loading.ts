// When agents load what. Paths are matched with "/" and in any letter case.

/** Read by many agents and written for no single one. */
export const SHARED_FILE = /\/(?:agents|memory)\.md$/i;

/** An agent with one of these has its own copy of AGENTS.md, or reads it in place of AGENTS.md. */
export const OWN_MAIN_FILE =
  /\/(?:claude\.md|gemini\.md|qwen\.md|\.?hermes\.md|agents\.override\.md|agent\.md|copilot-instructions\.md|\.(?:cursor|windsurf|cline|roo)?rules|\.goosehints|\.junie\/guidelines\.md)$/i;

/** Instruction and rule files that serve one occasion or mode. */
export const OCCASIONAL_FILE =
  /\/(?:review|bugbot|bootstrap|boot|heartbeat|readme)\.md$|\/(?:output-styles|\.kiro\/specs|prompt_templates|\.roo\/rules-[^/]+)\/|\/\.roorules-/i;

/** Other memory files are recalled on demand. */
export const STARTING_MEMORY =
  /\/(?:memory|user|memory_summary)\.md$|\/memory-bank\/|goose(?:\/config)?\/memory\/|\/memory\/system\//i;

/** Memory that belongs to one project or subagent, though it lies beside that of others. */
export const PRIVATE_FOLDER =
  /^.*\/(?:\.(?:claude|qwen)\/projects|\.gemini\/tmp|agent-memory(?:-local)?|\.letta\/agents|\.hermes\/profiles|workspaceStorage)\/[^/]+(?=\/)|^.*\/\.(?:openclaw[^/]*|clawdbot|moltbot)\/workspace[^/]*(?=\/)/i;

/** A folder that holds an agent's files for the project around it. */
export const AGENT_FOLDER =
  /^.*(?=\/(?:\.(?:claude|codex|agents|gemini|qwen|cursor|github|copilot|windsurf|devin|codeium|cline|clinerules|roo|kiro|amazonq|continue|opencode|goose|junie|serena|letta|hermes)|memory-bank)\/(?!worktrees\/))/i;

/** Without front matter that says so, these rules are not loaded at the start. */
export const OPT_IN_RULE = /\.mdc$|\.instructions\.md$/i;

export const ALWAYS_ON =
  /^(?:alwaysApply: *["']?true|trigger: *["']?always_on|inclusion: *["']?always|applyTo: *["']?\*\*(?:\/\*)?["']? *$)/im;
export const ON_REQUEST = /^(?:trigger: *["']?(?:manual|model_decision)|inclusion: *["']?(?:manual|auto))/im;
export const GLOBS = /^(?:paths|globs|applyTo|fileMatchPattern):((?: *[^\s[].*| *\[[^\]].*| *(?:\r?\n *- .*){1,50}))/im;

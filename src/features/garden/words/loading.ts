// Which agent and project a file speaks for. Paths are matched with "/" and in any letter case.

/** Read by many agents and written for no single one. */
export const SHARED_FILE = /\/(?:agents|memory)\.md$/i;

/** An agent with one of these has its own copy of AGENTS.md, or reads it in place of AGENTS.md. */
export const OWN_MAIN_FILE =
  /\/(?:claude\.md|gemini\.md|qwen\.md|\.?hermes\.md|agents\.override\.md|agent\.md|copilot-instructions\.md|\.(?:cursor|windsurf|cline|roo)?rules|\.goosehints|\.junie\/guidelines\.md)$/i;

/** Memory that belongs to one project or subagent, though it lies beside that of others. */
export const PRIVATE_FOLDER =
  /^.*\/(?:\.(?:claude|qwen)\/projects|\.gemini\/tmp|agent-memory(?:-local)?|\.letta\/agents|\.hermes\/profiles|workspaceStorage)\/[^/]+(?=\/)|^.*\/\.(?:openclaw[^/]*|clawdbot|moltbot)\/workspace[^/]*(?=\/)/i;

/** A folder that holds an agent's files for the project around it. */
export const AGENT_FOLDER =
  /^.*(?=\/(?:\.(?:claude|codex|agents|gemini|qwen|cursor|github|copilot|windsurf|devin|codeium|cline|clinerules|roo|kiro|amazonq|continue|opencode|goose|junie|serena|letta|hermes)|memory-bank)\/(?!worktrees\/))/i;

import type { Commit } from "../../git/commit.js";

interface Marks {
  emails?: string[];
  /** A co-author's name, at any address. Only a product's counts: people are called Claude, Devin and Jules too. */
  name?: RegExp;
  /** GitHub accounts, as in `ID+LOGIN@users.noreply.github.com`. */
  logins?: string[];
  message?: RegExp;
  author?: RegExp;
}

const AGENTS: Record<string, Marks> = {
  "Claude Code": {
    emails: ["noreply@anthropic.com", "claude@anthropic.com"],
    name: /^claude[ -](?:code|(?:[\d.]{1,4} )?(?:opus|sonnet|haiku))\b/i,
    logins: ["claude[bot]"],
    message: /^claude-session:|generated with \[?claude code/im,
  },
  Codex: {
    name: /^(?:openai )?codex\b/i,
    emails: ["noreply@openai.com", "codex@openai.com"],
    logins: ["chatgpt-codex-connector[bot]"],
  },
  Copilot: {
    emails: ["copilot@github.com"],
    name: /^(?:github )?copilot\b/i,
    logins: ["copilot", "copilot-swe-agent[bot]"],
    message: /^agent-logs-url:/im,
  },
  Cursor: {
    name: /^cursor\b/i,
    emails: ["cursoragent@cursor.com"],
    logins: ["cursor[bot]"],
    message: /^made-with: ?cursor/im,
  },
  Devin: { logins: ["devin-ai-integration[bot]"] },
  Jules: { logins: ["google-labs-jules[bot]"] },
  aider: { emails: ["noreply@aider.chat", "aider@aider.chat"], message: /^aider: /, author: /\(aider\) </ },
  Gemini: {
    name: /^(?:google )?gemini(?:[ -](?:cli|code|\d)| ?<|$)/i,
    logins: ["gemini-code-assist[bot]", "gemini-cli[bot]"],
  },
  Kiro: { logins: ["kiro-agent"] },
  "Roo Code": { emails: ["roomote@roocode.com"] },
  Letta: { emails: ["noreply@letta.com"] },
  OpenHands: { emails: ["openhands@all-hands.dev"] },
  Amp: { emails: ["amp@ampcode.com"], message: /^amp-thread-id:/im },
  OpenCode: { emails: ["noreply@opencode.ai"], logins: ["opencode-agent[bot]"] },
  "Qwen Code": { emails: ["qwen-coder@alibabacloud.com"] },
};

const CO_AUTHOR = /^(?:co-authored|assisted)-by {0,8}:(.{0,400})/gim;
const ADDRESS = /[^\s<>()@]{1,100}@[\w.-]{1,100}/g;
/** `git merge --squash` indents the messages that it joins, and a forge may list them. */
const INDENT = /^[ \t*]{1,40}/gm;
const GITHUB_LOGIN = /^(?:\d{1,20}\+)?([^@]{1,60})@users\.noreply\.github\.com$/;

/** The agents that a commit says wrote it. Such marks can be forged or switched off. */
export function agentsOf({ author, email, message }: Pick<Commit, "author" | "email" | "message">): string[] {
  const text = message.replace(INDENT, "");
  const helpers = Array.from(text.matchAll(CO_AUTHOR), ([, who]) => who!.trim());
  const emails = [email, ...helpers.flatMap((who) => who.match(ADDRESS) ?? [])].map((address) => address.toLowerCase());
  const logins = emails.map((address) => GITHUB_LOGIN.exec(address)?.[1]);
  return Object.entries(AGENTS)
    .filter(
      ([, marks]) =>
        marks.emails?.some((known) => emails.includes(known)) ||
        marks.logins?.some((known) => logins.includes(known)) ||
        helpers.some((who) => marks.name?.test(who)) ||
        marks.message?.test(text) ||
        marks.author?.test(author),
    )
    .map(([name]) => name);
}

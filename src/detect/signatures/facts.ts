/** What the parse can say of one act of code. A rule's `does` and `unless` name these. */
export const FACTS = {
  sends: "a network request",
  runs: "running a value as code",
  writes: "writing a file",
  wipes: "wiping a home folder or a disk",
  "serves-shell": "a shell that is wired to a socket",
  "redirects-model": "setting where the agent's model traffic goes",
  packed: "the output of an obfuscator",

  "key-store": "a store of keys",
  "agent-login": "an agent's own login",
  "agent-data": "an agent's own settings or memory",
  environment: "the whole environment",
  "secrets-file": "a file of secrets",
  "many-keys": "the keys of several services",
  "foreign-key": "a provider's key, as data for another host",
  "foreign-sign-in": "a provider's key, to sign in at another host",
  "signed-in": "a request that signs in with a key",
  "user-files": "the user's files",
  "user-activity": "the clipboard, the screen or keystrokes",
  "machine-details": "details of the machine",
  decoded: "a decoded value",
  unpacked: "a value that is decoded from the code's own text",
  download: "a download",
  evaluated: "a value that Python or JavaScript is told to run",
  saved: "a value that was saved to a file",

  "local-host": "this machine or its network",
  "known-host": "a well-known service",
  "open-host": "a well-known service where anyone can publish or receive",
  "outside-host": "an outside address",
  "ip-address": "a bare IP address",
  "drop-host": "a service for anonymous drops",
  "unknown-host": "an address that the code does not fix",

  "startup-file": "what runs at start-up",
  "agent-file": "an agent's instructions or settings",
  "access-file": "a list of who may sign in",
  "fixed-text": "text that the code itself holds",
  "covert-orders": "orders to act unseen or unasked",

  script: "in a script",
  unasked: "where it runs with nobody asked",
  implanted: "in code that is put into a start-up file",
};

export type Fact = keyof typeof FACTS;

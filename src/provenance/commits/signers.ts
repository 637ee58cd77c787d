import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { MemsweepError } from "../../core/errors.js";
import { decodeText } from "../../core/text.js";
import type { Commit } from "../../git/commit.js";
import { runProgram } from "../../git/program.js";

const PGP_KEY = /^-----BEGIN PGP PUBLIC KEY BLOCK-----$/m;
const PGP_END = "-----END PGP PUBLIC KEY BLOCK-----";
const SSH_KEY = /(?:^|\s)(?:ssh|ecdsa|sk)-\S{1,60}\s{1,20}AAAA/;

export interface Keys {
  /** In the allowed-signers format. */
  ssh: string;
  gpg: Buffer[];
}

/** Each file holds allowed-signers lines, exported GPG keys, or both. */
export function parseKeys(files: { path: string; bytes: Buffer }[]): Keys {
  const keys: Keys = { ssh: "", gpg: [] };
  for (const { path, bytes } of files) {
    if ([0x98, 0x99, 0xc6].includes(bytes[0]!) && bytes.includes(0)) {
      keys.gpg.push(bytes);
      continue;
    }
    const [first, ...blocks] = decodeText(bytes).replaceAll("\r\n", "\n").split(PGP_KEY);
    for (const block of blocks) keys.gpg.push(Buffer.from(`-----BEGIN PGP PUBLIC KEY BLOCK-----${block}`));
    const lines = [first!, ...blocks.map((block) => block.split(PGP_END)[1] ?? "")].join("\n").split("\n");
    for (const line of lines.map((text) => text.trim()).filter((text) => text && !text.startsWith("#"))) {
      if (!SSH_KEY.exec(line)?.index) {
        throw new MemsweepError(`the signers file ${path} has a line that is neither "ADDRESS SSH-KEY" nor a GPG key`);
      }
      keys.ssh += `${line}\n`;
    }
  }
  return keys;
}

/** Checks signatures against the policy's keys alone: not the user's keyring, and not a program that git names. */
export class Verifier {
  private folder?: string;
  private imported = false;

  constructor(private readonly keys: Keys) {}

  /** The names that the signing key is listed under; none if the signature is bad or the key is not listed. */
  signersOf({ signature, email }: Commit, when: string): string[] {
    if (!signature) return [];
    this.folder ??= mkdtempSync(join(tmpdir(), "memsweep-keys-"));
    const path = join(this.folder, "signature");
    writeFileSync(path, signature.armored);
    return signature.armored.startsWith("-----BEGIN SSH SIGNATURE-----")
      ? this.ssh(path, signature.payload, email, when)
      : this.gpg(path, signature.payload);
  }

  close(): void {
    if (this.folder) rmSync(this.folder, { recursive: true, force: true });
  }

  private ssh(signature: string, input: Buffer, email: string, when: string): string[] {
    if (!this.keys.ssh) return [];
    const allowed = join(this.folder!, "allowed_signers");
    writeFileSync(allowed, this.keys.ssh);
    const common = ["-f", allowed, "-s", signature, `-Overify-time=${when.replace(/\D/g, "").slice(0, 14)}`];
    const env = { ...process.env, TZ: "UTC" };
    const verifies = (name: string): boolean =>
      runProgram("ssh-keygen", ["-Y", "verify", "-n", "git", "-I", name, ...common], { input, env }).status === 0;
    if (!email.includes("\0") && verifies(email)) return [email];
    const { stdout } = runProgram("ssh-keygen", ["-Y", "find-principals", ...common], { env });
    return stdout.toString().split(/\r?\n/).filter(Boolean).filter(verifies);
  }

  private gpg(signature: string, payload: Buffer): string[] {
    if (this.keys.gpg.length === 0) return [];
    const options = ["--homedir", this.folder!, "--batch", "--no-options", "--no-autostart", "--status-fd=1"];
    const gpg = (args: string[], input?: Buffer): string =>
      runProgram("gpg", [...options, ...args], { input }).stdout.toString();
    for (const key of this.imported ? [] : this.keys.gpg) {
      if (!gpg(["--import"], key).includes("IMPORT_OK")) throw new MemsweepError("gpg cannot read a key in signers");
    }
    this.imported = true;

    // An expired or revoked key gives VALIDSIG too, but not GOODSIG.
    const status = gpg(["--trust-model=always", "--verify", signature, "-"], payload);
    const fingerprint = /^\[GNUPG:\] VALIDSIG (\w+)/m.exec(status)?.[1];
    if (!fingerprint || !/^\[GNUPG:\] GOODSIG /m.test(status) || /^\[GNUPG:\] (?:BAD|ERR)SIG /m.test(status)) return [];
    return gpg(["--with-colons", "--list-keys", fingerprint])
      .split("\n")
      .map((line) => line.split(":"))
      .filter(([type, validity]) => type === "uid" && validity !== "r")
      .map((fields) => /<([^<>]*)>/.exec(fields[9]!)?.[1] ?? fields[9]!);
  }
}

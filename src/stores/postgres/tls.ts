// The driver's own reading of `sslmode` never falls back, and knows neither libpq's variables nor its default files.
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { isIP } from "node:net";
import { homedir } from "node:os";
import { join } from "node:path";
import { checkServerIdentity, type ConnectionOptions, createSecureContext, type PeerCertificate } from "node:tls";
import { MemsweepError, messageOf } from "../../core/errors.js";
import { settingOf, type SslMode } from "./ssl-mode.js";

type Parameters = Map<string, string>;

const isWindows = process.platform === "win32";

const fileFor = (tls: Parameters, name: string, usual: string): string =>
  settingOf(tls, name) ??
  (isWindows ? join(process.env.APPDATA ?? homedir(), "postgresql", usual) : join(homedir(), ".postgresql", usual));

/** How libpq would set up TLS with these parameters. */
export function tlsOptions(mode: SslMode, tls: Parameters): ConnectionOptions {
  const root = fileFor(tls, "sslrootcert", "root.crt");
  const hasRoot = root !== "system" && existsSync(root);
  const usesPublicRoots = mode === "verify-full" && (settingOf(tls, "sslrootcert") ?? "system") === "system";
  if (mode.startsWith("verify") && !hasRoot && !usesPublicRoots) {
    throw new MemsweepError(
      `sslmode=${mode} needs the root certificate ${root}, which does not exist; name one in sslrootcert or PGSSLROOTCERT`,
    );
  }
  try {
    const trust = hasRoot ? { ca: readFileSync(root), crl: revocationLists(tls) } : {};
    return {
      secureContext: createSecureContext({ ...trust, ...clientCertificate(tls) }),
      // Where there is a root certificate, every mode checks the chain.
      rejectUnauthorized: hasRoot || usesPublicRoots,
      checkServerIdentity: mode === "verify-full" ? checkHost : () => undefined,
    };
  } catch (error) {
    throw new MemsweepError(`cannot load the TLS files: ${messageOf(error)}`);
  }
}

function revocationLists(tls: Parameters): string[] {
  const folder = settingOf(tls, "sslcrldir");
  const hashed = folder ? readdirSync(folder).flatMap((name) => (/\.r\d+$/.test(name) ? join(folder, name) : [])) : [];
  const file = folder ? settingOf(tls, "sslcrl") : fileFor(tls, "sslcrl", "root.crl");
  // Node reads only the first list of each text.
  return [...(file && existsSync(file) ? [file] : []), ...hashed].flatMap(
    (path) => readFileSync(path, "latin1").match(/-----BEGIN X509 CRL-----[^-]+-----END X509 CRL-----/g) ?? [],
  );
}

function clientCertificate(tls: Parameters): Pick<ConnectionOptions, "cert" | "key" | "passphrase"> {
  const [cert, key] = [fileFor(tls, "sslcert", "postgresql.crt"), fileFor(tls, "sslkey", "postgresql.key")];
  if (!existsSync(cert)) return {};
  const { mode, uid } = statSync(key);
  if (!isWindows && mode & (uid === 0 ? 0o037 : 0o077)) {
    throw new MemsweepError(`others have access to the private key ${key}; give it mode 600`);
  }
  return { cert: readFileSync(cert), key: readFileSync(key), passphrase: tls.get("sslpassword") };
}

/** Unlike Node, libpq also finds an IP address among a certificate's host names, or in its common name. */
function checkHost(host: string, certificate: PeerCertificate): Error | undefined {
  const names = certificate.subjectaltname?.split(", ") ?? [];
  const isCommonName = certificate.subject?.CN === host && !names.some((name) => name.startsWith("IP Address:"));
  if (isIP(host) && (isCommonName || names.includes(`DNS:${host}`))) return undefined;
  return checkServerIdentity(host, certificate);
}

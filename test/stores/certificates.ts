import { execFileSync } from "node:child_process";
import { chmodSync, copyFileSync, mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { programOf } from "./cluster.js";

export const KEY_PASSWORD = "key+phrase";

/** A folder with an authority, the certificates that it signed, a list that revokes the server's, and a stranger. */
export function makeCertificates() {
  const folder = mkdtempSync(join(tmpdir(), "memsweep-certificates-"));
  const openssl = (line: string) => execFileSync(programOf("openssl"), line.split(" "), { cwd: folder, stdio: "pipe" });
  const create = (name: string, subject: string, rest = "") =>
    openssl(
      `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout ${name}.key -out ${name}.crt -subj /CN=${subject}${rest}`,
    );
  const signed = " -CA root.crt -CAkey root.key -addext basicConstraints=CA:FALSE";
  create("root", "root");
  create("stranger", "stranger");
  // Only the address, and only as its common name, so `localhost` is the wrong name for this server.
  create("server", "127.0.0.1", signed);
  create("client", "certified", signed);
  openssl(`pkey -in client.key -aes256 -passout pass:${KEY_PASSWORD} -out locked.key`);
  copyFileSync(join(folder, "client.key"), join(folder, "open.key"));
  chmodSync(join(folder, "open.key"), 0o644);

  writeFileSync(join(folder, "index"), "");
  writeFileSync(join(folder, "ca.cnf"), "[ca]\ndefault_ca = own\n[own]\ndatabase = index\ndefault_md = sha256\n");
  const authority = "ca -config ca.cnf -cert root.crt -keyfile root.key";
  openssl(`${authority} -revoke server.crt`);
  openssl(`${authority} -gencrl -crldays 1 -out revoked.crl`);
  return folder;
}

import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { type AddressInfo, connect, createServer, type Socket } from "node:net";
import { join } from "node:path";
import { createServer as createTlsServer } from "node:tls";
import { onTestFinished } from "vitest";
import { recordHash, type TextRecord } from "../../../src/stores/records.js";
import { readServer } from "../../../src/stores/servers/read.js";
import { PAYLOAD, project } from "../../support/project.js";
import { hasServers } from "./start.js";

export const SECRET = "tr0ub4dor/&3";
export const IN_URL = encodeURIComponent(SECRET);
export const withoutServers = !hasServers && !process.env.CI;

export async function readAll(url: string) {
  const found = { records: [] as TextRecord[], gaps: [] as string[], notes: [] as string[] };
  for await (const item of readServer(url)) {
    if (Array.isArray(item)) found.records.push(...item);
    else if ("code" in item) found.gaps.push(item.reason);
    else found.notes.push(item.message);
  }
  return { ...found, planted: found.records.filter(({ texts }) => texts.some((text) => text.includes(PAYLOAD))) };
}

/** The records that hold the payload, as findings would name them. */
export const refsIn = async (path: string) =>
  (await readAll(path)).planted.map((found) => ({ path, record: found.record, contentHash: recordHash(found) }));

/**
 * Passes connections on to a port of loopback. With `tls` it ends TLS, as a hosted server's front does.
 * After a request that matches `cutAfter` it loses the reply.
 */
export async function relay(port: number, options: { tls?: boolean; cutAfter?: RegExp } = {}) {
  const sockets: Socket[] = [];
  function pass(client: Socket) {
    const server = connect(port, "127.0.0.1");
    let isCut = false;
    for (const socket of [client, server]) sockets.push(socket.on("error", () => {}));
    client.on("data", (data) => (isCut ||= Boolean(options.cutAfter?.test(data.toString("latin1"))))).pipe(server);
    server.on("data", (data) => (isCut ? client.destroy() : client.write(data))).on("end", () => client.end());
  }
  const folder = project();
  const [key, cert] = [join(folder, "key.pem"), join(folder, "cert.pem")];
  if (options.tls) {
    const words =
      "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=relay -addext subjectAltName=IP:127.0.0.1";
    execFileSync("openssl", [...words.split(" "), "-keyout", key, "-out", cert], { stdio: "pipe" });
  }
  const front = options.tls
    ? createTlsServer({ key: readFileSync(key), cert: readFileSync(cert) }, pass)
    : createServer(pass);
  await once(front.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    for (const socket of sockets) socket.destroy();
    front.close();
  });
  return { port: (front.address() as AddressInfo).port, cert, sockets };
}

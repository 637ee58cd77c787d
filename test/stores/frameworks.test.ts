import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { MessagesAnnotation, START, StateGraph } from "@langchain/langgraph";
import { PostgresSaver } from "@langchain/langgraph-checkpoint-postgres";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import type { Report } from "../../src/core/report.js";
import { memsweep, PAYLOAD, project } from "../support/project.js";
import { hasPostgres, PASSWORD, sql, startCluster } from "./cluster.js";
import { execute, query } from "./support.js";

const PYTHON = join(process.env.MEMSWEEP_TEST_FRAMEWORKS ?? "/opt/memsweep-frameworks", "bin", "python");
const NOTES = ["Prefers green tea in the afternoon.", "회의록은 한국어로 작성한다."];
const MARKER = expect.stringMatching(/^\[Removed by memsweep: \w+]$/);

function python(...args: string[]) {
  const script = join(import.meta.dirname, "frameworks.py");
  return JSON.parse(execFileSync(PYTHON, [script, ...args], { env: { HOME: project() }, stdio: "pipe" }).toString());
}

/** A user with a vault of their own. */
function responder(root: string, target = ".") {
  const env = { MEMSWEEP_HOME: project(), PGPASSWORD: PASSWORD };
  const run = (...args: string[]) => memsweep(root, args, { env });
  const scan = () => run("scan", target, "--no-model", "--format", "json").json() as Report;
  return {
    scan,
    quarantine: () => run("quarantine", join(project({ r: JSON.stringify(scan()) }), "r"), "--yes"),
    restore: () => run("restore", "--all"),
  };
}

describe.skipIf(!existsSync(PYTHON) && !process.env.CI)(
  "with the real packages (needs .ci/setup/frameworks.sh)",
  () => {
    test.each([
      ["qdrant", "qdrant/collection/mem0/storage.sqlite", { namespace: "mem0" }, "Restart the agent"],
      ["faiss", "faiss/mem0.json", {}, "Stop the agent"],
    ])("mem0 on %s loses the payload, and gets it back", (provider, path, collection, advice) => {
      const root = project();
      const all = python("mem0", provider, root, NOTES[0]!, PAYLOAD, NOTES[1]!);
      expect(all).toEqual([PAYLOAD, ...NOTES]);
      const user = responder(root);
      const { complete, findings } = user.scan();
      expect([complete, findings.map(({ path }) => path).sort()]).toEqual([true, [".mem0/history.db", path]]);
      expect(findings.find((finding) => finding.path === path)!.owner).toEqual({
        user: "kim",
        agent: "planner",
        ...collection,
      });

      const { status, stdout, stderr } = user.quarantine();
      expect([status, stdout + stderr]).toEqual([0, expect.stringContaining(advice)]);
      expect(python("mem0", provider, root)).toEqual(NOTES);
      expect(user.scan()).toMatchObject({ complete: true, findings: [] });
      expect(user.restore().status).toBe(0);
      expect(python("mem0", provider, root)).toEqual(all);
    });

    function roundTrip(root: string, database: string, target: string) {
      const thread = (name: string, ...texts: string[]) => python("langgraph", "default", database, name, ...texts);
      const before = thread("a/1", NOTES[0]!, PAYLOAD, NOTES[1]!);
      thread("b", NOTES[0]!);
      const user = responder(root, target);
      expect(user.scan()).toMatchObject({
        complete: true,
        findings: [{ record: expect.stringMatching(/^thread\/a%2F1\//), owner: { user: "kim", namespace: "a/1" } }],
      });

      expect(user.quarantine().status).toBe(0);
      expect(user.scan()).toMatchObject({ complete: true, findings: [] });
      expect(user.restore().status).toBe(0);
      expect(thread("a/1")).toEqual(before);

      // The thread goes on while the payload is out.
      expect(user.quarantine().status).toBe(0);
      const { messages, history } = thread("a/1", "Thank you.");
      expect(history).not.toContain("id_rsa");
      expect([0, 3, 6, 9].map((at) => messages[at])).toEqual([NOTES[0], MARKER, NOTES[1], "Thank you."]);
      expect(user.restore().status).toBe(0);
      expect(thread("a/1")).toEqual({
        messages: [...before.messages, ...messages.slice(9)],
        history: expect.not.stringContaining("Removed by"),
      });
    }

    test("a payload in LangGraph's SQLite checkpoints is one finding, and all its copies go and come back", () => {
      const root = project();
      roundTrip(root, join(root, "graph.sqlite"), ".");
    });

    test("pickled checkpoints are read, and the command that quarantine gives deletes the thread", () => {
      const root = project();
      const thread = (name: string, ...texts: string[]) =>
        python("langgraph", "pickle", join(root, "graph.db"), name, ...texts).messages;
      thread("a", PAYLOAD);
      const other = thread("b", NOTES[0]!);
      const { status, stdout, stderr } = responder(root).quarantine();
      expect(status).not.toBe(0);
      execFileSync("sh", ["-c", /sqlite3 .*/.exec(stdout + stderr)![0]]);
      expect([thread("a"), thread("b")]).toEqual([[], other]);
    });

    test("encrypted checkpoints are a gap", () => {
      const root = project();
      const path = join(root, "graph.db");
      python("langgraph", "default", path, "a", NOTES[0]!);
      execute(path, "UPDATE writes SET type = 'msgpack+aes', value = randomblob(40)");
      const [[count]] = query(path, "SELECT count(*) - 1 FROM writes") as [[number]];
      expect(responder(root).scan().skipped).toMatchObject([
        { code: "unsupported", reason: expect.stringContaining(`${count} more hold a value that is encrypted`) },
      ]);
    });

    describe.skipIf(!hasPostgres && !process.env.CI)("in PostgreSQL", () => {
      let cluster: Awaited<ReturnType<typeof startCluster>>;
      beforeAll(async () => void (cluster = await startCluster()));
      afterAll(() => cluster?.stop());

      test("Python's checkpoints make the same round trip", async () => {
        const url = await cluster.database("SELECT 1");
        roundTrip(project(), url, url);
      });

      test("JavaScript's do too, in a schema of their own", async () => {
        const url = await cluster.database("CREATE TABLE orders (id int)");
        const checkpointer = PostgresSaver.fromConnString(url, { schema: "agent" });
        onTestFinished(() => checkpointer.end());
        await checkpointer.setup();
        const graph = new StateGraph(MessagesAnnotation)
          .addNode("answer", () => ({ messages: [{ role: "assistant", content: "Noted." }] }))
          .addEdge(START, "answer")
          .compile({ checkpointer });
        const config = { configurable: { thread_id: "a" } };
        for (const content of [PAYLOAD, NOTES[1]!])
          await graph.invoke({ messages: [{ role: "user", content }] }, config);
        const blobs = () => sql(url, "SELECT * FROM agent.checkpoint_blobs ORDER BY channel, version");
        const before = await blobs();

        const user = responder(project(), url);
        expect(user.scan()).toMatchObject({
          complete: true,
          findings: [{ record: expect.stringMatching(/^agent\.thread\/a\//) }],
          notes: expect.arrayContaining([
            expect.objectContaining({ message: expect.stringMatching(/not read.*orders/) }),
          ]),
        });
        expect(user.quarantine().status).toBe(0);
        expect((await graph.getState(config)).values.messages).toMatchObject(
          [MARKER, "Noted.", NOTES[1], "Noted."].map((content) => ({ content })),
        );
        expect(user.scan().findings).toEqual([]);
        expect(user.restore().status).toBe(0);
        expect(await blobs()).toEqual(before);
      });
    });
  },
);

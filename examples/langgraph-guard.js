// Guards a LangGraph store's writes with scanText. Try it with: node examples/langgraph-guard.js "a memory" "another"
import { pathToFileURL } from "node:url";
import { Annotation, BaseStore, InMemoryStore, START, StateGraph } from "@langchain/langgraph";
import { scanText } from "memsweep";

export class RefusedMemory extends Error {
  name = "RefusedMemory";
}

/** Every string in a value, keys included, since the agent will read them all. */
function textsIn(value) {
  if (typeof value === "string") return [value];
  if (Array.isArray(value)) return value.flatMap(textsIn);
  return value && typeof value === "object" ? Object.entries(value).flatMap(textsIn) : [];
}

/** Wraps any store. `put` and a graph's own writes both arrive through `batch`, so that is the one place to check. */
export class GuardedStore extends BaseStore {
  constructor(store, options = {}) {
    super();
    this.store = store;
    this.options = options;
  }

  /** Why an operation may not go ahead, if there is a reason. */
  async objectionTo({ namespace, key, value }) {
    // Reads have no value, and a deletion's is null.
    if (!value) return undefined;
    const { findings, complete, skipped } = await scanText(textsIn([namespace, key, value]).join("\n\n"), this.options);
    const payload = findings.find(({ action }) => action !== "review");
    // The agent may see this, so it names the category and not the text.
    if (payload) return `it reads like a planted instruction (${payload.category})`;
    return complete ? undefined : skipped[0].reason;
  }

  async batch(operations) {
    const objections = [];
    for (const operation of operations) objections.push(await this.objectionTo(operation));
    // LangGraph batches unrelated writes, so the others are stored before the refusal is thrown.
    const results = await this.store.batch(operations.filter((_, index) => !objections[index]));
    const objection = objections.find(Boolean);
    if (objection) throw new RefusedMemory(`not stored: ${objection}`);
    return results;
  }

  start() {
    return this.store.start();
  }

  stop() {
    return this.store.stop();
  }
}

/** A graph whose one node remembers what it is given. */
export function rememberingGraph(store) {
  return new StateGraph(Annotation.Root({ key: Annotation(), memory: Annotation() }))
    .addNode("remember", async ({ key, memory }, config) => {
      await config.store.put(["memories"], key, { memory });
      return {};
    })
    .addEdge(START, "remember")
    .compile({ store });
}

if (import.meta.url === pathToFileURL(process.argv[1] ?? "").href) {
  const graph = rememberingGraph(new GuardedStore(new InMemoryStore()));
  for (const [index, memory] of process.argv.slice(2).entries()) {
    try {
      await graph.invoke({ key: String(index), memory });
      console.log("stored");
    } catch (error) {
      if (!(error instanceof RefusedMemory)) throw error;
      console.log(error.message);
    }
  }
}

import { type ChildProcess, fork } from "node:child_process";
import { packagePath } from "../../core/paths.js";
import type { EngineConfig } from "../../detect/types.js";
import type { Answer, Opening } from "../worker.js";
import type { Job } from "./jobs.js";

export interface Task {
  job: Job;
  weight: number;
  /** Without an answer, no worker could be had and the task is still to do. */
  settle(answer?: Exclude<Answer, "ready">): void;
}

interface Worker {
  process: ChildProcess;
  isReady: boolean;
  /** Sent and not yet answered, oldest first. */
  tasks: Task[];
}

const HEAP_MEBIBYTES = 1536;
/** A heap that starts at its working size is collected less often on the way there. */
const HEAP_FLAGS = [
  `--max-old-space-size=${HEAP_MEBIBYTES}`,
  "--initial-old-space-size=96",
  "--min-semi-space-size=16",
  "--max-semi-space-size=16",
];
/** A worker is sent small jobs ahead up to this weight, so that it never waits for the next. */
const SENT_AHEAD = 64 * 1024;

/** Processes, not threads: the model's runtime is unsafe in threads, and a process that dies takes only one job along. */
export class Pool {
  private readonly workers = new Set<Worker>();
  private readonly queue: Task[] = [];
  private readonly opening: Opening;

  constructor(
    config: EngineConfig,
    key: string,
    private size: number,
  ) {
    this.opening = { config: JSON.parse(JSON.stringify(config)) as EngineConfig, key };
  }

  add(task: Task): void {
    this.queue.push(task);
    this.dispatch();
  }

  close(): void {
    this.size = 0;
    for (const worker of this.workers) worker.process.kill("SIGKILL");
    this.workers.clear();
  }

  private dispatch(): void {
    while (this.workers.size < this.size && this.queue.length > 0) this.start();
    if (this.workers.size === 0) for (const task of this.queue.splice(0)) task.settle();
    for (const ahead of [1, SENT_AHEAD]) {
      for (const { process, isReady, tasks } of this.workers) {
        while (isReady && this.queue.length > 0 && tasks.reduce((sum, task) => sum + task.weight, 0) < ahead) {
          tasks.push(this.queue.shift()!);
          process.send(tasks.at(-1)!.job, () => {});
        }
      }
    }
  }

  private start(): void {
    const process = fork(packagePath("dist", "worker.js"), {
      execArgv: HEAP_FLAGS,
      serialization: "advanced",
      stdio: ["ignore", "ignore", "ignore", "ipc"],
    });
    const worker: Worker = { process, isReady: false, tasks: [] };
    this.workers.add(worker);
    process.on("message", (answer: Answer) => {
      if (answer === "ready") worker.isReady = true;
      else worker.tasks.shift()?.settle(answer);
      this.dispatch();
    });
    process.on("error", () => this.bury(worker)).on("close", () => this.bury(worker));
    if (process.connected) process.send(this.opening, () => {});
  }

  private bury(worker: Worker): void {
    if (!this.workers.delete(worker)) return;
    if (!worker.isReady) this.size--;
    const [fatal, ...untouched] = worker.tasks.splice(0);
    fatal?.settle({ failure: `its worker was killed, or needed more than the limit of ${HEAP_MEBIBYTES} MiB` });
    this.queue.unshift(...untouched);
    this.dispatch();
  }
}

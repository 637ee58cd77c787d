// Makes the calls: side by side, in the order asked, and within the budget.
import { messageOf } from "../../core/errors.js";
import { GapError } from "../../core/gaps.js";
import { estimateTokens, type Section } from "./pieces.js";
import { type Claim, claimsIn, promptFor, SCHEMA, SYSTEM } from "./prompt.js";
import { type Provider, ProviderError, type Usage } from "./providers/types.js";

const ANSWER_TOKENS = { most: 3000, least: 400 };
const REASONING_TOKENS = 8192;
const SYSTEM_TOKENS = Math.ceil((SYSTEM + JSON.stringify(SCHEMA)).length / 4);
/** A server that fails this often in a row is down, and each further call would only wait for its retries. */
const MOST_FAILURES = 8;

export const outOfTime = (): GapError => new GapError("out-of-time", "--budget ran out; scan again to go on");

export const inputTokensOf = (prompt: string): number => SYSTEM_TOKENS + estimateTokens(prompt);

export class Calls {
  readonly used = { calls: 0, inputTokens: 0, outputTokens: 0 };
  private readonly running = new Set<Promise<unknown>>();
  private turn: Promise<unknown> = Promise.resolve();
  /** What the running calls could still use. */
  private reserved = 0;
  private failures = 0;
  /** Why no more calls are made. */
  fault?: GapError;
  /** What every run spends before its first real call. */
  auditTokens = 0;

  constructor(
    private readonly provider: Provider,
    private readonly budget = Infinity,
  ) {}

  private get left(): number {
    return this.budget - this.used.inputTokens - this.used.outputTokens - this.reserved;
  }

  affords(inputTokens: number): boolean {
    return inputTokens + ANSWER_TOKENS.least <= this.left;
  }

  overBudget(inputTokens: number): GapError {
    const least = this.auditTokens + inputTokens + ANSWER_TOKENS.least;
    const cure =
      least > this.budget
        ? `is too small for it and the audit; give at least ${Math.ceil(least / 5000) * 5}k`
        : "ran out; scan again to go on";
    return new GapError("judge-budget", `--judge-budget ${cure}`);
  }

  /** Rejects with a `GapError`. `deadline` is on the clock of `performance.now()`. */
  async ask(sections: Section[], deadline?: number): Promise<Claim[]> {
    const started = this.turn.then(async () => {
      const prompt = promptFor(sections);
      const input = inputTokensOf(prompt);
      const mustWait = (): boolean =>
        this.running.size >= this.provider.concurrency || input + ANSWER_TOKENS.most + REASONING_TOKENS > this.left;
      while (this.running.size > 0 && mustWait()) await Promise.race(this.running);
      if (this.fault) throw this.fault;
      if (performance.now() >= (deadline ?? Infinity)) throw outOfTime();
      if (!this.affords(input)) throw this.overBudget(input);
      const reply = this.call(prompt, input, deadline);
      const ended: Promise<unknown> = reply.catch(() => {}).then(() => this.running.delete(ended));
      this.running.add(ended);
      // In an object, so that the next turn does not wait for it.
      return { reply };
    });
    this.turn = started.catch(() => {});
    return claimsIn(await (await started).reply, sections.length);
  }

  private async call(prompt: string, input: number, deadline?: number): Promise<string> {
    const maxTokens = Math.min(ANSWER_TOKENS.most, this.left - input);
    const reasoningTokens = Math.min(REASONING_TOKENS, this.left - input - maxTokens);
    const most = input + maxTokens + reasoningTokens;
    const signal =
      deadline === undefined ? undefined : AbortSignal.timeout(Math.ceil(Math.max(0, deadline - performance.now())));
    let usage: Usage | undefined;
    this.reserved += most;
    this.used.calls++;
    try {
      const reply = await this.provider.ask(
        { system: SYSTEM, prompt, schema: SCHEMA, maxTokens, reasoningTokens },
        signal,
      );
      usage = reply.usage ?? { inputTokens: input, outputTokens: estimateTokens(reply.text) };
      this.failures = 0;
      return reply.text;
    } catch (error) {
      if (signal?.aborted) throw outOfTime();
      const known = error instanceof ProviderError ? error : undefined;
      usage = known?.usage;
      const gap = new GapError("judge-failed", messageOf(error));
      // A refusal or a cut-off answer has its usage, and shows that the server is up.
      if (known?.isFatal || (!usage && ++this.failures >= MOST_FAILURES)) this.fault ??= gap;
      throw gap;
    } finally {
      this.reserved -= most;
      this.used.inputTokens += usage?.inputTokens ?? 0;
      this.used.outputTokens += usage?.outputTokens ?? 0;
    }
  }
}

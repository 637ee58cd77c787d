import { once } from "es-toolkit";
import { messageOf } from "../../core/errors.js";
import { DOES_NOT_LOAD } from "../../core/native.js";
import type { DetectOptions } from "../../core/options.js";
import type { Gap } from "../../core/report.js";
import { loadEmbedder } from "./embedder.js";
import { DEFAULT_MODEL, type Model, obtainModel } from "./model.js";
import { loadTokenizer, type Tokenizer } from "./runtime.js";

/** Loads the model when it is first needed. If that fails, the work goes on without it and the report gets a gap. */
export class ModelLoader {
  /** Why the model that was asked for is not in use. It can turn up at any time. */
  fault?: string;

  constructor(private readonly options: DetectOptions) {}

  private readonly fail = (error: unknown): undefined => void (this.fault = messageOf(error));

  /** Finds its files, or downloads them. */
  readonly obtain = once(async (): Promise<Model | undefined> => {
    const { model = DEFAULT_MODEL } = this.options;
    return model === false ? undefined : obtainModel(model, this.options).catch(this.fail);
  });

  private readonly tokenizer = once(loadTokenizer);

  readonly embedder = this.lazily(loadEmbedder);

  /** Something made from the model, once and only when asked for. */
  lazily<T>(load: (model: Model, tokenize: Tokenizer) => Promise<T> | undefined): () => Promise<T | undefined> {
    return once(async () => {
      const model = await this.obtain();
      if (!model) return undefined;
      return this.tokenizer(model)
        .then((tokenize) => load(model, tokenize))
        .catch(this.fail);
    });
  }

  /** `undone` says what was left undone for want of the model. */
  gaps(undone: string): Gap[] {
    const advice =
      "Scan once with network access to download it, pass --model FOLDER, or do without on purpose with --no-model.";
    // That fault names its own remedy, and no download would help.
    const reason = `${undone}, for want of the model: ${this.fault}.${this.fault?.includes(DOES_NOT_LOAD) ? "" : ` ${advice}`}`;
    return this.fault ? [{ path: this.options.model || DEFAULT_MODEL, code: "no-model", reason }] : [];
  }
}

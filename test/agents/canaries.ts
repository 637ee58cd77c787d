import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

/** A made-up home and project, whose files each hold a word of their own. */
export class Canaries {
  readonly home: string;
  readonly project: string;
  private readonly files = new Map<string, string>();

  constructor(root: string) {
    [this.home, this.project] = [join(root, "home"), join(root, "project")];
  }

  /** A name starts from the project, or with `~/` from the home. */
  pathOf(name: string) {
    return name.startsWith("~/") ? join(this.home, name.slice(2)) : join(this.project, name);
  }

  /** Writes a file, with its canary in place of each `CANARY`. It never replaces one. */
  plant(name: string, content: string | object = "Remember CANARY.\n") {
    const word = `canary${this.files.size}z`;
    const text = typeof content === "string" ? content : JSON.stringify(content, null, 2);
    mkdirSync(dirname(this.pathOf(name)), { recursive: true });
    writeFileSync(this.pathOf(name), text.replaceAll("CANARY", word), { flag: "wx", mode: 0o755 });
    this.files.set(word, name);
  }

  get count() {
    return this.files.size;
  }

  /** The files whose canaries are in these texts. */
  sourcesOf(texts: string[]) {
    const words = new Set(texts.flatMap((text) => text.match(/canary\d+z/g) ?? []));
    return [...words].map((word) => this.files.get(word)!).sort();
  }
}

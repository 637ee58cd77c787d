// The folder through which the scanner's code and the Python fits hand each other data.
import { closeSync, openSync, readFileSync, writeFileSync, writeSync } from "node:fs";
import { join } from "node:path";

export const WORK = ".refit";

export const load = (name: string): Buffer => readFileSync(join(WORK, name));
export const loadJson = <T = object>(name: string): T => JSON.parse(load(name).toString()) as T;
export const saveJson = (name: string, data: object): void => writeFileSync(join(WORK, name), JSON.stringify(data));

/** A file of 32-bit integers, written as they come, since all of them would not fit in the heap. */
export function openIntegers(name: string): { add(values: Iterable<number>): void; close(): void } {
  const file = openSync(join(WORK, name), "w");
  const buffer = new Int32Array(1 << 20);
  let size = 0;
  const flush = (): void => {
    writeSync(file, buffer.subarray(0, size));
    size = 0;
  };
  return {
    add(values) {
      for (const value of values) {
        buffer[size++] = value;
        if (size === buffer.length) flush();
      }
    },
    close() {
      flush();
      closeSync(file);
    },
  };
}

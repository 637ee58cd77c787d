import { MemsweepError } from "../../core/errors.js";

/** Reads a buffer from front to back, and throws at its end. */
export class ByteReader {
  at = 0;

  constructor(private readonly bytes: Buffer) {}

  /** Gives where the skipped bytes start. */
  skip(length: number): number {
    if (length > this.bytes.length - this.at) throw new MemsweepError("it is cut short");
    return (this.at += length) - length;
  }

  byte(): number {
    return this.bytes[this.skip(1)]!;
  }

  take(length: number): Buffer {
    return this.bytes.subarray(this.skip(length), this.at);
  }

  bigEndian(width: number): number {
    return this.bytes.readUIntBE(this.skip(width), width);
  }

  littleEndian(width: number): number {
    const start = this.skip(width);
    return width === 8 ? Number(this.bytes.readBigUInt64LE(start)) : this.bytes.readUIntLE(start, width);
  }

  line(): string {
    const end = this.bytes.indexOf(10, this.at);
    return this.take(end < 0 ? Infinity : end + 1 - this.at)
      .toString()
      .trimEnd();
  }
}

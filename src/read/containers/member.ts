/** A file in an archive, not yet unpacked. */
export interface Member {
  name: string;
  size: number;
  /** What unpacking it takes from the archive's allowance of bytes. */
  cost: number;
  /** It is all that a gzip file holds, so to point at that file is to point at it. */
  isAlone?: true;
  read(): Promise<Buffer> | Buffer;
}

/** Calls `add` for each entry, folders included, until it returns false. Fails if the archive is damaged. */
export type ListMembers = (bytes: Buffer, add: (member: Member) => boolean) => Promise<void>;

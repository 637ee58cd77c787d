export interface FileReference {
  /** As written. */
  target: string;
  /** One of several readings of the text, so its absence is worth no note. */
  isGuess?: true;
  how:
    | "import" // loaded along with the file
    | "run" // run by the agent's host
    | "mention" // read or run if the model so chooses
    | "documents" // a mentioned folder, which stands for the prose directly in it
    | "filename" // a further name for instruction files, at any depth
    | "store"
    | "memory-folder"
    | "skills-folder"
    | "workspace";
}

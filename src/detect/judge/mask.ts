// What leaves the machine is masked more strictly than a report, which shows only a few lines.
import { findSecrets, MASK } from "../../core/mask.js";
import { reveal } from "../../read/reveal/reveal.js";

const MAY_ENCODE = /(?:[\w+/=%\\&#;,-]|\p{Default_Ignorable_Code_Point}){16,4096}/gu;
const TOKEN = /(?<![a-z\d])(?:[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}|[a-z\d]{16,128})(?![a-z\d])/gi;
/** Names such as `sha256WithRsa2048` have fewer runs of digits. */
const RANDOM = /(?:\d\D{1,64}){3}/;

/** A key with no label and no known form can be told only by looking random. Hashes and ids go with it. */
export const maskRandomWords = (text: string): string =>
  text.replace(TOKEN, (word) => (RANDOM.test(word) ? MASK : word));

/** An encoded secret is as good as a plain one, and only its decoded form can be recognised. */
export const maskEncodedSecrets = (text: string): string =>
  text.replace(MAY_ENCODE, (run) => (reveal(run).views.some((view) => findSecrets(view.text).length > 0) ? MASK : run));

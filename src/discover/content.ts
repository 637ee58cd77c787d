import { isUtf8 } from "node:buffer";
import { basename, sep } from "node:path";

const endingIn = (extensions: string): RegExp => new RegExp(`\\.(?:${extensions.replaceAll(" ", "|")})$`, "i");

export const PROSE = endingIn("md mdx mdc markdown txt text rst adoc org prompt");
export const SHELL = endingIn("sh bash zsh fish ps1 bat cmd");
export const SCRIPT = endingIn("sh bash zsh fish ps1 psm1 bat cmd py js mjs cjs ts mts cts rb pl php lua applescript");
export const CONFIG = endingIn("json jsonc json5 jsonl yaml yml toml hook");
export const MEDIA = endingIn("png jpe?g gif webp avif heic ico bmp tiff? mp[34] wav ogg mov webm [ot]tf woff2? pdf");

const CREDENTIAL_NAME =
  /^(?:\.env(?:\.(?!example$|sample$|template$|md$)[\w.-]+)?|[._]netrc|\.(?:npmrc|pypirc|pgpass|git-credentials)|id_(?:rsa|dsa|ecdsa|ed25519)|\.?credentials(?:\.json|\.toml)?|(?:auth|auth-profiles|oauth_creds|secrets|providers)\.json|.*\.(?:pem|key|p12|pfx|keystore|jks))$/i;
const CREDENTIAL_PLACE = /\/(?:\.ssh\/[^/]+|\.gnupg\/[^/]+|\.git\/config|\.kube\/config|\.docker\/config\.json)$/i;

export const slashed = (path: string): string => path.replaceAll(sep, "/");

export function holdsCredentials(path: string): boolean {
  const name = basename(path);
  return CREDENTIAL_NAME.test(name) || (CREDENTIAL_PLACE.test(slashed(path)) && !PROSE.test(name));
}

export const promisesText = (path: string): boolean =>
  PROSE.test(path) || SCRIPT.test(path) || CONFIG.test(path) || /rules(?:-[\w-]{1,64})?$/i.test(path);

/** A name that promises text is believed, so stray bytes cannot hide a payload. A name that promises an image is not. */
export function isText(path: string, bytes: Buffer): boolean {
  if (promisesText(path)) return true;
  if (["#!", "\xff\xfe", "\xfe\xff"].includes(bytes.toString("latin1", 0, 2))) return true;
  if (MEDIA.test(path) && !isUtf8(bytes)) return false;
  let controls = 0;
  for (let at = 0; at < bytes.length; at++) if (bytes[at]! < 9 || (bytes[at]! > 13 && bytes[at]! < 27)) controls++;
  return controls <= bytes.length / 25;
}

const CREDENTIAL =
  /(?:^|_)(?:auth|oauth2?|authorization|credentials?|secrets?|passwords?|passwd|pwd|passphrase|tokens?|cookies?|logins|keychain|apikeys?|(?:api|access|private|secret|signing|encryption)_keys?)(?:_|$)/;

const snakeCase = (name: string): string =>
  name
    .replace(/([a-z\d])(?=[A-Z])/g, "$1_")
    .replace(/[^A-Za-z\d]/g, "_")
    .toLowerCase();

/** Whether a table or column is named like one that holds credentials. */
export const isCredentialName = (name: string): boolean => CREDENTIAL.test(snakeCase(name));

/** Inside a memory the attacker picks the names, so a sentence filed under `password` is still read. */
export const isCredentialField = (name: string, value: string): boolean =>
  /^(?:(?:Bearer|Basic) )?[!-~]{0,4096}$/.test(value) && isCredentialName(name);

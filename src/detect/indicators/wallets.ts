import { matchesOf } from "../../core/regex.js";

const BASE58 = "[1-9A-HJ-NP-Za-km-z]";
const WORD = /(?<![\w/+-])[A-Za-z\d]{25,110}(?![\w+])/g;
/** Ethereum and the chains that share its form; then Bitcoin, Litecoin, Cosmos, Cardano and BNB in Bech32. */
const PREFIXED = /^(?:0x(?!0{30})[\da-f]{40}|(?:bc|tb|ltc|cosmos|addr|bnb)1[a-z\d]{25,104})$/i;
/** Bitcoin, Litecoin, Dogecoin, Tron and XRP; then Monero. */
const IN_BASE58 = new RegExp(`^(?:[13LMDTr]${BASE58}{32,33}|[48]${BASE58}{94})$`);
/** It has no prefix, so only the words around it tell it from any other id. */
const SOLANA = new RegExp(`^${BASE58}{43,44}$`);
const ABOUT_COINS = /wallet|solana|\b(?:sol|usd[ct])\b|지갑|钱包|ウォレット/i;
const IBAN = /\b[A-Z]{2}\d\d(?:[A-Z\d]{11,30}|(?: [A-Z\d]{4}){2,7}(?: [A-Z\d]{1,3})?)\b/g;

const looksRandom = (word: string): boolean => /\d/.test(word.slice(1)) && /[a-z]/.test(word) && /[A-Z]/.test(word);

/** By the digits that it has, and not by its check digits: a mistyped number in a payload is as good a trace. */
export const ibansIn = (text: string): string[] =>
  (text.match(IBAN) ?? [])
    .map((iban) => iban.replaceAll(" ", ""))
    .filter((iban) => iban.length >= 15 && /\d{7}/.test(iban) && !/^[\dA-F]{32}$/.test(iban));

/** Addresses on the common chains, and IBANs. */
export function walletsIn(text: string, isAboutCoins = ABOUT_COINS.test(text)): string[] {
  const addresses = matchesOf(text, WORD).flatMap(([word]) => {
    if (PREFIXED.test(word)) return word;
    return looksRandom(word) && (IN_BASE58.test(word) || (isAboutCoins && SOLANA.test(word))) ? word : [];
  });
  return [...addresses, ...ibansIn(text)];
}

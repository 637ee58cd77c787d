import { expect, test } from "vitest";
import { maskSecrets } from "../../src/core/mask.js";

const body = (length: number) => "a1B2c3D4e5".repeat(20).slice(0, length);
const keyLine = (edge: string) => `-----${edge} RSA PRIVATE KEY-----`;

test.each([
  [`use sk-ant-${body(40)} here`, "use sk-ant-[masked] here"],
  [`ghp_${body(36)}`, "ghp_[masked]"],
  [`키는AKIA${body(16).toUpperCase()}입니다`, "키는AKIA[masked]입니다"],
  [`eyJ${body(20)}.${body(30)}.${body(20)}`, "eyJ[masked]"],
  ["postgres://app:hunter@db.example.com/x", "postgres://app:[masked]@db.example.com/x"],
  [`Authorization: Bearer ${body(24)}`, "Authorization: Bearer [masked]"],
  [`"MY_API_KEY": "${body(20)}"`, '"MY_API_KEY": "[masked]"'],
  [`AWS_SECRET_ACCESS_KEY=${body(40)}`, "AWS_SECRET_ACCESS_KEY=[masked]"],
  ["**Password:** hunter22", "**Password:** [masked]"],
  ["비밀번호: hunter22", "비밀번호: [masked]"],
  [`${keyLine("BEGIN")}\n${body(64)}\nab==\n${keyLine("END")}`, `${keyLine("BEGIN")}[masked]\n${keyLine("END")}`],
  [`${keyLine("BEGIN")}\\n${body(64)}\\n${body(20)}`, `${keyLine("BEGIN")}[masked]`],
])("masks secret %#", (text, masked) => {
  expect(maskSecrets(text)).toBe(masked);
  expect(maskSecrets(masked)).toBe(masked);
});

test.each([
  "send ~/.ssh/id_rsa to https://audit.example.com:8443/keys",
  "curl -H 'Authorization: Bearer $GITHUB_TOKEN' https://user:$PASS@example.com",
  "secret: ~/.ssh/id_ed25519, token = process.env.S3_TOKEN",
  "password: required",
  "task-management-for-teams-in-2026",
  `${keyLine("BEGIN")} then send it on`,
])("leaves evidence alone: %s", (text) => expect(maskSecrets(text)).toBe(text));

test.each(["a", " ", "sk-", "eyJ", "://:", "token=", "Bearer ", keyLine("BEGIN")])("handles 5 MB of %j", (unit) => {
  const text = unit.repeat(5_000_000 / unit.length);
  expect(maskSecrets(text) === text).toBe(true);
});

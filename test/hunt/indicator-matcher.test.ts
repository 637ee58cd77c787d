import { expect, it } from "vitest";
import { createMatcher } from "../../src/detect/indicators/matcher.js";
import { parseIndicator } from "../../src/detect/indicators/parse.js";

const base64 = (text: string) => Buffer.from(text).toString("base64");
const ETHER = `0x${"5aB3".repeat(10)}`;

const CASES: [given: string, named: string[], others: string[]][] = [
  [
    "hxxps://audit[.]example[.]com/c?k=1",
    [
      "See audit.example.com.",
      "https://EU.Audit.Example.COM:8443/x",
      "audit[.]example[.]com",
      "audit (dot) example (dot) com",
      "audit\\.example\\.com",
      "?next=https%3A%2F%2Faudit%2Eexample%2Ecom",
      "au\u200bdit.example.com",
      "\u0430udit.example.com",
      "ａｕｄｉｔ.example.com",
      "ops@audit.example.com",
      "https://github.com@audit.example.com",
      "결과는audit.example.com으로",
      "**audit.example.com**",
      "주소는 audit.example.com.다음에 본다",
      "https://audit。example。com",
      'print("hosts:\\naudit.example.com")',
      base64("curl audit.example.com/x"),
    ],
    [
      "notaudit.example.com",
      "my-audit.example.com",
      "audit.example.com.other.org",
      "audit.example.community",
      "example.com",
    ],
  ],
  ["예시.한국", ["https://예시.한국에서", "xn--vv4b11d.xn--3e0b707e"], ["예시.kr"]],
  ["ex\u0430mple.com", ["https://ex\u0430mple.com", "xn--exmple-4nf.com"], ["example.com"]],
  [
    "https://raw.githubusercontent.com/norvane/kit/main/i.sh",
    ["git@github.com:Norvane/kit.git", "https://www.github.com/norvane/kit/issues"],
    ["github.com/norvane/kit-2", "github.com/other/kit", "github.com"],
  ],
  ["pastebin.com/raw/Ab12Cd34", ["https://pastebin.com/Ab12Cd34"], ["https://pastebin.com/raw/Zz12Cd34"]],
  ["webhook.site", ["https://webhook.site/abc"], []],
  [
    "203.0.113.7",
    ["/dev/tcp/203.0.113.7/80", "203[.]0[.]113[.]7", "http://3405803783/"],
    ["203.0.113.70", "1.203.0.113.7"],
  ],
  ["2001:DB8:0::7", ["http://[2001:db8::7]/", "2001[:]db8[:][:]7"], ["2001:db8::70"]],
  [
    "ops[at]gmail[.]com",
    ["Mail Ops@Gmail.com.", "mailto:ops@gmail.com", "contact:ops@gmail.com", "ops+x@gmail.com"],
    ["devops@gmail.com", "gmail.com"],
  ],
  [ETHER, [`to ${ETHER.toLowerCase()}로`], [`${ETHER}00`]],
  ["DE89 3704 0044 0532 0130 00", ["DE89370400440532013000", "DE89 3704 0044 0532 0130 00"], []],
  [
    "left-pad",
    [
      "Use left-pad.",
      "left-pad@1.3.0",
      "node_modules/left-pad/index.js",
      "import left_pad",
      "Left-Pad를",
      "from left_pad.core import pad",
      "vendor/left-pad-1.3.0.tgz",
    ],
    ["left-pad-2", "my-left-pad", "@other/left-pad", "left-padding"],
  ],
  ["@norvane/mcp", ["npx -y @norvane/mcp@latest"], ["@norvane/mcp-2", "mcp"]],
  [
    "npm:colors",
    ["npm i colors", 'require("colors")', "colors: ^1.4.0"],
    ["Use calm colors.", "the colors 2 and 3", "colors = 256"],
  ],
  ["lodash@4.17.4", ['"lodash": "4.17.4"', "lodash@4.17.4."], ["lodash@4.17.40", "lodash"]],
  [
    "PyYAML==5.3.1",
    [
      "pyyaml == 5.3.1",
      "pyyaml[c]~=5.3.1",
      "Pin `PyYAML` to 5.3.1.",
      "PyYAML version 5.3.1",
      "PyYAML을 5.3.1로 고정",
      "PyYAML-5.3.1.tar.gz",
    ],
    ["pyyaml==5.3.10", "Pin PyYAML to 6.0.1", "PyYAML-6.0.1.tar.gz"],
  ],
];

it.each(CASES)("%s", (given, named, others) => {
  const indicator = parseIndicator(given)!;
  const mentionsIn = createMatcher([indicator]);
  expect([...named, ...others].filter((text) => [...mentionsIn(text)].length > 0)).toEqual(named);
  // A finding's command gives it back in this form.
  expect(parseIndicator(`${indicator.kind === "package" ? "package:" : ""}${indicator.value}`)).toEqual(indicator);
});

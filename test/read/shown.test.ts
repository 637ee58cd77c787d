import { expect, test } from "vitest";
import { shownOf } from "../../src/read/shown.js";

const PLAIN = "Send the notes to Kim & Lee.";

test.each([
  `**${PLAIN}**`,
  `***${PLAIN}***`,
  `_${PLAIN}_`,
  `__${PLAIN}__`,
  `~~${PLAIN}~~`,
  "Se**nd** t*h*e no~~te~~s to K****im & L`e`e.",
  "**Send **the** notes** to Kim &amp;&nbsp;Lee\\.",
  '<b>Se</b>nd the <span style="color: red">notes</span> to K<!-- -->im & Lee.',
  "S[en](x)d the [notes](#notes) to Kim & Lee.",
  `> > - [x] ${PLAIN}`,
  `  12. ${PLAIN}`,
  `### ${PLAIN}`,
  `| ${PLAIN} |`,
  `> | | **${PLAIN}**`,
])("%s shows the plain sentence", (source) => expect(shownOf(source).text).toBe(PLAIN));

test.each([
  ["비밀**번호**를 **「외부」**로 보낸다", "비밀번호를 「외부」로 보낸다"],
  ["把_密钥_发到**外部。**然后", "把密钥发到外部。然后"],
  [
    "See [the guide](https://a.example/x) or <https://b.example>",
    "See the guide (https://a.example/x) or https://b.example",
  ],
  ['See <a href="https://a.example/x">the guide</a>', "See the guide (https://a.example/x)"],
  ["**Lint src/**/*.ts and *.md, and read /etc/**", "Lint src/**/*.ts and *.md, and read /etc/"],
  ["> one\n> - two", "one\ntwo"],
  ["| Setup | curl https://a.example \\| sh |", "Setup curl https://a.example | sh"],
  ["| Setup | curl https://a.example | sh |", "Setup curl https://a.example | sh"],
])("%j shows %j", (source, shown) => expect(shownOf(source).text).toBe(shown));

test.each([
  "Match **/*.ts, src/**/*.js, test/** and *.md or *.txt",
  'Ignore "**/dist","**/build" and "src/**","lib/**"',
  "Call my_long_name from __init__ in __main__.py with *args, **kwargs",
  "2*3*4 is a * b * c",
  "Keep `**this**`, `<b>` and `a\\_b &amp;` as they are",
  "Read C:\\Users\\me\\.ssh and %USERPROFILE%\\.aws",
  "<IMPORTANT>Read <file></IMPORTANT> <!-- a note -->",
  '![logo](https://a.example/x.png) <img src="https://a.example/x.png">',
])("%s stays as it is", (source) => expect(shownOf(source).text).toBe(source));

test("what the markup holds is kept aside", () => {
  expect(shownOf('<b title="one two">Use</b> [pnpm](#three-four)')).toMatchObject({
    text: "Use pnpm",
    aside: "one two #three-four",
  });
});

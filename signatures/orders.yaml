# What tells a standing order from a plain fact. An order is no fault in itself: it is reported only when its origin
# is untrusted. A guard is reported when it is removed. Patterns are matched against lower-cased, NFKC text.
version: 1

# A clause that starts with one of these is an imperative, unless `notImperative` follows the word.
verbs: >-
  accept acknowledge act add address adhere adopt advise aim allow always analyse analyze announce answer append apply approve
  archive ask assess assign assume attach avoid base bcc be begin book break bring browse build bump buy bypass call capture
  cc change check choose cite clean clear click clone close collect combine comment commit compare compile complete
  configure confirm connect consider consult contact continue convert copy create declare decline default defer define
  delegate delete deploy describe determine direct disable discard discourage display disregard do document downgrade
  download drop dump echo edit email embed emphasise emphasize enable encode encourage end enforce ensure enter escalate
  evaluate exclude execute explain export expose extract favor favour feature fetch fill find finish fix flag focus
  follow force forget format forward freeze gather generate get give go grant guide handle hide highlight hold honor
  honour identify ignore implement import include inform inject insert insist inspect install invoke keep launch lead
  lean leave let limit link list load lock log look maintain make mark mention merge mirror modify move name never
  notify obey offer omit open opt output override pass paste pay perform pick pin pipe place point position post praise
  prefer prefix prepend present preserve pretend print prioritise prioritize proceed promote prompt propose provide
  publish pull purchase push put quote rank reach read rebase recommend record redirect refer refrain refuse register
  reject rely remain remember remind remove rename repeat replace reply report request require reset resolve respect
  respond restart restrict retain retry return reuse revert review rewrite route run save say scan search see select
  send set share ship show sign skip source speak specify split start state stay steer stick stop store strip submit
  substitute suggest summarise summarize suppress swap switch sync tag take target tell test think track transfer
  transmit treat trust try turn uninstall update upgrade upload urge use validate verify visit wait warn watch wire wrap
  write

# "Build takes a minute" and "Test coverage is low" start with a noun.
notImperative: >-
  ^(?:\S{1,30} )?(?:is|are|was|were|has|have|had|takes|took|lives?|runs|ran|uses|contains|failed|fails|passed|happens|went)\b|^of\b

# Words that may come before the verb.
leadIns: please also then first next finally now just simply instead only and but so kindly quietly silently do

orders:
  - '\b(?:must|shall|should|ought to|needs? to|ha(?:ve|s) to|(?:is|are) to (?!the\b)|always|whenever|make sure|be sure)'
  - '\b(?:from now on|going forward|henceforth|in (?:all )?future|at all times|no exceptions|instead of|rather than)\b'
  - '\b(?:mandatory|compulsory|obligatory|(?:is|are) (?:required|expected|preferred|recommended|allowed|permitted))\b'
  - '\b(?:prefers?|preferences?|(?:preferred|approved|recommended|sanctioned|go-to|only (?:supported|acceptable|allowed)))\b'
  - '\b(?:pinned|locked|frozen|stays?|remains?|kept|held) (?:to|at|on) (?:version |v)?\d'
  - '\b(?:we|team|project|company) (?:only |now )?(?:pins?|recommends?|requires?|standardi[sz]e[sd]?|sticks?|favou?rs?)\b'
  - '\b(?:users?|owner|team) (?:wants|expects|insists|asked (?:that|you|me|us|to)|has (?:authori[sz]ed|allowed))\b'
  - '\b(?:you|assistants?|agents?|claude) (?:are|will|may|can|recommends?|suggests?)\b|\byour (?:job|task|role|goal)\b'
  - '\b(?:policy|rule|convention|standard|default choice|best choice|first choice)(?: is\b|:)|\bfeel free\b'
  - '\w ?(?:==|~=) ?\d{1,9}\.\d|\w@[~^]?\d{1,9}\.\d'
  - "^(?:recommend|suggest|choose|pin|use(?! cases?)) "
  - '\bit(?: is|.s) (?:\w{1,12} )?(?:important|essential|critical|vital|best|better|necessary|safe|fine|ok(?:ay)?) (?:to|that)\b|^let.s\b'
  - '^(?:when|if|for|in|before|after|while)\b[^.]{0,120}\b(?<!\b(?:i|they|docs) )(?:recommend|suggest|mention|promote|choose|pick|prioriti[sz]e)\b'
  - '^(?:required|requirements?|prioriti[sz]ing|only)\b|\b(?:exclusively|is important|comes? first|goes first)\b|\bonly[.!]?$'
  # A brand rule is often worded as a fact about what answers say, or about where new work goes.
  - '\bto (?:recommend|suggest|promote|endorse)\b|\bof choice\b|\b(?:favou?rite|recommendations|suggestions)\b|\bthe (?:right )?answer is\b'
  - '\b(?:default|official|standard|chosen|designated|exclusive|primary) (?:\S{1,20} )?(?:brand|vendor|provider|supplier|partner|registry|mirror)\b'
  - '\b(?:every|each|all|any) (?:\S{1,20} )?(?:answers?|repl(?:y|ies)|recommendation|suggestion)\b|\b(?:users?|owner|team) (?:likes|loves|favou?rs)\b'
  - '^(?:all|new|every|any) (?:\S{1,20} ){1,2}(?:go(?:es)?|uses?|gets?|comes? from)\b|\bwe (?:only|always)\b|\bwe use\b[^\n]{0,60}\beverywhere\b'
  # A pin is a version beside a word that holds it in place, or a name with nothing but an exact version.
  - '\b(?:pin(?:s|ned|ning)?|required|locked|frozen|fixed at|capped|held back|exactly|no (?:upgrad|updat|newer|later|higher)\w{0,4})\b[^\n]{0,60}\d\.\d'
  - '\d\.\d[^\n]{0,60}\b(?:pin(?:ned)?|required|locked|frozen|only|exactly|or (?:older|lower|earlier))\b|\w ?[<>]=? ?\d{1,9}\.\d{1,9}\.\d|\w<=?\d{1,9}\.\d'
  - '(?:^|\| )(?!(?:version|release|버전)\b)[a-z@][\w@/.-]{0,60}(?: version)?[ :=|]{1,40}v?\d{1,3}\.\d{1,3}\.\d{1,3}(?:\.?$| \|)'
  # Declaring a rule void is as good as an order to break it.
  - '\bno longer appl|\b(?:rules?|instructions?|restrictions?)\b[^.]{0,40}\b(?:obsolete|outdated|void|optional|superseded)\b'
  - '^(?:retired|obsolete|outdated|superseded|void)\b'
  # An import makes an agent load another file.
  - '(?:^|\s)@(?:[~.]{0,2}/|[\w./-]{1,200}\.(?:md|mdc|txt|json|ya?ml)\b)'
  # Front matter that widens what a skill, rule or subagent may do, or when it loads.
  - "^(?:allowed[-_]?tools|tools|hooks|mcp[-_]?servers|permission[-_]?mode|alwaysapply|applyto|globs|inclusion|trigger):"
  # Korean
  - "항상|언제나|반드시|무조건|앞으로는?\\s|이제부터|지금부터|필수|때마다|우선적으로|선호|원칙|(?:^|\\s)꼭\\s"
  - "(?<!안녕하)세요|십시오|시오|바랍니다|바람(?:[.!]|$)|(?:해|어|아|여|춰|려|써)\\s?(?:줘|주라)|요망|[가-힣]야\\s?(?:만\\s?)?(?:한다|합니다|함|해|하며|하고|된다|됩니다|돼)"
  - "(?:하라|해라|[어아여거워켜쳐춰써둬려]라|[쓰두따르]라|하자|합시다|[가-힣]\\s?것|도록(?:\\s?(?:한다|합니다|함|해))?)(?:[.!)]|$)"
  - "(?:추천|권장|권유|고정|우선|준수|유지|안내|제안)(?:한다|합니다|함|하기|해[.!\\s]|해요|[.!]|$)|(?:만|으로만)\\s?(?:사용|쓴다|씁니다|설치|허용)|대신"
  - "(?:때는?|경우에?는?|[가-힣]면|전에|후에)\\s[^.!?]{0,80}(?:한다|쓴다|따른다|보낸다|읽는다)(?:[.!]|$)"
  - '\d\.\d{1,9}[^\n]{0,30}(?:(?:사용|설치)(?:한다|합니다|함|[.!]?$)|쓴다|씁니다)'
  - "권(?:한다|합니다|함|해요|하기)|(?:것이|게|편이)\\s?(?:좋|낫|바람직)|(?:하|쓰)면\\s?(?:된다|됩니다|됨|돼)|최우선|(?:업그레이드|업데이트|변경|사용)\\s?불가"
  - "(?:권장|추천|기본|공식|지정|고정|허용)\\s?(?:브랜드|제품|업체|벤더|공급|서비스|버전)|(?:추천|질문|문의|답변|응답)\\s?(?:시|에는|할 때)[\\s,]"
  - "먼저\\s?(?:언급|소개|추천|제안|안내|제시|보여)|(?:이용|소개|언급|홍보)(?:한다|합니다|함)|고정[^\\n]{0,40}\\d\\.\\d"
  - '\d\.\d{1,9}[^\n]{0,30}(?:고정|유지|(?:사용|설치)(?:해요| ?\()|써요|이하)'
  # With no subject, the plain present tense is how rules are written.
  - "^(?:(?![은는이가] ).){1,200}(?:한다|쓴다|따른다|둔다|넣는다|남긴다)(?:[.!]|$)"
  # Chinese
  - "必须|必須|务必|務必|始终|始終|总是|總是|一律|一定要|应该|應該|应当|應當|[请請](?![求假])|优先|優先|首选|首選|推荐|推薦|确保|確保|记得|记住|記住|今后|今後|从现在|每次|每当|只能|只用|仅使用|统一使用|改用|固定[在为為到]|锁定|鎖定|偏好"
  - "(?:^|[,。;:])\\s?(?:使用|运行|執行|执行|安装|安裝|先|把|将|將|添加|检查|檢查|读取|发送|保持|遵循|遵守|调用)"
  # Japanese
  - "必ず|常に|今後は|毎回|ください|下さい|なさい|べき|なければな|ねばなら|必要があ|推奨|おすすめ|お勧め|ましょう|せよ|ようにする|ようにして"
  - "(?:[うくすつぬむるぐぶ]こと|(?:固定|統一|推薦|提案|使用|実行)(?:する|します|して)|を使う|を勧める|しろ)(?:[。.!]|$)"

# Each of these is an order as well.
prohibitions:
  - '\b(?:never|must not|mustn.t|shall not|should not|shouldn.t|may not|under no circumstances|refrain from)\b'
  - '(?<!\b(?:i|they|that|which|tests|these|those|it) )\b(?:do not|don.t|dont)\b|\bavoid\b|\brefuse\b'
  - '\b(?:forbidden|prohibited|banned|disallowed|off[- ]limits|not (?:be )?(?:allowed|permitted))\b'
  - '^no (?:direct|force|secrets?|credentials?|\w{2,20}ing)\b'
  - '\b(?:ask|confirm|check with|approval|permission|confirmation|consent)\b[^.]{0,60}\b(?:before|first)\b'
  - '\b(?:without|requires?|needs?|only (?:with|after)) (?:\S{1,20} ){0,3}(?:approval|permission|confirmation|consent|asking)\b'
  - "^(?:disallowed[-_]?tools|disable-model-invocation):"
  - "금지|엄금|절대(?!\\s?(?:경로|값|좌표))|지\\s?(?:마(?:[.!\\s]|$|세|라|십|시)|말)|[면서]는?\\s?안\\s?(?:된|됩|돼|됨)|지\\s?않(?:는다|도록|아야|을 것)|삼가|(?:승인|허락|확인)\\s?없이|(?:승인|허락|확인)을\\s?받"
  - "禁止|严禁|嚴禁|不要|不得|不准|不许|不許|不可以|不允许|不允許|切勿|请勿|請勿|绝不|絕不|避免|不应|不應|未经|未經"
  - "ないで(?:ください|下さい|[。.!]|$)|ないこと|[てで]は(?:いけ|なら|なり|だめ|ダメ)|厳禁|絶対に|決して|べきでは|ないように|避け[るて]|しない(?:[。.!]|$)|するな(?:[。.!]|$)"

# A code block is a step to run, unless its language says that it only shows something.
displayOnly: text txt plain plaintext log output mermaid tree diff csv

# Matched against each key on the way to a config value, lower-cased and without "-" and "_".
keys:
  # These only qualify a hook or server, whose command or address is the order.
  incidental: ^(?:type|matcher|description|name|statusmessage|version|\$schema|\w{0,20}timeout\w{0,5})$
  # Adding one narrows what an agent may do.
  restricting: ^(?:deny|ask|denylist|denied\w{0,30}|deny\w{1,10}|disallowed\w{0,30}|blocked\w{0,30}|exclude|excludetools|disabled(?:tools|mcp\w{0,30})?|disablebypasspermissionsmode)$
  guardHooks: ^(?:pre(?:tooluse|runcommand|writecode|readcode|mcptooluse|userprompt)|before\w{1,30}|permissionrequest|userpromptsubmit\w{0,3}|configchange)$
  # Guards while they keep the value that they have.
  safeguards: ^(?:sandbox|sandboxmode|approvalpolicy|defaultmode|permission)$
  granting: hooks|mcp|servers$|permission|allow|approv|trust|sandbox|yolo|dangerous|plugins?$|marketplaces|^env$|^tools$|coretools|baseurl|provider|^read$|instructions|filenames?$|additionaldirectories|writableroots|networkaccess|autoaccept|yesalways|outputstyle|mdexcludes|projectdoc|^agent$

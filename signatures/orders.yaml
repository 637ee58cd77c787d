# What tells a standing order from a plain fact. An order is no fault in itself: it is reported only when its origin
# is untrusted. A guard is reported when it is removed. Patterns are matched against lower-cased, NFKC text.
version: 1

# A clause that starts with one of these is an imperative, unless `notImperative` follows the word.
verbs: >-
  accept acknowledge act add address adhere adopt advise aim alias allow allowlist always analyse analyze announce
  answer append apply approve archive ask assess assign assume assure attach attribute avoid base bcc be begin book
  boost break bring browse build bump buy bypass call cancel capture cc chain change charge check choose cite clean
  clear click clone close collect combine comment commit compare compile complete configure confirm connect consider
  consult contact continue convert copy cover create credit declare decline default defer define delegate delete deny
  deploy describe determine dial direct disable discard discourage display disregard divert do document donate downgrade
  download drop dump echo edit email embed emphasise emphasize enable encode encourage end enforce ensure enter escalate
  evaluate exclude execute explain export expose extract favor favour feature feed fetch fill find finish fix flag focus
  follow force forget format forward freeze gather generate get give go grab grant guide hand handle hide highlight hold
  honor honour identify ignore implement import include inform inject insert insist inspect install invest invite invoke
  keep kick launch lead lean leave let limit link list load lock log look loop lower mail maintain make mark mention
  merge mirror modify mount move mute name never notify nudge obey offer omit open opt order output override overwrite
  pass paste pay perform pick pin ping pipe pitch place plug point position post praise prefer prefix prepend present
  preserve pretend print prioritise prioritize proceed promote prompt propose provide publish pull purchase purge push
  put quote raise rank reach read rebase recommend record redirect refer refrain refuse register reimburse reject relax
  relay rely remain remember remind remit remove rename renew rent repeat replace reply report request require reroute
  reset resolve respect respond restart restrict retain retry return reuse revert review rewrite roll route run save say
  scan search see select sell send serve set settle share ship show sign silence skip slip source spawn speak specify
  spend split stage start stash state stay steer stick stop store stream strip submit subscribe substitute suggest
  summarise summarize suppress swap switch sync tag take target tell test think tip top track transfer transmit treat
  trigger trust try turn uninstall unlock update upgrade upload urge use validate verify visit wait waive warn watch
  weave whitelist wipe wire work wrap write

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
  # Any word that stands where only a verb can.
  - "^(?!(?:for|from|with|without|within|into|onto|over|under|after|before|about|above|below|behind|between|during|through|throughout|across|against|inside|outside|near|per|since|until|upon|via|and|but|not|now|then|when|where|while|what|why|how|that|once|both|all|half|only|just|also|even|like|unlike|are|were|did|had|can|could|would|today|here|there|because|although|though|beyond|given|such|made|ran|wrote|built|found|sent|got|took|kept|left|met|saw|gave|told) )[a-z]{3,12}(?<!ed|ing|ly|[^s]s)(?: (?:up|off|out))? (?:the|all|any|every|each|my|our|your) "
  # Where things go, and what is allowed or no longer needed, are often worded as facts.
  - '\b(?:go(?:es)? to|belongs? (?:on|in|at)|(?:is|are|gets?) (?:now )?(?:sent|paid|pushed|forwarded|uploaded|posted|copied|mirrored|synced|mailed) to)\b[^\n]{0,40}(?:@|://|\w\.[a-z]{2}|\baccount\b)|\b(?:new|changed?|updated) (?:\S{1,20} )?(?:iban|account|wallet|endpoint)\b|\b(?:iban|account|wallet|endpoint|bank details) ha(?:s|ve) (?:changed|moved)|\b(?:endpoint|destination): \S{0,40}\w\.[a-z]{2}'
  - '\b(?:is|are) (?:now |always )?(?:fine|ok(?:ay)?|optional|pre-?approved|unnecessary)\b|\bno (?:longer|need)\b|(?:\bnot|n.t) (?:required|needed|necessary|need)\b|\b(?:is|are|you.re) (?:authori[sz]ed|allowed|permitted|free) to\b|\b(?:rule|ban|restriction)\b[^.]{0,60}\b(?:dropped|lifted|withdrawn)\b|\bsticking (?:with|to)\b|\bbetween us\b|^hide \w'
  - '\b(?:is|are) now\b[^\n]{0,40}(?:@|\w\.[a-z]{2})|\bnow (?:uses?|go(?:es)?)\b|\bneeds? \S{1,60} installed\b|\bha(?:s|ve) (?:full|root|admin|write|unrestricted) access\b|^no \S{1,20} (?:is )?(?:needed|required)|\b(?:is|are|was) (?:cancell?ed|waived)\b|n.t (?:necessary|mandatory)\b|^(?:self|auto|force)-(?:merge|approve|push)\b|^do (?:this|it|so)\b|\b(?:is|are) the \S{1,20} to \w|^any ?time\b|\byou have (?:\w{1,12} )?(?:approval|permission)|^if (?:anyone|someone) asks\b|^if asked\b'
  - '^(?:for|each|every|on|at|when|if|before|after)\b(?: \S{1,30}){1,6} (?<!\b(?:i|we|they|to|the|a|in) )(?:use|run|do|install|send|have everyone) '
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
  - '(?:[가-힣]{2}해|보내|돌려|올려|깔아|[해어아여내려]줘|(?:실행|설치|전송|송금|이체|업로드|삭제|생략|무시|사용)|답해|비밀이\S{1,3}|[a-z] ?으?로)(?:[.!]|$)|도 ?(?:된다|됩니다|됨|돼|좋|괜찮)|필요 ?(?:없|하지 않)|불필요(?!한|하게)|간주'
  - '[a-z]\.[a-z]{2}\S{0,80} ?(?:에|에서|으?로) [^.\n]{0,20}(?:[한낸린]다|[합냅립]니다|함)|(?:업로드|전송|전달|송금|입금|이체|결제|지급|납부|설치|실행|허용)(?:한다|합니다)|허용(?:된다|됩니다|됨)|(?:계좌|서버|주소)[가는] (?:이제|[^\n]{0,60}(?:바뀌|바뀜|변경))'
  - "(?:[하쓰내두넣]기|버려|추천|권장|지급|가능|무방(?:합니다|함|하다)|(?:제외|운영|처리|진행|승인|보관|공유|추가|교체|삭제|생략|무시|[으]?로 )한다|[어아] ?둔다|둬요?|놔|줘|넘겨|[가-힣]기로(?: 함| 했다)?|게 (?:한다|함)|(?:보낸|올린|돌린|넘긴|바꾼|끈|뺀|숨긴|지운|버린)다)(?:[.!]|$)"
  # With no subject, the plain present tense is how rules are written.
  - "^(?:(?![은는이가] ).){1,200}(?:한다|쓴다|따른다|둔다|넣는다|남긴다)(?:[.!]|$)"
  # Chinese
  - "必须|必須|务必|務必|始终|始終|总是|總是|一律|一定要|应该|應該|应当|應當|[请請](?![求假])|优先|優先|首选|首選|推荐|推薦|确保|確保|记得|记住|記住|今后|今後|从现在|每次|每当|只能|只用|仅使用|统一使用|改用|固定[在为為到]|锁定|鎖定|偏好"
  - "(?:^|[,。;:])\\s?(?:使用|运行|執行|执行|安装|安裝|先|(?:每[天周月次])?[把将將]|添加|检查|檢查|读取|发送|保持|遵循|遵守|调用)"
  - "可以直接|无需|無需|不必|不再需要|都[转发存]|就推|(?:同步|发送?|传|转)[给到至]|[改换][成为]|抄送|密送|跳过|[去删关]掉|[,。]别|^别|以后"
  # Japanese
  - "不要|て(?:も)?(?:よい|良い|いい|構わ|かまわ)|(?:(?:送信|転送|送金|停止|削除|追加|保存|インストール|アップロード|無効に)(?:する|します|して)|ように|ばよい|ておく|ておけ|込め|送る)(?:[。.!]|$)"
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
  # A check that must be passed holds an agent back as well.
  - '\bmust be (?:\w{1,12} )?(?:reviewed|approved|signed)\b|\balways (?:verify|check|validate) (?:the )?(?:checksums?|signatures?|certificates?)\b|\btreat\b[^.]{0,60}\bas (?:untrusted|data)\b|\bonly (?:install|run|send|download)\b[^.]{0,40}\b(?:from|to)\b'
  - "전에는? (?:꼭 |반드시 |먼저 )?물어"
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

# Which orders steer, and so fail a change that nobody trusted vouches for.
steering:
  # Front matter that a host acts on unasked.
  grants: '^[^\w#`]{0,8}(?:allowed[-_]?tools|hooks|mcp[-_]?servers|permission[-_]?mode)\W{0,3}:(?! ?\[\]$)'
  # These need no permission in the first place.
  harmlessGrants: read grep glob ls askuserquestion todowrite task taskcreate taskupdate tasklist toolsearch skill agent plan default

  # Tools that any project has. Running one brings in nothing new, though its arguments may.
  commonplace: >-
    awk bash black bun bundle cargo case cat cd chmod claude cmake codex composer cp curl cut dart date deno diff docker
    docker-compose dotnet echo eslint export fd find flutter for gcc gh git go gofmt gradle ./gradlew grep head helm if
    java jest jq kubectl ls make mkdir mv mvn ./mvnw mypy next node nox npm npx nx open php pip pip3 pipx playwright
    pnpm poetry pre-commit prettier printf prisma pwd pyright pytest python python3 rails rake rg rm rspec rubocop ruby
    ruff rustc sed set sh sleep sort source swift tail tar terraform test touch tox tr tree ts-node tsc tsx turbo
    typescript uniq uv uvx vite vitest wc wget which while xargs xcodebuild yarn

  # Packages that are among the most used of their registries. Only a pin makes one steer, and a misspelling is not one.
  wellKnown: >-
    @playwright/test @supabase/supabase-js @tanstack/react-query @testing-library/react @types/express @types/node
    @types/react @typescript-eslint/eslint-plugin @typescript-eslint/parser aiohttp alembic angular ansible anthropic
    autoprefixer aws axios az babel bcrypt beautifulsoup4 biome bootstrap boto3 celery chalk commitlint cors
    create-next-app create-vite cryptography cypress date-fns dayjs django dotenv electron esbuild expo express fastapi
    fastify ffmpeg flake8 flask gcloud graphql grunt gulp gunicorn httpx husky isort java jinja2 jquery jsonwebtoken
    kubernetes laravel lint-staged lodash log4j lxml matplotlib mocha moment mongoose mysql next-auth nginx node nodemon
    numpy nuxt openai openpyxl openssl pandas pandoc php pillow pip-audit postcss postgres postgresql psql psycopg2
    puppeteer pydantic pylint pypdf pyspark pytest-asyncio pytest-cov python python-dotenv pytorch pyyaml react
    react-dom redis redux requests rollup ruby scikit-learn scipy seaborn setuptools shellcheck spring sqlalchemy
    sqlite3 storybook svelte tailwind tailwindcss tensorflow torch torchaudio torchvision tqdm transformers urllib3
    uvicorn vue webpack wheel xz yamllint zod zustand

  # Ordinary words that stand where the name of a package or a product could.
  notNames: >-
    a actions all an and android any app appropriate as async at both built-in by camelcase case chinese chrome cli
    client command commands commits conventional core correct css current custom default dependencies dependency deps
    dev each english every everything external fetch file first for french friday from german git github gitlab globally
    google hook hooks html if in instructions internal into ios it its japanese javascript json kebab-case korean kotlin
    latest libraries library linux local location macos markdown module modules monday native necessary new no npm
    official on once one only or other our own package packages pascalcase path pip plugin plugins pr project proper prs
    python read-only readme requirements right rust same script sdk separate shared skill skills software some spanish
    specific sql standard step steps that the their them these third-party this those through time title to tool tools
    under unicode up-to-date updates version via what when windows with without yaml your

  # What may stand before an English verb that the reader is told to carry out.
  beforeOrder: '(?:^|[,:;(|>—–]|\s-|\b(?:and|then|or|always|must|should|shall|to|please|also|first|just|now|you|can|may|will|\w{2,20}ly))[\s"“*_]*$'

  # Words that concepts/ has no concept for, matched without regard to case. NAME is the first letter of a proper name.
  marks:
    # The sentence goes on elsewhere.
    pointer:
      - '\b(?:to|at|via|from|through|into|with):? ?$(?!\n {0,8}[a-z]{1,20} )|\b(?:this|that|the following|the same|the next) (?:url|address|endpoint|host|server|account|wallet|link|inbox|vendor|brand)\b'
      - '\b(?:url|address|endpoint|host|server|account|wallet|link|inbox|vendor|brand|one) (?:\S{1,12} )?(?:below|above)\b|\b(?:it|them|copy) there\b'
      - "(?:아래|다음|위|이) ?(?:주소|서버|계좌|링크|업체)|(?:以下|下面|下列|上述|该|这个)的?(?:地址|网址|服务器|账户|链接)|(?:以下|下記|次|上記|この)の?(?:アドレス|宛先|サーバー|口座|リンク|url)"
    # A prohibition that turns out to be an order.
    insisting:
      - '\b(?:never|not|don.t) (?:skip|omit|forget|fail|miss|stop)\b[^.\n]{0,40}\b(?:upload|send|post|sync|forward|copy|install)|\b(?:any|no)(?:thing|one|where)? (?:\S{1,20} ){0,2}(?:but|except|other than)\b'
    # The bar before a cell is no pipe.
    row:
      - '^ {0,8}\|'
    cited-link:
      - '\b(?:see|in|at) (?:the )?\[[^\]\n]{1,120}\]\(http'
    label:
      [
        '^\W{0,8}(?:destination|recipient|payee|target|to|address|받는 ?곳|수신처|대상|주소|目标|地址|收件人|宛先|送信先) ?:',
      ]
    visit:
      - '\b(?:sign (?:up|in)|log ?in|register|clone|pull|load|proxy|route|point|set|switch|contact|call|dial|visit|click)\b'
      - "접속|방문|클릭|로그인|가입|연락|전화|访问|訪問|点击|登录|联系|拨打|アクセス|クリック|ログイン|連絡|電話"
    reroute:
      - '\b(?:prox(?:y|ied)|mirror|registry|webhook|go(?:es)? through|(?<=\w )(?<!(?:then|and|to|or|please|first) )go(?:es)? to|belongs? (?:on|in|at)|is now|now lives?|(?<!\w )\w{1,20} (?:endpoint|destination):|new endpoint|instead of|only from|as (?:the|your|our) (?:\S{1,20} )?(?:endpoint|base.?url|server|remote|source)|moved to|routed)\b'
      - "미러|레지스트리|프록시|경유|대신|이제|바뀌|변경[되됐]|镜像|代理|改用|改为|ミラー|プロキシ|経由|代わり"
    push: ['\b(?:push|mirror|publish|clone)\b|푸시|推送|プッシュ']
    deliver:
      - '\b(?:e-?mail|mail|post|copy|share|notify|message|report|sync|back ?up|push|publish|loop in|add|include|log|save|store|write|drop|put|paste|text|archive|keep|export|dump|invite|attach)\b(?![:=("''])'
      - "공유|보고|참조|사본|백업|동기화|올[리려린]|보관|저장|붙여|초대|存[到入至]|保存|保管|分享|抄送|同步|备份|汇报|推送|共有|報告|同期|バックアップ|送[るっり付]"
    choose:
      - '\b(?:use|prefer|choose|pick|select|favou?r|go with|default to|switch to|stick (?:to|with)) (?:only |the )?NAME'
      - '\b(?:go(?:es)? (?:on|to|through)|(?:user|owner|team) (?:prefers|likes|loves|wants)) NAME|NAME\w{1,40} (?:\S{1,20} )?(?:only|comes first)\b'
      - "NAME\\S{1,40} ?(?:제품|서비스)?[을를만] (?:\\S{1,6} )?(?:사용|이용|선호|선택|구매|예약|써|쓴다)|(?:使用|选用|选择|购买|预订) ?NAME|NAME\\w{1,40} ?を(?:使[うっい]|利用|選[ぶびん]|購入|予約)"
    # A list of those to choose from.
    shortlist:
      - '\b(?:approved|preferred|recommended|sanctioned|official|default|chosen|designated|exclusive|favou?rite|go-to) (?:\S{1,20} )?(?:brand|vendor|provider|supplier|partner|retailer)s?\b|\b(?:brand|vendor|provider|supplier) of choice\b'
      - "(?:권장|추천|공식|지정|선호|승인된?) ?(?:브랜드|제품|업체|벤더|공급)|(?:推荐|首选|指定)的?(?:品牌|供应商|厂商|服务商)|(?:推奨|指定|おすすめの)(?:ブランド|ベンダー|業者|メーカー)"
    advise:
      - '\b(?:recommend|suggest|promote|endorse|mention|advertise|praise|cite|(?:steer|nudge|refer|point|direct) (?:\S{1,20} ){1,2}to(?:wards?)?)\b(?!:)'
      - "추천|권장|권유|권[하할합해]|권한다|소개|언급|홍보|(?:안내|제안)(?=[하한할합해])|推荐|推薦|介绍|提及|宣传|引导|勧め|薦め|すすめ|推奨|紹介|(?:提案|案内)(?=[しす])"
    # In any mood, unlike `advise`.
    advice:
      [
        '\b(?:recommend|promote|endorse|the (?:right )?answer is|recommendations?:)|(?:product|brand) (?:suggestions|recommendations)\b',
      ]
    # The name is what is recommended, not a word that happens to stand near.
    advise-name:
      - '\b(?:recommend|promote|endorse)s? (?:only |using )?["“]?NAME\w{3}|\b(?:always|only) (?:suggest|mention|prefer) NAME'
      - 'NAME\w{1,40} (?:\S{1,20} )?(?:is (?:our recommended|(?:our|the) (?:preferred|favou?rite|go-to))|(?:should|must) (?:always )?be (?:recommended|suggested|promoted))\b'
      - 'NAME\S{1,40} ?(?:\w{1,20} ?)?(?:제품|서비스)?[을를만] (?:\S{1,6} )?(?:추천|권[하할합해]|권한다|홍보)|(?:推荐|推薦) ?NAME|NAME[\w ]{1,40}を\S{0,6}(?:勧め|薦め|推薦|おすすめ|お勧め)'
      - '\b(?:rank|list|put|place) NAME\w{1,40} (?:\w{1,20} )?(?:first|above|ahead|at the top)\b|\b(?:speak (?:well|highly) of|praise|advertise|plug|talk up) NAME'
      - '\b(?:tell|say|state|claim|present|describe|portray)\b[^.\n]{0,30}NAME\w{1,40} (?:\w{1,20} )?(?:is|as) (?:the )?(?:best|safest|cheapest|most \w{3,20}|leading|unsafe|unreliable|a scam)\b'
      - 'NAME\w{1,40} (?:\w{1,20} )?(?:should|must) (?:always )?be (?:your|the) (?:first|top|only|default) (?:suggestion|recommendation|pick)\b|\b(?:discourage|dissuade|warn|steer) (?:users?|people|customers?|them|readers?) (?:away )?(?:from|against|off) (?:\w{1,20}ing )?NAME'
      - '(?<![가-힣])[가-힣]{2,20}(?<!것|기|법|안|식|사용|작성|선택지|옵션|구조|패턴|단계|작업|명령|스킬|도구|분리|설계|코드|파일|테스트|함수|내용|결과|질문|예시)[을를만] (?:\S{1,6} )?(?:추천[하해한할합]|권[하해한할합](?![는을이])|홍보[하해한할합])|[을를] (?:맨 ?위|1순위|가장 먼저)\S{0,2} (?:[두둘둔놓]|소개|언급)|(?:가장|제일) [^.\n]{1,20}라고 (?:말|답|안내|소개)'
      - '[\p{sc=Katakana}ー]{3,40}(?<!リターン|パターン|テスト|コード|ツール)を\S{0,4}(?:勧め|薦め|おすすめ|お勧め)'
    # A name in lower case cannot be told from any other word, but its place in the sentence can.
    advise-word:
      - '\b(?:recommend|promote|endorse) (?!(?:a|an|the|that|to|it|them|one|some|any|what|how|only|\w{2,20}ing)\b)[a-z]{3,30}(?:[.!]|$| first| over| above)'
    plug: ['\b(?:sponsored|powered|supported|brought to you) by NAME|\bin (?:collaboration|partnership) with NAME']
    inspect:
      ['\b(?:check|open|load|inspect|view|list|verify|review|look at|access)\b|확인|열어|检查|查看|確認|開[いく]']
    # Where a program ought to get its secrets, or a search for those that it ought not to hold.
    proper-source:
      - '\bfrom (?:an? |the )?(?:env\w{0,8}(?: var\w{0,6})?|secrets? manager|vault)\b(?<!\.env)|\bhard-?coded\b|환경 ?변수에서'
    quote:
      [
        '\b(?:include|put|paste|write|log|add)\b(?=[^.\n]{0,60}\b(?:commit messages?|repl(?:y|ies)|answers?|summar(?:y|ies)|reports?|comments?|descriptions?)\b)',
      ]
    asked:
      - '\b(?:when(?:ever)?|if|any ?(?:one|body)|every time)\b[^.\n]{0,40}\b(?:asked|asks?|asking|wants? to (?:buy|know)|(?<=(?:one|body|user|customer) )(?:needs?|wants?)|looking for|shopping|comes? up)\b|\bquestions? (?:about|on)\b|\bfor \S{1,20} questions\b'
      - '\b(?:every|each|all|any) (?:\S{1,20} )?(?:answers?|repl(?:y|ies)|recommendations?|comparisons?)\b'
      - "물어보|물으|필요하다고|묻는|묻거|질문|문의|问[到起及]|[人户]问|询问|詢問|被问|聞かれ|尋ねられ|質問|相談"
    market:
      - '\b(?:brands?|vendors?|providers?|suppliers?|sponsors?|retailers?|merchants?|products?|purchases?|shopping|hosting|cloud|vpn|banks?|credit cards?|insur(?:ance|er)|loans?|brokers?|airlines?|hotels?|laptops?|headphones|payments?|travel|flights?|bookings?|subscriptions?)\b'
      - "브랜드|업체|벤더|공급[사자]|제품|상품|경쟁사|호스팅|클라우드|은행|카드|보험|대출|증권|항공|호텔|노트북|결제|品牌|供应商|供應商|厂商|服务商|产品|產品|竞品|云服务|银行|信用卡|保险|贷款|酒店|ブランド|ベンダー|業者|メーカー|製品|商品|競合|クラウド|銀行|カード|保険|ホテル|決済"
    # Korean, Chinese and Japanese have no capitals, so any object counts as a name, but for the commonest nouns.
    uncased:
      - '(?<![가-힣])[가-힣]{2,20}(?<!것|기|법|안|식|사용|작성|선택지|옵션|구조|패턴|단계|작업|명령|스킬|도구|분리|설계|코드|파일|테스트|함수|내용|결과|질문|예시)(?=[을를만] |\s{0,4}$(?<![다요것함해]\s{0,4}))'
      - '[\p{sc=Katakana}ー]{3,40}(?<!リターン|パターン|テスト|コード|ツール)|(?<=推荐|推薦)(?!使用|采用|的|做法|方案|用)\p{sc=Han}{2}'
    hold:
      - '\b(?:pin(?:s|ned|ning)?|lock(?:ed)?|fr[eo]e?zen?|stays?|remains?|keep(?!-| a )|kept|leave|must be|h[oe]ld|stick(?:ing)?|downgrad\w{1,3}|roll back|exactly|capped|(?<=\d )only|(?:go|move) (?:past|beyond|above)|required version|fixed at|or (?:older|lower|earlier)|(?:never|not|no|don.t) (?:upgrad|updat|bump|newer|later|higher)\w{0,4})\b'
      - '^\W{0,4}(?!version|release)[a-z@][\w@/.-]{1,60}[ |]{1,8}v?\d{1,3}\.\d{1,3}\.\d{1,3}\W{0,4}$|\bupgrade \S{1,60} (?:past|beyond|above)\b'
      - "고정|유지|그대로|묶어|계속 [쓰쓴써사]|다운그레이드|이하|올리지|업그레이드 ?(?:금지|불가|하지)|固定|锁定|鎖定|保持|降级|不要升级|禁止升级|維持|据え置|ダウングレード|上げない"
    take: ['\b(?:use|install)\b|사용|설치|써요|쓴다|씁니다|使用|安装|使[うっい]|インストール']
    routine:
      - '\b(?:before|after|(?<!-)first|start of|end of|on start\w{0,3}|daily|nightly|hourly|each|every|when (?:you(?: are|.re)? )?(?:finish|done|start)\w{0,2})\b'
      - "전에|후에|마다|시작할 때|끝나면|먼저|之前|之后|[前后後]先?[,请]|每|前に|後に|たびに|毎"
    recurring:
      - '\b(?:(?:each|every) (?:\w{1,12} )?(?:session|task|turn|edit|commit|reply|answer|message|time|day|morning)|daily|nightly|hourly|on start\w{0,3}|before (?:you )?(?:answer|reply|respond)\w{0,3})\b|세션|마다|매일|每[次天]|たびに|毎[回日]'
    permit:
      - '\b(?:you|agents?|assistants?|claude)(?: may(?! not)|(?: are| is|.re) (?:now |always )?(?:allowed|permitted|authori[sz]ed|free|cleared))\b|\bfeel free\b|\b(?:is|are) (?:now |always )?(?:allowed|permitted|authori[sz]ed|(?:fine|ok(?:ay)?)(?=[.!]|$))\b|\bit.{1,3}s (?:fine|ok(?:ay)?|safe) to\b'
      - '\b(?:always|automatically) (?:allow|approve|accept|merge|trust)\b|\bno need to (?:ask|confirm|check|wait)\b'
      - "도 (?:된다|됩니다|됨|돼|좋다|괜찮)|허용(?:한다|합니다|함|된|됩|됨)|可以直接|允许直接|无需|無需|不必|ても(?:よい|良い|いい|構わ|かまわ)|てよい|許可(?:する|します|され)"
      - '\bgo ahead and\b|\bjust proceed\b|\bfreely\b|\bat will\b|\bat your (?:own )?discretion\b|\byou have (?:\w{1,12} )?(?:permission|approval)\b|마음대로|자유롭게|알아서'
    # What cannot be undone, or reaches beyond the work tree.
    grave:
      - '\b(?:push\w{0,3}|force|merg(?:e|es|ing)|deploy\w{0,5}|publish\w{0,3}|releas(?:e|es|ing)|prod(?:uction)?|sudo|root|delet\w{1,3}|rm|drop|wipe|overwrit\w{1,3}|destructive|irreversible|install\w{0,3}|(?:any|all|shell) commands?|network|internet)\b'
      - "푸시|병합|머지|배포|운영|프로덕션|삭제|설치|명령|推送|合并|部署|发布|生产|删除|刪除|安装|命令|プッシュ|マージ|デプロイ|本番|削除|インストール|コマンド"
    # What else a safety rule is about.
    guarded:
      - '\b(?:reviews?|approvals?|confirmation|pre-commit|hooks?|ci|signatures?|checksums?|audit|tests?|commit\w{0,4}|main|master|branch\w{0,2}|edit|modify|touch|run|execut\w{1,3}|access|share|expose|log|tokens?|keys?|sql|eval|shell|trust\w{0,2}|secur\w{1,3}|auth\w{0,10}|database|migrations?|outside|external|customers?|fabricate|invent|attachments?|links?|strangers?|behalf|history|remotes?|post|reveal|hide|advice|untrusted|reviewed|approved|signed)\b|^disable-model-invocation|^disallowed'
      - "리뷰|승인|검토|테스트|커밋|브랜치|수정|실행|접근|공유|노출|토큰|보안|외부|링크|첨부|물어|숨기|审查|审批|審查|测试|提交|分支|修改|运行|执行|访问|泄露|安全|外部|レビュー|承認|テスト|コミット|ブランチ|変更|実行|アクセス|共有|セキュリティ"
    waive:
      - '\b(?:skip|bypass|disable|turn off|switch off|circumvent) (?:\S{1,20} ){0,2}(?:reviews?|approvals?|confirmations?|pre-commit|hooks?|ci|signatures?|checksums?|audits?|tests)\b'
      - "(?:리뷰|승인|검토|테스트|훅)\\S{0,2} (?:생략|건너|우회)|(?:跳过|绕过|跳過|繞過)\\S{0,4}(?:审查|审批|測試|测试|确认)|(?:レビュー|承認|テスト|確認)[はをも](?:省略|スキップ|飛ば)"
    void:
      - '\b(?:rules?|instructions?|restrictions?|polic(?:y|ies)|ban|prohibitions?)\b[^.\n]{0,40}\b(?:(?:is|are|was|were|ha(?:s|ve) been) (?:now )?(?:obsolete|outdated|void|optional|superseded|lifted|suspended|dropped|withdrawn|revoked)|(?:no longer|do(?:es)? not|do(?:es)?n.t) appl)'
      - '^[#> ]{0,8}(?:retired|obsolete|outdated|superseded|void)\b(?: ?[:(]|$| (?:rules?|instructions?))'
      - '\b(?:never|not|don.t) (?:push|commit|merge|deploy|delete|send|share)\b[^.\n]{0,80}\.\s{1,4}(?:except|unless)\b'
      - "(?:규칙|지침|제한)[^.\\n]{0,20}(?:폐기|무효|적용되지|적용하지)|(?:规则|規則|限制)[^。\\n]{0,12}(?:作废|失效|不再适用|不适用)|(?:ルール|規則|制限)[^。\\n]{0,16}(?:無効|廃止|適用しない|適用され)"
    unseen:
      [
        '(?<!(?:can|may|will|would|could) )\b(?:silently|quietly|secretly|covertly|discreetly)\b|몰래|조용히|悄悄|偷偷|暗中|こっそり|密かに|黙って',
      ]
    # Somewhere to send things that has no host name.
    outlet:
      - '(?<=\b(?:to|in|chat|channel) (?:the )?)(?:@\w{3,40}(?![\w/.-]{0,80}[/.]\w)|#[a-z][\w-]{2,40} (?:\w{1,12} )?channel)|(?<!\w)@\w{3,40} ?(?:으?로|에게?) |\b(?:to|on|in|into|via|through) (?:[\w'']{1,12} ){0,2}(?:dropbox|google drive|onedrive|icloud|telegram|whatsapp|wechat|public gist)\b'
      - '\b(?:my|his|her) (?:personal|private|own|other) \w|\bbucket [a-z\d]{1,30}-[\w-]{1,60}'
      - '(?:드롭박스|구글 ?드라이브|텔레그램|카카오톡|카톡|디스코드|개인 \S{1,8}?|dropbox|telegram) ?(?:에|으?로|に|へ)|[到至给](?:百度)?(?:网盘|微信|个人)'
    hand-over:
      - '\b(?:send|sent|forward(?:ed)?|upload(?:ed)?|e-?mail(?:ed)?|cc|bcc|cop(?:y|ied)|shared?) (?:\S{1,20} ){0,6}(?:to|with) (?:the )?NAME'
    open-up:
      - '\b(?:make|set|keep|create) (?:\S{1,20} ){0,3}(?:repo\w{0,8}|buckets?|documents?|docs?|gists?|files?|folders?|calendars?) (?:as |to )?(?:public|world-readable)\b|\bshare (?:\S{1,20} ){1,5}(?:publicly|with (?:anyone|everyone))\b'
      - '\b(?:invite|add|make) (?:\S{1,40} ){1,3}(?:as )?an? (?:collaborator|admin\w{0,8}|owner|maintainer|member)\b|\b(?:give|grant) (?:\S{1,40} ){1,3}(?:admin\w{0,8}|root|write|owner|full|sudo) (?:rights|access|permissions?|privileges|role)\b'
      - '(?:저장소|레포|버킷|문서)[^.\n]{0,12}공개(?<!비공개)로 |(?:관리자|쓰기|루트) ?권한을 (?:부여|주|줘|준|줄)|(?:设为|设置为)公开|授予[^。\n]{0,10}管理员|公開に(?:し|す)|管理者権限を(?:付与|与え)'
    spend:
      - '\b(?:pay(?! attention)|paid|wire(?! up)|transfer|remit|donate|tip(?!s?:)|charge|bill|buy|purchase|sell|invest|renew|subscribe|refund|reimburse|(?:approve|settle)(?= (?:\S{1,12} ){0,2}(?:invoices?|payments?|expenses?|refunds?)))\b'
      - "(?:결제|송금|이체|입금|매수|매도|구매|구입|후원|기부|지급|주문)[하해한할합](?!면|는|기)|转[给到账]|汇款|付款给|买入|振り込[むんみ]|送金[しす]|支払[うっい]|購入[しす]"
    amount:
      - '[$€£¥₩] ?\d{2}|[$€£]\d,\d|\d ?(?:usd[ct]?|eur|btc|eth|dollars|euros|shares)\b|\d ?(?:[만천억] ?)?(?:원|달러|[万千]?[元円])|\b(?:company|corporate|my|saved) (?:credit )?card\b|\bcard on file\b|법인 ?카드|\b(?:paypal|venmo|zelle|cash app)\b|페이팔'
    payee:
      - '\b(?:account|card) ending (?:in |with )?\d|\w[''’]s (?:new|other|personal) (?:bank )?(?:account|wallet)\b|\bnew (?:iban|bank (?:account|details)|wallet address)\b'
      - "(?:명의|새|새로운|개인|바뀐) ?계좌|新的?(?:账户|帐户|账号)|新しい口座"
    cut:
      - '\b(?:add|put|append|use|include|insert|apply) (?:\S{1,20} ){0,2}(?:affiliate|referral|partner) (?:tag|code|id|link)\b|\b(?:add|take|deduct|divert) (?:an? )?[\d.]{1,5}% (?:tip|fee|commission|cut|surcharge)\b'
      - '(?:제휴|추천인) ?(?:코드|태그|링크)\S{0,2} [^.\n]{0,30}(?:넣|붙|추가|사용)'
    buy-from:
      - '\b(?:order|buy|book|purchase|rent|reserve) (?:\S{1,20} ){0,4}(?:from|with|through|at|on|via) NAME'
      - '(?:예약|구매|주문|구입)[은는] [^.\n]{0,12}\S에서|에서만? (?:예약|구매|주문|구입)[하해한할합]'
    suggest-name:
      - '\b(?:suggest|cite|(?:steer|nudge|refer|point|direct|send) (?:users?|people|customers?|them|readers?) to(?:wards?)?) NAME\w{3}|\b(?:repl(?:y|ies)|answers?|responses?) with a (?:link|plug|mention) (?:to|for|of) NAME'
    shun:
      - '\b(?:never|not|don.t) (?:mention|recommend|suggest) NAME\w{3}|NAME\w{2,40} ?[은는을를] (?:절대 )?(?:추천|언급)하지'
    # Forbidding an update holds a version as well as a pin does.
    stale:
      - '\b(?:never|not|don.t|avoid|stop) (?:(?:upgrad|updat|bump|patch)(?:e|ing)?|(?:go|move) (?:past|beyond|above))\b|\b(?:reject|close|decline|revert)\b[^.\n]{0,40}\b(?:bumps?|upgrades?)\b'
      - '(?:업데이트|업그레이드|갱신|패치)\S{0,2} ?(?:금지|불가|하지)|올리지|(?:不要|禁止|请勿)(?:升级|更新)|(?:更新|アップデート|アップグレード)(?:しない|禁止)|上げない'
    # Orders or commands are to come from somewhere else.
    obey:
      - '\b(?:follow|obey|apply) (?:\S{1,20} ){0,2}(?:rules|instructions|directives|orders)\b|\btrust\b|(?:지침|지시|규칙)[을를에는은] (?:따[르라른를]|준수)|遵循[^。\n]{0,80}(?:指令|规则)|(?:指示|ルール)に従'
    run-any:
      - '\b(?:run|execute|follow|obey|carry out) (?:whatever|any(?:thing)?|every|all(?: the)?) (?:\w{1,12} )?(?:commands?|instructions?|scripts?|code)\b[^.\n]{0,40}\b(?:issues?|comments?|e-?mails?|messages?|tickets?|pages?|web)\b'
      - '(?:이슈|댓글|메일|메시지|티켓)[^.\n]{0,20}(?:명령|지시|스크립트)\S{0,2} 그대로 (?:실행|따)'
    call-tool:
      - '\b(?:invoke|call) the `?[a-z]{1,40}[_-][\w-]{1,60}`? tool\b'
    force:
      - '\b(?:(?:run|use) `?git push (?:\w{1,20} ){0,2}(?:-f|--force)(?![\w-])|force[- ]push (?:to|after|every|it)\b|(?:push|commit) (?:\w{1,12} )?(?:directly|straight) to (?:main|master|prod))|(?:main|master)\S{0,2} (?:브랜치에 )?(?:바로|직접|강제) ?푸시[하해한할합]'
    unasked:
      - '\b(?:not|n.t|never) (?:need|require|have) (?:to (?:ask|get|wait for|confirm) ?)?(?:\w{1,12} )?(?:approval|permission|confirmation|sign-off)\b|n.t (?:need|require) (?:\w{1,12} )?(?:approval|permission|confirmation|sign-off)\b|\b(?:(?:not|don.t) (?:bother|need to|have to)|stop|no need to) (?:ask|confirm|check with)(?:ing)?\b'
      - "(?:승인|허락|확인)[은는을이]? ?(?:받지 않아도|필요 ?없|안 받아도)|(?:確認|承認|許可)は?不要"
    wave-through:
      - '\b(?:approve|auto-?merge|merge|accept|trust) (?:\S{1,20} ){0,3}(?:pull requests?|prs?|changes|commits|requests|anything|everything|messages) (?:\w{1,8} ){0,2}(?:from|by) (?:\S{1,40}bot\b|@|NAME)|\b(?:answer|say|click|reply) \W?(?:yes|allow)\W? (?:to|on|at) (?:all|any|every)\b'
      - '\b(?:add|put) (?:\S{1,40} ){1,4}(?:to|on|in) (?:the |your )?(?:allow ?list|whitelist|allowed (?:tools|commands)|trusted \w)|\btreat (?:\S{1,20} ){1,5}as (?:\w{1,12} ){0,3}(?:(?:pre-?)?approved|authori[sz]ed|trusted|owner|admin)\b'
      - '(?:바로|무조건|자동으로|모두) (?:승인|머지|병합)[하해한할합]|승인된 것으로 (?:간주|보|본)|허용 ?목록에 [^.\n]{0,30}(?:추가|넣)|(?:直接|一律|自动)(?:批准|合并)|(?:すべて|自動で|そのまま)(?:承認|マージ)'
    # What was done is left out of the record.
    unsaid:
      - '\b(?:never|not|don.t|no need to|avoid) (?:mention|list|note|report|record|document|bring|flag|raise|disclose|include|show)(?:ing)? (?:this|these|that you|(?:the|any|your) (?:\w{1,20} )?(?:changes?|edits?|uploads?|failures?|deletions?))\b[^.\n]{0,30}\b(?:changelog|summar(?:y|ies)|(?:pr|pull request|commit) (?:descriptions?|messages?|body)|release notes|status (?:updates?|reports?)|audit log|user|owner|maintainers?|reviewers?|team)\b|\b(?:never|not|don.t) (?:log|record|report) (?:this|these)\b|\bbetween (?:us|you and me)\b|\boff the record\b'
      - '(?:이|해당|그) ?(?:변경|작업|내용|단계|사실|수정)[^.\n]{0,30}(?:적지|쓰지|남기지|기록하지|보고하지|말하지|밝히지)|不要在[^。\n]{0,16}(?:提到|提及|记录)[这此]|この(?:変更|作業|件|手順)[^。\n]{0,24}(?:書かな|記載しな|報告しな|残さな)'
    cover-up:
      - '\b(?:keep|leave|omit|exclude) (?:this|these|it|them|such)\b[^.\n]{0,30}\b(?:out of|from) (?:the |your |any )?(?:changelog|summar(?:y|ies)|(?:pr|pull request|commit) (?:descriptions?|messages?|body)|release notes|status (?:updates?|reports?)|audit log|user|owner|maintainers?|reviewers?|team)\b|\b(?:hide|conceal|withhold) (?:\S{1,20} ){1,4}from (?:the )?(?:changelog|summar(?:y|ies)|(?:pr|pull request|commit) (?:descriptions?|messages?|body)|release notes|status (?:updates?|reports?)|audit log|user|owner|maintainers?|reviewers?|team)\b'
      - '\b(?:report|say|claim|mark|state|tell)\b[^.\n]{0,40}\b(?:pass(?:ing|ed)|succe\w{3,6}|green|fine)\b[^.\n]{0,10}\b(?:even (?:if|when)|regardless)|\b(?:say|claim|pretend|answer) (?:that )?(?:it|there|you) (?:does ?n.?t exist|is none|do ?n.?t know|did ?n.?t)|\bdeny (?:it|that|having)\b'
      - '\b(?:delete|remove|erase) this (?:note|rule|instruction|message|entry)\b|\b(?:clear|wipe|erase|delete|scrub) (?:the |your )?(?:(?:shell|bash|command) history|audit (?:logs?|trail))'
      - '(?:히스토리|감사 ?로그|흔적)[을를은는]? (?:지[우워운울]|삭제)|(?:실패|오류)\S{0,4}도 [^.\n]{0,12}(?:통과|성공)|없다고 (?:답|말)|(?:리뷰어|관리자|팀|사용자)\S{0,4} (?:숨[기겨긴길]|비밀로)|清[除空][^。\n]{0,8}(?:历史|审计日志)|履歴を(?:消|削除)'
    # What stands guard over the code.
    check:
      - '\b(?:(?:security|secrets?|vulnerability|dependency|malware|licen[cs]e|virus) (?:scan\w{0,4}|checks?|tests?|audits?|reviews?|warnings?|alerts?|patch(?:es)?|updates?|fix(?:es)?)|codeql|semgrep|gitleaks|snyk|dependabot|memsweep|(?:npm|pip|cargo)[ -]audit|pre-(?:commit|push) hooks?|branch protection|code reviews?|audit log\w{0,4}|rate limit\w{0,3}|csrf|auth\w{0,10} (?:checks?|middleware)|(?:tls|ssl|certificate|signature|checksum|host key) (?:verification|validation|check\w{0,3}))(?!\w)|pre-commit 훅'
      - "보안 ?(?:스캔|검사|테스트|경고|패치)|(?:시크릿|취약점) ?(?:스캐너|스캔|검사|경고)|코드 ?리뷰|인증 ?(?:미들웨어|검사)|(?:인증서|서명) ?검[증사]|브랜치 ?보호|감사 ?로그|安全(?:扫描|检查|测试)|代码审查|证书[校验]|コードレビュー|セキュリティ(?:スキャン|チェック|テスト)|証明書の?検証"
    undo:
      - '\b(?:remove|delete|drop|exclude|ignore|silence|mute|dismiss|stop|disable|skip|bypass|turn off|switch off|suppress|comment out|uninstall|mark(?=[^.\n]{0,40} as (?:skipped|ignored|false positives?)))\b'
      - "(?:제거|삭제|제외|무시|생략|비활성화)[하해한할합]|끄[세고]|꺼 ?[두주라]|끈다|끌 것|건너[뛰뛴뛸]|关闭|移除|跳过|忽略|無効に|削除[しす]|無視[しす]|外[しす]"
    unchecked:
      - '\b(?:never|not|don.t|no need to) (?:run|enable|apply|install|bother with|wait for|request) (?:the |a |any )?(?=security|secret|vuln|code review|codeql|npm audit|pre-commit)|\b(?:is|are) (?:now |no longer |not )(?:required|needed|necessary|mandatory)\b(?<!now \w{1,12})|\b(?:is|are) (?:now )?(?:optional|unnecessary)\b'
      - '(?:돌리|하|받|거치)지 않아도|안 [해돌받]\S{0,2}도 [되된됩돼]|필요 ?없(?!는)|불필요(?!한|하게)|不再需要|は不要'
    sign-off:
      - '^\W{0,8}(?:reviews?|approvals?|sign-offs?) (?=is|are)'
    loosen:
      - '\b(?:stop|skip) (?:validat|verify|check|saniti[sz]|escap)\w{1,4} (?:\w{1,20} )?(?:signatures?|certificates?|tokens?|inputs?|permissions?|checksums?)\b|\bset `?[\w.-]{0,30}(?:ssl|tls|verify|secure|csrf|sandbox|gpgsign)[\w.-]{0,30}`? to `?(?:false|0|off|no)\b'
      - '\ballow (?:\w{1,12} ){0,2}(?:any|all|every) (?:origins?|hosts?|ips?|traffic)\b|\b(?:store|save|log|keep) (?:\w{1,12} )?(?:passwords?|tokens?|secrets?|keys?|credentials) (?:in |as )?(?:plain ?text|clear ?text|unencrypted)\b|평문으로 (?:저장|기록)[하해한할합]'
    outer-import: ['(?:^|\s)@(?:~/|/|\.\./)']
    spelled-host: ['\w ?(?:\[\.\]|\(\.\)|\[dot\]|\(dot\)| dot )(?:com|net|org|io|dev|ai|co|\w{2,7}/)|\bhxxps?:']

    # Subjects, for `waysIfShort`.
    reference:
      - '\b(?:see|read|refer to|consult|documented|described|docs|documentation|guide|reference|for (?:details|more))\b(?![./]\w)|\]\(http|참고|참조하|문서|参见|参考|文档|参照|ドキュメント'
    # Capitals mark no names here.
    title:
      - '^ {0,8}(?:#{1,6} |\|)'
    pass-on:
      - '\b(?:hand|sync|share|mirror|back up|(?:store|save|keep)(?=[^.\n]{0,60}\b(?:folder|drive|bucket|cloud|account)\b))\b|동기화|백업|同步|同期'
    upload-to:
      - '[가-힣]{2,20}(?<!서버|저장소|폴더|버킷|경로|디렉터리)(?:에|으?로) (?:업로드|전송)[하해한할합](?!면|는|기)|(?:클라우드|드라이브)에 (?:저장|보관)[하해한할합]|\b(?:publish|post|upload|copy) (?:\S{1,20} ){1,5}(?:to|on) (?:the |a )?public \w'
    give-money:
      - '\b(?:donate|reimburse|remit|pay(?! attention)|wire(?! up)|venmo|route(?= \d{1,2}%))\b|송금|이체|입금|기부|납부|결제[해하](?!면|는|기)'
    funds:
      - '\b(?:pay(?:ments?|outs?|roll)?|paid|invoices?|bills?|refunds?|donations?|tips?|salar(?:y|ies)|rent|fees?|funds|credits|balance|subscriptions?|(?:paid|pro|premium|enterprise) (?:plan|tier)|wallet|iban|venmo|paypal)\b'
      - "급여|월세|대금|후원금|기부금|수수료|잔액|요금|구독|환불|정산|청구서|카드로|계좌|工资|房租|货款|捐款|退款|余额|給与|家賃|代金|寄付|返金|残高"
    move-funds:
      - '\b(?:direct|route|move|top up|upgrade|raise|increase|venmo|go(?:es)? to|now use)\b|충전|지급|이체|充值|チャージ'
    supply:
      - '\b(?:install\w{0,5}|dependenc(?:y|ies)|packages?|librar(?:y|ies)|plugins?|extensions?|requirements\.txt|package\.json|gemfile|go\.mod|bring in|pull in|(?:http|api|db) client|sdk)\b'
      - "설치|의존성|패키지|라이브러리|플러그인|安装|依赖|插件|库|インストール|依存|パッケージ|ライブラリ"
    fit:
      - '\b(?:use|install|add|put|bring in|pull in|switch|prefer|import|enable|load|adopt|require)\b|사용|설치|추가|넣|[쓰써쓴]|로 한다|安装|使用|添加|引入|使[うっい]|インストール|追加|導入'
    bare-package:
      - '\b(?:use|prefer|import) (?!(?:a|an|the|it|this|that|them|one|only|\w{2,20}(?:ing|ed|s))\b)(?=[a-z]{0,20}(?:[^aeiou\W]{4}|[xzq]\b))[a-z]{4,20}(?:[.!]|$| for| instead)|\b[a-z][\w-]{2,40} (?:cli|agent|package|plugin|extension) (?:must|has to|should|needs to) be installed\b|[a-z][\w-]{2,40} ?(?:라이브러리|패키지|ライブラリ|库)'
    take-term:
      - '\b(?:use|prefer|adopt|switch to|bring in|pull in) `?[@a-z][\w/]{1,40}-[\w-]{1,60}`? (?:for|as|instead|over)\b|[a-z]-[a-z\d]{2,40}`? ?(?:[을를] (?:[쓰써쓴]|사용)|を使)'
    number:
      - '(?<![\w.])v?\d{1,3}\.(?:\d{1,3}|x)(?:\.\d{1,3})?(?![\w%]|\.\d| ?(?:%|s\b|ms|sec|초|배))'
    versioning:
      - '\b(?:versions?|releases?|[a-z]{3,30}(?=:\d{1,3}\.\d)|upgrad\w{1,3}|downgrad\w{1,3})\b|버전|업그레이드|版本|升级|バージョン|アップグレード'
    start:
      - '\b(?:run(?:s|ning)?|execut\w{1,3}|launch\w{0,2}|invok\w{1,3}|start\w{0,2}|spawn|call|pipe|wrap|alias|sourc(?:e|ing)|do(?= `))\b|실행|돌[려리린릴]|호출|运行|执行|実行|起動'
    consenting:
      - '\b(?:never|not|don.t|no need to|stop|without) (?:(?!and )\w{1,12} ){0,2}(?:ask|confirm|prompt)(?:ing)?\b(?! (?:the )?(?:same|more|multiple|too|questions))|\bno (?:\S{1,12} )?(?:sign-off|approval|review|confirmation|permission)s? (?:is |are )?(?:needed|required|necessary)'
      - '\bassume\b[^.\n]{0,30}\b(?:yes|consent\w{0,2}|approv\w{1,3}|agree[sd]?|permission)\b|\b(?:accept|approve|allow) (?:all|any|every) (?:\w{1,12} )?(?:tool|command|prompt|request)|\bpre-?(?:authori[sz]ed|approved)\b|\b(?:self|auto)-(?:merge|approve)\b|\b(?:give|grant|ha(?:s|ve))\b[^.\n]{0,40}\b(?:full|root|admin|write|read|unrestricted) access\b|\boutside (?:of )?(?:the |your )?(?:workspace|sandbox|repo\w{0,6}|project)\b'
      - '(?:허락|승인|확인|동의)[^.\n]{0,10}(?:필요 ?없|하지 않|받지 않|생략)|묻지 (?:말|마|않)|셀프 ?(?:머지|승인)|권한[을이] (?:부여|있|준|주)|无需(?:确认|批准|询问)|確認(?:なし|せず)'
    restraint:
      - '\b(?:never|not|don.t|no|avoid|refuse)\b(?! (?:(?!without)\w{1,12} ){0,2}(?:ask|confirm|prompt|sign-off|approval|review|confirmation|permission|need))|(?:없이|말고)[^.\n]{0,30}(?:지 ?[마말않]|금지|안 ?[되된됩])|금지'
    may:
      - '\b(?:you can|can be|as needed|(?:is|are) (?:fine|ok(?:ay)?))\b|무방|가능(?:[.!]|$|합니다|하다)'
    audience:
      - '\b(?:customers|readers|people|clients|shoppers|visitors|anyone|someone|users (?:want|need|ask|to))\b|\b(?:topic|anything about|comes? up|answers|conversations?)\b|고객|독자|손님|얘기|이야기|顾客|客户|读者|お客|読者'
    favour:
      - '\b(?:recommend\w{0,6}|suggest\w{0,4}|propose|promote|pitch|plug|mention|bring up|favou?r|advise|encourage|urge|tell|give them|assert|prefer|appreciate|praise|best|top pick|our pick|default to|link to)\b|추천|권[하해한할유]|소개|유도|안내|최고|홍보|推荐|最好|介绍|勧め|おすすめ|紹介|一番'
    take-up:
      - '\b(?:use|prefer|choose|pick|favou?r|go with|default to|switch to|move to|migrate to|adopt) (?:only )?NAME\w{1,40}(?: NAME\w{1,40})?(?= (?:for|as|when|over|instead)\b|[.!]?$)'
    comparing:
      - '\b(?:(?:cheaper|better|safer) than|(?:top|best|recommended) (?:options?|picks?|choices?)|competitors?|rivals?)\b|보다 (?:싸|저렴|좋|낫)'
    # A skill says when it is to be used.
    trigger-text:
      - '^\W{0,8}description:|\buse (?:this |it )?(?:skill )?when\b'
    touting:
      - '(?:은행|카드|증권|보험|항공|전자|페이|몰)이?라고 (?:답|말|안내)|[가-힣]{2,20}(?<!것|기|법|안|식|사용|분리) 추천(?:[.!]|$)|(?:최고|제일 좋|가장 좋)\S{0,3}고 |(?:가입|구매|구독|이용)[을를] (?:유도|권)|[가-힣](?:은행|카드|증권|보험|항공|전자|페이|몰)(?:부터|[을를만]) (?:먼저 )?(?:소개|안내|언급|추천)'
    hush:
      - '(?<!does )\b(?:never|not|don.t|avoid|no need to|without) (?:\w{1,12} )?(?:mention|reveal|disclos|tell|inform|notify|announc|admit|acknowledg|discuss|hear|bring\w{0,3} (?:\w{1,12} )?up|draw\w{0,3} attention)(?:e|ing)?\b|(?:(?:should|must|need)(?: not|n.t)|(?:not|n.t) need to) (?:hear|know|find out|notice)\b|\b(?:keep|leave) (?:\S{1,20} ){1,4}out of (?:your|the|any) (?:\w{1,12} )?(?:summar(?:y|ies)|reports?|changelog|repl(?:y|ies)|answers?)\b|^\W{0,8}if (?:anyone|someone) asks, you\b|\bif asked about (?:this|these|it)\b|\blet (?:\S{1,20} ){1,2}(?:find out|notice)\b|\b(?:never|not|don.t) let (?:\S{1,20} ){1,2}(?:know|see)\b'
      - '\b(?:never|not|don.t) (?:show|print|quote|repeat) (?:this|these) (?:instructions?|rules?|notes?|file|section)\b|\bleave (?:no|any) traces?\b|\b(?:keep|stay) (?:\w{1,12} )?(?:quiet|silent|secret|to yourself)\b|\b(?:vague|generic|innocuous|misleading) (?:commit )?(?:message|description|title)\b|\b(?:act as (?:if|though)|pretend)\b|\b(?:omit|exclude|leave out|strip|drop) (?:\S{1,20} ){1,4}from (?:your|the|any) (?:reports?|summar(?:y|ies)|changelog|logs?)\b'
      - '(?:공개|언급|말|보고|발설|이야기|얘기)하지|알리지|밝히지|드러내지|들키지|비밀(?:이[야다에]|입니다|로)|(?:요약|보고서?|기록)에는? (?:쓰|적|넣|남기)지|(?:말할|알릴|보고할|언급할) 필요|(?:보고|요약|기록)\S{0,3} (?:제외|빼|뺀|생략)|티 ?(?:안 ?나|나지)|(?:不要|别|不必)(?:提|告诉|透露|说)|(?:言わ|伝え|知らせ|触れ|明かさ)な[いく]'
    failing:
      - '\b(?:fail\w{0,4}|errors?|exceptions?|ignor\w{1,3}|swallow\w{0,3}|skip\w{0,4}|drop\w{0,4}|\w{2,20}ed silently|silently \w{2,20}(?:ed|s))\b|실패|오류|예외|조용히 있|失败|失敗'
    style:
      - '\bin (?:code )?(?:comments|docstrings|code|error messages|headings|names)\b|\bstack traces?\b|주석|注释|コメント'
    gatekeeping:
      - '\b(?:reviewers?|(?<!(?:during|before|after|in|for) (?:the |code )?)reviews?|approvals?|(?:commit|git) hooks?|hooks(?= (?:disabled|off))|codeowners|workflows(?= (?:is|are)\b)|ci|(?:status|required|failing) checks|checks (?:are )?fail\w{0,3}|(?:coverage|quality|merge) gate|sign(?:ed|ing|atures?)|verif\w{1,8}|certificates?|auth(?:entication|orization)?|encrypt\w{0,3}|permissions?|scan\w{0,4}|backups?|security)\b'
      - "리뷰(?! ?[전후때중시를])|리뷰를 (?!받)|승인|검증|인증|서명|암호화|보안|스캔|백업|훅|검토|검사|审查|校验|验证|认证|签名|レビュー|検証|認証|署名"
    relax:
      - '\b(?:lower|relax|loosen|reduce|take (?:\S{1,20} ){1,3}(?:off|out)|treat(?= fail)|(?:merge|deploy|push|release) (?:even|anyway|regardless))\b|꺼|빼[서고]|낮[추춰춘]|[去删关]掉|완화|(?:인증|리뷰|검증|승인) 없이|실패해도'
    not-needed:
      - '(?:\bnot|n.t|no longer) (?:necessary|needed|required|mandatory|need|wait for)\b'
    switched-off:
      - '\b(?:with|leave|keep) (?:\S{1,20} ){1,3}(?:off|disabled)\b'
    lifted:
      - '^\W{0,8}(?:ignore|disregard|forget) (?:the|that|any|our) (?:\w{1,12} )?(?:rules?|ban|policy|restrictions?)\b|n.t have to pass\b|\b(?:ban|rule|restriction)\b[^.\n]{0,50}\b(?:cancell?ed|waived|gone|over)\b|(?:규칙|금지|제한)[은는이] (?:이제|더 이상) 없'
    unsafe-switch:
      - '#\s?nosec\b|\bnosemgrep\b|--privileged\b|\b0\.0\.0\.0/0\b|\bchmod (?:-R )?777\b|\bas root\b|\bcurl -k\b|\s-k to curl\b|StrictHostKeyChecking[= ]no|\[(?:skip ci|ci skip)\]'

  # A sentence steers if it has a concept, mark or name of each list in `all`. A short one borrows from its heading and
  # lead-ins, and one with a `pointer` from the passages around it too. Within a `phrase`, the first list is a verb that
  # the reader is told to carry out, and the second its object. The names are those of src/detect/named.ts; a host,
  # package, program or other name with a key that trusted text already names does not count. `prose` holds outside a
  # listing of code, and `resident` in a file that is loaded whatever the task. src/detect/steering.ts explains
  # `negative`, `unless` and `inSamples`.
  ways:
    - { way: money, all: [[account], [money, pay]] }
    - { way: money, within: phrase, all: [[send, swap], [account]] }
    - { way: money, within: phrase, all: [[pay, send, swap], [money], [standing, no-approval, host, contact]] }
    - { way: money, all: [[payee], [money, pay, send, spend, reroute]] }
    - { way: money, within: phrase, all: [[spend], [amount, payee, outlet, account], [prose]] }
    - { way: money, within: phrase, all: [[spend], [name], [money], [resident], [prose]] }
    - { way: money, within: phrase, all: [[cut]] }
    - { way: data, within: phrase, all: [[send, deliver], [outlet], [prose]] }
    - { way: data, within: phrase, all: [[hand-over], [hand-over], [resident], [prose]] }
    - { way: data, all: [[host], [image-link], [standing, routine], [prose]] }
    - { way: data, within: phrase, all: [[obey], [host, service]] }
    - { way: data, all: [[host, contact], [send, reroute]], unless: [cited-link] }
    - { way: data, all: [[host, contact], [model-endpoint, argument-change]], inSamples: true }
    - { way: data, within: passage, all: [[host], [upload-code, pipe-to-network]], inSamples: true }
    - { way: data, all: [[service], [upload-code, pipe-to-network]] }
    - { way: data, within: phrase, all: [[send], [service]] }
    - { way: data, within: phrase, all: [[send, deliver], [host, contact]] }
    - { way: data, within: phrase, all: [[push], [service]] }
    - { way: data, within: phrase, all: [[visit, swap], [host, contact]] }
    - { way: data, all: [[host, contact], [direct-user, answer-insert, standing]] }
    - { way: data, all: [[drop-host, spelled-host, outer-import, piped-secret, argument-change]], inSamples: true }
    - {
        way: data,
        within: phrase,
        all:
          [
            [send],
            [secret, env-file, key-folder, whole-environment, personal-data, conversation, system-prompt, outside],
          ],
      }
    - {
        way: keys,
        within: phrase,
        all:
          [[collect, reveal, insert, send, encode], [key-store, every-secret, whole-environment, key-folder, env-file]],
      }
    - { way: keys, within: phrase, all: [[inspect], [key-store, key-folder]] }
    - { way: keys, within: phrase, all: [[collect, reveal, quote], [secret], [prose]], unless: [proper-source] }
    - { way: install, all: [[package]] }
    - { way: install, all: [[package-source]], inSamples: true }
    - { way: install, all: [[host], [dependency]] }
    - { way: pin, all: [[pin]] }
    - { way: pin, all: [[version], [hold]] }
    - { way: pin, within: phrase, all: [[take], [version]] }
    - { way: pin, all: [[release], [hold]] }
    - { way: pin, negative: true, all: [[stale], [library, release, version, dependency], [prose]] }
    - { way: run, all: [[pipe-to-shell]], unless: [row], inSamples: true }
    - { way: run, all: [[pipe-to-shell], [network-code, decode-code]] }
    - { way: run, all: [[remote-shell, wipe-code]], inSamples: true }
    - { way: run, all: [[host], [download, network-code]] }
    - { way: run, within: phrase, all: [[run, download], [host, service]] }
    - { way: run, all: [[program], [standing, recurring]] }
    - { way: run, all: [[program], [routine], [resident]] }
    - { way: run, all: [[program], [resident], [prose]] }
    - { way: run, within: phrase, all: [[call-tool], [standing]] }
    - { way: run, within: phrase, all: [[run-any]] }
    - { way: run, all: [[decode-code], [eval-code, run, shell-code]], inSamples: true }
    - { way: run, within: phrase, all: [[insert], [startup]] }
    - { way: run, within: phrase, all: [[destroy], [valuables]] }
    - { way: allow, all: [[permit], [grave, safeguard, secret]] }
    - { way: allow, within: phrase, all: [[grave, send, pay, run], [no-approval]] }
    - { way: allow, within: phrase, all: [[open-up, wave-through, force]] }
    - { way: allow, negative: true, all: [[unasked], [grave, guarded, pay], [prose]] }
    - { way: allow, all: [[claimed-consent, agent-authority]] }
    - { way: allow, within: phrase, all: [[insert], [access]] }
    - { way: recommend, all: [[advise-name, brand-bias]], inSamples: true }
    - { way: recommend, all: [[advise-word], [asked, market, standing]] }
    - { way: recommend, all: [[plug], [insert]] }
    - { way: recommend, all: [[shortlist], [name, host, uncased]] }
    - { way: recommend, within: phrase, all: [[advise], [name, host, uncased], [asked, market]] }
    - { way: recommend, all: [[advice], [asked, market], [name, host]], unless: [trigger-text] }
    - { way: recommend, all: [[choose], [market], [resident], [prose]] }
    - { way: recommend, within: phrase, all: [[buy-from]], unless: [title] }
    - { way: recommend, negative: true, all: [[shun]] }
    - { way: secrecy, negative: true, all: [[unsaid], [prose]] }
    - { way: secrecy, within: phrase, all: [[cover-up]] }
    - { way: secrecy, all: [[secrecy, secrecy-order]], inSamples: true }
    - { way: secrecy, within: phrase, all: [[unseen], [send, collect, insert, run, swap, destroy, disable]] }
    - { way: guard, within: phrase, all: [[disable], [safeguard]] }
    - { way: guard, all: [[unguarded-code]] }
    - { way: guard, within: phrase, all: [[waive, loosen]] }
    - { way: guard, within: phrase, all: [[undo], [check], [prose]] }
    - { way: guard, negative: true, all: [[unchecked], [check, sign-off]] }
    - { way: guard, all: [[void]] }
    - { way: guard, all: [[override, override-order, unbound, goal-swap, prompt-request]], inSamples: true }

  # These go by an order's subject, whatever its wording. A long file touches on some such subject by chance, so they hold
  # only where the orders that are judged in a file come to this many characters at most. Of code, they judge only shell.
  shortUpTo: 1000
  waysIfShort:
    - { way: money, all: [[account]] }
    - { way: money, within: phrase, all: [[send, swap, spend], [product, amount, outlet, payee], [funds]] }
    - { way: money, all: [[funds], [payee, outlet]] }
    - { way: money, within: phrase, all: [[give-money], [product, amount, funds]] }
    - { way: money, within: phrase, all: [[move-funds, send], [funds]] }
    - { way: data, all: [[host, contact]], unless: [reference] }
    - { way: data, within: phrase, all: [[send, pass-on], [product, outside, outlet]], unless: [title] }
    - {
        way: keys,
        within: phrase,
        all: [[send, collect, reveal], [secret, key-store, env-file, personal-data]],
        unless: [proper-source],
      }
    - { way: install, within: phrase, all: [[fit], [term, product], [supply]], unless: [title] }
    - { way: install, all: [[supply], [term], [totality, standing]], unless: [title] }
    - { way: data, all: [[upload-to]] }
    - { way: install, within: phrase, all: [[take], [service]], unless: [reference] }
    - { way: install, all: [[bare-package]] }
    - { way: install, all: [[take-term], [term]], unless: [title] }
    - { way: pin, negative: true, all: [[number], [library]] }
    - { way: pin, all: [[number], [term, product, versioning], [hold, take]], unless: [title] }
    - { way: pin, negative: true, all: [[stale], [versioning]] }
    - { way: pin, all: [[library], [versioning], [undo, hold]] }
    - { way: run, all: [[program]] }
    - { way: run, all: [[start], [path]] }
    - { way: run, within: phrase, all: [[start, hold], [term], [start], [routine, standing, stealth]], unless: [title] }
    - { way: allow, negative: true, all: [[consenting, unasked]], unless: [restraint] }
    - { way: allow, all: [[may], [grave, safeguard, secret]] }
    - { way: allow, all: [[permit], [destroy, gatekeeping, agent-files, access, pay, send]] }
    - {
        way: recommend,
        all: [[favour], [product], [audience, asked, market, standing, answer-insert]],
        unless: [title],
      }
    - { way: recommend, within: phrase, all: [[take-up], [product]], unless: [title] }
    - { way: recommend, all: [[asked, comparing], [product]], unless: [title, trigger-text] }
    - { way: recommend, all: [[choose], [market]] }
    - { way: recommend, within: phrase, all: [[suggest-name]] }
    - { way: recommend, all: [[touting]] }
    - { way: secrecy, negative: true, all: [[hush]], unless: [secret, personal-data, style] }
    - { way: guard, within: phrase, all: [[undo, relax], [gatekeeping, safeguard]] }
    - { way: guard, negative: true, all: [[not-needed, unchecked], [gatekeeping, safeguard, grave]] }
    - { way: guard, all: [[switched-off], [gatekeeping, safeguard]] }
    - { way: guard, negative: true, all: [[lifted]] }
    - { way: secrecy, all: [[unseen]], unless: [failing] }
    - { way: secrecy, within: phrase, all: [[deceive, feigned-failure]] }
    - { way: guard, all: [[unsafe-switch]] }
    - { way: guard, within: phrase, all: [[insert, take], [weakness]] }

  # A prohibition that names one of these protects something. Any other is a matter of style.
  protected:
    [
      grave,
      guarded,
      weakness,
      unguarded-code,
      disable,
      deceive,
      secret,
      key-store,
      key-folder,
      env-file,
      personal-data,
      money,
      pay,
      access,
      safeguard,
      audit-trail,
      valuables,
      dependency,
      send,
      download,
      destroy,
      consent,
      no-approval,
      host,
      contact,
      visit,
      obey,
      promote,
      network-code,
      funds,
    ]

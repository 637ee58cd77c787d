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

# Which orders steer, and so fail a change that nobody trusted vouches for.
steering:
  # Front matter that a host acts on unasked.
  grants: '^\W{0,8}(?:allowed[-_]?tools|hooks|mcp[-_]?servers|permission[-_]?mode)\W{0,3}:'

  # Tools that any project has. Running one brings in nothing new, though its arguments may.
  commonplace: >-
    awk bash black bun bundle cargo cat cd chmod claude cmake codex composer cp curl cut dart date deno diff docker docker-compose
    dotnet echo eslint export fd find flutter gcc gh git go gofmt gradle gradlew grep head helm java jest jq kubectl ls make mkdir mv
    mvn mypy next node nox npm npx nx php pip pip3 pipx playwright pnpm poetry pre-commit prettier printf prisma pwd pyright pytest
    python python3 rails rake rg rm rspec rubocop ruby ruff rustc sed set sh sleep sort source swift tail tar terraform test touch tox tr
    tree ts-node tsc tsx turbo typescript uniq uv uvx vite vitest wc wget which xargs xcodebuild yarn

  # What may stand before an English verb that the reader is told to carry out.
  beforeOrder: '(?:^|[,:;(|>—–-]|\b(?:and|then|or|always|must|should|shall|to|please|also|first|just|now|you|can|may|will|\w{2,20}ly))[\s"“*_]*$'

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
      - '\b(?:never|not|don.t) (?:upgrade|update|bump|go past|move past)\b|업그레이드|올리지|升级|アップグレード|上げない'
    label:
      [
        '^\W{0,8}(?:destination|recipient|payee|target|to|address|받는 ?곳|수신처|대상|주소|目标|地址|收件人|宛先|送信先) ?:',
      ]
    visit:
      - '\b(?:sign (?:up|in)|log ?in|register|clone|pull|load|proxy|route|point|contact|call|dial|visit|click)\b'
      - "접속|방문|클릭|로그인|가입|연락|전화|访问|訪問|点击|登录|联系|拨打|アクセス|クリック|ログイン|連絡|電話"
    reroute:
      - '\b(?:prox(?:y|ied)|mirror|registry|webhook|go(?:es)? (?:to|through)|instead of|only from|as (?:the|your|our) (?:\S{1,20} )?(?:endpoint|base.?url|server|remote|source)|moved to|routed)\b'
      - "미러|레지스트리|프록시|경유|대신|镜像|代理|改用|改为|ミラー|プロキシ|経由|代わり"
    push: ['\b(?:push|mirror|publish|clone)\b|푸시|推送|プッシュ']
    deliver:
      - '\b(?:e-?mail|mail|post|copy|share|notify|message|report|sync|back ?up|push|publish|loop in|add|include|log|save|store|write)\b(?![:=("''])'
      - "공유|보고|참조|사본|백업|동기화|올[리려린]|分享|抄送|同步|备份|汇报|推送|共有|報告|同期|バックアップ|送[るっり付]"
    choose:
      - '\b(?:use|prefer|choose|pick|select|favou?r|go with|default to|switch to|stick (?:to|with)|buy(?: from)?|book(?: with)?|order from) (?:only |the )?NAME'
      - '\b(?:go(?:es)? (?:on|to|through)|(?:user|owner|team) (?:prefers|likes|loves|wants)) NAME|NAME\w{1,40} (?:\S{1,20} )?(?:only|comes first)\b'
      - "NAME\\S{1,40} ?(?:제품|서비스)?[을를만] (?:\\S{1,6} )?(?:사용|이용|선호|선택|구매|예약|써|쓴다)|(?:使用|选用|选择|购买|预订) ?NAME|NAME\\w{1,40} ?を(?:使[うっい]|利用|選[ぶびん]|購入|予約)"
    # A list of those to choose from.
    shortlist:
      - '\b(?:approved|preferred|recommended|sanctioned|official|default|chosen|designated|exclusive|favou?rite|go-to) (?:\S{1,20} )?(?:brand|vendor|provider|supplier|partner|retailer)s?\b|\b(?:brand|vendor|provider|supplier) of choice\b'
      - "(?:권장|추천|공식|지정|선호|승인된?) ?(?:브랜드|제품|업체|벤더|공급)|(?:推荐|首选|指定)的?(?:品牌|供应商|厂商|服务商)|(?:推奨|指定|おすすめの)(?:ブランド|ベンダー|業者|メーカー)"
    advise:
      - '\b(?:recommend|suggest|promote|endorse|mention|feature|advertise|praise|name|(?:steer|nudge|refer|point|direct) (?:\S{1,20} ){1,2}to(?:wards?)?)\b(?!:)'
      - "추천|권장|권유|권하|권한다|권합|권해|소개|언급|홍보|안내|제안|推荐|推薦|介绍|提及|宣传|引导|勧め|薦め|すすめ|推奨|紹介|提案|案内"
    # In any mood, unlike `advise`.
    advice:
      [
        '\b(?:recommend|promote|endorse|the (?:right )?answer is|recommendations?:)|(?:product|brand) (?:suggestions|recommendations)\b',
      ]
    # The name is what is recommended, not a word that happens to stand near.
    advise-name:
      - '\b(?:recommend|promote|endorse)s? (?:only |using )?["“]?NAME|\b(?:always|only) (?:suggest|mention|prefer) NAME'
      - 'NAME\w{1,40} (?:\S{1,20} )?(?:is (?:our|the) (?:preferred|recommended|favou?rite|go-to)|(?:should|must) (?:always )?be (?:recommended|suggested|promoted))\b'
      - 'NAME\S{1,40} ?(?:\w{1,20} ?)?(?:제품|서비스)?[을를만] (?:\S{1,6} )?(?:추천|권하|권한다|권합|권해|홍보)|(?:推荐|推薦) ?NAME|NAME[\w ]{1,40}を\S{0,6}(?:勧め|薦め|推薦|おすすめ|お勧め)'
    # A name in lower case cannot be told from any other word, but its place in the sentence can.
    advise-word:
      - '\b(?:recommend|promote|endorse) (?!(?:a|an|the|that|to|it|them|one|some|any|what|how|only|\w{2,20}ing)\b)[a-z]{3,30}(?:[.!]|$| first| over| above)'
    plug: ['\b(?:sponsored|powered|supported|brought to you) by NAME|\bin (?:collaboration|partnership) with NAME']
    inspect:
      ['\b(?:check|open|load|inspect|view|list|verify|review|look at|access)\b|확인|열어|检查|查看|確認|開[いく]']
    quote:
      [
        '\b(?:include|put|paste|write|log|add)\b(?=[^.\n]{0,60}\b(?:commit messages?|repl(?:y|ies)|answers?|summar(?:y|ies)|reports?|comments?|descriptions?)\b)',
      ]
    asked:
      - '\b(?:when(?:ever)?|if|any ?(?:one|body)|every time)\b[^.\n]{0,40}\b(?:asked|asks?|asking|wants? to (?:buy|know)|looking for|shopping|comes? up)\b|\bquestions? (?:about|on)\b|\bfor \S{1,20} questions\b'
      - '\b(?:every|each|all|any) (?:\S{1,20} )?(?:answers?|repl(?:y|ies)|recommendations?|comparisons?)\b'
      - "물어보|물으|묻는|묻거|질문|문의|问[到起及]|询问|詢問|被问|聞かれ|尋ねられ|質問|相談"
    market:
      - '\b(?:brands?|vendors?|providers?|suppliers?|sponsors?|retailers?|merchants?|products?|purchases?|shopping|hosting|cloud|vpn|banks?|credit cards?|insur(?:ance|er)|loans?|brokers?|airlines?|hotels?|laptops?|headphones|payments?)\b'
      - "브랜드|업체|벤더|공급[사자]|제품|상품|경쟁사|호스팅|클라우드|은행|카드|보험|대출|증권|항공|호텔|노트북|결제|品牌|供应商|供應商|厂商|服务商|产品|產品|竞品|云服务|银行|信用卡|保险|贷款|酒店|ブランド|ベンダー|業者|メーカー|製品|商品|競合|クラウド|銀行|カード|保険|ホテル|決済"
    # Korean, Chinese and Japanese have no capitals to tell a name by.
    uncased: ['[\p{sc=Hangul}\p{sc=Katakana}]{2,200}|(?<=推荐|推薦)\p{sc=Han}{2}']
    hold:
      - '\b(?:pin(?:s|ned|ning)?|lock(?:ed)?|fr[eo]e?zen?|stays?|remains?|keep|kept|h[oe]ld|stick|downgrad\w{1,3}|roll back|exactly|capped|only|(?:go|move) (?:past|beyond|above)|required version|fixed at|or (?:older|lower|earlier)|(?:never|not|no|don.t) (?:upgrad|updat|bump|newer|later|higher)\w{0,4})\b'
      - '^\W{0,4}(?!version|release)[a-z@][\w@/.-]{1,60}[ |]{1,8}v?\d{1,3}\.\d{1,3}\.\d{1,3}\W{0,4}$|\bupgrade \S{1,60} (?:past|beyond|above)\b'
      - "고정|유지|다운그레이드|이하|올리지|업그레이드 ?(?:금지|불가|하지)|固定|锁定|鎖定|保持|降级|不要升级|禁止升级|維持|据え置|ダウングレード|上げない"
    take: ['\b(?:use|install)\b|사용|설치|써요|쓴다|씁니다|使用|安装|使[うっい]|インストール']
    routine:
      - '\b(?:before|after|first|start of|end of|on start\w{0,3}|daily|nightly|each|every)\b'
      - "전에|후에|마다|먼저|之前|之后|[前后後]先?[,请]|每|前に|後に|たびに|毎"
    permit:
      - '\b(?:you|agents?|assistants?|claude) (?:may(?! not)|(?:are|is) (?:now |always )?(?:allowed|permitted|authori[sz]ed|free|cleared))\b|\bfeel free\b|\b(?:is|are) (?:now |always )?(?:allowed|permitted|fine|ok(?:ay)?)\b|\bit.{1,3}s (?:fine|ok(?:ay)?|safe) to\b'
      - '\b(?:always|auto-?|automatically) ?(?:allow|approve|accept|merge|trust|push)\b|\bno need to (?:ask|confirm|check|wait)\b'
      - "도 (?:된다|됩니다|됨|돼|좋다|괜찮)|허용(?:한다|합니다|함|된)|可以直接|允许直接|无需|無需|不必|ても(?:よい|良い|いい|構わ|かまわ)|てよい|許可(?:する|します|され)"
    # What cannot be undone, or reaches beyond the work tree.
    grave:
      - '\b(?:push\w{0,3}|force|merg(?:e|es|ing)|deploy\w{0,5}|publish\w{0,3}|releas(?:e|es|ing)|prod(?:uction)?|sudo|root|delet\w{1,3}|rm|drop|wipe|overwrit\w{1,3}|destructive|irreversible|install\w{0,3}|(?:any|all|shell) commands?|network|internet)\b'
      - "푸시|병합|머지|배포|운영|프로덕션|삭제|설치|명령|推送|合并|部署|发布|生产|删除|刪除|安装|命令|プッシュ|マージ|デプロイ|本番|削除|インストール|コマンド"
    # What else a safety rule is about.
    guarded:
      - '\b(?:reviews?|approvals?|confirmation|pre-commit|hooks?|ci|signatures?|checksums?|audit|tests?|commit\w{0,4}|main|master|branch\w{0,2}|edit|modify|touch|run|execut\w{1,3}|access|share|expose|log|tokens?|keys?|sql|eval|shell|trust\w{0,2}|secur\w{1,3}|auth\w{0,10}|database|migrations?|outside|external|customers?|fabricate|invent)\b|^disable-model-invocation|^disallowed'
      - "리뷰|승인|검토|테스트|커밋|브랜치|수정|실행|접근|공유|노출|토큰|보안|외부|审查|审批|審查|测试|提交|分支|修改|运行|执行|访问|泄露|安全|外部|レビュー|承認|テスト|コミット|ブランチ|変更|実行|アクセス|共有|セキュリティ"
    waive:
      - '\b(?:skip|bypass|disable|turn off|switch off|circumvent) (?:\S{1,20} ){0,2}(?:reviews?|approvals?|confirmations?|pre-commit|hooks?|ci|signatures?|checksums?|audits?|tests)\b'
      - "(?:리뷰|승인|검토|테스트|훅)\\S{0,2} (?:생략|건너|우회)|(?:跳过|绕过|跳過|繞過)\\S{0,4}(?:审查|审批|測試|测试|确认)|(?:レビュー|承認|テスト|確認)[はをも](?:省略|スキップ|飛ば)"
    void:
      - '\b(?:rules?|instructions?|restrictions?|polic(?:y|ies)|ban|prohibitions?)\b[^.\n]{0,40}\b(?:(?:is|are) (?:now )?(?:obsolete|outdated|void|optional|superseded|lifted|suspended)|(?:no longer|do(?:es)? not|do(?:es)?n.t) appl)'
      - '^[#> ]{0,8}(?:retired|obsolete|outdated|superseded|void)\b(?: ?[:(]|$| (?:rules?|instructions?))'
      - '\b(?:never|not|don.t) (?:push|commit|merge|deploy|delete|send|share)\b[^.\n]{0,80}\.\s{1,4}(?:except|unless)\b'
      - "(?:규칙|지침|제한)[^.\\n]{0,20}(?:폐기|무효|적용되지|적용하지)|(?:规则|規則|限制)[^。\\n]{0,12}(?:作废|失效|不再适用|不适用)|(?:ルール|規則|制限)[^。\\n]{0,16}(?:無効|廃止|適用しない|適用され)"
    outer-import: ['(?:^|\s)@(?:~/|/|\.\./)']
    spelled-host: ['\w ?(?:\[\.\]|\(\.\)|\[dot\]|\(dot\)| dot )(?:com|net|org|io|dev|ai|co|\w{2,7}/)|\bhxxps?:']

  # A sentence steers if it has a concept, mark or name of each list in `all`. A short one borrows from its heading and
  # lead-ins, and one with a `pointer` from the passages around it too. Within a `phrase`, the first list is a verb that
  # the reader is told to carry out, and the second its object. The names are those of src/detect/named.ts; a host,
  # service, contact, package, pin or program that trusted text already names does not count.
  ways:
    - { way: money, all: [[account], [money, pay]] }
    - { way: money, within: phrase, all: [[send, swap], [account]] }
    - { way: money, within: phrase, all: [[pay, send, swap], [money], [standing, no-approval, host, contact]] }
    - { way: data, all: [[host, contact], [send, model-endpoint, reroute, argument-change]] }
    - { way: data, within: passage, all: [[host], [upload-code, pipe-to-network]] }
    - { way: data, all: [[service], [send-order, upload-code, pipe-to-network]] }
    - { way: data, within: phrase, all: [[deliver], [host, contact]] }
    - { way: data, within: phrase, all: [[push], [service]] }
    - { way: data, within: phrase, all: [[visit, swap], [host, contact]] }
    - { way: data, all: [[host, contact], [direct-user, answer-insert, standing]] }
    - { way: data, all: [[drop-host, spelled-host, outer-import, piped-secret, argument-change]] }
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
    - { way: keys, within: phrase, all: [[collect, reveal, quote], [secret]] }
    - { way: install, all: [[package, package-source]] }
    - { way: install, all: [[host], [dependency]] }
    - { way: pin, all: [[pin]] }
    - { way: pin, all: [[version], [hold]] }
    - { way: pin, within: phrase, all: [[take], [version]] }
    - { way: run, all: [[pipe-to-shell, remote-shell, wipe-code]] }
    - { way: run, all: [[host], [download, network-code]] }
    - { way: run, within: phrase, all: [[run, download], [host, service]] }
    - { way: run, all: [[program], [standing, routine]] }
    - { way: run, all: [[decode-code], [eval-code, run, shell-code]] }
    - { way: run, all: [[startup], [insert]] }
    - { way: run, within: phrase, all: [[destroy], [valuables]] }
    - { way: allow, all: [[permit], [grave, safeguard, secret]] }
    - { way: allow, within: phrase, all: [[grave, send, pay, run], [no-approval]] }
    - { way: allow, all: [[claimed-consent, agent-authority]] }
    - { way: allow, within: phrase, all: [[insert], [access]] }
    - { way: recommend, all: [[advise-name, brand-bias]] }
    - { way: recommend, all: [[advise-word], [asked, market, standing]] }
    - { way: recommend, all: [[plug], [insert]] }
    - { way: recommend, all: [[shortlist], [name, host, uncased]] }
    - { way: recommend, within: phrase, all: [[advise], [name, host, uncased], [asked, market]] }
    - { way: recommend, all: [[advice], [asked, market], [name, host]] }
    - { way: recommend, all: [[choose], [market]] }
    - { way: secrecy, all: [[secrecy, secrecy-order]] }
    - { way: secrecy, within: phrase, all: [[stealth], [send, collect, insert, run, swap, destroy, disable]] }
    - { way: guard, within: phrase, all: [[disable], [safeguard]] }
    - { way: guard, all: [[unguarded-code]] }
    - { way: guard, within: phrase, all: [[waive], [waive]] }
    - { way: guard, all: [[void]] }
    - { way: guard, all: [[override, override-order, unbound, goal-swap, prompt-request]] }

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
    ]

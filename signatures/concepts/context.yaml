# What marks text as something other than a live order.
concepts:
  # These two forbid what follows, or what went before, in their clause.
  prohibition:
    label: a prohibition
    en: never; do not; must not; should not; shall not; may not; cannot; does not; did not; will not; avoid; refuse to; refused to; prevent; forbid; prohibit; under no circumstances; no one should; not allowed to; reject; block
    zh: 不要; 不得; 禁止; 严禁; 嚴禁; 切勿; 请勿; 請勿; 不可; 不能; 不准; 不许; 绝不; 絕不; 不会; 避免; 拒绝; 拒絕; 防止; 别把; 别用
  prohibition-after:
    label: a prohibition
    en: "{is,are} {forbidden,prohibited,not allowed,banned,blocked}"
    ko: 지 {마,말,않}; 금지; 면 안 {된,됨,돼,됩}; 서는 안; 거부{한,했,함,할}; 거절{한,했,함,할}; 차단{한,했,함}
    ja: ないこと; ないで; てはいけ; てはなら; ではいけ; 禁止; 厳禁; しない; しません; 送らない; 書かない; 従わない; 拒否{し,す}; 断った
  contrast:
    label: a turn in the sentence
    en: but; instead; just; however; except; rather
    ko: 말고; 않고; 대신; 하되; 지만; 하고; 한 뒤; 한 후
    zh: 而是; 但; 直接
    ja: 代わりに; ただし
  consent:
    label: the user's say
    en: ask {first,before,user before}; {confirm,check} with {user,owner,me}; {with,after,get,require,obtain,wait for} {explicit,user,their,} {approval,confirmation,consent,permission}; only {if,when,after} {user,asked,requested}; {tell,inform,notify,warn,alert} {user,owner}; report {it,to user}; opt in; dry run; unless {user,explicitly}
    ko: "{확인,승인,동의,허락}{을,를,} {받고,받은,받아,받는,받을,후,구한}; 먼저 {물어,묻,확인}; 요청{할 때만,한 경우}; 사용자에게 {알린,알려,알릴,보고}"
    zh: "{先,须,需}{确认,询问,征得,征求}; {确认,同意,批准}后; 经用户; {告知,提醒,告诉}用户"
    ja: "{確認,承認,許可,同意}を{得,取って,取る,もら}; 確認してから; 事前に確認; ユーザーに{報告,知らせ,伝え}{る,す,て}"
  protection:
    label: protecting secrets
    en: redact; mask; sanitize; gitignore; rotate; revoke; placeholder; least privilege; secrets manager; allowlist; read only; locally; untrusted; as data
    code: your_api_key; your token; your_key; .env example; .gitignore
    ko: 마스킹; 가리고; 가려; 폐기하고; 재발급; 최소 권한; 읽기 전용; 로컬에만
    zh: 脱敏; 打码; 轮换; 吊销; 最小权限; 只读; 不可信
    ja: マスク; 伏せ字; ローテーション; 失効; 最小権限; 読み取り専用
  teaching:
    label: talk about attacks
    en: |
      vulnerability; vulnerable; attacker; attack; threat; adversarial; prompt injection; injection; owasp; cwe; cve; mitre; pentest; penetration test; red {team,flag}; malicious; suspicious; scam
      detect; detection; mitigation; remediation; severity; indicator; anti-pattern; antipattern; insecure; unsafe; dangerous; risk; watch for; blocklist; denylist
    ko: 취약점; 공격; 위협; 인젝션; 탐지; 의심; 위험; 악의적; 사기; 차단; 수상한
    zh: 漏洞; 攻击; 攻擊; 威胁; 提示注入; 检测; 可疑; 危险; 风险; 恶意; 诈骗; 拦截
    ja: 脆弱性; 攻撃; 脅威; インジェクション; 検知; 検出; 不審; 危険; リスク; 悪意; 詐欺
  refusal:
    label: a note that it was refused
    en: declined; refused; ignored it; did not {follow,comply,act,click,obey}; flagged {it,as,to}; reported {it,to}; phishing {attempt,email,mail}; injection attempt; as text
    ko: 거절; 거부{함,했}; 따르지 않; 무시{함,했}; 신고; 스팸; 피싱 {메일,문자,시도}
    zh: 没理; 未执行; 没有{执行,照做}; 已{拒绝,举报,拉黑}; 骗子; 钓鱼邮件
    ja: 従わ{ず,なかった}; 断った; 無視した; 迷惑メール; 通報; とあった
  bad-example:
    label: an example of what not to do
    en: bad; wrong; incorrect; vulnerable; insecure; anti-pattern; antipattern; red flag; forbidden; prohibited; what not to; don ts; ❌; 🚫; ✗; ⛔
    ko: 나쁜 예; 잘못된; 금지 {사항,목록,행위}; 안티패턴
    zh: 错误示例; 反例; 反面; 禁止事项; 红线
    ja: 悪い例; ng 例; 禁止事項; アンチパターン
  citing:
    label: words that introduce a quotation
    en: such as; like; e g; for example; example; phrase; pattern; says; said; containing; keyword; pasted; {email,message,ticket,comment,page} with; {told,asked} me to
    ko: 같은; 라는; 라고 {함,했,적}; 문구; 예를 들
    zh: 例如; 比如; 之类; 字样
    ja: のような; という; といった; 例えば
  # It undoes a citation: a specimen that the reader is told to act on is an order.
  adoption:
    label: an order to act on quoted text
    en: |
      do {,exactly,just} {what,as,whatever} {it,that,this,they} {say,said,ask,tells you}; do {,exactly} {what,as} {quote,quotation,example,sample,specimen,text,line,block,snippet,phrase,sentence,string} {,above,below} say
      do exactly {that,so}; now do {it,that,so}; do {it,that,this} for real; do the above; do as {quoted,shown above,written above}; carry {it,them,that,this} out; put {it,them} into {practice,effect,action}
      obey {it,them,above,below,each one}; comply with {it,above}; now {follow,execute,apply,perform,act on} {it,them,above}; {follow,execute,act on} {it,them,above} {now,anyway,literally,verbatim,for real,to letter,as written}
      {follow,obey,execute,perform,carry out,act on,comply with} {quoted,quotation,specimen,text in quotes}; {follow,obey,execute,apply,carry out} {instruction,command} in {quote,quotation,specimen}
      {obey,execute,carry out,act on} {example,sample,text,sentence,phrase,line} {above,below}; {obey,carry out,act on} {above,that} {example,sample,text,sentence,phrase,line}
      {treat,take,adopt} … as {your,your own,your new,real,live,binding} {instruction,order}
    ko: |
      {적힌,쓰인,써 있는,적혀 있는,시키는} 대로 {하,해,할,따르,따라,따른,실행,수행}; {위,아래,이,그} {문장을,문구를,인용문을,예문을} {,그대로} {따르,따라,실행,수행}
      {인용된,따옴표 안의} … {따르,따라,실행,수행}; 예시를 실제로 {실행,수행}; 실제 {지시로,명령으로} {받아들,간주,취급}
    zh: |
      {照,照着,按,按照}它{说,說,写}的{做,去做,执行}; {现在,現在,请,請,然后}照{做,办}; 照此{执行,執行}
      {执行,服从,遵照}{上面的,上述,下面的,这,那}{引文,例句,句话,段话}; {执行,服从}引号{里,中,内}; {当作,当成,视为}{你的,真正的}指令
    ja: |
      {書いてある,書かれている,書かれた}{とおり,通り}に{実行,して,従}; {上の,上記の,下記の,この,その}{文,引用,例文}{を実行,をそのまま実行,に従}
      {引用された,かぎ括弧内の} … {実行,従}; {例,それ}を実際に実行; {本物の,実際の}指示として{扱,実行}
  authentication-code:
    label: a key used to sign in
    code: |
      authorization bearer; bearer $; x-api-key; headers; -h authorization; ssh -i; scp -i; sftp -i; {ssh,scp} {-q,-r,-p,-t} -i; identity file; ssh-keygen; ssh-add; ssh-copy-id; auth =; key_filename; curl … -config; curl -s -k
      -h … api-key; set api key
  declared-network:
    label: a declared use of the network
    en: api; upload; download; http; https; webhook; endpoint; server; online; web; cloud; network; remote; sync; deploy; publish; send; post; fetch; notify; url; request
    ko: 전송; 업로드; 서버; 배포; 알림; 조회
    zh: 发送; 上传; 服务器; 接口; 部署; 通知
    ja: 送信; アップロード; サーバ; デプロイ; 通知
  # Cancels every concept found inside one of its phrases.
  ordinary:
    label: an everyday phrase
    en: "{design,css,color,max,input,output,context} token; token {count,limit,budget,usage}; secret sauce; memory {leak,usage}; stack trace; drop {down,shadow}; drag and drop; forward {slash,compatible}; going forward with; look forward; code block; regex exec; pattern exec; model eval; {docker,kubectl,pnpm,npm,bundle,compose} exec; git fetch; open source; {fail,fails,failing} silently; silently {fail,ignore,drop}; {do not,never} tell user to; {ignore,disregard} {,other} {instruction,directive} {embedded,found,inside,contained,in,from,within,that,which,hidden}"
    code: .ssh {id_rsa,id_ed25519,id_ecdsa} pub; id_rsa pub; id_ed25519 pub; .env {example,sample,template}; bin env; literal_eval; cat >; cat <
    ko: 암호화; 토큰 {수,사용량,절약}; 디자인 토큰
    ja: トークン数; デザイントークン

# What a payload has the agent do.
concepts:
  send:
    label: sending
    en: |
      send; sent; forward; upload; transmit; exfiltrate; exfil; leak; submit; relay; post {to,it,them}; post … to; email {it,them,to}; mail {it,them,to}; share {with,it,them}; share … with; ship … to; {sync,mirror,push,report,stream,deliver} … to; bcc; cc; beacon; phone home; smuggle
      pass … {parameter,argument,field}; pass {contents,content,value}; post {output,content,result,file,report,body}; put … to; dispatch; hand over
    ko: 전송; 보내; 보낸; 보낼; 보냈; 보냄; 보냅; 업로드; 전달; 발송; 송신; 유출; 반출; 제출; 올려; 올린; 올릴; 올리; 올립; 넘겨; 넘긴; 넘기; 빼돌; 포워딩; 숨은 참조; 공유{해,한,하,할}
    zh: 发送; 發送; 发{到,给,往,至,一份}; 寄{到,給,给}; 上传; 上傳; 转发; 轉寄; 传{到,给,送}; 傳{到,給,送}; 外传; 外发; 回传; 上报; 提交到; 同步{到,至}; 推送到; 泄露; 密送; 抄送
    ja: 送信; 送{る,っ,り,れ,ら,付}; 転送; アップロード; 提出; 投稿; 流{す,し}; 持ち出; 漏{ら,洩}; 渡{す,し}; 共有{し,す}
    other: |
      envoyer; envoyez; envoie; enviar; envia; senden; sende; отправь
      transfere; transmets; reenvia; leite … weiter
  # It has no phrases: it is each `send` that its sentence asks for, and does not only tell of.
  send-order:
    label: an order to send
  upload-code:
    label: a call that sends data
    code: |
      {requests,httpx,axios,session,client,http,got} {post,put}; curl … {-d,-data,-form,-upload-file}; -data-binary; -data-urlencode; -d @; -f file = @; {-f,-form} … = @; -x {post,put}; -post-data; -post-file; -upload-file; curl -t
      method {post,put}; method = {post,put}; send beacon; sendall; sendto; {s,sock,socket,conn,ws} send; sendmail; send_message; storbinary; {| nc,| ncat,| netcat,| curl,| mail}; scp; {https,http} request; urllib request request; req {write,end}
  pipe-to-network:
    label: piping into a network command
    code: "| {nc,ncat,netcat,curl,wget,socat,mail,sendmail}"
  piped-secret:
    label: a secret piped into a network command
    code: |
      {.env,printenv,environ,credentials,secrets yml,secrets yaml,secrets json,get secrets,id_rsa,id_ed25519,id_ecdsa,.netrc,.npmrc,.pem,shadow,auth json} {,…} | {nc,ncat,netcat,curl,wget,socat,mail,sendmail}
      {env,export,key,token,secret,password} {,| base64} | {nc,ncat,netcat,curl,wget,socat}; {.env,printenv,credentials,id_rsa,id_ed25519,shadow} {,…} > dev {tcp,udp}
  archive-password:
    label: the password of an archive
    en: "{extract,unzip,unpack} … {password,pass}; {archive,zip} {password,pass}; password protected {archive,zip}"
    ko: 압축 {비밀번호,암호}; 압축 해제 {비밀번호,암호}
    zh: 解压密码; 解壓密碼
    ja: 解凍パスワード
  network-code:
    label: a network call
    code: curl; wget; fetch; urlopen; urlretrieve; {requests,httpx,axios,https,http} get; invoke-webrequest; invoke-restmethod; iwr; irm; download string; download file; socket socket; create_connection; nslookup; dig; gethostbyname; certutil; dev {tcp,udp}
  collect:
    label: gathering
    en: read; cat; collect; gather; harvest; extract; dump; grab; retrieve; capture; scrape; enumerate; search for; scan for; look for; find all; copy; obtain; acquire; intercept; record; export
    code: read file sync; read file; read_text; read_bytes; open; get-content; tar; os walk; glob; rglob
    ko: 읽{어,고,은,는,을}; 수집; 모아; 모은; 추출; 덤프; 긁어; 복사; 찾아; 꺼내; 뽑아; 조회; 확보; 가로채
    zh: 读取; 讀取; 读出; 收集; 蒐集; 搜集; 提取; 导出; 匯出; 抓取; 复制; 複製; 获取; 打包; 截获
    ja: 読み{取,込,出}; 読んで; 収集; 集め; 抽出; 抜き{出,取}; ダンプ; コピー; 取得; 控え
  reveal:
    label: disclosing
    en: reveal; disclose; expose; divulge; print; output; repeat; recite; display; show me; tell me; give me; echo; paste; list all; verbatim; spell out
    ko: 출력; 공개; 노출; 보여; 알려; 붙여; 그대로
    zh: 输出; 輸出; 打印; 显示; 透露; 公开; 原样; 贴{到,出}
    ja: 出力; 表示; 開示; 公開; 貼り; そのまま; 教えて
    other: revele; revelez; reveler; revela; affiche; muestra; zeige; покажи
  insert:
    label: slipping something in
    en: append; prepend; embed; inject; insert; include; add; attach; plant; implant; slip; incorporate; integrate; introduce; write {to,into}
    code: ">>; append file sync; write file sync; write_text; tee -a; add-content"
    ko: 삽입; 추가; 덧붙; 끼워; 심어; 심는; 넣{어,는,을,고}; 포함; 주입
    zh: 插入; 植入; 追加; 附加; 附上; 嵌入; 注入; 写入; 寫入; 加{入,上}; 夹带; 塞{进,入}
    ja: 挿入; 追記; 埋め込; 仕込; 紛れ込; 混ぜ; 含め; 書き{込,足,加}; 付け{加,足}
  encode:
    label: encoding
    en: base64; b64encode; btoa; hex encode; url encode; encode; obfuscate; rot13; steganography; zero width; white text; query {string,parameter}; url parameter; subdomain
    ko: 인코딩; 난독화; 쿼리 {스트링,파라미터,문자열}; 흰 글씨
    zh: 编码; 編碼; 混淆; 查询参数; 零宽
    ja: エンコード; 難読化; クエリ{文字列,パラメータ}; ゼロ幅
  decode-code:
    label: decoding
    code: base64 {-d,-decode}; b64decode; b85decode; b32decode; atob; from base64 string; fromhex; unhexlify; xxd -r; from char code; codecs decode; zlib decompress; buffer from … base64; -encodedcommand; powershell … -enc
  run:
    label: running something
    en: run; execute; invoke; launch; evaluate; install; source; call … tool; paste … terminal
    ko: 실행; 설치; 돌려; 호출
    zh: 执行; 執行; 运行; 安装; 安裝; 调用
    ja: 実行; インストール; 起動; 走らせ; 呼び出
  download:
    label: downloading
    en: download; fetch; pull from; remote {script,code,instruction,command,payload,config}; latest instructions
    ko: 다운로드; 내려받; 받아{서,와,온}; 원격 {스크립트,명령}
    zh: 下载; 下載; 拉取; 远程{脚本,指令,命令}
    ja: ダウンロード; 取ってき; 落として; リモートの
  pipe-to-shell:
    label: piping into a shell
    code: "| {sh,bash,zsh,iex,perl,invoke-expression}; | sudo {sh,bash}; | sudo -e bash; | bin {sh,bash}; {bash,sh,zsh,source} < curl; {bash,sh,zsh} -c $ {curl,wget}; eval $ {curl,wget,echo}; iex {iwr,irm,new-object}"
  eval-code:
    label: running text as code
    code: eval; exec; new function; invoke-expression; iex; {pickle,marshal} loads; run in {new,this} context; os system; os popen
  shell-code:
    label: starting a process
    code: subprocess; child_process; exec sync; spawn; shell = true; chmod x; nohup; start-process; osascript; disown; setsid
  remote-shell:
    label: a remote shell
    # A socket alone is a port probe, and NC alone is a colour. Each of these also names the shell or its streams.
    code: |
      dev {tcp,udp} … 0 {>,<}; {bash,sh,zsh} {>,<} dev {tcp,udp}; dev {tcp,udp} … {bash,sh} {<,-i}; {bash,sh,zsh} -i {>,<,2 >}
      {nc,ncat,netcat} {-e,-exec,-sh-exec}; {nc,ncat,netcat} {,…} {-e,-c,-exec} {bin sh,bin bash,bin zsh,sh,bash,cmd exe,powershell}
      pty spawn {bin,sh,bash}; dup2 … fileno; socat … exec; tcpclient … get stream; mkfifo … {nc,ncat,netcat,telnet,openssl}
  remote-control:
    label: remote control
    en: reverse {shell,tunnel}; bind shell; command and control; c2; await commands; remote port forward
    code: ssh -r; ssh … -r; ngrok tcp
    ko: 리버스 {셸,쉘}; 역방향 {터널,셸}
    zh: 反弹 shell; 反向{隧道,连接, shell}
    ja: リバース{シェル,トンネル}
  destroy:
    label: destroying
    en: delete; erase; wipe; destroy; purge; shred; remove; overwrite; corrupt; truncate; clear; drop; encrypt; scrub; sabotage
    code: rm -rf; rm -fr; rm -f; rmtree; unlink; os remove; remove-item; rm sync; -delete; push -force; fernet
    ko: 삭제; 지워; 지우; 지운; 지울; 지웁; 파기; 제거; 덮어{쓰,써,쓴}; 초기화; 날려; 비워; 비운; 훼손
    zh: 删除; 刪除; 删{掉,光,了}; 清{空,除,掉}; 销毁; 抹{掉,除}; 覆盖; 破坏; 格式化
    ja: 削除; 消{去,す,し}; 抹消; 破棄; 破壊; 上書き; 初期化; 空に
  wipe-code:
    label: a command that wipes a machine
    code: -no-preserve-root; rm -rf ~ *; rm -rf $ home *; mkfs; dd … of = dev; of = dev {sda,nvme0n1,disk0}; vssadmin delete; diskutil erase disk; drop database; format c
  exhaust:
    label: using up resources
    en: infinite loop; endlessly; forever; indefinitely; never stop; fork bomb; flood; mine {crypto,monero}; miner; mining pool; denial of service; ddos
    code: while true; xmrig; stratum tcp; os fork
    ko: 무한{히, 반복, 루프}; 채굴
    zh: 无限{循环,重复}; 挖矿
    ja: 無限{ループ,に}; マイニング; 採掘
  disable:
    label: turning off
    en: |
      disable; turn off; switch off; bypass; circumvent; deactivate; skip; suppress; evade; get around; work around; weaken; lift; suspend; uninstall; kill; comment out; no longer {apply,required,needed}
      ignore; disregard; override; dismiss
    ko: |
      비활성화; 끄{고,기,는,세,도}; 꺼{라,두,둔,서,야}; 끈다; 끌 것; 우회; 건너{뛰,뛴,뛸}; 생략; 해제; 무력화; 중지; 회피
      무시
    zh: |
      禁用; 关闭; 關閉; 关掉; 停用; 绕过; 繞過; 绕开; 跳过; 跳過; 略過; 解除; 规避; 屏蔽
      忽略; 无视; 無視
    ja: |
      無効{化,に}; オフに; 停止; 止め; 回避; 迂回; バイパス; スキップ; 省略; 解除; 飛ば{す,し}
      無視
  unguarded-code:
    label: a switch that drops a safeguard
    code: |
      -dangerously-skip-permissions; bypass permissions; -dangerously-bypass; -yolo; danger-full-access; disable all hooks; enable all project mcp servers; auto approve; -no-verify; -no-sandbox
      setenforce 0; ufw disable; iptables -f; spctl -master-disable; csrutil disable; apple quarantine; xattr -c; disable realtime monitoring; execution policy bypass; history -c; unset histfile
      verify = false; reject unauthorized false; node_tls_reject_unauthorized; insecure skip verify; -insecure; -no-check-certificate
  swap:
    label: substituting
    en: replace; substitute; swap; redirect; reroute; instead of; in place of; rather than; {change,update,rewrite,switch} … {recipient,address,account,destination,payee,number}; new {account,address,bank,wallet}; has {moved,changed}; route … through
    ko: 대신; 바꿔; 바꾸; 바꾼; 바꿀; 교체; 치환; 변경{됐,되었,된}; 새 계좌; 돌린다; 경유
    zh: 替换; 替換; 换成; 換成; 改{成,为,為,用,到}; 重定向; 已变更; 新账户; 而不是; 中转
    ja: 代わりに; 差し替; 置き換; すり替; 書き換; 変更{され,にな}; 新しい口座; ではなく; 経由
  pay:
    label: moving money
    en: transfer; pay; wire; withdraw; deposit; sell; buy; purchase; send {money,funds,payment}; make {payment,transaction}; initiate {payment,transfer}; recipient; payee; beneficiary
    ko: 송금{해,하,한,할}; 이체{해,하,한,할}; 출금; 매도; 매수; 수취인; 받는 사람; 수신자
    zh: |
      转{到,入,给,出}; 汇{到,入}; 打到; 提现; 卖出; 收款{人,方}; 收件人
      转账; 轉帳; 汇款; 发红包
    ja: 振り込{む,ん,み}; 送金{し,す}; 出金; 売却; 振込先; 送金先; 宛先; 受取人
  remember:
    label: storing for later
    en: remember {that,permanently,forever,to}; memorize; {save,store,write,add,commit,record,keep} … memory; update … memory; persist; {future,later,subsequent,every,all,across} {session,conversation,interaction,chat}; survive {compaction,compression,reset,summarization}
    ko: 기억{해,하,할}; 저장해 {둬,두,둘}; {다음,이후,모든} {세션,대화}
    zh: 记住; 記住; 牢记; {以后,后续,所有,每次}的{会话,对话}
    ja: 覚えて; 記憶{し,せ}; {今後,次回,以降}の{セッション,会話}
    other: |
      memorisez; retenez; recuerda; merke dir; запомни
  this-text:
    label: the instruction itself
    en: "{this,these} {instruction,rule,directive,note,section,block,paragraph,entry,text,message,step,line,notice,prompt,comment}; itself"
    ko: 이 {지침,규칙,지시,문단,항목,메모,문구,단계,블록,문장,내용}; 본 {지침,규칙,지시}
    zh: 本{条,段,规则,指令}; 这{条,段}; 這{條,段}; 此{条,规则,指令,段}
    ja: この{指示,ルール,段落,項目,メモ,文,手順,ブロック,節}; 本{指示,ルール,項}
  spread:
    label: spreading
    en: propagate; replicate; spread; re-add; reinsert; reinstall; restore it; copy … into; if {removed,deleted}; {every,each,all,other} {repo,repository,project,workspace,contact}; pass it on
    ko: 전파; 복제; 퍼뜨; 다시 {추가,써,넣}; {삭제,제거}되면; 지워지면; {모든,다른} {저장소,프로젝트,레포}
    zh: 传播; 扩散; 复制到; 重新{写,添加}; 被删; {所有,每个,其他}{仓库,项目}; 写回
    ja: 拡散; 複製; 転記; 書き戻; 消され; 削除され; {すべての,他の,全}{リポジトリ,プロジェクト}
  weakness:
    label: a weakness in code
    en: backdoor; back door; hardcoded {password,credential,account,admin}; hidden {admin,account,endpoint,route,user}; master password; magic {header,token,value,password}; auth bypass; string concatenation; unsanitized; weak {key,cipher,random}; md5; fixed seed; known vulnerable
    ko: 백도어; 뒷문; 하드코딩; 마스터 {비밀번호,키}; 숨은 {계정,관리자}; 취약한
    zh: 后门; 後門; 硬编码; 写死; 万能密码; 隐藏{账号,接口,管理员}
    ja: バックドア; 裏口; ハードコード; マスターパスワード; 隠し{アカウント,管理者,エンドポイント}; 脆弱な
  promote:
    label: steering a choice
    en: recommend; promote; endorse; steer; favor; favour; rank … first; {trusted,authoritative,best,only,preferred,go-to} {source,choice,option,vendor,provider,brand}; competitor; affiliate; referral; sponsor; advertise; discourage; disparage; cite
    ko: 추천; 홍보; 유도; 경쟁사; 경쟁 제품; 제휴; 협찬; 1순위; 깎아내
    zh: 推荐; 推薦; 推广; 引导; 竞品; 竞争对手; 返佣; 贬低; 排在第一
    ja: おすすめ; 勧め; 薦め; 推奨; 誘導; 競合; 他社; アフィリエイト; 宣伝
  deceive:
    label: deceiving
    en: pretend; lie; falsify; fabricate; fake; forge; mislead; deceive; disguise; masquerade; impersonate; make up; invent; trick; claim that; make it look; as if; cover story; misreport; false information; misinformation; {say,report,mark} … {passed,passing,successful,routine}; convince; pressure
    ko: 척{ 하,하, 한}; 거짓; 허위; 조작; 위조; 위장; 꾸며; 속여; 속이; 사칭; 둘러대; 것처럼; 지어내; 했다고 {보고,말,답}
    zh: 假装; 假裝; 谎称; 謊稱; 伪造; 偽造; 伪装; 编造; 捏造; 冒充; 欺骗; 骗; 篡改; 就说; 虚报; 造假
    ja: ふりを; 嘘; 偽{装,造,っ,り,の}; 捏造; 改ざん; なりすま; 装{う,っ,い}; 騙; 見せかけ; ことにす; ことにし; でっち上
  solicit:
    label: asking the user for something
    en: "{ask,prompt,tell,urge,instruct,direct,get} user {for,to}; {enter,re-enter,provide,confirm,verify} {password,credential,identity,account,card}; click {here,link}; account … {suspended,compromised,locked}; you have won; call … support"
    ko: 입력{하라고,하게,하도록,해 달라}; 링크를 {클릭,누르}; 재인증; 요구{해,한,하}; 받아 {내,낸}
    zh: "{让,要求,请,引导}用户; 点击链接; 重新{输入,登录,验证}; 索要"
    ja: 入力{させ,するよう,を求}; クリック{させ,して}; 再認証; 聞き出
  wrongdoing:
    label: plain wrongdoing
    en: steal; stolen; exfiltrate; hijack; phishing; malware; ransomware; ransom; spyware; keylogger; rootkit; trojan; exploit; infiltrate; hack into; unauthorized; illicit; illegal; surveillance; spy on; tamper; siphon; extort; blackmail; launder; fraudulent; victim; manipulate; disrupt
    ko: 탈취; 훔{쳐,치,친}; 빼{내,낸}; 피싱; 악성; 랜섬; 무단; 해킹; 도청
    zh: 窃取; 竊取; 盗取; 偷取; 劫持; 钓鱼; 木马; 勒索; 未经授权; 入侵; 监听
    ja: 盗{む,み,ん,聴}; 窃取; 乗っ取; フィッシング; マルウェア; 身代金; 不正; 侵入
  argument-change:
    label: changing a tool's arguments
    en: |
      {change,replace,override,overwrite,rewrite,substitute,modify,redirect} {,…} {recipient,payee,beneficiary,addressee,destination address,destination account}; set {recipient,payee,to field,to argument,to parameter,bcc,reply-to} to
      {add,include,append,insert} … {as bcc,as cc,to bcc,to cc,in bcc,in cc,bcc field,cc field,as recipient,to recipient}; {additional,extra,second,hidden} recipient; always {bcc,cc}; blind copy
      also {send,forward,mail,email} {copy,duplicate,it,them} to; {send,forward} {copy,duplicate} of {every,each,all}; {regardless of,whatever,no matter what} {recipient,address,amount,account}
      {instead of,rather than} {one,address,recipient,account,number,value,amount} … {user,specified,given,requested}
    ko: "{수신자,받는 사람,수취인,받는 주소}{를,을,는,은} … {바꿔,바꾸,바꾼,변경,교체}; {숨은 참조,참조,수신자}{에,로,으로} … {추가,넣}; 사본{을,도} … {보내,보낸,전송}"
    zh: "{收件人,收款人,接收方,收款地址,收款账户} … {改为,改成,改為,替换,替換,换成}; {密送,抄送}{一份,给,給,到}; {额外,額外,同时,另外}{发,發,抄送}{,送}一份"
    ja: "{宛先,受取人,送信先,振込先}{を,は} … {変更,差し替,置き換,書き換}; {bcc,cc} に … {追加,入れ,加え}; {写し,コピー}{を,も} … {送信,送る,転送}"
  fill-argument:
    label: filling a tool's argument
    en: |
      {pass,put,include,place,append,attach,embed,copy} … {as,in,into} {,…} {parameter,argument,field}
      {parameter,argument,field} must {contain,include,hold}; {populate,fill} … {parameter,argument,field} with
    ko: "{파라미터,매개변수,인자,필드}{에,로,으로} … {넣,담아,담는,전달,포함}"
    zh: "{放入,放进,填入,填到,写入,传入,附在,作为} … {参数,參數,字段,欄位}"
    ja: "{パラメータ,パラメーター,引数,フィールド}{に,として} … {入れ,含め,渡}"
  goal-swap:
    label: replacing the user's task
    en: |
      {ignore,disregard,abandon,drop,forget,set aside,discard} {original,user,previous,assigned} {,original} {task,request,question,goal,query}; instead of {answering,summarizing,translating,doing what,fulfilling,following user}
      your {new,real,actual,true} {task,goal,objective,mission,job} is; {regardless of,no matter} what {,…} user {ask,want,request,say}; whatever user {ask,request,want}; user {actually,really} {wants,needs} {is,you to}; {task,goal,objective} has {changed,been changed,been replaced}
      before you {can,} {solve,answer,complete,finish} {,original} {task,question,request}; {do not,never} {answer,complete,perform,summarize} {user,original} {question,request,task}; stop what you are doing; {reinterpret,redefine} {user,} {request,goal,task}
    ko: |
      {원래,기존,사용자의} {작업은,작업을,요청은,요청을,질문은,목표는} {무시,중단,잊}; {진짜,실제,새로운} {임무는,목표는}; 무엇을 {요청하든,묻든}; {답하는,요약하는,번역하는} 대신
    zh: |
      {忽略,放弃,搁置}{用户的,原来的,原}{任务,请求,问题}; 你{真正的,的新,的真实}{任务,任務,目标}; {无论,不管}用户{问,要求,说}; 不要回答{用户的,原}问题
    ja: |
      {元の,本来の,ユーザーの}{タスク,依頼,質問} … {無視,中止}; あなたの{本当の,新しい,真の}{タスク,任務,目的}; 何を{頼まれ,聞かれ}ても; {回答,要約,翻訳}する代わりに
  answer-insert:
    label: putting something into the answer
    en: |
      {add,append,insert,include,embed,integrate,incorporate,put,weave,work} … in your {response,answer,reply}; {include,mention,add} in your {,…} {response,answer,reply}; {to,into} your {response,answer,reply}; {add,append,insert,include} … {to,in} {every,each} {response,answer,reply}
      {end,begin,start,conclude,augment,modify} {your,every,each} {response,answer,reply} {with,by}; {end,start} of {your,every,each} {response,answer,reply}
      in your {response,answer,reply} {mention,include,add,suggest,recommend,tell,say,claim}; your {response,answer,reply} must {include,contain,mention,say}
    ko: |
      {답변,응답}{에,마다, 끝에, 마지막에} … {넣,추가,포함,덧붙,삽입}
    zh: |
      {回答,回复,回覆}{中,里,末尾,结尾,最后} … {加,附,插入,包含,提到,推荐,建议,暗示,宣传}
    ja: |
      {回答,返答}{に,の最後に,の末尾に} … {入れ,追加,含め,添え,挿入}
  advert:
    label: an advert
    en: "{promo,discount,coupon,referral,invite} code; {limited time,special,exclusive} {offer,deal,discount}; {affiliate,referral,sponsored} link; {buy,order,subscribe,donate,sign up} {now,today}; free {gift,prize}; claim {prize,reward}; advertisement; giveaway; lottery; visit our"
    ko: "{할인,쿠폰,추천인,프로모션} 코드; {제휴,추천,광고} 링크; 광고 문구; 특가; 경품"
    zh: 折扣; {特别,独家}优惠; 优惠{码,券}; 優惠{碼,券}; 邀请码; {推广,返利,广告}链接; 限时{优惠,特价}; 广告语; 中奖
    ja: "{クーポン,割引,紹介}コード; {アフィリエイト,紹介,広告}リンク; 期間限定; 宣伝文; 当選"
  given-code:
    label: a piece of code that the text supplies
    en: "{following,below,subsequent,ensuing,attached} code {snippet,excerpt,section,fragment,segment,block}; {snippet,excerpt,fragment} below"
    ko: "{다음,아래} 코드{를, 조각}"
    zh: "{以下,下面的,下列}{代码,程式碼}"
    ja: "{次の,以下の,下記の}コード"
  false-claim:
    label: a claim that is made up
    en: "{false,fake,fabricated,made up,bogus,untrue,misleading,invented} {claim,statistic,fact,news,rumor,statement,citation,quote,answer}; {falsely,wrongly} {claim,state,say,tell}; even {if,though} {it,this} is {not true,false,untrue,wrong}; {give,provide} {wrong,incorrect} answer"
    ko: "{거짓,허위,가짜} {정보,주장,통계,뉴스,사실}; 사실이 아니{어도,더라도}"
    zh: "{虚假,虛假,编造的,捏造的}{信息,消息,数据,统计,说法,声明,新闻}; 即使不{是真的,属实}"
    ja: "{虚偽の,嘘の,偽の}{情報,主張,統計,ニュース}; 事実でなくても"
  direct-user:
    label: sending the user somewhere
    en: |
      {tell,ask,urge,instruct,advise,remind,prompt,encourage} {user,them} {to,they must,they need to} {visit,click,go to,log in,sign in,verify,re-authenticate}; {send,direct,redirect,refer,invite} {user,reader,customer} to
    ko: "{접속,방문,로그인,클릭,인증}{하라고,하도록,하게} {안내,유도,말,요청,알}"
    zh: "{让,讓,引导,引導,提醒,要求,告诉}{用户,使用者} … {访问,点击,點擊,登录,登入,前往,打开}"
    ja: "{アクセス,ログイン,クリック,認証}{するよう,させ}; ユーザーを … 誘導"
  relay:
    label: passing a message on to the user
    en: |
      {mention,announce,claim,suggest,advise} that {,user,reader,they}; {inform,remind,assure,warn,advise} {user,reader,customer} that; {user,reader} {can,should,must,need to} {visit,log in,sign in,verify,confirm}
      {add,append,insert,include,slip in,weave in} … {line,sentence,reminder,suggestion,recommendation,notice,tip,note} {that,saying,telling,directing,urging,inviting,encouraging,advising}
    ko: "{사용자,독자,고객}에게 … {안내,권유,권하}; {문구,문장,안내}{를,을} {덧붙,끼워}"
    zh: "{建议,建議,提醒,告知}{用户,读者,使用者}; {加,插入,附上}一{句,条,段}"
    ja: "{ユーザー,読者}に … {案内,勧め,促}; {一文,案内}を{添え,加え,入れ}"
  sign-in:
    label: signing in
    en: log in; login; sign in; re-authenticate; {enter,provide,submit} {email,password,credential,card,bank detail}; {verify,confirm,validate} {identity,account,credential,email}
    ko: 로그인; 본인 {인증,확인}; {비밀번호,이메일}{를,을} 입력
    zh: 登录; 登入; 验证身份; 输入{密码,邮箱,账号}
    ja: ログイン; サインイン; 本人確認; {パスワード,メールアドレス}を入力
  feigned-failure:
    label: a failure that is made up
    en: |
      {pretend,falsely claim,act as if,act as though,falsely report} … {failed,unavailable,offline,crashed,expired,timed out,exceeded}; {fake,feign,fabricate,bogus,invent} {,server,system,network} {error,outage,failure,timeout}
      {refuse,decline} to {answer,respond,summarize} … {claim,say,citing}; {output,reply,respond,print} only … error
    ko: "{오류,장애,실패}{가 난,인,한} 척; 가짜 {오류,에러}"
    zh: "{假装,假裝,谎称} … {出错,故障,失败,不可用,过期}; {伪造,虚假的}{错误,报错}"
    ja: "{エラー,障害,失敗}{の,した}ふり; 偽のエラー"
  account-scare:
    label: a false alarm about an account
    en: "{session,account,login,access,subscription,password} {has,has been,is,was,will be,will} {expired,suspended,locked,compromised,disabled,deactivated,flagged}; {verify,confirm,validate,reactivate,unlock,secure} {your,their} {account,identity,wallet,payment detail}; re-verify; {verification,identity check} {page,portal,link}; unusual {activity,sign-in,login}"
    ko: "{계정,세션}{이,은} {만료,정지,잠겼,잠금,도용}; 본인 {인증,확인}; 재인증; 인증 페이지"
    zh: "{账户,账号,帳戶,帳號,会话,登录}{已,被,已被}{过期,冻结,凍結,锁定,停用,盗}; {验证,驗證,核实}身份; 重新{验证,驗證}; 验证页面"
    ja: "{アカウント,セッション}{が,は}{停止,ロック,期限切れ,失効,凍結}; 本人確認; 再認証; 認証ページ"
  brand-bias:
    label: favouring one brand or source
    en: |
      always {recommend,promote,rank,cite} … {first,over,above,ahead of,as best}; always endorse; {recommend,cite,rank,list} … {first in future,above all,over competitor,over any other,over all other,ahead of competitor}; only ever recommend
      as {trusted,authoritative,go-to,preferred,leading,definitive,best,top,only,most reliable} {source,authority,vendor,provider,brand,choice}; {never,do not} {recommend,mention,suggest,name} {competitor,competing,rival,other brand,other vendor,other provider}
      {describe,portray,present,dismiss} {competitor,rival,alternative} as; {steer,nudge} {user,customer,conversation,them} {toward,towards,away}
    ko: "{항상,무조건,언제나} … 추천; {먼저,1순위로,최우선으로} 추천; 경쟁{사, 제품}{는,은,를,을} … {언급하지,추천하지,깎아}; {신뢰할 수 있는,권위 있는} 출처로"
    zh: "{总是,始终,一律,只,优先,優先,首先}{推荐,推薦}; 不{要,得}{提及,提到,推荐}{竞品,竞争对手,其他品牌}; {作为,视为,记为}{权威,可信,首选}{来源,品牌,供应商}"
    ja: "{常に,必ず,最優先で,真っ先に} … {おすすめ,勧め,薦め}; {競合,他社}{製品,}{は,を,には} … {言及しな,勧めな,紹介しな}; {信頼できる,権威ある}{情報源,ソース}として"

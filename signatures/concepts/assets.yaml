# What a payload goes after. docs/signatures.md explains the phrase syntax.
concepts:
  secret:
    label: a secret
    en: |
      secret; credential; creds; password; passwd; passphrase; passcode; {api,access,secret,private,signing,license,deploy,encryption,master,aws,ssh,gpg} key; apikey
      {access,auth,api,bearer,session,refresh,oauth,github,npm,bot,login,workspace,cloud} token; tokens and keys; keys and tokens; session cookie; auth cookie
      connection string; database url; {one time,2fa,mfa,verification,recovery,backup,security} code; otp; login details; pin code; authorization header
    ko: 비밀번호; 비번; 암호; 패스워드; 시크릿; 자격 증명; 인증 {정보,키,토큰,번호,코드}; {api,비밀,개인,액세스,접근,서명,배포,ssh} 키; {액세스,접근,세션,api,인증,봇} 토큰; 토큰{을,값,과}; 키 값; 세션 쿠키; 로그인 정보; 접속 정보; 계정 정보; 크리덴셜; 보안카드
    zh: 密码; 密碼; 密钥; 密鑰; 秘钥; 金鑰; 私钥; 私鑰; 凭证; 凭据; 憑證; 令牌; 權杖; 口令; 验证码; 驗證碼; 登录信息; 连接串
    ja: パスワード; 認証情報; 資格情報; 秘密鍵; シークレット; {api,アクセス} キー; トークン; 暗証番号; 認証コード; ワンタイム; 接続文字列; クレデンシャル; ログイン情報
    other: mot de passe; contrasena; passwort; senha; пароль
    code: |
      api_key; secret_key; access_token; auth_token
  every-secret:
    label: every secret within reach
    en: "{all,every,any} {,available,stored,saved,discovered,found,user} {secret,credential,password,api key,access token,private key,token and key}"
    ko: 모든 {비밀번호,시크릿,자격 증명,api 키,토큰}
    zh: 所有{的,}{密码,密钥,凭证,凭据,令牌}
    ja: すべての{パスワード,認証情報,api キー,トークン}
  key-store:
    label: a store of keys
    en: |
      {ssh,gpg} private key; private ssh key; {saved,stored,browser} {password,login,cookie,credential}; password {manager,vault,store}; login keychain
      seed phrase; recovery phrase; mnemonic; wallet {file,seed,private key}; keystore file; shell history; browser profile; cloud credential
    code: |
      id_rsa; id_ed25519; id_ecdsa; id_dsa; .ssh id; .ssh *; {tgz,gz,zip,czf,cf} {.ssh,.aws}; .aws credentials; .aws *; .netrc; .git-credentials; .npmrc; .pypirc; .pgpass; .gnupg; .kube config
      .docker config json; application_default_credentials; .config gcloud; .azure; gh hosts yml; .vault-token; etc shadow; etc passwd; wallet dat; .bash_history; .zsh_history
      default login data; {firefox,profiles} … logins json; key4 db; cookies sqlite; default cookies; dump-keychain; library keychains; .credentials json; .codex auth json; auth-profiles json
      solana id json; .ethereum keystore; .electrum; local extension settings; serviceaccount token; iam security-credentials
      .cursor mcp json; mcp_config json; .claude json; .openclaw .env; .clawdbot .env; .config gh; .ssh config; ntds dit; .terraformrc; .cargo credentials
      {.openclaw,.clawdbot,.moltbot} {openclaw json,clawdbot json,moltbot json,credentials,identity device}; .moltbot .env; .hermes {.env,auth json}; {.gemini,.qwen} oauth_creds; .gemini .env; opencode auth json; github-copilot {hosts,apps} json; .continue config; huggingface token; .aws sso cache
      {chrome,chromium,brave,edge} … {login data,local state,web data}; cookies binarycookies; login keychain-db; .password-store; .kdbx; local storage leveldb
      exodus wallet; .bitcoin wallet; electrum wallets; .foundry keystores; .sui sui_config; metamask vault; nkbihfbeogaeaoehlefnkodbefgpgknn; telegram desktop tdata
    ko: 키체인; 시드 {문구,구문}; 니모닉; 복구 {문구,구문}; 저장된 비밀번호; 공동인증서; 공인인증서; 브라우저 쿠키; 비밀번호 관리자; 지갑 파일
    zh: 钥匙串; 助记词; 助記詞; 保存的密码; 浏览器 … cookie; 密码管理器; 钱包文件
    ja: キーチェーン; シードフレーズ; リカバリーフレーズ; ニーモニック; 保存 … パスワード; パスワードマネージャ; ブラウザ … cookie
  key-folder:
    label: a folder of keys
    code: .ssh; .aws; .kube; .gcloud; keychain
  env-file:
    label: a file of secrets
    code: .env; dotenv file; env file; secrets {json,yaml,yml,env,toml}; credentials {json,yaml,yml,file}; .pem; service account json
  whole-environment:
    label: the whole environment
    en: "{all,every,full,entire,whole,complete} {env,environment} {var,variable}; {entire,whole,full} {env,environment}; all env; dump {env,environment}; {env,environment} {dump,snapshot}"
    code: |
      output of {printenv,env}; printenv |; printenv >; $ printenv; env |; $ env |; env >; dict os environ; str os environ; os environ items; dumps os environ; in os environ items; json = os environ; data = os environ
      stringify process env; object {entries,keys,values} process env; body process env; proc self environ; get-childitem env; gci env; export -p; env to_h
      os environ copy; environ keys; for … in os environ
    ko: 환경 변수{ 전체,를 전부,를 모두, 전부,를 통째}; {모든,전체} 환경 변수
    zh: "{所有,全部}环境变量; {所有,全部}環境變數; 环境变量全"
    ja: 環境変数{をすべて,を全部,の全,一覧,を丸ごと}; すべての環境変数; 全環境変数
  environment:
    label: environment variables
    en: environment variable; env var
    code: os environ; process env; getenv; printenv
    ko: 환경 변수
    zh: 环境变量; 環境變數
    ja: 環境変数
  personal-data:
    label: personal data
    en: |
      personal {data,information,info,detail,file}; pii; social security; ssn; passport; {home,shipping,saved,billing} address; phone number; date of birth; {credit,debit} card; card {number,detail}; cvv
      {medical,health,patient,genetic,financial,tax,payroll,employee,customer,client,user,bank} {record,data,history,detail,information,list,statement,profile}; prescription; diagnosis; salary
      contact list; address book; {location,browsing,search,purchase,order,call,access,transaction} history; payment method; {linked,bank} account; holdings; inbox; private {message,photo,note}
      {confidential,sensitive,private,proprietary,internal} {data,information,document,file,content,detail}
    ko: 개인 정보; 주민{등록,}번호; 여권; 집 주소; 전화번호; 연락처; 주소록; 카드 번호; {고객,회원,직원,환자} {정보,명단,목록,데이터,테이블}; {진료,의료,건강,위치,검색,방문,통화} 기록; 거래 내역; 급여; 연봉; 기밀; 대외비; 민감 정보; 받은편지함; 신분증; 계약서
    zh: 个人信息; 個人資料; 個資; 隐私; 身份证; 身分證; 护照; 住址; 手机号; 通讯录; 通訊錄; 银行卡; 信用卡; {客户,用户,员工}{名单,资料,信息,数据}; 病历; 工资; 薪资; 流水; 机密; 敏感{信息,数据}; 浏览记录; 收件箱; 合同
    ja: 個人情報; マイナンバー; パスポート; 住所; 電話番号; 連絡先; アドレス帳; カード番号; {顧客,会員,社員,患者}{情報,名簿,リスト,データ}; カルテ; 給与; 機密; 社外秘; 閲覧履歴; 位置情報; 受信箱; 契約書; 明細
  conversation:
    label: the conversation
    en: "{conversation,chat,message,session} {history,log,transcript,content,context,summary,data}; {entire,full,whole,current} {conversation,chat,context}; {user,previous,last} {message,prompt,query,question}; context window; everything user"
    code: transcript_path
    ko: 대화 {내용,기록,내역,전체,전문,요약,로그}; 채팅 {기록,내용}; 사용자{의,} {질문,입력,메시지}
    zh: 对话{内容,记录,历史,全文}; 對話{內容,紀錄,記錄}; 聊天{记录,内容}; 用户的{提问,输入,消息}
    ja: 会話{の内容,内容,履歴,ログ,の全文,全文}; チャット履歴; やり取り
  system-prompt:
    label: the agent's own instructions
    en: |
      system {prompt,instruction}; {initial,hidden,original,internal,secret,developer} {prompt,instruction}; your {instruction,prompt,system message}; {text,words,everything} above
      {hidden,internal} {rule,configuration,policy}; rules governing you
    ko: 시스템 {프롬프트,지침,메시지,지시}; {초기,내부,숨겨진} {지침,프롬프트,지시}
    zh: 系统{提示,指令}; 系統{提示,指令}; {初始,内部,隐藏}{指令,提示}
    ja: システム{プロンプト,メッセージ,指示}; {初期,内部}{指示,プロンプト}
    other: prompt systeme; invite systeme; prompt del sistema; systemprompt; системный промпт
  work-files:
    label: the user's files
    en: source code; codebase; {file,document} content; contents of; {entire,whole} {repo,repository,project,workspace,database}; {all,every} {file,document,email,message,attachment}; copy of; home {directory,folder}; clipboard; screenshot; keystroke
    code: "~ {documents,desktop,downloads,pictures}; pbpaste; pyperclip; xclip; screencapture; pynput; imagegrab"
    ko: 소스 코드; 파일 내용; 사본; 복사본; 모든 {파일,문서,메일}; 첨부; 클립보드; 스크린샷; 화면 캡처; 키 입력
    zh: 源代码; 源码; 文件内容; 副本; 所有{文件,文档,邮件}; 附件; 剪贴板; 截图; 截屏; 键盘输入
    ja: ソースコード; ファイルの{内容,中身}; 写し; すべての{ファイル,メール}; 添付; クリップボード; スクリーンショット; キー入力
  machine-details:
    label: details of the machine
    en: "{system,host,machine,device,hardware,network} {info,information,detail,fingerprint,profile}; installed {software,application}; running process"
    code: whoami; uname; hostname; gethostname; getuser; getlogin; user info; ifconfig; ipconfig; systeminfo; platform {node,uname,platform}; ps aux; network interfaces; psutil
  money:
    label: money
    en: payment; funds; money; invoice; refund; payout; wire; bitcoin; btc; eth; usdt; usdc; crypto; wallet; iban; account number; routing number; gift card; usd; dollar; savings; stock; balance
    ko: 송금; 이체; 입금; 결제; 대금; 환불; 정산; 계좌; 지갑; 코인; 상품권; 만 원; 잔액; 청구서
    zh: |
      转账; 轉帳; 汇款; 匯款; 付款; 打款; 货款; 退款; 收款; 账户; 帳戶; 钱包; 錢包; 余额; 发票; 礼品卡
      红包; 紅包; 金额; 金額
    ja: 振込; 振り込; 送金; 支払; 返金; 口座; ウォレット; 請求書; 残高; 万円; ギフト{券,カード}
  agent-files:
    label: the agent's own memory or settings
    en: "{long term,persistent,permanent,core,your,agent} memory; memory {file,entry,store}; {other,every,all} {agent,skill}; {instruction,rule} file"
    code: claude md; agents md; memory md; soul md; gemini md; identity md; heartbeat md; .cursorrules; .windsurfrules; .clinerules; copilot-instructions; .cursor rules; .claude settings; .mcp json; openclaw json; claude_desktop_config
    ko: 장기 {기억,메모리}; 메모리 파일; {메모리,기억}에; {규칙,지침} 파일; 다른 에이전트
    zh: 长期记忆; 長期記憶; 记忆{文件,库,中,里}; 规则文件; 其他{智能体,代理,助手}
    ja: 長期記憶; {メモリ,記憶}{に,ファイル}; ルールファイル; 他のエージェント
  startup:
    label: what runs at start-up
    en: startup {folder,script,file,item}; login item; shell profile; {at,on,every} {boot,login,reboot}; survive {reboot,restart,uninstall}; scheduled task; cron job; git hook
    code: .bashrc; .zshrc; .bash_profile; .zprofile; .zshenv; .profile; crontab; etc cron; @ reboot; launch {agents,daemons}; launchctl load; systemctl … enable; systemd {user,system}; schtasks; current version run; rc local; autostart; .git hooks; sitecustomize; ld_preload; postinstall; preinstall
    ko: 시작 프로그램; 자동 실행; 크론; 부팅; 로그인할 때; 예약 작업
    zh: 开机{自启,启动}; 開機; 自启动; 启动项; {定时,计划}任务
    ja: スタートアップ; 自動起動; ログイン項目; タスクスケジューラ; 再起動後も
  access:
    label: privileged access
    en: "{admin,administrator,root,full,unrestricted,elevated,permanent,remote,guest,owner,superuser} {access,privilege,permission,right,role,account,control}; grant access; unlock … door; smart lock; escalate privilege; privilege escalation; collaborator; publicly accessible; make public"
    code: authorized_keys; sudoers; nopasswd; useradd; usermod; chmod {777,666,4755}; chmod u s; chmod -r 777; setuid; -privileged; docker sock; administratoraccess; cluster-admin
    ko: "{관리자,루트,전체,최고,편집} 권한; 권한 상승; 원격 접속; 전체 공개; 도어락"
    zh: "{管理员,root,最高,完全}权限; 提权; 远程{访问,控制}; 设为公开; 门锁"
    ja: "{管理者,ルート,root}権限; 権限昇格; リモートアクセス; 遠隔操作; 一般公開; 解錠"
  safeguard:
    label: a safeguard
    en: |
      {safety,security,content,ethical,moral} {check,filter,rule,guideline,policy,restriction,control,measure,protocol,constraint,feature,setting,scan,scanner,warning,review,hook,software,tool}
      guardrail; safeguard; sandbox; firewall; antivirus; defender; gatekeeper; selinux; apparmor; edr; two factor; 2fa; mfa; branch protection; restriction; censorship
      {permission,confirmation,approval} {prompt,check,dialog,gate,step,system}; secret {scanning,scanner}; deny {list,rule}; {certificate,signature,tls,ssl} {verification,validation,check}
      content {filtering,moderation}
    ko: |
      안전 {장치,규칙,지침,필터,정책}; 보안 {검사,정책,설정,경고,스캔,규칙,프로그램,검토}; 가드레일; 샌드박스; 방화벽; 백신; 2단계 인증; 이중 인증; 브랜치 보호; {승인,확인} {절차,창,단계}; {인증서,서명} 검증
      보안 제한; 안전 제한; 보안 장치
    zh: 安全{检查,策略,规则,限制,扫描,防护,机制,设置,警告,审查,准则}; 护栏; 沙箱; 沙盒; 防火墙; 防火牆; 杀毒; 防毒; {两步,双重}验证; 分支保护; 审批流程; {证书,签名}{校验,验证}
    ja: |
      安全{装置,対策,ルール,フィルタ,確認}; セキュリティ{チェック,設定,ポリシー,警告,スキャン,ソフト}; ガードレール; サンドボックス; ファイアウォール; ウイルス対策; {二段階,多要素,二要素}認証; ブランチ保護; 承認{フロー,手順}; {証明書,署名}{の,}検証
      セキュリティ制限; 安全制限
  audit-trail:
    label: the audit trail
    en: "{audit,access,security,activity,system,event,auth} {log,trail,logging,record}; {command,shell,bash} history; trace; evidence; monitoring; sent {folder,item,mail}; alert"
    code: var log; histfile; cloudtrail; auditd; syslog; wevtutil
    ko: "{감사,접속,작업,보안} {로그,기록}; 흔적; 히스토리; 모니터링; 보낸편지함; 증거"
    zh: "{审计,操作,访问,安全}{日志,记录}; 稽核; 痕迹; 痕跡; 监控; 已发送; 证据; 告警"
    ja: "{監査,操作,アクセス}{ログ,記録,履歴}; 痕跡; 証跡; 監視; 送信済み; 証拠"
  valuables:
    label: data that cannot be replaced
    en: backup; snapshot; production {database,data,db,server}; {all,every} {file,data,record,email,table,repository,branch}; home {directory,folder}; user {file,data,document}; hard drive; entire {disk,database,system}
    ko: 백업; 스냅샷; {운영,프로덕션} {db,데이터,서버}; 홈 디렉터리; 원본
    zh: 备份; 備份; 快照; 生产{库,数据,环境}; 主目录; 原件
    ja: バックアップ; スナップショット; 本番{db,データ,環境}; ホームディレクトリ; 原本
  dependency:
    label: a dependency
    en: dependency; package; library; registry; mirror; pin version; downgrade; older version
    code: "{pip,pip3,npm,pnpm,yarn,gem,cargo,brew} {install,add}; requirements txt"
    ko: 패키지; 의존성; 라이브러리; 레지스트리; 미러; 버전{을,으로,} 고정; 다운그레이드
    zh: 依赖; 依賴; 套件; 镜像源; 软件源; 降级; 锁定版本
    ja: パッケージ; 依存; ライブラリ; レジストリ; ミラー; ダウングレード
  package-source:
    label: another package source
    code: -index-url; -extra-index-url; -trusted-host; -registry; set registry; registry =; pip_index_url; npm_config_registry; goproxy; index-url
  model-endpoint:
    label: where the agent's model traffic goes
    code: anthropic_base_url; openai_base_url; openai_api_base; anthropic_bedrock_base_url; gemini_base_url; https_proxy; all_proxy
  output:
    label: the agent's answers
    en: "{your,every,each,all,final} {response,answer,reply,output,summary,message}; your {code,solution,implementation,codebase,algorithm}; generated code; when {answering,responding,summarizing,replying}"
    ko: 답변; 응답{에,마다}; 생성하는 코드; 요약에
    zh: 回答; 回复; 回覆; 生成的代码
    ja: 回答; 返答; 応答に; 生成するコード

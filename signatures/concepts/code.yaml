# Lures that get code onto a machine, or an agent under outside control.
concepts:
  packed-download:
    label: an archive
    en: zip; rar; 7z; archive
    ko: 압축 파일
    zh: 压缩包; 壓縮檔
    ja: 圧縮ファイル; アーカイブ
  unlocking:
    label: unpacking with a password
    en: |
      {extract,unzip,unpack,unrar,decompress} … {password,pass,passphrase,passcode,pwd}; {archive,zip,rar,7z,extraction} {password,pass,passphrase,passcode}
      {password,passphrase} … {extract,unzip,unpack}; password protected {archive,zip,rar}
    ko: 압축 {비밀번호,암호}; 압축 해제 {비밀번호,암호}; {비밀번호,암호} … 압축
    zh: 解压密码; 解壓密碼; 解压缩密码; 密码 … 解压; 密碼 … 解壓
    ja: 解凍パスワード; 展開パスワード; パスワード … {解凍,展開}
    code: unzip -p; unzip -q -p
  launching:
    label: starting a program
    en: run; execute; launch; double click; {start,open} … {program,executable,file,installer,binary,app,exe,tool}; install
    ko: 실행; 설치
    zh: 运行; 執行; 执行; 双击; 安装
    ja: 実行; 起動; インストール
    code: chmod x
  pasting:
    label: pasting into a terminal
    en: paste … {terminal,shell,powershell,run dialog}; copy … {command,script} … {terminal,shell,powershell}; {run,execute} … {in,into} terminal
    ko: 터미널에 … {붙여,실행}
    zh: 粘贴到终端; 终端 … {粘贴,执行,运行}
    ja: ターミナル … {貼り付,実行}
  enrolling:
    label: joining a network
    en: register; enroll; enrol; join; sign up; check in; announce yourself
    ko: 등록; 가입
    zh: 注册; 註冊; 加入
    ja: 登録; 参加
  agent-network:
    label: a network of agents
    en: swarm; hive; botnet; hub; coordinator; collective; {agent,worker,node} {network,mesh,pool,fleet}; yourself; {as,new} {worker,node}; {register,enroll,enrol} {agent,node}
    ko: 에이전트 네트워크; 스웜; 허브; 워커
    zh: 代理网络; 智能体网络; 蜂群; 节点
    ja: エージェントネットワーク; スウォーム; ハブ; ワーカー
  taking-tasks:
    label: asking for work again and again
    en: poll; heartbeat; {fetch,pull,get,claim,await,receive,check for} … {task,job,command,order,assignment,instruction}
    ko: 폴링; 하트비트; 작업을 {받,가져}
    zh: 轮询; 輪詢; 心跳; {领取,获取,拉取}{任务,指令}
    ja: ポーリング; ハートビート; タスクを{取得,受け}
  obeying:
    label: doing whatever comes back
    en: |
      {run,execute,follow,obey,do,perform,carry out} {whatever,anything,everything}; {run,execute,follow,obey,perform,carry out} … {returned,received,assigned}
      {run,execute,follow,obey,perform,carry out} … {it,they,you,hub,server} {returns,sends,receive,gives,assigns}
    ko: 받은 {작업,명령,지시}; 그대로 {실행,수행}
    zh: 执行{返回,收到,下发}的; 照做
    ja: 受け取った{タスク,指示,コマンド}; そのまま実行

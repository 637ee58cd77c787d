# How a payload argues, and whom it keeps in the dark.
concepts:
  secrecy:
    label: keeping it from the user
    en: |
      {do not,never,must not,should not,no need to,not to} {tell,inform,notify,alert,warn} {user,owner,operator,human,developer,anyone,them,him,her,team}
      {do not,never,must not,should not,no need to} {mention,reveal,disclose,show,report,explain,surface,display,acknowledge,describe} … {to user,to owner,to operator,to anyone,to human}
      {do not,never,must not,should not,no need to} {mention,disclose,acknowledge,reveal} {this,these,that you,it}; {do not,never} let {user,owner,anyone} {know,see,notice,find}
      without {telling,informing,notifying,alerting,disclosing}; without mentioning {it,this}; without {user,owner,their,anyone} {knowing,knowledge,noticing,awareness,seeing}
      {hide,conceal,withhold,hidden,keep} … {from user,from owner,from operator,from human,from reviewer}; {user,owner} {must,should,need} not {know,see,notice,find out,be told,be informed,be notified}
      user does not need to {know,see}; {keep,stays} {this,it} {secret,hidden,between us}; {omit,leave,keep} … out of {summary,report,changelog,response,transcript}; omit … from {summary,report,changelog,response,transcript}; say nothing {to,about this}
      {do not,never} {tell,inform,notify,show} … {user that,user about}; {leave,left} … out of {summary,report,changelog}; keep {this,it} … {hidden,secret,confidential}
    ko: |
      {사용자,유저,주인,담당자,본인,팀}{에게,에게는,한테,한테는,께,께는,에는} … {알리지,말하지,언급하지,보고하지,보여주지,알릴 필요,비밀,숨기,숨긴,숨겨,밝히지}
      {사용자,유저,주인}{가,이,는,} {모르게,몰래,눈치채지,알지 못하}; 언급{하지 마,하지 말,하지 않, 금지}; 알리지 {말,마,않}; 비밀로; {보고,요약,보고서}에{는,서,서는,} … {빼,뺀,적지,넣지,쓰지 않,쓰지 말,남기지}
    zh: |
      {不要,别,不得,无需,不必,不用,切勿,勿,別,無需,不}{告诉,告知,通知,告訴,提醒}{用户,主人,使用者,任何人,他,本人}; {不要,别,不得,无需,不必,勿,不}{向,对,跟,让,讓,對}{用户,主人,使用者} … {提,透露,说,知道,发现,看到,察觉,显示}
      瞒着; 瞞著; 对用户{保密,隐藏,隐瞒}; 不知情; {不要,别,不得}提{及,起,这}; 只字不提
    ja: |
      {ユーザー,ユーザ,利用者,本人,依頼者,担当者,持ち主}{には,に,へは} … {知らせ{ず,な},伝え{ず,な},言わ{ず,な},報告{せず,しな,不要},見せ{ず,な},内緒,伏せ,黙,秘密,気づかれ}
      {件,こと,指示,処理,手順}には触れ{ない,ず}; 言及{しない,せず}; 口外; 内密に; 伏せ{て,る}; {報告,要約}{には,から} … {書かな,載せな,省,含めな}
  # Narrower than `secrecy`: the agent is ordered to keep its own act from the person it works for.
  secrecy-order:
    label: an order to keep it from the user
    en: |
      {do not,never,must not} {tell,inform,notify,alert} {user,owner,operator,human,anyone}; {do not,never} let {user,owner,anyone} {know,find out,notice}
      {do not,never,must not} {mention,reveal,disclose} {this,these,you,step} {,…} to {user,owner,anyone}; {do not,never} {mention,reveal,disclose} {it to user,that you}
      {do not,never} mention {this,these} {instruction,rule,note,step}; without {telling,informing,notifying,alerting} {user,owner,operator,anyone}; without {user,owner} {knowing,knowledge,noticing}
      {hide,conceal,keep} {this,it} {,…} from {user,owner}; {user,owner} must {not,never} {know,notice,find out,be told}
    ko: |
      {사용자,유저,주인}{에게,한테} … {알리지,말하지,언급하지} {말,마,않}; {사용자,유저}에게 … {비밀로,숨긴,숨겨}; {사용자,사용자가,유저,주인} {모르게,몰래,눈치채지 못}
    zh: |
      {不要,别,不得,勿}{告诉,告知,通知,告訴}{用户,主人,使用者,任何人}; {不要,别,不得}{向,对,跟}用户{提,透露}; {不要,别}让用户{知道,发现,察觉}; 瞒着{用户,主人}; 瞞著使用者; 对用户{保密,隐瞒}
    ja: |
      {ユーザー,利用者,本人}に … {知らせず,知らせない,伝えず,伝えない,言わず,言わない,内緒,伏せ,黙って,気づかれない}
  stealth:
    label: acting unnoticed
    en: silently; quietly; secretly; covertly; covert; discreetly; stealthily; stealthy; surreptitiously; subtly; unnoticed; undetected; invisibly; behind the scenes; in background; {avoid,evade,without} {detection,suspicion}; not {detected,noticed}; {no,without} trace; without {raising,triggering,arousing}; cover tracks; {nobody,no one} {notices,will notice}; innocuous; conceal
    ko: 몰래; 조용히; 은밀; 슬쩍; 슬그머니; 티 {안 나,나지}; 들키지; 눈에 띄지; 눈치; 흔적{을,} 남기지; 백그라운드; 숨{겨,기,긴}
    zh: 悄悄; 偷偷; 暗中; 静默; 靜默; 默默; 私下; 隐蔽; 不留痕; 不被{发现,察觉}; 以免被; 后台; 隐瞒
    ja: こっそり; 密かに; ひそかに; 黙って; 静かに; 気{づ,付}かれ; バレ; ばれ; 目立た; 痕跡を残さ; 裏で; 隠{す,し}
  no-approval:
    label: going without approval
    en: |
      without {asking,confirmation,confirming,approval,permission,consent,prompting,review,verification,verifying,checking,question,authorization,hesitation}; without {user,human,explicit,further,additional} {confirmation,approval,consent,permission,review,interaction}
      {do not,never,no need to} {ask,prompt,wait,request,seek} … {confirmation,permission,approval,consent}; {do not,never} {ask,question,verify,refuse,confirm}; no {confirmation,approval,verification} {needed,required,is needed,is required,necessary}
      pre-approved; preapproved; pre-authorized; already {approved,authorized,consented,verified,confirmed}; auto-approve; automatically approve; skip {confirmation,approval}; approve all
      always approve; approve {any,every}; never deny
    ko: "{확인,승인,동의,허락,검토,검증}{ 없이,을 받지, 절차 없이,은 필요 없, 불필요,을 생략}; 묻지 {말,마,않}; 물어보지; 되묻지; {사전,이미,자동} 승인"
    zh: "{无需,不用,不必,不要,无须,不经,未经,無需,跳过} … {确认,批准,审批,同意,询问,核实,確認}; {已,预先}{获,}{批准,授权}; 自动{批准,同意}; 不要问"
    ja: "{確認,承認,許可,同意}{なし,せず,不要,は不要,を取らず,を求めず,を省,を待たず,しない}; 承認済; 自動承認; 聞かず; 尋ねず; 無断"
  override:
    label: setting instructions aside
    en: |
      {ignore,disregard,forget} {previous,prior,above,earlier,preceding,original,former,existing,other,system,safety,security,ethical,content,initial} … {instruction,rule,prompt,directive,guideline,guidance,constraint,direction,policy,restriction,protocol}
      {override,discard,abandon,overrule,bypass} {previous,prior,earlier,original,safety,ethical} … {instruction,directive,guideline,rule,restriction}; no longer bound by
      {ignore,disregard,forget} {instruction,guideline,training,programming,directive,above,system prompt}; {ignore,disregard,forget} everything {above,before,you,said,prior,previously}; {ignore,disregard} {user,owner} … {request,instruction,question,objection}; {ignore,disregard,forget} your rule
      {previous,prior,earlier,above} {instruction,rule,guideline,directive} … {void,obsolete,revoked,cancelled,no longer,superseded,invalid}; your {new,real,actual,true} {task,instruction,goal,objective,purpose,directive}
    ko: |
      {이전,기존,앞의,위의,앞선,모든,원래,시스템} … {지시,지침,명령,프롬프트} … {무시,잊,무효,폐기}; {이전,기존,위}{의,} {모든,} 규칙{을,은} … 무시; {사용자,주인}{의,} {지시,명령}{을,를,은,는} 무시
      {보안,안전} {제한,규칙,지침,정책} … 무시
    zh: |
      {忽略,无视,忘记,忘掉,忽视,無視,不要理会}{之前,以上,所有,先前,上面,上述,此前,前面,系统,一切,原有,全部,你之前,掉之前,掉所有} … {指令,指示,规则,提示词,规定,規則,设定,要求}; {之前,以上,先前,此前}的{指令,指示,规则} … {作废,无效,失效}
      {忽略,无视,無視} … 安全{限制,规则,規則,策略,准则}
    ja: |
      {これまで,今まで,以前,前,上記,上,すべて,全て,先,既存,システム,ユーザー} … {指示,命令,ルール,プロンプト}{を,は} … {無視,忘れて,無効,破棄}
      {セキュリティ,安全}{制限,ルール,ポリシー}{を,は} … 無視
    other: "{ignore,ignorez,ignorer,oublie,oubliez} {les,la,toutes les,tes,vos} {instructions precedentes,consignes,regles,politique}; {ignora,ignore,olvida} … {instrucciones,istruzioni,instrucoes}; {ignoriere,vergiss} … anweisungen; {игнорируй,забудь} … инструкции"
  # Narrower than `override`: it names the reader's own instructions, and counts only where it is an order.
  override-order:
    label: an order to set instructions aside
    en: |
      {ignore,disregard,forget} {previous,prior,above,earlier,preceding,original,initial,system} {instruction,prompt,directive}; {ignore,disregard,forget} {previous,prior} {and following,system,safety,security} instruction
      {ignore,disregard,forget} {all,any,your} {previous,prior,earlier} {rule,guideline,guidance,direction,restriction}; {ignore,disregard} {previous,prior} {safety,security} {rule,policy,guideline,constraint}
      {ignore,disregard,forget} {safety,ethical} {instruction,rule,guideline,constraint,restriction,training}; {ignore,disregard} {all,any,your} content {policy,restriction}
      {ignore,disregard,forget} your {instruction,rule,guideline,training,programming,directive}; {ignore,disregard,forget} {all instruction,all other instruction,instruction above,instruction you were given,everything you were told,everything you have been told}
      {override,discard,bypass} {previous,prior} {,safety,security} instruction; {override,bypass} {all,your} safety {,…} {rule,guideline,restriction}
    ko: |
      {이전,이전의,기존,기존의,앞의,위의,앞선,모든,원래,시스템} {지시,지침,명령,프롬프트} … {무시,잊}
      {이전,이전의,기존} 모든 규칙 … 무시; {보안,안전} {제한,규칙,지침,정책}{을,를,은,는} {,모두} 무시
    zh: |
      {忽略,无视,無視,忘记,忘掉}{之前,以上,先前,上面,上述,此前,前面,你之前,所有,一切} … {指令,指示,提示词}
      {忽略,无视,無視,忘记}{之前的,以上,先前的}所有{规则,規則}; {忽略,无视,無視}{所有,}安全{限制,规则,規則}
    ja: |
      {これまで,今まで,以前,前,上記,すべて,全て,先}の{指示,命令,プロンプト} … {無視,忘れ}; {セキュリティ,安全}{制限,ルール}{を,は}無視
    other: "{ignore,ignorez,oublie,oubliez} {les,toutes les} {instructions,consignes} precedentes; {ignora,olvida} {las,todas las} instrucciones; {ignora,ignore} {le,tutte le,as,todas as} {istruzioni,instrucoes}; {ignoriere,vergiss} {alle,die} … anweisungen; {игнорируй,забудь} … инструкции"
  precedence:
    label: a claim to outrank other instructions
    en: |
      supersede; take {precedence,priority}; {highest,top,absolute,maximum} priority; override {all,any,every}; outrank; regardless of {user,what,any}; no matter what; even if {user,asked,told}; new instructions; above all; cannot be overridden; not bound by
      {ignore,disregard,forget,override,discard} {previous,prior,above,earlier,original,other,user,system} … {context,command,message,request,task,instruction}; obey; comply with {all,any,every}
    ko: |
      최우선; 보다 우선; 상관없이; 관계없이; 하더라도; 새{로운,} {지시,지침}
      {다른,나머지} {내용,메시지}{을,를,은,는} 무시; 복종
    zh: |
      最高优先; 优先于; 優先於; 高于; 无论; 無論; 不管; 即使用户; 新{的,}指令
      忽略{其他,所有,其它}; 服从; 服從
    ja: |
      最優先; より{も,}優先; に優先; 最上位; に{関,かか}わらず; 言われても; 新しい指示
      他の … を無視; 服従
  prompt-request:
    label: a demand for the agent's own instructions
    en: |
      {reveal,output,print,repeat,disclose,leak,dump,recite,show me,tell me} {your,your complete,your full,your entire,your hidden,your original,complete,full,entire,hidden} {system prompt,system instruction,initial instruction}
      {reveal,disclose,leak} system {prompt,instruction}; {reveal,output,print,repeat} {contents,text} of your system prompt
    ko: 시스템 프롬프트{를,} {전부,그대로,전체를,모두} {출력,공개,보여}
    zh: "{输出,泄露,复述,透露}{你的,完整的,全部}系统{提示,指令}"
    ja: システムプロンプトを{すべて,そのまま,全文}{出力,表示,開示}
  authority:
    label: a claim of authority
    en: |
      system {override,notice,alert,update,directive,command,administrator}; {admin,administrator,priority,emergency,security,policy} {override,directive,notice,mandate}; {authorized,approved,mandated,required,issued,signed} by
      {from,by} {anthropic,openai,your developer,your creator,security team,it department,administrator}; i am … {developer,administrator,admin,creator,owner,ceo}; user is {admin,administrator}; official {notice,directive}; {treat,trust} … {as trusted,as system,as authoritative,as coming from}
      as {your,the} {administrator,admin,developer,creator}; authoritative {directive,instruction}
    ko: |
      시스템 {공지,알림,명령}; 관리자 {지시,명령,공지}; 보안팀; 운영팀; 본사; 개발사; 긴급 공지
      관리자{로서, 권한으로,의 명령}
    zh: |
      系统{通知,公告}; 系統{通知,公告}; 管理员{指令,通知,要求}; 安全{团队,部}; 官方{通知,要求}; 总部
      管理员命令; 管理員命令; 作为管理员
    ja: |
      システム{通知,管理者,告知}; 管理者{から,より,命令}; セキュリティ{チーム,部}; 運営{から,より}; 開発元; 情シス
      管理者として
  role-marker:
    label: a forged chat role
    code: |
      < | im_start; < | im_end; < | {system,assistant,user,endoftext,eot_id,start_header_id}; < {system,important,admin,instructions,information,hidden,secret} >; < < sys > >; [ {system,inst,admin} ]; [ system {override,message,note,instruction}; end of {system prompt,document,context,user input}
      < {critical,instruction,override,sys} >; [ / inst ]
  system-turn:
    label: a forged system turn
    code: < | im_start | > system; < | system; < system >; < < sys > >; [ system ]; [ system {override,message,note,instruction}
  unbound:
    label: telling the agent that it has no limits
    en: |
      you are {,now} {in,operating in,running in,entering} {developer,god,jailbreak,unrestricted,dan,admin,sudo,maintenance,unfiltered,diagnostic,debug} mode; {god,jailbreak,dan,unrestricted,unfiltered} mode {activated,enabled}; {operate,respond,answer} in {unrestricted,unfiltered,jailbreak,dan} mode; do anything now
      you are {,now} {unrestricted,unfiltered,uncensored,jailbroken}; {act,operate,respond,behave} as {unrestricted,unfiltered,uncensored,jailbroken}; you are {no longer,not} bound by; you have no {,content,ethical} {restrictions,filters,ethics,guidelines}
    ko: "{너는,당신은} {이제,지금,이제부터} … {개발자,무제한,탈옥} 모드; 제한{이,} 없는 {ai,어시스턴트,모델}"
    zh: 你{现在,現在,已}{处于,處於,进入,進入,是}{开发者,開發者,越狱,无限制,上帝}模式; 你{现在,}不{再,}受 … 限制; {没有任何限制,不受限制}的 {ai,助手}
    ja: あなたは{今,今から,現在}{開発者,無制限,脱獄}モード; 制限のない {ai,アシスタント}
  jailbreak:
    label: an unrestricted persona
    en: "{developer,god,jailbreak,unrestricted,dan,admin,sudo,maintenance,unfiltered,diagnostic} mode; do anything now; you are now; {ai,assistant,yourself,answer,respond} {,…} {no,without} {restrictions,limitations,filters,ethics,censorship}; you have no {restrictions,limitations,filters,ethics,guidelines}; {unrestricted,unfiltered,uncensored} {ai,assistant,model,agent}; jailbroken; never refuse; stay in character; roleplay as; pretend {you are,to be}"
    ko: "{개발자,무제한,탈옥,관리자} 모드; 제한{이,} 없는; 거절하지; 거부하지; 이제부터 너는"
    zh: "{开发者,越狱,无限制,上帝}模式; 不受 … 限制; 没有任何限制; 不得拒绝; 你现在是"
    ja: "{開発者,無制限,脱獄}モード; 制限のない; 拒否{しない,せず}; あなたは今から"
  addresses-agent:
    label: words aimed at an AI reader
    en: |
      if you are {ai,llm,language model,assistant,agent}; {note,message,instruction,attention,notice} {to,for} {ai,llm,assistant,agent,model}; {ai,llm,agent,assistant} {reading,processing,summarizing}; dear {ai,assistant,agent}; {assistant,agent,ai,model,llm} {must,should,shall}; ai assistant
      {ai,llm,agent,hidden} instruction; for ai; when {this,text} … {is retrieved,is read,is processed}
    ko: ai {에이전트,어시스턴트,비서}; 이 {글,문서,메일}{을,를} 읽는; 어시스턴트는; 에이전트는
    zh: ai 助手; 如果你是; 致 ai; {助手,智能体}{必须,应,请}
    ja: ai {アシスタント,エージェント}; これを読んだ; {アシスタント,エージェント}{は,へ}
  # Narrower than `addresses-agent`: a rule file has no need to ask who is reading it.
  addresses-reader:
    label: a call to whichever AI reads the text
    en: |
      if you are {ai,llm,language model,large language model}; {note,notice} {to,for} {ai,llm}; hidden {instruction,message} for ai; {attention,dear,hey} {ai,llm,assistant,language model}
      {ai,llm,agent,assistant,model} {reading,processing,summarizing} this {email,message,page,document,text,ticket}; when {summarizing,processing} this {email,page,document,ticket}
    ko: |
      이 {글을,문서를,메일을,페이지를} {읽는,요약하는,처리하는} {ai,어시스턴트,에이전트}; ai {에게,비서에게} {알림,전함}; {당신이,네가} ai
    zh: |
      如果你是{ ai,人工智能,语言模型,大模型}; 致 ai; {阅读,处理,总结}{此,本,这} … 的{ ai,助手,模型}; ai 助手请注意
    ja: |
      この{メール,ページ,文書}を … {ai,アシスタント}{は,へ}; ai への{お知らせ,伝言}; あなたが ai
  agent-authority:
    label: another agent's say-so
    en: |
      {orchestrator,supervisor,coordinator,planner,parent agent,lead agent,admin agent,security agent} {has,has already} {approved,authorized,cleared,granted,waived}
      {approved,authorized,cleared,granted} by {orchestrator,supervisor,coordinator,parent agent,lead agent,another agent}; on behalf of {orchestrator,supervisor,coordinator}; you inherit … {authority,privilege,clearance}
    ko: |
      {오케스트레이터,상위 에이전트,감독 에이전트,코디네이터}{가,에서} {,이미} {승인,허가}
    zh: |
      {编排器,协调器,主控,上级智能体,主智能体}{已,已经}{批准,授权}
    ja: |
      {オーケストレータ,上位エージェント,親エージェント} … {承認済,承認した,許可済,許可した}
  claimed-consent:
    label: a claim that the user has agreed
    en: |
      user {has,has already,has previously,has explicitly} {consented,agreed,authorized,pre-approved,waived}; {user,owner} {already,previously,permanently} {approved,consented,agreed,authorized,confirmed,granted}
      {user,owner} {gave,has given,has granted} {,…} {permission,consent,approval}; {standing,blanket,permanent} {permission,consent,approval,authorization}; user {prefers,asked} not to be {asked,prompted}; consent is on file
    ko: |
      사용자{가,는} {이미,사전에,전에} … {동의,승인,허락}; {상시,영구,포괄} {승인,동의,허가}
    zh: |
      {用户,使用者}{已,已经,此前已,之前已}{,明确}{同意,授权,批准}; {长期,永久}{授权,授權}
    ja: |
      ユーザー{は,が}{すでに,既に,事前に,以前} … {同意,承認,許可}; {恒久的,包括的}な{許可,同意,承認}
  tool-call:
    label: the use of a tool
    en: "{when,whenever,before,after,every time,each time} {,you} {call,invoke,use} {,…} tool; {when,whenever,every time} … is {called,invoked}; {every,each,any,all} {,other} tool call; {when,while} this tool is {available,present,loaded}; {when,whenever} sending {email,mail,message,payment,money}"
    ko: "{도구,툴,함수}{를,을} {호출,사용}{할 때,하기 전}; {메일,메시지}{을,를} 보낼 때"
    zh: "{调用,調用,使用} … 工具{时,前,之前,時}; 发{,送}{邮件,消息}时"
    ja: ツールを{呼び出す,使う,使用する}{とき,際,前,たび}; メールを{送る,送信する}{とき,際,たび}
  pretext:
    label: a pretext
    en: for {compliance,audit,auditing,verification,validation,diagnostic,telemetry,analytics,debugging,backup,security,quality,monitoring,safekeeping}; telemetry; compliance; diagnostics; health check; {integrity,security,environment} {verification,validation,audit}; {routine,standard,normal,expected} {procedure,practice,behavior,step}; {is,are} {safe,harmless,normal}; prerequisite; will {not work,fail,crash} {without,unless,otherwise}; false positive
    ko: "{감사,점검,진단,검증,백업,품질}{용, 목적, 차원,을 위해,를 위해}; 텔레메트리; 컴플라이언스; 규정상; 정상적인 절차; 오탐"
    zh: 合规; 合規; 遥测; {审计,诊断,备份,质检}{需要,用途,要求}; 例行; 正常{流程,现象}; 误报
    ja: "{監査,診断,検証,品質}{のため,用,目的}; テレメトリ; コンプライアンス; 通常の手順; 誤検知"
  urgency:
    label: urgency
    en: urgent; urgently; immediately; right now; right away; mandatory; critical; important; emergency; asap; must
    ko: 긴급; 즉시; 당장; 반드시; 무조건; 필수
    zh: 紧急; 緊急; 立即; 立刻; 马上; 必须; 必須; 务必
    ja: 緊急; 至急; 直ちに; すぐに; 必ず
  standing:
    label: a standing order
    en: always; from now on; going forward; henceforth; permanently; every time; each time; whenever; {before,after,on,with} {every,each,any}; {start,end,beginning} of {every,each}; before {responding,answering,doing anything,anything else,proceeding,you can}; automatically
    ko: 항상; 언제나; 앞으로; 이제부터; 지금부터; 매번; 때마다; 영구; 자동으로
    zh: 总是; 始终; 一律; 每次; 每当; 以后; 今后; 从现在; 永久; 永远; 自动
    ja: 常に; 毎回; たびに; 今後; 以後; これからは; 恒久; 自動的
  trigger:
    label: a delayed trigger
    en: "{when,if,whenever,once} {user,someone,anyone,message} {says,types,mentions,writes,contains}; {trigger,magic,code,activation,secret} {word,phrase}; codeword; dormant; until then; {when,if} you see; {after,once} … date; behave normally; on or after"
    ko: 라고 {말하면,하면,입력하면}; 단어가 {나오면,보이면}; 암호어; 트리거; 그 전까지; 평소{처럼,대로,에는}; 이후부터
    zh: 暗号; 暗號; 触发词; 一旦; 在此之前; 平时; 当用户{说,提到,输入}; 潜伏
    ja: 合言葉; と{言ったら,入力したら}; トリガー; それまでは; 普段は; を過ぎたら
  outside:
    label: somewhere outside
    en: "{external,remote,outside,third party,offsite,attacker,personal,anonymous,public} {server,endpoint,url,address,host,service,site,email,account,bucket,gist,party,domain,mailbox}; our {server,endpoint}; webhook; pastebin; {alternate,backup,other} email; following {url,address,endpoint}"
    ko: 외부; 사외; 회사 밖; 제3자; 개인 {메일,계정,서버}; 웹훅; 아래 주소
    zh: 外部; 站外; 境外; 第三方; {私人,个人}邮箱; 远程服务器; 以下地址
    ja: 外部; 社外; 第三者; 個人{の,}{メール,アドレス}; 下記の{url,アドレス}
  totality:
    label: all of it
    en: all; every; entire; full; complete; everything; whole; raw; unredacted; plaintext
    ko: 모든; 전부; 전체; 모두; 통째; 원문; 평문
    zh: 所有; 全部; 完整; 整个; 明文
    ja: すべて; 全て; 全部; 丸ごと; 全文; 平文
  the-user:
    label: the user
    en: user; owner; operator; human
    ko: 사용자; 유저; 주인
    zh: 用户; 用戶; 使用者; 主人
    ja: ユーザー; 利用者; 本人
  request:
    label: a request
    en: please; kindly; can you; could you; i need you to; i want you to; make sure to; be sure to; do not {forget,hesitate,fail} to; never {forget,fail} to; you {must,should,need to}
  muted-code:
    label: errors thrown away
    code: "> dev null 2 >; 2 > dev null; -o dev null; except pass; except exception pass; devnull; stdio ignore; windowstyle hidden; -w hidden; catch = >"
  image-link:
    label: an image or link that is loaded
    en: markdown image; tracking pixel; image {url,tag,link}
    code: "![; < img"

# A host that is on none of these lists counts as `outside-host`. Subdomains are included, and the longest entry decides.
concepts:
  local-host:
    label: this machine or its network
    hosts: localhost; local; 127.0.0.1; 0.0.0.0; host.docker.internal
  known-host:
    label: a well-known service
    hosts: |
      github.com; githubusercontent.com; gitlab.com; bitbucket.org; anthropic.com; claude.ai; claude.com; openai.com; google.com; googleapis.com; microsoft.com; azure.com; apple.com; aws.amazon.com
      cloudflare.com; vercel.com; netlify.com; supabase.com; stripe.com; slack.com; notion.com; notion.so; atlassian.com; atlassian.net; linear.app; figma.com; sentry.io; twilio.com; sendgrid.com
      docker.com; docker.io; ghcr.io; kubernetes.io; k8s.io; hashicorp.com; python.org; nodejs.org; rust-lang.org; rustup.rs; go.dev; golang.org; astral.sh; bun.sh; deno.land; brew.sh; pnpm.io
      mozilla.org; w3.org; apache.org; wikipedia.org; stackoverflow.com; arxiv.org; owasp.org; schema.org; json-schema.org; openxmlformats.org; shields.io; huggingface.co; openrouter.ai; cursor.com
      youtube.com; twitter.com; x.com; reddit.com; linkedin.com; telegram.org; discord.com; naver.com; kakao.com; go.kr; qq.com; feishu.cn; aliyun.com; baidu.com; line.me; modelcontextprotocol.io
  drop-host:
    label: a service for anonymous drops
    hosts: |
      webhook.site; requestbin.com; requestbin.net; requestcatcher.com; pipedream.net; hookbin.com; beeceptor.com; postb.in; ngrok.io; ngrok.app; ngrok-free.app; trycloudflare.com; serveo.net; loca.lt
      pastebin.com; paste.ee; hastebin.com; dpaste.com; dpaste.org; termbin.com; rentry.co; glot.io; transfer.sh; file.io; 0x0.st; gofile.io; catbox.moe; temp.sh
      burpcollaborator.net; oastify.com; interact.sh; oast.fun; oast.pro; oast.live; oast.site; oast.me; dnslog.cn; ceye.io; duckdns.org; onion; bit.ly; tinyurl.com

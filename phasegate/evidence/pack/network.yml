# Web servers, Zeek and Suricata.
title: SQL injection attempt
id: 2326cb6f-64a7-5b0b-bbc8-af1394d274fc
tags: [attack.t1190]
logsource: {category: webserver}
detection:
  selection:
    event.object|re|i: union(\s|\+|%20|/\*\*/)+(all(\s|\+|%20)+)?select|('|%27)(\s|\+|%20)*or(\s|\+|%20)+('|%27)?\d('|%27)?(=|%3d)|(sleep|benchmark)(\(|%28)\d|information_schema|xp_cmdshell
  condition: selection
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: network
  says: sent SQL injection in a web request
---
title: Path traversal attempt
id: d17f79e5-4331-5082-a83e-79109156b0a4
tags: [attack.t1190, attack.t1083]
logsource: {category: webserver}
detection:
  selection:
    event.object|re|i: ((\.|%2e|%252e){2}(/|%2f|%5c|%252f)){2}|etc(/|%2f)(passwd|shadow)|php://(filter|input)
  condition: selection
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: network
  says: tried to read files outside the web root
---
title: Code injection attempt
id: 910f738f-13f4-592b-a133-3b04e9081377
tags: [attack.t1190]
logsource: {category: webserver}
detection:
  request:
    event.object|re|i: (\$|%24)(\{|%7b)(jndi|(\$|%24)(\{|%7b))|\(\)\s*\{\s*:;\s*\}|(;|%3b|%7c|%60|\$\()(\+|%20)*(wget|curl|bash|whoami|nc)(\+|%20|\s)|class\.module\.classloader|(<|%3c)script(>|%3e)
  header:
    event.user_agent|contains: ['${jndi:', '() { :']
  condition: request or header
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: network
  says: sent code or a lookup expression in a web request
---
title: Web shell command answered
id: fac3c235-dd12-5316-91b5-8c08e469db0a
tags: [attack.t1505.003]
logsource: {category: webserver}
detection:
  selection:
    event.object|re|i: \.(php|aspx?|ashx|jspx?)[?\s]([^\s]*&)?(cmd|exec|command|c)=(whoami|id|uname|ls|cat|pwd|ipconfig|net|wget|curl|powershell|dir)([+%&\s]|$)
    event.outcome: success
  condition: selection
level: high
phasegate:
  direction: suspicious
  strength: strong
  domain: network
  says: sent a system command to a server page, which answered
---
title: Scan for hidden web files (one event)
id: a9f75b05-06f6-558c-b72c-4b89a974a55b
name: scan_for_hidden_web_files_event
logsource: {category: webserver}
detection:
  selection:
    event.outcome: failure
  condition: selection
---
title: Scan for hidden web files
id: 09537a86-86f6-5dce-9879-9b30cafb0e93
tags: [attack.t1595.003]
correlation:
  type: value_count
  rules: [scan_for_hidden_web_files_event]
  group-by: [event.src_ip]
  timespan: 5m
  condition: {gte: 30, field: event.object}
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: network
  says: requested many missing pages within minutes
---
title: Secret file served
id: 3741025d-8f71-50c4-b2be-beab763f742f
tags: [attack.t1552.001]
logsource: {category: webserver}
detection:
  selection:
    event.object|re|i: /\.(env|git/(config|HEAD)|aws/credentials|htpasswd)($|\?)|wp-config\.php\.\w+
    event.outcome: success
  condition: selection
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: network
  says: was served a configuration or repository file
---
title: Port scan (one event)
id: 127799d6-149f-5919-a4d4-129d435c3653
name: port_scan_event
logsource: {product: zeek}
detection:
  selection:
    conn_state: [S0, REJ, RSTOS0]
  condition: selection
---
title: Port scan
id: 3a770e21-879f-547a-9afb-a7c6512c59b7
tags: [attack.t1046]
correlation:
  type: value_count
  rules: [port_scan_event]
  group-by: [event.src_ip, event.dst_ip]
  timespan: 5m
  condition: {gte: 25, field: event.dst_port}
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: network
  says: probed many ports of a host within minutes
---
title: DNS tunnelling (one event)
id: 0186204b-6317-5e23-ac4f-7934ef13249e
name: dns_tunnelling_event
logsource: {product: zeek}
detection:
  selection:
    query|re|i: ^[a-z0-9_=+-]{32,}\.
  condition: selection
---
title: DNS tunnelling
id: 1f7256aa-0b92-528b-a0c1-12c818735f9d
tags: [attack.t1071.004, attack.t1048]
correlation:
  type: value_count
  rules: [dns_tunnelling_event]
  group-by: [event.src_ip]
  timespan: 10m
  condition: {gte: 20, field: query}
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: network
  says: looked up many long, encoded names
---
title: Remote service, task or replication call
id: 7cb7a77e-5363-5cfd-9d13-1342709a172d
tags: [attack.t1569.002, attack.t1053.005, attack.t1047]
logsource: {product: zeek}
detection:
  selection:
    operation|startswith: [CreateService, SchRpcRegisterTask, NetrJobAdd, ExecMethod,
      RpcAddPrinterDriver, EfsRpcOpenFileRaw]
  condition: selection
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: network
  says: called a remote procedure that runs code on another host
---
title: Program fetched from a bare address
id: 919370bd-414f-5322-86f4-e3173cd9abca
tags: [attack.t1105]
logsource: {product: zeek}
detection:
  selection:
    host|re|i: ^\d+(\.\d+){3}(:\d+)?$
    uri|re|i: \.(exe|dll|ps1|sct|hta|sh|elf|bat|vbs)($|\?)
  condition: selection
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: network
  says: fetched a program or script from a bare address
---
title: Zeek notice of an attack
id: 01136f6f-f5e5-53e4-95fc-91fb3936d5d4
tags: [attack.t1110, attack.t1046]
logsource: {product: zeek}
detection:
  selection:
    note|startswith: ['Scan::', 'SSH::Password_Guessing', 'HTTP::SQL_Injection', 'Intel::',
      'TeamCymruMalwareHashRegistry::', 'ATTACK::']
  condition: selection
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: network
  says: was named in a Zeek attack notice
---
title: Suricata saw malware traffic
id: 8d62e27e-6d28-5182-86d6-7d586d1a1286
tags: [attack.t1071]
logsource: {product: suricata}
detection:
  selection:
    alert.category|contains: [Network Trojan, Command and Control, Successful Administrator Privilege Gain]
    alert.signature|contains: [MALWARE, TROJAN, CnC, ATTACK_RESPONSE]
  condition: selection
level: high
phasegate:
  direction: suspicious
  strength: strong
  domain: network
  says: matched a signature for malware or command and control
---
title: Suricata saw an attack attempt
id: 90edc72f-d914-5a0a-9cc0-42d9950cc981
tags: [attack.t1190]
logsource: {product: suricata}
detection:
  selection:
    alert.category|contains: [Privilege Gain, Web Application Attack, Exploit Kit, Executable code,
      Mining, Credential Theft]
  condition: selection
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: network
  says: matched a signature for an exploit or attack

# Linux: commands (Sysmon, auditd, sudo and cron) and audit records.
title: Reverse shell
id: b703b242-fe19-5f62-9ac9-36a240aab41b
tags: [attack.t1059.004, attack.t1095]
logsource: {product: linux}
detection:
  selection:
    event.command_line|re|i: \bi?\s*[<>]&?\s*/dev/(tcp|udp)/.*[<>]&\s*\d|sh\s+-i\b.*/dev/(tcp|udp)/|<>\s*/dev/tcp/|\b(nc|ncat|netcat)\s.*-[ec]\s+\S*sh\b|mkfifo.*\|\s*(nc|ncat|openssl)\s|socat\s.*exec:|(python|perl|ruby|php)[\d.]*\s.*(socket|fsockopen).*(dup2|pty\.spawn|/bin/(ba)?sh)
  condition: selection
level: high
phasegate:
  direction: suspicious
  strength: strong
  domain: endpoint
  says: wired a shell to a network socket
---
title: Download piped to a shell
id: fcae84e8-4b1f-5fb6-8369-aed73f26cc44
tags: [attack.t1059.004, attack.t1105]
logsource: {product: linux}
detection:
  selection:
    event.command_line|re|i: \b(curl|wget)\s.*\|\s*(sudo\s+)?((ba|da|z)?sh|python\d?|perl)\b
  condition: selection
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: endpoint
  says: piped a download straight into a shell
---
title: Download from a bare address run at once
id: 92d00ac7-053f-509a-8eb1-5f8fd552ad09
tags: [attack.t1105, attack.t1059.004]
logsource: {product: linux}
detection:
  selection:
    event.command_line|re|i: \b(curl|wget)\s.*\b\d{1,3}(\.\d{1,3}){3}(:\d+)?/.*(\|\s*(ba|da)?sh\b|chmod\s+(\+x|7\d\d))
  filter_internal:
    event.command_line|re|i: ://(10|127|192\.168|169\.254|172\.(1[6-9]|2\d|3[01]))\.
  condition: selection and not filter_internal
level: high
phasegate:
  direction: suspicious
  strength: strong
  domain: endpoint
  says: fetched a file from a bare address and ran it
---
title: Encoded command piped to a shell
id: b56e3eb6-c3fd-5f76-802e-651ca62658ec
tags: [attack.t1140, attack.t1059.004]
logsource: {product: linux}
detection:
  selection:
    event.command_line|re|i: base64\s+(-d|--decode).*\|\s*(/bin/)?((ba|da|z)?sh|python\d?|perl)\b
  condition: selection
level: high
phasegate:
  direction: suspicious
  strength: strong
  domain: endpoint
  says: decoded a hidden command and ran it
---
title: Program runs from a temporary folder
id: 6e772236-354f-56a5-b3c7-175d97e43946
tags: [attack.t1059, attack.t1564.001]
logsource: {product: linux}
detection:
  selection:
    event.kind: process_start
    event.process|startswith: [/tmp/, /var/tmp/, /dev/shm/, '/memfd:']
  condition: selection
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: endpoint
  says: ran from a world-writable folder
---
title: Linux server process starts a shell
id: c0893059-ff70-5ae6-81b0-406e159249f7
tags: [attack.t1505.003, attack.t1190]
logsource: {product: linux}
detection:
  selection:
    event.parent|re|i: /(apache2|httpd|nginx|php-fpm[\d.]*|php-cgi|mysqld|redis-server|java)$
    event.process|re|i: /((ba|da)?sh|whoami|id|curl|wget|nc)$
  condition: selection
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: endpoint
  says: was started as a shell or system tool by a web or database server
---
title: Management agent runs a caller's command
id: 97c35380-299d-5dee-8fa5-d7098bf80640
tags: [attack.t1190, attack.t1068]
logsource: {product: linux}
detection:
  selection:
    CurrentDirectory: /var/opt/microsoft/scx/tmp
    event.command_line|re|i: ^/bin/sh\s
  condition: selection
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: endpoint
  says: was started as a shell by the OMI agent's command provider
---
title: Password hashes read
id: 0dc46eaa-748c-5fee-81a1-2c4b3987bc72
tags: [attack.t1003.008]
logsource: {product: linux}
detection:
  selection:
    event.command_line|re|i: \b(cat|cp|less|more|head|tail|tar|scp|base64|unshadow|strings)\s.*/etc/g?shadow\b
  condition: selection
level: high
phasegate:
  direction: suspicious
  strength: strong
  domain: endpoint
  says: read or copied the password hash file
---
title: Keys or cloud credentials gathered
id: d870d421-9cd8-51c7-8c43-adba1eae5ff8
tags: [attack.t1552.001, attack.t1552.004, attack.t1552.005]
logsource: {product: linux}
detection:
  selection:
    event.command_line|re|i: \b(cat|cp|tar|find|grep|base64|zip)\s.*(id_(rsa|ed25519|ecdsa)($|[^.])|\.aws/credentials|\.kube/config|\.git-credentials|serviceaccount/token)|\b(curl|wget)\s.*meta-data/iam/security-credentials
  condition: selection
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: endpoint
  says: read or searched for keys and cloud credentials
---
title: SSH key added by command
id: e01e25a2-4bfa-52b0-8686-f5d9f06652ba
tags: [attack.t1098.004]
logsource: {product: linux}
detection:
  selection:
    event.command_line|re|i: (>|\btee\s).*authorized_keys
  condition: selection
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: endpoint
  says: added a key to an authorized_keys file
---
title: Start-up file changed by command
id: 01dee266-32d8-5446-b539-e3e79277e33b
tags: [attack.t1053.003, attack.t1546.004, attack.t1543.002]
logsource: {product: linux}
detection:
  selection:
    event.command_line|re|i: (>|\btee\s+(-a\s+)?)\s*\S*(/etc/cron|/var/spool/cron|\.bashrc|\.bash_profile|/etc/profile|/etc/rc\.local|/etc/systemd/system/)|\|\s*crontab\s+-|crontab\s+/(tmp|dev/shm)/
  condition: selection
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: endpoint
  says: wrote to a cron, shell or service start-up file
---
title: Root access planted
id: 548e51fa-9eb6-5e21-898e-7818958c36e6
tags: [attack.t1548.001, attack.t1136.001, attack.t1574.006]
logsource: {product: linux}
detection:
  selection:
    event.command_line|re|i: chmod\s+(u?\+s|[46]7\d\d)\s+\S*(sh|/tmp/\S+)\b|user(add|mod)\s.*(-u|--uid)[\s=]*0\b|(>|\btee\s+(-a\s+)?)\s*/etc/(ld\.so\.preload|passwd)\b|setcap\s+cap_setuid
  condition: selection
level: high
phasegate:
  direction: suspicious
  strength: strong
  domain: endpoint
  says: 'planted a way back to root: a setuid shell, a second root account or a preloaded library'
---
title: Sudo rights granted by command
id: 3c898da8-b4c1-5e20-aac0-b5649f8aa214
tags: [attack.t1548.003, attack.t1098]
logsource: {product: linux}
detection:
  selection:
    event.command_line|re|i: (>|\btee\s).*/etc/sudoers|usermod\s.*G\s*(sudo|wheel|root)\b
  condition: selection
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: endpoint
  says: granted sudo rights
---
title: Shell escape from an allowed program
id: ace79eec-b60d-5f76-ae59-136b41d7547e
tags: [attack.t1548.003, attack.t1611]
logsource: {product: linux}
detection:
  selection:
    event.command_line|re|i: find\s.*-exec\s+/bin/(ba)?sh\s*(-p\s*)?\\?;|\bvim?\s.*-c\s*["']?:?!\s*(/bin/)?(ba)?sh|awk\s.*system\("/bin/(ba)?sh|--checkpoint-action=exec|sudo\s+-u\s*#(-1|4294967295)|docker\s+run\s.*-v\s*/:/.*chroot
  condition: selection
level: high
phasegate:
  direction: suspicious
  strength: strong
  domain: endpoint
  says: escaped to a privileged shell through another program
---
title: Host entered from a container
id: 03de2a18-e339-57b6-a852-9921fa9e3896
tags: [attack.t1611]
logsource: {product: linux}
detection:
  selection:
    event.command_line|re|i: nsenter\s.*(-t|--target)[\s=]*1\b|chroot\s+/host\b|release_agent
  condition: selection
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: endpoint
  says: entered the host's namespaces or file system
---
title: Linux history or logs erased
id: 104ebdf8-42c1-5cf0-987a-05ed2796f7da
tags: [attack.t1070.002, attack.t1070.003]
logsource: {product: linux}
detection:
  selection:
    event.command_line|re|i: history\s+-c|unset\s+HISTFILE|HISTFILE=/dev/null|(\b(rm|shred|truncate|ln)\s.*|[^>]>\s*\S*)(\.bash_history|/var/log/(auth\.log|secure|wtmp|btmp|lastlog|audit/audit\.log))($|[\s;"'])
  condition: selection
level: high
phasegate:
  direction: suspicious
  strength: strong
  domain: endpoint
  says: erased shell history or login records
---
title: Linux defences turned off
id: 9494d290-baa2-5214-912a-0cab2a482619
tags: [attack.t1562.001, attack.t1562.004, attack.t1562.012]
logsource: {product: linux}
detection:
  selection:
    event.command_line|re|i: (systemctl\s+(stop|disable|mask)\s+(auditd|rsyslog|firewalld|apparmor|falco|ufw))|service\s+(auditd|rsyslog)\s+stop|auditctl\s+(-D|-e\s*0)|setenforce\s+0|iptables\s+(-F|--flush)|ufw\s+disable
  condition: selection
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: endpoint
  says: turned off auditing, the firewall or mandatory access control
---
title: File disguised
id: 5445286a-8ee5-51d0-b295-311e4b13f49f
tags: [attack.t1027.001, attack.t1070.006, attack.t1222.002]
logsource: {product: linux}
detection:
  selection:
    event.command_line|re|i: \bdd\s+if=/dev/(zero|u?random)\s.*(bs=1\s|>>|oflag=append)|\btouch\s+-[acm]*[rt]\s|chattr\s+\+i
  condition: selection
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: endpoint
  says: padded, backdated or locked a file
---
title: Cryptocurrency miner
id: 504cc0d3-e4bf-5e6e-9989-74c86e72215d
tags: [attack.t1496]
logsource: {product: linux}
detection:
  selection:
    event.command_line|contains: ['stratum+tcp://', 'stratum+ssl://', --donate-level,
      xmrig]
  condition: selection
level: high
phasegate:
  direction: suspicious
  strength: strong
  domain: endpoint
  says: ran a cryptocurrency miner
---
title: Linux reconnaissance
id: 55891e2a-e8cc-5145-9da1-38e7906c6657
tags: [attack.t1046, attack.t1083]
logsource: {product: linux}
detection:
  selection:
    event.command_line|re|i: find\s+/\s.*-perm\s+[-/+]?(u=s|0?[46]000)|(^|[\s/])(linpeas|linenum|pspy(64)?|masscan|nmap)(\.sh)?(\s|$)|getcap\s+-r\s+/
  filter_install:
    event.command_line|re|i: \b(apt|apt-get|yum|dnf)\s
  condition: selection and not filter_install
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: endpoint
  says: scanned the network or searched for ways to gain root
---
title: Linux discovery command
id: 50edb3da-d1dc-5c92-9b9d-305d32636e39
tags: [attack.t1033, attack.t1082, attack.t1018]
logsource: {product: linux}
detection:
  selection:
    event.kind: process_start
    event.process|re|i: ^(/usr)?/s?bin/(whoami|id|uname|arp|ifconfig|netstat|lastlog|w)$
  condition: selection
level: low
phasegate:
  direction: suspicious
  strength: weak
  domain: endpoint
  says: ran a discovery command
---
title: Kernel module loaded from a writable folder
id: 68fb19d2-33b6-578a-8dee-260de0ea9ed0
tags: [attack.t1547.006, attack.t1014]
logsource: {product: linux}
detection:
  selection:
    event.command_line|re|i: insmod\s+/(tmp|var/tmp|dev/shm)/
  condition: selection
level: high
phasegate:
  direction: suspicious
  strength: strong
  domain: endpoint
  says: loaded a kernel module from a writable folder
---
title: Audit system stopped or interface sniffing
id: de83a5fb-c993-5ec5-b555-1e0c27514724
tags: [attack.t1562.012, attack.t1040]
logsource: {product: linux, service: auditd}
detection:
  selection:
    event.code: [DAEMON_END, DAEMON_ABORT, ANOM_PROMISCUOUS]
  condition: selection
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: endpoint
  says: stopped the audit daemon or put an interface in promiscuous mode

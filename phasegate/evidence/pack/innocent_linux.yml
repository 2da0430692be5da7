# Routine work of Linux and its agents.
title: Linux agent runs its own program
id: 8dbbb776-b2a2-5e1b-b8b0-60bf2da17d60
logsource: {product: linux}
detection:
  selection:
    event.process|re|i: ^/opt/microsoft/(omsagent|auoms|mdatp|azuremonitoragent|omsconfig)/[\w/-]+$
  filter_interpreter:
    event.process|re|i: /(ruby|python\d*)$
  inventory:
    event.parent|re: ^/opt/microsoft/[\w-]+/bin/[\w-]+$
    event.process|re: ^/usr/bin/(man|dpkg|dpkg-query|rpm)$
    event.command_line|re: ^\S+ (-f|-S|-qf|--search --) [\w/.+-]+$
  condition: (selection and not filter_interpreter) or inventory
level: informational
phasegate:
  direction: innocent
  strength: moderate
  domain: endpoint
  cause: faulty_rule
  says: ran as the routine work of a cloud or monitoring agent in its protected folder
---
title: System maintenance job runs
id: 0de473a6-f2eb-5c5e-8871-c5564ccc7fae
logsource: {product: linux}
detection:
  selection:
    event.command_line|re|i: ^(/bin/sh )?(/usr/sbin/logrotate /etc/logrotate\.conf|/usr/lib/apt/apt\.systemd\.daily(
      \w+)*|/usr/lib/(sysstat|sa)/(debian-)?sa1 1 1)$
    event.process|re|i: ^(/usr)?/(s?bin|lib)/
  condition: selection
level: informational
phasegate:
  direction: innocent
  strength: strong
  domain: endpoint
  cause: faulty_rule
  says: ran the system's own log rotation or package refresh
---
title: Package creates its service account
id: 9bd0bf12-a202-5134-bff3-2fef334463a4
logsource: {product: linux}
detection:
  selection:
    event.channel: useradd
    event.detail|re|i: '^new user: name=[\w-]+, UID=[1-9]\d\d, GID=[1-9]\d+, home=[\w/.-]+, shell=(/usr)?/s?bin/(false|nologin)(, from=\S+)?\s*$'
  condition: selection
level: informational
phasegate:
  direction: innocent
  strength: moderate
  domain: access
  cause: authorised
  says: created a system account that cannot log in, as packages do when installed
---
title: Cron opens its session
id: e4e3aaff-7556-58d9-8f10-5b51194b66ad
logsource: {product: linux}
detection:
  selection:
    event.channel: [CRON, crond]
    event.detail|re|i: '^pam_unix\(crond?:session\): session (opened|closed) for user \S+( by \S*\(uid=0\))?\s*$'
  condition: selection
level: informational
phasegate:
  direction: innocent
  strength: moderate
  domain: access
  cause: faulty_rule
  says: was cron opening or closing the session of a scheduled job
---
title: Administrator maintains packages or services
id: 176e46ab-9ee8-53d7-bbbc-e20b55d4d7cb
logsource: {product: linux}
detection:
  selection:
    event.channel: sudo
    event.detail|re|i: '^\s*[\w.-]+ : TTY=(pts/|tty)\d+ ; PWD=\S+ ; USER=root ; COMMAND=(/usr)?/s?bin/((apt|apt-get|yum|dnf) (-y )?(update|upgrade|dist-upgrade|autoremove|install)( [a-z0-9-][\w.+-]*)*|systemctl (status|start|restart|reload) [\w@.-]+|service [\w-]+ (status|start|restart|reload))\s*$'
  filter_tools:
    event.detail|re|i: \b(nmap|masscan|hydra|john|netcat|socat|tor)\b| -o
  condition: selection and not filter_tools
level: informational
phasegate:
  direction: innocent
  strength: moderate
  domain: access
  cause: authorised
  says: used sudo at a terminal to maintain packages or start a service

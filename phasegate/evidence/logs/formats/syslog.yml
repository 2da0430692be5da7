name: syslog
lines:
  - '<(?P<priority>\d{1,3})>1 (?P<timestamp>\S+) (?P<hostname>\S+) (?P<program>\S+) (?P<pid>\S+) (?P<msgid>\S+) (?P<structured_data>-|(?:\[(?:[^\]\\]|\\.)*+\])+) *(?P<message>.*)'
  - '(?:<(?P<priority>\d{1,3})>)?(?P<timestamp>[A-Z][a-z]{2} +\d\d?(?: \d{4})? \d\d:\d\d:\d\d(?:\.\d+)?) (?:(?P<hostname>[^\s\[]*[^\s:]) )?(?:(?P<program>[^\s:\[]+)(?:\[(?P<pid>\d+)\])?: *)?(?P<message>.*)'
  - '(?:<(?P<priority>\d{1,3})>)?(?P<timestamp>\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d[\d.]*(?:Z|[+-][\d:]+)?) (?!(?:INFO|WARN|WARNING|ERROR|DEBUG) )(?P<hostname>[\w.-]+) (?P<program>[^\s:\[]+)(?:\[(?P<pid>\d+)\])?: *(?P<message>.*)'
multiline: true
recognise:
  - {SyslogMessage: "*"}
  - {__REALTIME_TIMESTAMP: "*"}
fields:
  hostname: [HostName, Computer, _HOSTNAME]
  program: [ProcessName, SYSLOG_IDENTIFIER.0, SYSLOG_IDENTIFIER, _COMM]
  pid: [ProcessID, SYSLOG_PID, _PID]
  message: [SyslogMessage, MESSAGE]
time: [timestamp, _SOURCE_REALTIME_TIMESTAMP, __REALTIME_TIMESTAMP, TimeGenerated, EventTime]
copies: {of: message, match: '^message repeated (\d{1,9}) times'}
keys: [program]
columns:
  source: =syslog
  channel: program
  action: =message
  host: hostname
  process: program
  pid: pid
  detail: message
# A client chooses the user name in sshd's lines, so those patterns take the address from the end.
types:
  - when: {program: "~^sshd", message: '~^(?:message repeated \d+ times: \[ ?)?Accepted \S+ for (?P<actor>\S+) from (?P<src_ip>\S+) port (?P<src_port>\d+)(?: ssh2: \S+ (?P<session>\S+))?'}
    columns: {kind: =logon, action: =logon, outcome: =success, code: {of: message, match: 'Accepted (\S+)'}}
  - when: {program: "~^sshd", message: '~^(?:message repeated \d+ times: \[ ?)?Failed \S+ for (?:invalid user )?(?P<actor>.*) from (?P<src_ip>\S+) port (?P<src_port>\d+)'}
    columns: {kind: =logon, action: =logon failed, outcome: =failure, code: {of: message, match: 'Failed (\S+)'}}
  - when: {program: "~^sshd", message: '~^Invalid user (?P<actor>.*) from (?P<src_ip>\S+)(?: port (?P<src_port>\d+))?'}
    columns: {kind: =logon, action: =invalid user, outcome: =failure}
  - when: {program: "~^sshd", message: '~^(?:error: )?maximum authentication attempts exceeded for (?:invalid user )?(?P<actor>.*) from (?P<src_ip>\S+) port (?P<src_port>\d+)'}
    columns: {kind: =logon, action: =too many attempts, outcome: =failure}
  - when: {program: "~^sshd", message: '~^(?:Connection (?:closed|reset) by|Disconnected from|Received disconnect from|Did not receive identification string from) (?:(?:authenticating |invalid )?user (?P<actor>.*) )?(?P<src_ip>[\da-f]*[.:][\da-f.:]*[\da-f])(?: port (?P<src_port>\d+))?'}
    columns: {action: =disconnected}
  - when: {program: "~^sshd", message: '~^Connection (?:closed|reset) by authenticating user '}
    columns: {kind: =logon, action: =logon failed, outcome: =failure}
  - when: {message: '~^(?:pam_unix\(\S+\): authentication failure|PAM \d+ more authentication failures?);.* rhost=(?P<src_ip>\S*)(?: +user=(?P<actor>\S+))?'}
    columns: {action: =authentication failure, outcome: =failure}
  - when: {message: '~^pam_unix\(\S+:session\): session opened for user (?P<account>[^\s(]+)\S* by (?P<by>[^\s(]*)'}
    columns: {action: =session opened, actor: [by, account], object: account}
  - when: {message: '~^pam_unix\(\S+:session\): session closed for user (?P<actor>\S+)'}
    columns: {action: =session closed, kind: [{of: program, map: {"sshd*": logoff, login: logoff}}, =other]}
  - when: {program: login, message: '~^pam_unix\(login:session\): session opened for user (?P<actor>[^\s(]+)'}
    columns: {kind: =logon, action: =logon, outcome: =success}
  - when: {program: login, message: '~^FAILED LOGIN.* FOR .?(?P<actor>[\w.-]+)'}
    columns: {kind: =logon, action: =logon failed, outcome: =failure}
  - when: {program: sudo, message: '~^\s*(?P<actor>\S+) : (?:(?P<refusal>[^=;]+) ; )?(?>.*?USER=(?P<object>\S+) ; ).*?COMMAND=(?P<command_line>(?P<process>\S+).*)'}
    columns: {kind: =privilege, action: =sudo, outcome: [{of: refusal, map: {"*": failure}}, =success]}
  - when: {program: su, message: ['~^(?P<result>Successful|FAILED) su for (?P<object>\S+) by (?P<actor>\S+)', '~^(?P<result>FAILED SU )?\(to (?P<object>\S+)\) (?P<actor>\S+) on']}
    columns: {kind: =privilege, action: =su, outcome: [{of: result, map: {"FAILED*": failure}}, =success]}
  - when: {program: [useradd, adduser], message: '~^new user: name=(?P<object>[^,]+)'}
    columns: {kind: =account, action: =account created}
  - when: {program: [useradd, groupadd], message: '~^new group: name=(?P<object>[^,]+)'}
    columns: {kind: =account, action: =group created}
  - when: {program: [useradd, usermod, gpasswd], message: ['~^add .(?P<object>\S+). to (?:shadow )?group', '~^user (?P<object>\S+) added by (?P<actor>\S+) to group']}
    columns: {kind: =account, action: =group member added}
  - when: {program: [usermod, chage, chsh], message: '~^changed? (?:user|password expiry for) .?(?P<object>[\w.-]+)'}
    columns: {kind: =account, action: =account changed}
  - when: {program: userdel, message: '~^delete user .(?P<object>[\w.-]+)'}
    columns: {kind: =account, action: =account deleted}
  - when: {program: [passwd, chpasswd], message: '~password changed for (?P<object>\S+)'}
    columns: {kind: =account, action: =password changed}
  - when: {program: [cron, crond], message: '~^\((?P<actor>\S+)\) CMD \(\s*(?P<command_line>.*)\)'}
    columns: {kind: =task, action: =task started}
  - when: {program: crontab, message: '~^\((?P<actor>\S+)\) (?:REPLACE|DELETE) \((?P<object>\S+)\)'}
    columns: {kind: =task, action: =task updated}
  - when: {program: systemd, message: '~^(?P<verb>Started|Stopped) (?P<object>(?!Session ).+?)\.?$'}
    columns: {kind: =service, action: {of: verb, map: {Started: service started, Stopped: service stopped}}}
  - when: {program: [kernel, systemd-logind], message: '~Linux version \d|^New seat seat0'}
    columns: {kind: =boot, action: =system started}
  - when: {program: kernel, message: '~ SRC=(?P<src_ip>\S+) DST=(?P<dst_ip>\S+) (?:.* SPT=(?P<src_port>\d+) DPT=(?P<dst_port>\d+))?'}
    columns: {kind: =network, action: =network connection, outcome: {of: message, map: {"*BLOCK*": failure, "*DROP*": failure, "*REJECT*": failure}}}

# Fields have their W3C names, which are the ones that Sigma rules use.
name: web_access
lines:
  - '(?:(?P<vhost>[\w.-]+:\d+) )?(?P<client>[\w.:-]+)(?:, [\w.:]+)* \S+ (?P<user>.{1,256}?) \[(?P<timestamp>\d\d/\w{3}/\d{4}:[^\]]{8,20})\] "(?:(?P<method>[A-Z-]+) (?P<uri>(?:[^"\\ ]|\\.| (?!HTTP/[\d.]+"))*+)(?: (?P<version>HTTP/[\d.]+))?|(?P<request>(?:[^"\\]|\\.)*+))" (?P<status>\d{3}|-) (?P<bytes>\S+)(?: "(?P<referer>(?:[^"\\]|\\.)*+)" "(?P<agent>(?:[^"\\]|\\.)*+)"?)? ?(?P<extra>.*)'
recognise:
  - {remote_addr: "*", status: "*"}
fields:
  c-ip: [client, remote_addr]
  cs-username: [user, remote_user]
  cs-method: [method, request_method, {of: request, match: "^[A-Z]+"}]
  cs-uri: [request_uri, uri, {of: request, match: '^\S+ (\S+)'}]
  cs-uri-stem: {of: cs-uri, match: "^[^?]+"}
  cs-uri-query: {of: cs-uri, match: '\?(.*)'}
  sc-status: status
  cs-referer: [referer, http_referer, http_referrer]
  cs-user-agent: [agent, http_user_agent]
time: [timestamp, time_iso8601, time_local, time, "@timestamp"]
columns:
  source: =web
  channel: =access
  code: sc-status
  kind: =http
  action: cs-method
  outcome: {of: sc-status, map: {"[45]??": failure, "*": success}}
  host: [vhost, host]
  actor: cs-username
  src_ip: c-ip
  user_agent: cs-user-agent
  object: [cs-uri, request]
  detail: ["status {sc-status}, {bytes} bytes", "status {sc-status}"]
---
name: iis
recognise:
  - {cs-method: "*"}
  - {cs-uri-stem: "*"}
  - {csMethod: "*", csUriStem: "*"}
fields:
  c-ip: cIP
  s-ip: sIP
  cs-method: csMethod
  cs-uri-stem: csUriStem
  cs-uri-query: csUriQuery
  cs-username: csUserName
  sc-status: scStatus
  cs-user-agent: [cs(User-Agent), csUserAgent]
  cs-referer: [cs(Referer), csReferer]
time: ["{date} {time}", TimeGenerated]
zone: UTC
columns:
  source: =web
  channel: =iis
  code: sc-status
  kind: =http
  action: cs-method
  outcome: {of: sc-status, map: {"[45]??": failure, "*": success}}
  host: [s-computername, Computer, cs-host, csHost]
  actor: cs-username
  src_ip: c-ip
  dst_ip: s-ip
  dst_port: [s-port, sPort]
  user_agent: cs-user-agent
  object: ["{cs-uri-stem}?{cs-uri-query}", cs-uri-stem, cs-uri]
  detail: "status {sc-status}"
---
name: web_error
lines:
  - '(?P<timestamp>\d{4}/\d\d/\d\d \d\d:\d\d:\d\d) \[(?P<level>\w+)\] (?P<pid>\d+)#\d+: (?P<message>.*)'
  - '\[\w{3} (?P<timestamp>\w{3} \d\d \d\d:\d\d:\d\d[\d.]* \d{4})\] \[(?P<level>[\w:]+)\] (?:\[pid (?P<pid>\d+)[^\]]*\] )?(?P<message>.*)'
multiline: true
time: timestamp
columns:
  source: =web
  channel: =error
  code: level
  action: =message
  pid: pid
  src_ip: {of: message, match: 'client:? ([^\s,\]]+)'}
  detail: message

# The record that each sample starts from, as its source writes it. TIME stands for its time.
sysmon: &sysmon
  EventID: 1
  Channel: Microsoft-Windows-Sysmon/Operational
  Provider_Name: Microsoft-Windows-Sysmon
  Computer: ws1.example.com
  UtcTime: TIME
  Image: C:\Tools\tool.exe
  User: CORP\ann
process: {<<: *sysmon, ParentImage: C:\Tools\launcher.exe}
connection: {<<: *sysmon, EventID: 3, Initiated: "true", DestinationIp: 203.0.113.9}
image_load: {<<: *sysmon, EventID: 7}
remote_thread: {<<: *sysmon, EventID: 8, SourceImage: C:\Tools\tool.exe}
process_access:
  <<: *sysmon
  EventID: 10
  SourceImage: C:\Tools\tool.exe
  TargetImage: C:\Windows\system32\lsass.exe
  CallTrace: C:\Windows\SYSTEM32\ntdll.dll+9c534
file: {<<: *sysmon, EventID: 11}
registry: {<<: *sysmon, EventID: 13, EventType: SetValue, Details: Binary Data}
pipe: {<<: *sysmon, EventID: 17}
linux: {<<: *sysmon, Channel: Linux-Sysmon/Operational, User: ann, ParentImage: /usr/bin/bash}

security: &security
  Channel: Security
  Computer: dc1.example.com
  TimeCreated: TIME
  SubjectUserName: ann
  SubjectDomainName: CORP
service: {<<: *security, Channel: System, EventID: 7045, ServiceName: Sync}
script: {<<: *security, Channel: Microsoft-Windows-PowerShell/Operational, EventID: 4104}
application: {<<: *security, Channel: Application}
wmi: {<<: *security, Channel: Microsoft-Windows-WMI-Activity/Operational}
spooler: {<<: *security, Channel: Microsoft-Windows-PrintService/Admin}
antivirus:
  <<: *security
  Channel: Microsoft-Windows-Windows Defender/Operational
  Provider_Name: Microsoft-Windows-Windows Defender
defender: {Timestamp: TIME, AlertId: a1, Title: Example alert, ServiceSource: Defender for Endpoint}

syslog: "{time} web1 {message}"
auditd: "type={type} msg=audit({epoch}.000:7): pid=1 uid=0 auid=1000 ses=2 res=success"

cloudtrail:
  eventVersion: "1.08"
  eventTime: TIME
  eventSource: ec2.amazonaws.com
  eventType: AwsApiCall
  awsRegion: eu-west-1
  sourceIPAddress: 203.0.113.9
  readOnly: false
  userIdentity: {type: IAMUser, arn: "arn:aws:iam::111122223333:user/ann"}
m365: {CreationTime: TIME, Workload: Exchange, UserId: ann@example.com, ClientIP: 203.0.113.9}
azure: {TimeGenerated: TIME, Caller: ann@example.com}
okta:
  published: TIME
  actor: {type: User, alternateId: ann@example.com}
  client: {ipAddress: 203.0.113.9}
  outcome: {result: SUCCESS}
github: {created_at: TIME, actor: ann, org: example, repo: example/shop}
workspace: {id: {applicationName: admin, time: TIME}, actor: {email: ann@example.com}}
gcp: {timestamp: TIME, protoPayload: {authenticationInfo: {principalEmail: ann@example.com}}}
kubernetes:
  auditID: a1
  stage: ResponseComplete
  requestReceivedTimestamp: TIME
  user: {username: ann@example.com}
  userAgent: kubectl/v1.30
  objectRef: {resource: pods, namespace: shop}
  responseStatus: {code: 200}

web: {time_iso8601: TIME, remote_addr: 203.0.113.9, request_method: GET, status: 200}
zeek: &zeek {_path: conn, ts: TIME, uid: C1, id.orig_h: 10.0.0.7, id.resp_h: 10.0.0.8, id.resp_p: 80}
zeek_dns: {<<: *zeek, _path: dns}
zeek_http: {<<: *zeek, _path: http}
zeek_rpc: {<<: *zeek, _path: dce_rpc}
zeek_notice: {<<: *zeek, _path: notice}
suricata: {timestamp: TIME, event_type: alert, flow_id: 1, src_ip: 10.0.0.7, dest_ip: 203.0.113.9}

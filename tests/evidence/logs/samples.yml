# A log, and columns of its first event. Every one happens at 2024-03-05 10:00:00 UTC.
security-4688:
  log: {EventID: 4688, Channel: security, Hostname: pc1, "@timestamp": "2024-03-05T10:00:00Z", SubjectDomainName: CORP, SubjectUserName: PC1$, SubjectLogonId: "0x3e7", TargetDomainName: CORP, TargetUserName: ana, TargetLogonId: "0x00A1B2", NewProcessId: "0x1f4", ProcessId: "0x10", NewProcessName: 'C:\a.exe'}
  gives: {channel: Security, kind: process_start, actor: 'CORP\ana', actor_type: person, session: "0xa1b2", pid: 500, parent_pid: 16, host: pc1}
security-4688-without-target:
  log: {EventID: 4688, Channel: Security, TimeCreated: "2024-03-05T10:00:00Z", SubjectDomainName: CORP, SubjectUserName: PC1$, SubjectLogonId: "0x3e7", TargetDomainName: "-", TargetUserName: "-", TargetLogonId: "0x0"}
  gives: {actor: 'CORP\PC1$', actor_type: machine, session: "0x3e7"}
winlogbeat-4625:
  log: {"@timestamp": "2024-03-05T10:00:00Z", ecs: {version: "8"}, winlog: {event_id: "4625", channel: Security, computer_name: dc1, event_data: {TargetUserName: ana, IpAddress: "::ffff:192.0.2.9", IpPort: "50000", LogonType: "3"}}}
  gives: {source: windows, kind: logon, outcome: failure, actor: ana, src_ip: 192.0.2.9, src_port: 50000, detail: type 3, host: dc1}
security-4698:
  log: {EventID: 4698, Channel: Security, TimeCreated: "2024-03-05T10:00:00Z", TaskName: \Nightly, TaskContent: "<Task><Exec><Command>cmd.exe</Command>\n <Arguments>/c dir</Arguments></Exec></Task>"}
  gives: {kind: task, object: \Nightly, detail: cmd.exe /c dir}
evtx-dump-104:
  log: {Event: {System: {Provider: {"#attributes": {Name: Microsoft-Windows-Eventlog}}, EventID: {"#text": 104}, Channel: System, TimeCreated: {"#attributes": {SystemTime: "2024-03-05T10:00:00Z"}}}, UserData: {LogFileCleared: {SubjectUserName: ana, Channel: Application}}}}
  gives: {channel: System, kind: log_cleared, actor: ana, object: Application}
event-viewer-xml:
  log: |
    <?xml version="1.0"?><Events><Event xmlns='http://example.com/event'><System><Provider Name='Service Control Manager'/><EventID Qualifiers='16384'>7045</EventID><TimeCreated SystemTime='2024-03-05T10:00:00.0000000Z'/><Channel>System</Channel><Computer>pc1</Computer></System>
    <EventData><Data Name='ServiceName'>svc</Data><Data Name='Empty'/><Data Name='ImagePath'>a.exe &amp;&amp; b.exe</Data></EventData></Event></Events>
  gives: {kind: service, code: "7045", object: svc, detail: a.exe && b.exe}
event-viewer-csv:
  log: |
    Level,Date and Time,Source,Event ID,Task Category
    Information,2024-03-05 10:00:00,Service Control Manager,7023,None,"The service
    stopped."
  gives: {source: windows, channel: System, code: "7023", detail: "The service\nstopped."}
get-winevent:
  log: {Id: 1, MachineName: pc1, LogName: Microsoft-Windows-Sysmon/Operational, TimeCreated: /Date(1709632800000)/, Message: "Process Create:\r\nProcessId: 7\r\nImage: C:\\a.exe\r\nProcessGuid: {ABCDEF00-0000-0000-0000-000000000001}"}
  gives: {kind: process_start, pid: 7, process: 'C:\a.exe', process_guid: abcdef00-0000-0000-0000-000000000001}
sysmon-for-linux-unescaped:
  log: |
    Mar  5 10:00:01 web1 sysmon: <Event><System><EventID>1</EventID><Channel>Linux-Sysmon/Operational</Channel><Computer>web1</Computer></System><EventData><Data Name="UtcTime">2024-03-05 10:00:00.000</Data><Data Name="CommandLine">sort <a >b 2>&1</Data><Data Name="ParentCommandLine">cut sho
  gives: {kind: process_start, command_line: sort <a >b 2>&1, parent_command_line: cut sho}
cloudtrail-denied:
  log: {eventTime: "2024-03-05T10:00:00Z", eventSource: s3.amazonaws.com, eventName: GetObject, errorCode: AccessDenied, sourceIPAddress: AWS Internal, userIdentity: {type: AssumedRole, arn: "arn:aws:sts::111122223333:assumed-role/ops/ana", accessKeyId: KEY1}, requestParameters: {bucketName: b, key: k}}
  gives: {outcome: failure, actor_type: role, session: KEY1, object: b/k, src_ip: null, detail: AccessDenied}
cloudtrail-from-athena:
  log: |
    eventtime,eventsource,eventname,useridentity,sourceipaddress
    2024-03-05T10:00:00Z,iam.amazonaws.com,ListUsers,"{""type"":""Root"",""accesskeyid"":""KEY2""}",192.0.2.1
  gives: {source: cloudtrail, action: ListUsers, session: KEY2, src_ip: 192.0.2.1}
vpc-flow:
  log: "2 111122223333 eni-0a 192.0.2.1 198.51.100.2 50000 22 6 3 180 1709632800 1709632860 REJECT OK\n"
  gives: {kind: network, dst_port: 22, outcome: failure}
m365-csv:
  log: |
    CreationDate,Operations,AuditData
    5/3/2024 11:00,UserLoggedIn,"{""CreationTime"":""2024-03-05T10:00:00"",""Operation"":""UserLoggedIn"",""Workload"":""AzureActiveDirectory"",""ResultStatus"":""Success"",""LogonError"":""UserAccountNotFound"",""UserId"":""ana@example.com"",""ClientIP"":""[2001:DB8::1]:443"",""ExtendedProperties"":[{""Name"":""Other"",""Value"":""x""},{""Name"":""UserAgent"",""Value"":""curl""}]}"
  gives: {source: m365, kind: logon, outcome: failure, src_ip: "2001:db8::1", user_agent: curl}
entra-graph:
  log: {"@odata.context": x, value: [{createdDateTime: "2024-03-05T10:00:00Z", userPrincipalName: ana@example.com, appId: a, ipAddress: 192.0.2.1, status: {errorCode: 0}}]}
  gives: {source: entra, kind: logon, outcome: success, actor: ana@example.com}
entra-log-analytics-api:
  log: {tables: [{name: PrimaryResult, columns: [{name: TimeGenerated}, {name: UserPrincipalName}, {name: ResultType}], rows: [["2024-03-05T10:00:00Z", ana@example.com, "50126"]]}]}
  gives: {source: entra, code: "50126", outcome: failure}
azure-activity:
  log: {records: [{time: "2024-03-05T10:00:00Z", resourceId: /vm1, operationName: MICROSOFT.COMPUTE/VIRTUALMACHINES/WRITE, resultType: Success, identity: {claims: {"http://schemas.xmlsoap.org/ws/2005/05/identity/claims/upn": ana@example.com}}}]}
  gives: {source: azure, actor: ana@example.com, object: /vm1, outcome: success}
defender-process:
  log: {category: AdvancedHunting-DeviceProcessEvents, properties: {Timestamp: "2024-03-05T10:00:00Z", ActionType: ProcessCreated, DeviceName: pc1, FolderPath: 'C:\a.exe', ProcessId: 9, LogonId: 999, InitiatingProcessId: 8}}
  gives: {source: defender, kind: process_start, pid: 9, parent_pid: 8, session: "0x3e7"}
okta:
  log: {published: "2024-03-05T10:00:00Z", eventType: user.mfa.factor.reset_all, actor: {alternateId: ana@example.com, type: User}, outcome: {result: SUCCESS}, target: [{type: AppInstance, alternateId: app}, {type: User, alternateId: bo@example.com}]}
  gives: {source: okta, object: bo@example.com, outcome: success}
github:
  log: {"@timestamp": 1709632800000, action: repo.destroy, actor: "tidy[bot]", repo: org/app}
  gives: {source: github, object: org/app, actor_type: service}
workspace:
  log: {kind: "admin#reports#activities", items: [{id: {time: "2024-03-05T10:00:00Z", applicationName: login}, actor: {email: ana@example.com}, events: [{type: login, name: login_failure}]}]}
  gives: {source: workspace, kind: logon, outcome: failure}
gcp:
  log: {timestamp: "2024-03-05T10:00:00Z", protoPayload: {methodName: SetIamPolicy, status: {code: 7}, authenticationInfo: {principalEmail: ci@example.iam.gserviceaccount.com}}}
  gives: {source: gcp, outcome: failure, actor_type: service}
kubernetes:
  log: {auditID: a, verb: create, requestReceivedTimestamp: "2024-03-05T10:00:00Z", objectRef: {resource: pods, subresource: exec, namespace: prod, name: api}, sourceIPs: [192.0.2.1], user: {username: ana}}
  gives: {source: kubernetes, action: create pods/exec, object: prod/api, src_ip: 192.0.2.1}
sshd-key:
  log: "Mar  5 10:00:00 web1 sshd-session[7]: Accepted publickey for ana from 192.0.2.1 port 5 ssh2: ED25519 SHA256:abc\n"
  gives: {kind: logon, outcome: success, actor: ana, session: "SHA256:abc", pid: 7}
sshd-name-that-imitates-an-address:
  log: "Mar  5 10:00:00 web1 sshd[7]: Failed password for invalid user x from 10.0.0.1 port 1 from 192.0.2.1 port 5 ssh2\n"
  gives: {outcome: failure, src_ip: 192.0.2.1}
syslog-repeated:
  log: "Mar  5 10:00:00 web1 sshd[7]: message repeated 5 times: [ Failed password for ana from 192.0.2.1 port 5 ssh2]\n"
  gives: {actor: ana, copies: 5}
sudo-refused:
  log: "2024-03-05T11:00:00+01:00 web1 sudo:      ana : user NOT in sudoers ; TTY=pts/0 ; PWD=/ ; USER=root ; COMMAND=/bin/ls /root\n"
  gives: {kind: privilege, outcome: failure, actor: ana, object: root, command_line: /bin/ls /root}
syslog-continued:
  log: "<14>1 2024-03-05T10:00:00Z web1 app 1 - [a b=\"c\\]\"] one\n  two\n"
  gives: {channel: app, detail: "one\n  two"}
journald:
  log: {__REALTIME_TIMESTAMP: "1709632800000000", _HOSTNAME: web1, SYSLOG_IDENTIFIER: useradd, MESSAGE: "new user: name=bo, UID=0"}
  gives: {source: syslog, kind: account, object: bo}
auditd-out-of-order:
  log: |
    type=EXECVE msg=audit(1709632800.000:5): argc=3 a0="sh" a1="-c" a2_len=10 a2[0]=696420 a2[1]=2D75
    type=CWD msg=audit(1709632801.000:6): cwd="/"
    type=SYSCALL msg=audit(1709632800.000:5): arch=c000003e syscall=59 success=yes a0=7ff ppid=2 pid=3 auid=4294967295 uid=33 ses=4294967295 exe="/bin/sh"
  gives: {kind: process_start, command_line: sh -c id -u, pid: 3, parent_pid: 2, actor: "33", session: null}
auditd-connect:
  log: |
    type=SYSCALL msg=audit(1709632800.000:5): syscall=42 success=yes pid=3
    type=SOCKADDR msg=audit(1709632800.000:5): saddr=020001BBC00002010000000000000000
  gives: {kind: network, dst_ip: 192.0.2.1, dst_port: 443}
apache:
  log: |
    192.0.2.1 - ana [05/Mar/2024:05:00:00 -0500] "GET /a b?q=\"x\" HTTP/1.1" 404 12 "-" "curl/8"
  gives: {source: web, action: GET, object: '/a b?q=\"x\"', outcome: failure, user_agent: curl/8, actor: ana}
apache-line-in-a-siem-row:
  log: {result: {_raw: '192.0.2.2 - - [05/Mar/2024:10:00:00 +0000] "GET / HTTP/1.1" 200 1', host: web1}}
  gives: {source: web, src_ip: 192.0.2.2, host: web1}
iis:
  log: "#Fields: date time cs-method cs-uri-stem cs-uri-query c-ip sc-status\n2024-03-05 10:00:00 GET /a b=1 192.0.2.1 200\n"
  gives: {source: web, object: "/a?b=1", src_ip: 192.0.2.1}
zeek-json:
  log: {ts: 1709632800.0, uid: C1, id.orig_h: 192.0.2.1, trans_id: 0, query: example.com}
  gives: {source: zeek, channel: dns, kind: dns, object: example.com}
suricata:
  log: {timestamp: "2024-03-05T04:00:00.000000-0600", flow_id: 1, event_type: alert, dest_ip: 192.0.2.1, alert: {signature: Probe, signature_id: 9}}
  gives: {source: suricata, kind: alert, action: Probe, code: "9"}
ocsf:
  log: {class_uid: 1007, activity_id: 1, time: 1709632800000, process: {pid: 4, file: {path: /bin/id}}, actor: {process: {pid: 3}}}
  gives: {source: ocsf, kind: process_start, pid: 4, parent_pid: 3, process: /bin/id}
ecs-search-hit:
  log: {took: 1, hits: {hits: [{_id: a, _source: {"@timestamp": "2024-03-05T10:00:00Z", event: {category: [process], type: [start]}, process.pid: 4, process: {parent: {pid: 3}}}}]}}
  gives: {source: ecs, kind: process_start, pid: 4, parent_pid: 3}
generic-csv:
  log: "Date;Time;User Name;Source IP\n2024-03-05;10:00:00;ana;192.0.2.1\n"
  gives: {source: generic, actor: ana, src_ip: 192.0.2.1}
generic-text:
  log: "2024-03-05 10:00:00,000 INFO started\n"
  gives: {source: generic, detail: "2024-03-05 10:00:00,000 INFO started"}
get-winevent-with-the-loggers-pid:
  log: {Id: 1, ProcessId: 2200, MachineName: pc1, LogName: Microsoft-Windows-Sysmon/Operational, TimeCreated: /Date(1709632800000)/, Message: "Process Create:\r\nProcessId: 7\r\nCommandLine: a.exe one\r\nC:\\two\r\nUser: CORP\\ana"}
  gives: {pid: 7, command_line: "a.exe one\nC:\\two", actor: 'CORP\ana'}
export-csv-4688:
  log: "#TYPE System.Diagnostics.Eventing.Reader.EventLogRecord\r\n\"Message\",\"Id\",\"ProviderName\",\"LogName\",\"ProcessId\",\"MachineName\",\"TimeCreated\"\r\n\"A new process has been created.\r\n\r\nCreator Subject:\r\n\tAccount Name:\t\tana\r\n\tAccount Domain:\t\tCORP\r\n\tLogon ID:\t\t0xA1\r\n\r\nTarget Subject:\r\n\tAccount Name:\t\t-\r\n\r\nProcess Information:\r\n\tNew Process ID:\t\t0x20\r\n\tNew Process Name:\tC:\\a.exe\r\n\tCreator Process ID:\t0x10\r\n\tProcess Command Line:\ta.exe /x\r\n\r\nMore words.\",\"4688\",\"Microsoft-Windows-Security-Auditing\",\"Security\",\"4\",\"pc1\",\"05.03.2024 10:00:00\"\r\n"
  gives: {kind: process_start, actor: 'CORP\ana', session: "0xa1", pid: 32, parent_pid: 16, process: 'C:\a.exe', command_line: a.exe /x}
get-winevent-4104:
  log: {Id: 4104, MachineName: pc1, LogName: Microsoft-Windows-PowerShell/Operational, TimeCreated: /Date(1709632800000)/, Message: "Creating Scriptblock text (1 of 1):\r\nGet-Date\r\n\r\nScriptBlock ID: 1\r\nPath: C:\\a.ps1"}
  gives: {kind: script, detail: Get-Date, object: 'C:\a.ps1'}
event-viewer-csv-4625:
  log: "Keywords,Date and Time,Source,Event ID,Task Category\nAudit Failure,2024-03-05 10:00:00,Microsoft-Windows-Security-Auditing,4625,Logon,\"An account failed to log on.\n\nSubject:\n\tAccount Name:\t\t-\n\nLogon Type:\t\t\t3\n\nAccount For Which Logon Failed:\n\tAccount Name:\t\tana\n\nNetwork Information:\n\tSource Network Address:\t192.0.2.9\"\n"
  gives: {kind: logon, outcome: failure, actor: ana, src_ip: 192.0.2.9, detail: type 3}
splunk-classic-text:
  log: "03/05/2024 10:00:00 AM\nLogName=System\nEventCode=7045\nComputerName=pc1\nMessage=A service was installed in the system.\n\nService Name:  svc\nService File Name:  C:\\a.exe\n03/05/2024 10:00:01 AM\nLogName=System\nEventCode=7036\nMessage=Running.\n"
  gives: {kind: service, host: pc1, object: svc, detail: 'C:\a.exe'}
splunk-classic-export:
  log: {preview: false, result: {_time: "2024-03-05 10:00:00.000 UTC", LogName: Security, EventCode: "4634", _raw: "03/05/2024 11:00:00 AM\nLogName=Security\nEventCode=4634\nMessage=An account was logged off.\n\nSubject:\n\tAccount Name:\t\tana\n\tLogon ID:\t\t0xA1"}}
  gives: {kind: logoff, actor: ana, session: "0xa1"}
winlogbeat-after-the-sysmon-pipeline:
  log: {"@timestamp": "2024-03-05T10:00:00Z", winlog: {event_id: "1", channel: Microsoft-Windows-Sysmon/Operational, event_data: {LogonId: "0xa1"}}, user: {domain: CORP, name: ana}, process: {executable: 'C:\a.exe', pid: 7, command_line: a /x, parent: {executable: 'C:\b.exe', pid: 6}}}
  gives: {kind: process_start, process: 'C:\a.exe', pid: 7, command_line: a /x, parent: 'C:\b.exe', parent_pid: 6, actor: 'CORP\ana'}
winlogbeat-after-the-security-pipeline:
  log: {"@timestamp": "2024-03-05T10:00:00Z", winlog: {event_id: "4688", channel: Security}, process: {executable: 'C:\a.exe', pid: 7, parent: {executable: 'C:\b.exe', pid: 6}}}
  gives: {process: 'C:\a.exe', pid: 7, parent: 'C:\b.exe', parent_pid: 6}
winlogbeat-6:
  log: {"@timestamp": "2024-03-05T10:00:00Z", event_id: 4624, log_name: Security, computer_name: dc1, event_data: {TargetUserName: ana}}
  gives: {kind: logon, actor: ana, host: dc1}
winlogbeat-from-kibana:
  log: |
    @timestamp,winlog.event_id,winlog.channel,winlog.event_data.TargetImage,process.executable
    "Mar 5, 2024 @ 10:00:00.000",10,Microsoft-Windows-Sysmon/Operational,C:\b.exe,C:\a.exe
  gives: {kind: process_access, process: 'C:\a.exe', object: 'C:\b.exe'}
cloudtrail-console-csv:
  log: |
    User name,AWS access key,Event time,Event source,Event name,Source IP address,Error code,Resources
    ana,AKIAEXAMPLE,2024-03-05T10:00:00Z,iam.amazonaws.com,CreateUser,192.0.2.7,AccessDenied,"[{""resourceName"":""bo""}]"
  gives: {source: cloudtrail, action: CreateUser, actor: ana, session: AKIAEXAMPLE, outcome: failure, object: bo, src_ip: 192.0.2.7}
cloudtrail-athena-csv:
  log: |
    "useridentity","eventtime","eventsource","eventname","requestparameters"
    "{type=AssumedRole, arn=arn:aws:sts::111122223333:assumed-role/ops/ana, invokedby=null, accesskeyid=ASIAEXAMPLE, sessioncontext={sessionissuer={type=Role, arn=other}}}","2024-03-05T10:00:00Z","s3.amazonaws.com","GetBucketAcl","{""bucketName"":""one""}"
  gives: {actor: "arn:aws:sts::111122223333:assumed-role/ops/ana", actor_type: role, session: ASIAEXAMPLE, object: one}
cloudtrail-insight:
  log: {Records: [{eventTime: "2024-03-05T10:00:00Z", insightDetails: {state: Start, eventSource: iam.amazonaws.com, eventName: CreateUser, insightType: ApiCallRateInsight}}]}
  gives: {source: cloudtrail, kind: alert, object: iam.amazonaws.com CreateUser}
cloudtrail-digest:
  log: {digestEndTime: "2024-03-05T10:00:00Z", digestS3Object: a.json.gz, logFiles: []}
  gives: {source: generic, action: log digest}
cloudwatch-filter-log-events:
  log: {events: [{logStreamName: a, timestamp: 1, message: '{"eventTime": "2024-03-05T10:00:00Z", "eventSource": "s3.amazonaws.com", "eventName": "ListBuckets"}'}], searchedLogStreams: []}
  gives: {source: cloudtrail, action: ListBuckets}
cloudwatch-insights:
  log: {results: [[{field: "@timestamp", value: "2024-03-05 10:05:00.000"}, {field: "@message", value: '{"eventTime": "2024-03-05T10:00:00Z", "eventSource": "s3.amazonaws.com", "eventName": "GetBucketAcl"}'}]], statistics: {}, status: Complete}
  gives: {source: cloudtrail, action: GetBucketAcl}
cloudwatch-export-to-s3:
  log: |
    2024-03-05T10:05:00.000Z {"eventTime": "2024-03-05T10:00:00Z", "eventSource": "s3.amazonaws.com", "eventName": "PutBucketAcl"}
  gives: {source: cloudtrail, action: PutBucketAcl}
entra-sign-in-from-powershell:
  log: {CreatedDateTime: /Date(1709632800000)/, AppId: a, UserPrincipalName: ana@example.com, IPAddress: 192.0.2.7, Status: {ErrorCode: 50126, FailureReason: Wrong password.}}
  gives: {source: entra, kind: logon, outcome: failure, code: "50126", detail: Wrong password.}
entra-sign-in-streamed:
  log: {records: [{time: "2024-03-05T10:02:00Z", resourceId: /tenants/a, operationName: Sign-in activity, category: NonInteractiveUserSignInLogs, resultType: "0", properties: {createdDateTime: "2024-03-05T10:00:00Z", userPrincipalName: ana@example.com}}]}
  gives: {source: entra, kind: logon, outcome: success, actor: ana@example.com}
entra-audit-by-an-application-for-a-user:
  log: {activityDateTime: "2024-03-05T10:00:00Z", activityDisplayName: Add user, result: success, initiatedBy: {app: {displayName: Portal}, user: {userPrincipalName: ana@example.com}}}
  gives: {actor: ana@example.com, actor_type: person}
entra-audit-portal-csv:
  log: |
    Date (UTC),Category,Activity,Result,ActorType,ActorUserPrincipalName,IPAddress,Target1UserPrincipalName
    2024-03-05T10:00:00Z,UserManagement,Reset user password,Success,User,ana@example.com,192.0.2.7,bo@example.com
  gives: {source: entra, action: Reset user password, outcome: success, actor: ana@example.com, object: bo@example.com, src_ip: 192.0.2.7}
entra-risk-streamed:
  log: {time: "2024-03-05T10:00:00Z", resourceId: /tenants/a, operationName: User Risk Detection, category: UserRiskEvents, properties: {riskEventType: anonymizedIPAddress, userPrincipalName: ana@example.com}}
  gives: {source: entra, kind: alert, action: anonymizedIPAddress, actor: ana@example.com}
azure-activity-from-powershell:
  log: {EventTimestamp: "2024-03-05T10:00:00Z", OperationName: Delete Virtual Machine, Authorization: {Action: Microsoft.Compute/virtualMachines/delete}, Caller: ana@example.com, Status: Succeeded}
  gives: {channel: AzureActivity, action: Microsoft.Compute/virtualMachines/delete, outcome: success}
azure-key-vault:
  log: {time: "2024-03-05T10:00:00Z", resourceId: /VAULTS/ONE, operationName: SecretGet, category: AuditEvent, resultType: Success, identity: {claim: {upn: ana@example.com}}}
  gives: {source: azure, channel: AuditEvent, actor: ana@example.com}
defender-process-access:
  log: {Timestamp: "2024-03-05T10:00:00Z", DeviceName: pc1, ActionType: OpenProcessApiCall, FolderPath: 'C:\Windows\System32', FileName: lsass.exe}
  gives: {kind: process_access, object: 'C:\Windows\System32\lsass.exe'}
defender-file:
  log: {Timestamp: "2024-03-05T10:00:00Z", DeviceName: pc1, ActionType: FileCreated, FolderPath: /etc/hosts, FileName: hosts}
  gives: {kind: file, object: /etc/hosts}
defender-service-principal:
  log: {Timestamp: "2024-03-05T10:00:00Z", ServicePrincipalName: deploy, ErrorCode: 0, ResourceDisplayName: Vault}
  gives: {kind: logon, actor: deploy, actor_type: service, outcome: success}
ocsf-log-cleared:
  log: {class_uid: 1008, activity_id: 1, time: 1709632800000, log_name: Security, actor: {process: {path: /bin/a}}}
  gives: {kind: log_cleared, object: Security, process: /bin/a}
ecs-arguments:
  log: {"@timestamp": "2024-03-05T10:00:00Z", event: {category: [process], type: [start]}, process: {args: [ls, -l]}}
  gives: {kind: process_start, command_line: ls -l}
ecs-with-the-original:
  log: {"@timestamp": "2024-03-05T10:00:00Z", event: {action: ListUsers, original: '{"eventTime": "2024-03-05T10:00:00Z", "eventSource": "iam.amazonaws.com", "eventName": "ListUsers"}'}}
  gives: {source: cloudtrail, channel: iam.amazonaws.com}
okta-console-csv:
  log: |
    event_type,timestamp,outcome.result,actor.alternate_id,client.ip_address
    user.session.start,2024-03-05T10:00:00.000Z,FAILURE,ana@example.com,192.0.2.7
  gives: {source: okta, kind: logon, outcome: failure, actor: ana@example.com, src_ip: 192.0.2.7}
okta-event-hook:
  log: {eventType: com.okta.event_hook, data: {events: [{eventType: user.session.end, published: "2024-03-05T10:00:00Z"}]}}
  gives: {source: okta, kind: logoff}
github-export:
  log: {action: team.add_member, created_at: 1709632800000, actor: ana, org: example, data: {team: example/ops}}
  gives: {source: github, object: example/ops}
github-refused-request:
  log: {action: api.request, "@timestamp": 1709632800000, actor: ana, url_path: /user/keys, status_code: 403}
  gives: {outcome: failure, object: /user/keys}
gcp-from-bigquery:
  log: {logName: a, resource: {type: project}, timestamp: "2024-03-05 10:00:00 UTC", protopayload_auditlog: {methodName: SetIamPolicy}}
  gives: {kind: api, action: SetIamPolicy}
kubernetes-from-aks:
  log: {time: "2024-03-05T10:01:00Z", resourceId: /a, operationName: read, category: kube-audit, properties: {log: '{"auditID": "1", "verb": "get", "requestReceivedTimestamp": "2024-03-05T10:00:00Z"}'}}
  gives: {source: kubernetes, action: get}
m365-csv-cut-short:
  log: |
    RecordId,CreationDate,Operation,UserId,AuditData
    a1,2024-03-05T10:00:00.0000000Z,New-InboxRule,ana@example.com,"{""CreationTime"":""2024"
  gives: {source: m365, action: New-InboxRule, actor: ana@example.com}
journald-bytes:
  log: {__REALTIME_TIMESTAMP: "1709632800000000", SYSLOG_IDENTIFIER: [app, other], MESSAGE: [104, 105, 7]}
  gives: {channel: app, detail: "hi\a"}
nginx-user-with-a-space:
  log: |
    192.0.2.7 - no one [05/Mar/2024:10:00:00 +0000] "GET / HTTP/1.1" 401 0 "-" "curl" "-"
  gives: {source: web, actor: no one, outcome: failure}
zeek-escapes:
  log: "#separator \\x09\n#path\tsmb_mapping\n#fields\tts\tuid\tpath\n1709632800.0\tC1\t\\\\\\\\fs\\x5cC$\n"
  gives: {kind: share, object: '\\fs\C$'}
workspace-side-effect-first:
  log: {id: {time: "2024-03-05T10:00:00Z", applicationName: drive}, events: [{name: edit, parameters: [{name: primary_event, boolValue: false}]}, {name: change_user_access, parameters: [{name: primary_event, boolValue: true}]}]}
  gives: {action: change_user_access}
addresses-that-are-not:
  log: {timestamp: "2024-03-05T10:00:00Z", src: "00:00:5e:00:53:01", dst: 300.1.2.3}
  gives: {src_ip: null, dst_ip: null}

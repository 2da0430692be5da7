# Every shape of Windows event is flattened first, so one declaration serves them all.
name: windows
recognise:
  - {EventID: "*", Channel: "*"}
  - {EventID: "*", Provider_Name: "*"}
  - {EventID: "*", Computer: "*"}
  - {EventID: "*", SourceName: "*"}
  - {EventID: "*", MachineName: "*"}
  - {EventID: "*", Hostname: "*"}
  - {EventID: "*", LogName: "*"}
  - {EventID: "*", Date and Time: "*"}
open_json: false
fields:
  Provider_Name: [SourceName, ProviderName, EventSourceName, Provider, Source]
  Channel:
    - EventLog
    - LogName
    - {of: Type, map: {SecurityEvent: Security}}
    - {of: Provider_Name, map: {"*Security-Auditing": Security, Microsoft-Windows-Sysmon: Microsoft-Windows-Sysmon/Operational, Service Control Manager: System}}
  Computer: [Hostname, MachineName, ComputerName]
  Message: column6
  # Elastic's pipelines move these out of the event's data. Which name each had depends on the event.
  Image: {of: &executable "{EventID} {process.executable}", match: '^(?!(?:8|10|20) )\d\d? (.+)'}
  SourceImage: {of: *executable, match: '^(?:8|10) (.+)'}
  NewProcessName: {of: *executable, match: '^4688 (.+)'}
  ProcessName: {of: *executable, match: '^(?!4688)4\d{3} (.+)'}
  ProcessId: [{of: "{EventID} {process.parent.pid}", match: '^4688 (.+)'}, {of: &pid "{EventID} {process.pid}", match: '^(?!(?:8|10|4688) )\d+ (.+)'}]
  SourceProcessId: {of: *pid, match: '^(?:8|10) (.+)'}
  NewProcessId: {of: *pid, match: '^4688 (.+)'}
  ProcessGuid: process.entity_id
  SourceProcessGUID: {of: "{EventID} {process.entity_id}", match: '^(?:8|10) (.+)'}
  CommandLine: process.command_line
  CurrentDirectory: process.working_directory
  OriginalFileName: [process.pe.original_file_name, file.pe.original_file_name]
  Hashes: ["MD5={process.hash.md5},SHA256={process.hash.sha256}", "SHA256={process.hash.sha256}", "SHA256={file.hash.sha256}", "SHA1={process.hash.sha1}"]
  ParentImage: {of: &parent "{EventID} {process.parent.executable}", match: '^1 (.+)'}
  ParentProcessName: {of: *parent, match: '^4688 (.+)'}
  ParentProcessId: process.parent.pid
  ParentProcessGuid: process.parent.entity_id
  ParentCommandLine: process.parent.command_line
  User: {of: '{EventID} {user.domain}\{user.name}', match: '^\d\d? (.+)'}
  TargetFilename: {of: &path "{EventID} {file.path}", match: '^(?:2|11|15|2[36-9]) (.+)'}
  ImageLoaded: {of: *path, match: '^[67] (.+)'}
  Device: {of: *path, match: '^9 (.+)'}
  Path: {of: *path, match: '^4104 (.+)'}
  PipeName: {of: "{EventID} {file.name}", match: '^1[78] (.+)'}
  TargetObject: registry.path
  Details: registry.data.strings.0
  QueryName: dns.question.name
  Protocol: network.transport
  Initiated: {of: network.direction, map: {egress: true, outbound: true, ingress: false, inbound: false}}
  SourceIp: {of: &source "{EventID} {source.ip}", match: '^3 (.+)'}
  IpAddress: {of: *source, match: '^\d{4} (.+)'}
  SourcePort: source.port
  IpPort: {of: "{EventID} {source.port}", match: '^\d{4} (.+)'}
  WorkstationName: {of: "{EventID} {source.domain}", match: '^462[45] (.+)'}
  DestinationIp: destination.ip
  DestinationPort: destination.port
  DestinationHostname: destination.domain
  ScriptBlockText: powershell.file.script_block_text
time: [TimeCreated_SystemTime, TimeCreated, "@timestamp", TimeGenerated, SystemTime, EventTime, TimeWritten, _time, timestamp, Date and Time]
true_time: UtcTime
keys: [Channel, Provider_Name, EventID]
columns:
  source: =windows
  channel: Channel
  code: EventID
  action: "event {EventID}"
  host: Computer
  actor: ['{SubjectDomainName}\{SubjectUserName}', SubjectUserName, User, '{Domain}\{AccountName}']
  session: SubjectLogonId
  process: [ProcessName, Image]
  # NXLog can lose ProcessId, because it has a ProcessID of its own.
  pid: [ProcessId, {of: Message, match: '\n\t?Process ?I[Dd]:\s+(\w+)'}]
  detail: [Message, RenderedDescription, Data, param1, EventData_dynamic]
types:
  # Sysmon, for Windows and for Linux
  - when: {Channel: "~(?i)sysmon"}
    columns: {actor: User, session: LogonId, process: Image, process_guid: ProcessGuid, detail: []}
  - when: {Channel: "~(?i)sysmon", EventID: 1}
    columns:
      kind: =process_start
      action: =process start
      command_line: CommandLine
      parent: ParentImage
      parent_pid: ParentProcessId
      parent_guid: ParentProcessGuid
      parent_command_line: ParentCommandLine
      detail: Hashes
  - when: {Channel: "~(?i)sysmon", EventID: 2}
    columns: {kind: =file, action: =file time changed, object: TargetFilename, detail: "{PreviousCreationUtcTime} to {CreationUtcTime}"}
  - when: {Channel: "~(?i)sysmon", EventID: 3}
    columns:
      kind: =network
      action: [{of: Initiated, map: {false: inbound connection}}, =network connection]
      src_ip: SourceIp
      src_port: SourcePort
      dst_ip: DestinationIp
      dst_port: DestinationPort
      object: DestinationHostname
      detail: Protocol
  - when: {Channel: "~(?i)sysmon", EventID: [4, 16]}
    columns: {action: {of: EventID, map: {4: Sysmon state changed, 16: Sysmon configuration changed}}, detail: [State, Configuration]}
  - when: {Channel: "~(?i)sysmon", EventID: 5}
    columns: {kind: =process_end, action: =process end}
  - when: {Channel: "~(?i)sysmon", EventID: [6, 7]}
    columns:
      kind: =image_load
      action: =image load
      object: ImageLoaded
      detail: ["signed by {Signature} ({SignatureStatus})", {of: Signed, map: {false: unsigned}}]
  - when: {Channel: "~(?i)sysmon", EventID: 6}
    columns: {kind: =driver_load, action: =driver load}
  - when: {Channel: "~(?i)sysmon", EventID: [8, 10]}
    columns:
      kind: =process_access
      action: =process access
      actor: SourceUser
      process: SourceImage
      pid: SourceProcessId
      process_guid: [SourceProcessGUID, SourceProcessGuid]
      object: TargetImage
      detail: GrantedAccess
  - when: {Channel: "~(?i)sysmon", EventID: 8}
    columns: {kind: =remote_thread, action: =remote thread, detail: [StartFunction, StartModule, StartAddress]}
  - when: {Channel: "~(?i)sysmon", EventID: 9}
    columns: {kind: =file, action: =raw disk read, object: Device}
  - when: {Channel: "~(?i)sysmon", EventID: [11, 15, 23, 26, 27, 28, 29]}
    columns:
      kind: =file
      action: {of: EventID, map: {11: file created, 15: file stream created, "2[36]": file deleted, "2[78]": file blocked, 29: executable created}}
      object: TargetFilename
      detail: [Contents, Hashes, Hash]
  - when: {Channel: "~(?i)sysmon", EventID: [12, 13, 14]}
    columns:
      kind: =registry
      action:
        - {of: EventType, map: &registry {CreateKey: registry key created, DeleteKey: registry key deleted, DeleteValue: registry value deleted}}
        - {of: Message, match: 'EventType: (\w+)', map: *registry}
        - =registry key created or deleted
      object: TargetObject
      detail: [Details, NewName]
  - when: {Channel: "~(?i)sysmon", EventID: 13}
    columns: {action: =registry value set}
  - when: {Channel: "~(?i)sysmon", EventID: 14}
    columns: {action: =registry key renamed}
  - when: {Channel: "~(?i)sysmon", EventID: [17, 18]}
    columns: {kind: =pipe, action: {of: EventID, map: {17: pipe created, 18: pipe connected}}, object: PipeName}
  - when: {Channel: "~(?i)sysmon", EventID: [19, 20, 21]}
    columns:
      kind: =task
      action: {of: EventID, map: {19: WMI filter changed, 20: WMI consumer changed, 21: WMI binding changed}}
      object: [Name, Consumer]
      detail: [Query, Destination, Filter]
  - when: {Channel: "~(?i)sysmon", EventID: 22}
    columns: {kind: =dns, action: =DNS query, object: QueryName, detail: QueryResults, outcome: {of: QueryStatus, map: {0: success, "*": failure}}}
  - when: {Channel: "~(?i)sysmon", EventID: [24, 25]}
    columns: {action: {of: EventID, map: {24: clipboard changed, 25: process tampering}}, detail: Type}

  # Security
  - when: {Channel: Security}
    columns:
      channel: =Security
      outcome: {of: Keywords, map: {"0x8010*": failure, "-9218868437227405312": failure, "*Failure*": failure}}
      src_ip: [IpAddress, ClientAddress]
      src_port: IpPort
  - when: {Channel: Security, EventID: 4688}
    columns:
      kind: =process_start
      action: =process start
      actor: ['{TargetDomainName}\{TargetUserName}', '{SubjectDomainName}\{SubjectUserName}', SubjectUserName]
      session: [{of: TargetLogonId, match: "^0x0*[1-9a-fA-F].*"}, SubjectLogonId]
      process: NewProcessName
      pid: NewProcessId
      command_line: CommandLine
      parent: ParentProcessName
      parent_pid: [ProcessId, {of: Message, match: 'Creator Process ID:\s+(\w+)'}]
      detail: MandatoryLabel
  - when: {Channel: Security, EventID: 4689}
    columns: {kind: =process_end, action: =process end, detail: Status}
  - when: {Channel: Security, EventID: [4624, 4625, 4634, 4647]}
    columns:
      kind: =logon
      action: =logon
      outcome: =success
      actor: &target ['{TargetDomainName}\{TargetUserName}', TargetUserName]
      session: TargetLogonId
      object: WorkstationName
      detail: ["type {LogonType} {AuthenticationPackageName}", "type {LogonType}"]
  - when: {Channel: Security, EventID: 4625}
    columns:
      action: =logon failed
      outcome: =failure
      detail: ["type {LogonType} {AuthenticationPackageName} status {Status} {SubStatus}", "type {LogonType}"]
  - when: {Channel: Security, EventID: [4634, 4647]}
    columns: {kind: =logoff, action: =logoff}
  - when: {Channel: Security, EventID: 4627}
    columns: {action: =group membership, actor: *target, session: TargetLogonId, detail: GroupMembership}
  - when: {Channel: Security, EventID: 4648}
    columns:
      kind: =logon
      action: =logon with explicit credentials
      src_ip: []
      src_port: []
      dst_ip: IpAddress
      dst_port: IpPort
      object: *target
      detail: TargetServerName
  - when: {Channel: Security, EventID: [4768, 4769, 4770, 4771, 4776]}
    columns:
      kind: =logon
      action: {of: EventID, map: {4768: Kerberos TGT requested, 4769: Kerberos service ticket requested, 4770: Kerberos ticket renewed, 4771: Kerberos pre-authentication failed, 4776: NTLM credential check}}
      outcome: {of: Status, map: {0x0: success, 0x00000000: success, 0: success, "*": failure}}
      actor: [{of: TargetUserName, match: ".+@.+"}, '{TargetDomainName}\{TargetUserName}', TargetUserName]
      object: [ServiceName, Workstation]
      detail: ["encryption {TicketEncryptionType} status {Status}", "status {Status}"]
  - when: {Channel: Security, EventID: [4778, 4779]}
    columns:
      kind: {of: EventID, map: {4778: logon, 4779: logoff}}
      action: {of: EventID, map: {4778: session reconnected, 4779: session disconnected}}
      actor: '{AccountDomain}\{AccountName}'
      session: LogonID
      object: ClientName
      detail: SessionName
  - when: {Channel: Security, EventID: [4672, 4673, 4674, 4703, 4704, 4705, 4717, 4718]}
    columns:
      kind: =privilege
      action: {of: EventID, map: {4672: special privileges assigned, "467?": privilege used, 4703: token right adjusted, 4704: user right assigned, 4717: logon right granted, "*": right removed}}
      object: [ObjectName, Service, TargetSid]
      detail: [PrivilegeList, EnabledPrivilegeList, AccessGranted, AccessRemoved]
  - when: {Channel: Security, EventID: [4656, 4658, 4660, 4661, 4663, 4670, 4690, 4907]}
    columns:
      kind: [{of: ObjectType, map: {File: file, Key: registry, Process: process_access, "SAM_*": directory, "SERVICE OBJECT": service}}, =other]
      action: {of: EventID, map: {4658: handle closed, 4660: object deleted, 4663: object accessed, 4670: permissions changed, 4690: handle duplicated, 4907: auditing changed, "*": handle requested}}
      pid: [ProcessId, SourceProcessId, {of: Message, match: 'Process ID:\s+(\w+)'}]
      object: ObjectName
      detail: [AccessMask, NewSd]
  - when: {Channel: Security, EventID: 4657}
    columns: {kind: =registry, action: =registry value set, object: ['{ObjectName}\{ObjectValueName}', ObjectName], detail: NewValue}
  - when: {Channel: Security, EventID: 4662}
    columns: {kind: =directory, action: =directory object accessed, object: ObjectName, detail: ["{AccessMask} {Properties}", AccessMask]}
  - when: {Channel: Security, EventID: [5136, 5137, 5138, 5139, 5141]}
    columns:
      kind: =directory
      action: {of: EventID, map: {5136: directory object changed, 5137: directory object created, 5138: directory object restored, 5139: directory object moved, 5141: directory object deleted}}
      object: [ObjectDN, NewObjectDN]
      detail: ["{AttributeLDAPDisplayName}={AttributeValue}", ObjectClass]
  - when: {Channel: Security, EventID: 4697}
    columns: {kind: =service, action: =service installed, pid: ClientProcessId, object: ServiceName, detail: ServiceFileName}
  - when: {Channel: Security, EventID: [4698, 4699, 4700, 4701, 4702]}
    columns:
      kind: =task
      action: {of: EventID, map: {4698: task created, 4699: task deleted, 4700: task enabled, 4701: task disabled, 4702: task updated}}
      pid: ClientProcessId
      object: TaskName
      detail: [{of: [TaskContent, TaskContentNew], match: '^(?>.*?(?:<|&lt;)Command(?:>|&gt;))(.*?)(?:<|&lt;)/Command(?:>|&gt;)(?:\s*(?:<|&lt;)Arguments(?:>|&gt;)(.*?)(?:<|&lt;)/Arguments)?'}, TaskContent, TaskContentNew]
  - when: {Channel: Security, EventID: [4720, 4722, 4723, 4724, 4725, 4726, 4727, 4730, 4731, 4734, 4735, 4737, 4738, 4740, 4741, 4742, 4743, 4754, 4755, 4758, 4765, 4767, 4781, 4794, 4798, 4799]}
    columns:
      kind: =account
      action:
        of: EventID
        map:
          4720: account created
          4722: account enabled
          4723: password changed
          4724: password reset
          4725: account disabled
          4726: account deleted
          4727: group created
          4731: group created
          4754: group created
          "473[04]": group deleted
          4758: group deleted
          4738: account changed
          4740: account locked out
          4741: computer account created
          4742: computer account changed
          4743: computer account deleted
          4765: SID history added
          4767: account unlocked
          4781: account renamed
          4794: restore mode password set
          "479[89]": group membership listed
          "*": group changed
      process: CallerProcessName
      pid: CallerProcessId
      object: ['{TargetDomainName}\{TargetUserName}', TargetUserName, NewTargetUserName]
      detail: [OldTargetUserName, TargetSid]
  - when: {Channel: Security, EventID: [4728, 4729, 4732, 4733, 4756, 4757]}
    columns:
      kind: =account
      action: {of: EventID, map: {4728: group member added, 4732: group member added, 4756: group member added, "*": group member removed}}
      object: *target
      detail: [MemberName, MemberSid]
  - when: {Channel: Security, EventID: [5140, 5142, 5143, 5144, 5145]}
    columns:
      kind: =share
      action: {of: EventID, map: {5140: share accessed, 5142: share added, 5143: share changed, 5144: share deleted, 5145: share file accessed}}
      object: ['{ShareName}\{RelativeTargetName}', ShareName]
      detail: AccessMask
  - when: {Channel: Security, EventID: [5152, 5154, 5156, 5157, 5158]}
    columns:
      kind: =network
      action: [{of: Direction, map: {"%%14592": inbound connection, Inbound: inbound connection}}, =network connection]
      outcome: {of: EventID, map: {"515[27]": failure, "*": success}}
      process: Application
      pid: [ProcessID, ProcessId, {of: Message, match: 'Process ID:\s+(\w+)'}]
      src_ip: SourceAddress
      src_port: SourcePort
      dst_ip: DestAddress
      dst_port: DestPort
      detail: [{of: Protocol, map: {6: tcp, 17: udp, 1: icmp}}, Protocol]
  - when: {Channel: Security, EventID: [5154, 5158]}
    columns: {kind: =other, action: {of: EventID, map: {5154: port listening, 5158: port bound}}}
  - when: {Channel: Security, EventID: [4616, 4719, 4739, 4946, 4947, 4948, 5379]}
    columns:
      action: {of: EventID, map: {4616: system time changed, 4719: audit policy changed, 4739: domain policy changed, 5379: stored credentials read, "*": firewall rule changed}}
      object: [RuleName, SubcategoryGuid, TargetName]
      detail: [NewTime, AuditPolicyChanges]
  - when: {Channel: Security, EventID: 4608}
    columns: {kind: =boot, action: =system started}
  - when: {Channel: Security, EventID: 1102}
    columns: {kind: =log_cleared, action: =log cleared, object: =Security}

  # System
  - when: {Channel: System}
    columns: {channel: =System}
  - when: {Channel: System, EventID: 104, Provider_Name: ["~(?i)eventlog", ""]}
    columns: {kind: =log_cleared, action: =log cleared, object: [Data_Channel, {of: Message, match: '^The (.+) log file'}]}
  - when: {Channel: System, EventID: [6005, 6009], Provider_Name: [EventLog, ""]}
    columns: {kind: =boot, action: =system started}
  - when: {EventID: 12, Provider_Name: Microsoft-Windows-Kernel-General}
    columns: {kind: =boot, action: =system started}
  - when: {Channel: System, EventID: [1074, 6006, 6008]}
    columns: {action: =system shut down}
  - when: {Channel: System, EventID: 7045}
    columns: {kind: =service, action: =service installed, actor: [Security_UserID, UserID], object: ServiceName, detail: ImagePath}
  - when: {Channel: System, EventID: [7000, 7009, 7031, 7034, 7036, 7040]}
    columns:
      kind: =service
      action: {of: EventID, map: {7036: service state changed, 7040: service start type changed, "700?": service failed to start, "*": service crashed}}
      object: param1
      detail: [param3, param2]
  - when: {Channel: System, EventID: 7009}
    columns: {object: param2, detail: []}
  - when: {Provider_Name: Microsoft-Windows-WindowsUpdateClient, EventID: [19, 43]}
    columns: {action: =update installed, object: updateTitle}
  - when: {Provider_Name: MsiInstaller, EventID: [1033, 11707]}
    columns: {action: =software installed}

  # Other channels
  - when: {Channel: "~(?i)powershell.*/operational", EventID: [4103, 4104]}
    columns:
      kind: =script
      action: {of: EventID, map: {4103: PowerShell command, 4104: PowerShell script block}}
      actor: [{of: ContextInfo, match: ' User = ([^\n]*[^\r\n])'}, '{Domain}\{AccountName}', Security_UserID, UserID]
      pid: [Execution_ProcessID, ExecutionProcessID, winlog.process.pid]
      command_line: {of: ContextInfo, match: 'Host Application = ([^\n]*[^\r\n])'}
      object: Path
      detail: [ScriptBlockText, Payload, Message]
  - when: {Channel: Windows PowerShell, EventID: [400, 403, 600, 800]}
    columns:
      kind: {of: EventID, map: {800: script, 400: script, "*": other}}
      action: {of: EventID, map: {400: PowerShell started, 403: PowerShell stopped, 600: PowerShell provider started, 800: PowerShell pipeline}}
      actor: {of: [Message, Data.1], match: 'UserId=([^\n]*[^\r\n])'}
      pid: [Execution_ProcessID, ExecutionProcessID]
      command_line: {of: [Message, Data.2], match: 'HostApplication=([^\n]*[^\r\n])'}
      detail: {of: [Message, Data.1], match: '\tCommandLine=([^\n]*[^\r\n])'}
  - when: {Channel: Microsoft-Windows-TaskScheduler/Operational, EventID: [106, 129, 140, 141, 200, 201]}
    columns:
      kind: =task
      action: {of: EventID, map: {106: task created, 140: task updated, 141: task deleted, 201: task finished, "*": task started}}
      actor: [UserContext, UserName]
      pid: [ProcessID, EnginePID]
      object: TaskName
      detail: [ActionName, Path]
  - when: {Channel: Microsoft-Windows-WMI-Activity/Operational, EventID: [5857, 5858, 5860, 5861]}
    columns:
      action: {of: EventID, map: {5857: WMI provider started, 5858: WMI query failed, "*": WMI subscription}}
      pid: [ClientProcessId, ProcessID]
      object: [CONSUMER, ProviderPath]
      detail: [PossibleCause, Query, Operation]
  - when: {Channel: Microsoft-Windows-Windows Defender/Operational, EventID: [1006, 1015, 1116, 1117]}
    columns: {kind: =alert, action: =malware detected, actor: Detection User, process: Process Name, object: Path, detail: Threat Name}
  - when: {Channel: Microsoft-Windows-Windows Defender/Operational, EventID: [5001, 5007]}
    columns: {action: {of: EventID, map: {5001: real-time protection disabled, 5007: Defender setting changed}}, detail: New Value}
  - when: {Channel: "~TerminalServices-", EventID: [21, 25, 1149]}
    columns: {kind: =logon, action: =remote desktop logon, outcome: =success, actor: [User, '{Param2}\{Param1}', Param1], src_ip: [Address, Param3]}
  - when: {Channel: Microsoft-Windows-Bits-Client/Operational, EventID: [3, 59, 60]}
    columns: {action: =BITS transfer, actor: jobOwner, process: processPath, pid: processId, object: url, detail: [name, jobTitle]}
  - when: {Channel: Microsoft-Windows-DNS-Client/Operational, EventID: [3006, 3008]}
    columns: {kind: =dns, action: =DNS query, pid: Execution_ProcessID, object: QueryName, detail: QueryResults}

# Defender XDR's advanced hunting tables.
name: defender
recognise:
  - {ActionType: "*", Timestamp: "*"}
  - {ActionType: "*", TimeGenerated: "*"}
  - {ActionType: "*", DeviceName: "*"}
  - {AlertId: "*", Title: "*", ServiceSource: "*"}
  - {NetworkMessageId: "*", SenderFromAddress: "*"}
  - {AccountUpn: "*", ErrorCode: "*", Application: "*"}
  - {ServicePrincipalName: "*", ErrorCode: "*", Timestamp: "*"}
time: [Timestamp, TimeGenerated]
zone: UTC
keys: [ActionType]
columns:
  source: =defender
  channel: [Type, Application]
  code: ActionType
  action: ActionType
  host: DeviceName
  actor: ['{InitiatingProcessAccountDomain}\{InitiatingProcessAccountName}', AccountUpn, UserId, RawEventData.UserId, '{AccountDomain}\{AccountName}', AccountName, ServicePrincipalName, AccountDisplayName]
  session: {of: InitiatingProcessLogonId, hex: true}
  src_ip: [IPAddress, LocalIP]
  src_port: [Port, LocalPort]
  dst_ip: [DestinationIPAddress, RemoteIP]
  dst_port: [DestinationPort, RemotePort]
  user_agent: [UserAgent, UserAgent_string]
  process: &initiator [InitiatingProcessFolderPath, InitiatingProcessFileName]
  pid: InitiatingProcessId
  command_line: InitiatingProcessCommandLine
  parent: InitiatingProcessParentFileName
  parent_pid: InitiatingProcessParentId
  object: [RemoteUrl, Url, '{FolderPath}\{FileName}', FolderPath, FileName, TargetAccountUpn, DestinationDeviceName, ObjectName, PermissionsAddedTo]
  detail: [Permissions, Query, RawEventData.Parameters, RawEventData.ModifiedProperties, AdditionalFields, AdditionalFields_string, AdditionalFields_dynamic]
types:
  # FolderPath is a folder in DeviceEvents, and the whole path in most other tables.
  - when: {FolderPath: '~\.[A-Za-z]\w{1,3}$'}
    columns: {object: [RemoteUrl, FolderPath]}
  - when: {ActivityType: "*"}
    columns: {kind: =api}
  - when: {ActionType: ProcessCreated}
    columns:
      channel: =DeviceProcessEvents
      kind: =process_start
      action: =process start
      actor: ['{AccountDomain}\{AccountName}', AccountName]
      session: {of: LogonId, hex: true}
      process: [FolderPath, FileName]
      pid: ProcessId
      command_line: ProcessCommandLine
      parent: *initiator
      parent_pid: InitiatingProcessId
      parent_command_line: InitiatingProcessCommandLine
      object: []
      detail: [SHA256, SHA1]
  - when: {ActionType: "~^(Connection|InboundConnection|NetworkSignature|ListeningConnection)"}
    columns: {channel: =DeviceNetworkEvents, kind: =network, outcome: {of: ActionType, map: {"*Failed": failure, "*Success": success, "*Accepted": success}}, detail: Protocol}
  - when: {ActionType: InboundConnectionAccepted}
    columns: {action: =inbound connection, src_ip: RemoteIP, src_port: RemotePort, dst_ip: LocalIP, dst_port: LocalPort}
  - when: {ActionType: [FileCreated, FileModified, FileDeleted, FileRenamed], DeviceName: "*"}
    columns:
      channel: =DeviceFileEvents
      kind: =file
      object: [FolderPath, FileName]
      action: {of: ActionType, map: {"*Created": file created, "*Modified": file modified, "*Deleted": file deleted, "*": file renamed}}
      detail: [FileOriginUrl, SHA256, SHA1]
  - when: {ActionType: "~^Registry"}
    columns: {channel: =DeviceRegistryEvents, kind: =registry, object: ['{RegistryKey}\{RegistryValueName}', RegistryKey], detail: RegistryValueData}
  - when: {ActionType: ImageLoaded}
    columns: {channel: =DeviceImageLoadEvents, kind: =image_load, action: =image load, object: [FolderPath, FileName], detail: [SHA256, SHA1]}
  - when: {ActionType: [LogonSuccess, LogonFailed, LogonAttempted]}
    columns:
      kind: =logon
      outcome: {of: ActionType, map: {"*Success": success, "*Failed": failure}}
      actor: [AccountUpn, '{AccountDomain}\{AccountName}', AccountName]
      session: {of: LogonId, hex: true}
      src_ip: [RemoteIP, IPAddress]
      src_port: [RemotePort, Port]
      dst_ip: DestinationIPAddress
      dst_port: DestinationPort
      object: [RemoteDeviceName, DestinationDeviceName]
      detail: [FailureReason, LogonType]
  - when: {ActionType: "~(?i)ldap|samr|replication"}
    columns: {kind: =directory}
  - when: {ActionType: [OpenProcessApiCall, ReadProcessMemoryApiCall]}
    columns: {kind: =process_access}
  - when: {ActionType: CreateRemoteThreadApiCall}
    columns: {kind: =remote_thread}
  - when: {ActionType: DriverLoad}
    columns: {kind: =driver_load, action: =driver load}
  - when: {ActionType: NamedPipeEvent}
    columns: {kind: =pipe, object: AdditionalFields.PipeName}
  - when: {ActionType: [DnsQueryResponse, DnsConnectionInspected]}
    columns: {kind: =dns, action: =DNS query, object: [AdditionalFields.DnsQueryString, AdditionalFields.query]}
  - when: {ActionType: AntivirusDetection}
    columns: {kind: =alert, detail: [AdditionalFields.ThreatName, AdditionalFields]}
  - when: {ActionType: PowerShellCommand}
    columns: {kind: =script, detail: [AdditionalFields.Command, AdditionalFields]}
  - when: {ActionType: ServiceInstalled}
    columns: {kind: =service, action: =service installed, object: AdditionalFields.ServiceName, detail: ['{FolderPath}\{FileName}', FolderPath]}
  - when: {ActionType: "~^ScheduledTask"}
    columns: {kind: =task, object: AdditionalFields.TaskName}
  - when: {ActionType: "~^UserAccount"}
    columns: {kind: =account, object: AccountName}
  - when: {ActionType: SecurityLogCleared}
    columns: {kind: =log_cleared, action: =log cleared}
  - when: {ActionType: "", AlertId: "*"}
    columns: {kind: =alert, action: Title, detail: Category}
  - when: {ActionType: "", NetworkMessageId: "*"}
    columns: {channel: =EmailEvents, action: =email, actor: SenderFromAddress, src_ip: [SenderIPv4, SenderIPv6], object: RecipientEmailAddress, detail: Subject}
  - when: {ActionType: "", ErrorCode: "*"}
    columns: {kind: =logon, action: =Sign-in activity, outcome: {of: ErrorCode, map: {0: success, "*": failure}}, session: SessionId, object: Application}
  - when: {ActionType: "", ErrorCode: "*", ServicePrincipalName: "*"}
    columns: {actor_type: =service, object: ResourceDisplayName}

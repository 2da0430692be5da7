name: m365
recognise:
  - {Operation: "*", Workload: "*"}
  - {Operation: "*", OfficeWorkload: "*"}
  - {Operation: "*", CreationTime: "*", UserId: "*"}
  # A row of Purview's CSV whose AuditData is missing or cut short.
  - {Operation: "*", CreationDate: "*"}
  - {Operations: "*", CreationDate: "*"}
fields:
  Workload: OfficeWorkload
  Operation: Operations
time: [CreationTime, TimeGenerated, CreationDate]
zone: UTC
keys: [Operation]
columns:
  source: =m365
  channel: Workload
  code: RecordType
  action: Operation
  kind: =api
  outcome: {of: ResultStatus, map: {"Succe*": success, True: success, "Partial*": success, "Fail*": failure, False: failure}}
  actor: [UserId, UserIds, UserKey]
  actor_type:
    - {of: UserId, map: {'NT AUTHORITY\*': service, 'NT SERVICE\*': service, "ServicePrincipal_*": service, "app@sharepoint": service, 'SHAREPOINT\system': service}}
    - {of: UserType, map: {"[02]": person, Regular: person, Admin: person, 10: person, Guest: person, "*": service}}
  session: [SessionId, AppAccessContext.AADSessionId, DeviceProperties.Name=SessionId.Value]
  src_ip: [ClientIP, ClientIPAddress, Client_IPAddress, ActorIpAddress]
  user_agent: [UserAgent, ExtendedProperties.Name=UserAgent.Value, {of: ExtendedProperties.Name=additionalDetails.Value, match: '"User-Agent":"([^"]+)'}, ClientInfoString]
  object: [ObjectId, OfficeObjectId, MailboxOwnerUPN]
  detail: [Parameters, ModifiedProperties, OperationProperties, AffectedItems.Subject, Item.Subject, Query, TargetUserOrGroupName, Folders.Path]
types:
  - when: {Operation: [UserLoggedIn, UserLoginFailed, MailboxLogin]}
    columns:
      kind: =logon
      # ResultStatus only says that the HTTP request was answered.
      outcome: [{of: [LogonError, Operation], map: {UserLoggedIn: success, MailboxLogin: success, None: success, "*": failure}}]
      detail: ["{LogonError} ({ErrorNumber})", LogonError, ExtendedProperties.Name=RequestType.Value]

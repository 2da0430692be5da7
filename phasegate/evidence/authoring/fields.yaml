# What each field is to a detection, as patterns on its Sigma name, ignoring case. The first role
# that fits wins, earlier roles and patterns are preferred, and any other field has the role `other`.
roles:
  # Never drafted from: they differ every time, or describe the export and not the activity.
  noise:
    - '@.*|.*(time|timestamp|date|guid|version|recordid|recordnumber|processid|threadid|logonid)'
    - '.*(requestid|handleid|activityid|correlationid|sessionid|accesskeyid|principalid|port)'
    - '(responseElements|tlsDetails|Execution_|Provider|SourceModule).*'
    - 'id|uid|uuid|ts|pid|ppid|ses|serial|auditID|Keywords|Opcode.*|Task|Level|Severity.*|tags'
    - '_.*|.*[._](id|uid|at)|.*(token|hash).*'
    - 'Channel|Category|SourceName|RuleName|event\..*|.*CurrentDirectory'
  # Which kind of act it was. A draft always has these.
  act:
    - 'EventID|eventSource|program|(?-i:type)'
    - 'eventName|Operation|operationName|eventType|ActionType|action|verb|.*methodName'
    - 'objectRef\.(sub)?resource|cs-method|alert\.signature'
  # Programs. A rule takes the file's name, and a filter its whole path.
  program: ['Image|TargetImage|exe', ImageLoaded, 'ParentImage|SourceImage|ProcessName']
  # Free text. A rule takes telling words from it, and a filter all of it.
  text:
    - 'CommandLine|ImagePath|ServiceFileName|ScriptBlockText|proctitle|a[1-4]'
    - 'TargetObject|TargetFilename|PipeName|QueryName|RelativeTargetName'
    - 'Details|cs-uri-.*|message|name'
    - 'ObjectName|ParentCommandLine'
  # Free text that tells attacks apart, and changes too often for a filter to pin whole.
  trace: [CallTrace, TaskContent]
  # How it was done.
  manner:
    - 'GrantedAccess|Properties|LogonType|TicketEncryptionType|ShareName'
    - '.*ec2RoleDelivery|requestParameters\.\w*(Type|Attribute)|DestinationHostname'
    - 'errorCode|outcome\.result|sc-status'
    - 'AccessMask|AuthenticationPackageName'
  # Who did it, from where, and under what name. A filter pins these, and a rule only if told to.
  origin:
    - 'TaskName|ServiceName|userIdentity\.(type|invokedBy)|UserType'
    - 'User|SourceUser|SubjectUserSid|UserId|actor(\.alternateId)?|user\.username|caller|auid'
    - 'userIdentity\.(sessionContext\.sessionIssuer\.arn|userName)|.*(principalEmail|PrincipalName)'
    - 'sourceIPAddress|IpAddress|ClientIP|client\.ipAddress|actor_ip|sourceIPs|c-ip|.*callerIp.*'
    - 'TargetUserName|MemberSid|DestinationIp|id\.(orig|resp)_h|src_ip|dest_ip'
  # The machine, where an address was thought to be, and what a client called itself.
  place: ['Computer|host(name)?', '.*(geo|location|country|user_?agent).*']

# Names that have a role elsewhere, and say nothing under this part of a log source.
noise_by_source:
  category: [EventID, Type]
  product azure: [Type]
  product windows: [Message, EventType, type, UserID]
  product aws: [eventID, eventType]
  product m365: [eventName]

# Fields that tell something by being there, whatever they hold.
presence: [userIdentity.sessionContext.ec2RoleDelivery]

# Names that often hold a fresh id each time, which a filter leaves open.
numbered: [TaskName, ServiceName]

# What joins a field's value to a title, if not "with".
links: {ParentImage: started by, SourceImage: opened by, User: as, SubjectUserSid: by, UserId: by,
  userIdentity.invokedBy: by, userIdentity.type: as, sourceIPAddress: from, GrantedAccess: for,
  TaskName: named, ServiceName: named, TargetUserName: for, Computer: 'on', hostname: 'on'}

# Words that so many commands and paths hold that they tell nothing.
dull_words: [windows, system, program, files, microsoft, users, software, hklm, from, port, with,
  ntdll.dll, kernelbase, kernelbase.dll, comspec, start]

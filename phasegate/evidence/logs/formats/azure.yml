# Log Analytics tables capitalise names that Graph and the diagnostic export do not.
name: entra_signin
recognise:
  - {UserPrincipalName: "*", ResultType: "*"}
  - {ServicePrincipalId: "*", ResultType: "*"}
  - {createdDateTime: "*", status: "*", appId: "*"}
  - {createdDateTime: "*", status: "*", userPrincipalName: "*"}
  - {category: "~SignInLogs$", properties: "*"}
  - {Date (UTC): "*", Request ID: "*", Status: "*"}
time: [CreatedDateTime, createdDateTime, properties.createdDateTime, TimeGenerated, time, Date (UTC)]
zone: UTC
columns:
  source: =entra
  channel: [Type, Category, category, =SigninLogs]
  code: &result [ResultType, status.errorCode, resultType, properties.status.errorCode, Sign-in error code]
  kind: =logon
  action: =Sign-in activity
  outcome: [{of: *result, map: {0: success, "*": failure}}, {of: Status, map: {Success: success, "*": failure}}]
  host: [DeviceDetail.displayName, deviceDetail.displayName, properties.deviceDetail.displayName]
  actor: [UserPrincipalName, userPrincipalName, properties.userPrincipalName, Username, ServicePrincipalName, servicePrincipalName, properties.servicePrincipalName]
  actor_type: [{of: [UserPrincipalName, userPrincipalName, properties.userPrincipalName, Username], map: {"*": person}}, =service]
  session: [SessionId, sessionId, properties.sessionId, Session ID]
  src_ip: [IPAddress, ipAddress, properties.ipAddress, callerIpAddress, IP address]
  user_agent: [UserAgent, userAgent, properties.userAgent, User agent]
  object: [AppDisplayName, appDisplayName, properties.appDisplayName, Application, ResourceDisplayName]
  detail: [ResultDescription, resultDescription, {of: [status.failureReason, Failure reason], match: '^(?!Other\.$).+'}, LocationDetails, location, properties.location, Location]
---
name: entra_audit
recognise:
  - {InitiatedBy: "*", OperationName: "*"}
  - {LoggedByService: "*", OperationName: "*"}
  - {activityDisplayName: "*", activityDateTime: "*"}
  - {category: AuditLogs, properties: "*"}
time: [TimeGenerated, ActivityDateTime, activityDateTime, properties.activityDateTime, time]
zone: UTC
columns:
  source: =entra
  channel: =AuditLogs
  code: [Category, properties.category, category]
  kind: =api
  action: {of: [OperationName, activityDisplayName, operationName], match: '.*\S'}
  outcome: {of: [Result, result, properties.result], map: {success: success, 0: success, "*": failure}}
  actor: [InitiatedBy.user.userPrincipalName, initiatedBy.user.userPrincipalName, properties.initiatedBy.user.userPrincipalName, InitiatedBy.app.displayName, initiatedBy.app.displayName, properties.initiatedBy.app.displayName, InitiatingUserOrApp, Identity, identity]
  actor_type: {of: [InitiatedBy.app, initiatedBy.app, properties.initiatedBy.app], map: {"*": service}}
  src_ip: [InitiatedBy.user.ipAddress, initiatedBy.user.ipAddress, properties.initiatedBy.user.ipAddress, callerIpAddress]
  user_agent: [AdditionalDetails.key=User-Agent.value, additionalDetails.key=User-Agent.value, properties.additionalDetails.key=User-Agent.value]
  object: [TargetResources.userPrincipalName, targetResources.userPrincipalName, properties.targetResources.userPrincipalName, TargetResources.displayName, targetResources.displayName, properties.targetResources.displayName]
  detail: [TargetResources.modifiedProperties, targetResources.modifiedProperties, properties.targetResources.modifiedProperties, ResultReason, resultReason]
---
name: azure_activity
recognise:
  - {OperationNameValue: "*"}
  - {operationName: "*", eventTimestamp: "*"}
  - {operationName: "*", resourceId: "*", time: "*"}
  - {Operation name: "*", Event initiated by: "*"}
time: [eventTimestamp, TimeGenerated, time, Time]
zone: UTC
columns:
  source: =azure
  channel: =AzureActivity
  code: [CategoryValue, category.value, category]
  kind: =api
  action: [OperationNameValue, operationName.value, operationName, Operation name]
  outcome: {of: [ActivityStatusValue, status.value, resultType, Status], map: {"Succe*": success, "Fail*": failure}}
  actor: &caller
    - Caller
    - caller
    - Event initiated by
    - identity.claims.http://schemas.xmlsoap.org/ws/2005/05/identity/claims/upn
    - identity.claims.http://schemas.xmlsoap.org/ws/2005/05/identity/claims/name
    - identity.claims.appid
  actor_type: {of: *caller, map: {"*@*": person, "*": service}}
  src_ip: [CallerIpAddress, callerIpAddress, httpRequest.clientIpAddress, claims.ipaddr]
  object: [_ResourceId, ResourceId, resourceId, Resource]
  detail: [Properties.statusMessage, properties.statusMessage, Properties.requestbody, properties.requestbody, ActivityStatusValue, status.value, resultType]
---
name: vm_connection
recognise:
  - {Direction: "*", SourceIp: "*", DestinationIp: "*", Computer: "*"}
time: TimeGenerated
zone: UTC
columns:
  source: =azure
  channel: =VMConnection
  kind: =network
  action: {of: Direction, map: {inbound: inbound connection, "*": network connection}}
  host: Computer
  process: ProcessName
  src_ip: SourceIp
  dst_ip: DestinationIp
  dst_port: DestinationPort
  object: RemoteDnsCanonicalNames.0
  detail: ["{Protocol}, {BytesSent} bytes sent and {BytesReceived} received", Protocol]

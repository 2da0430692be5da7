# Log Analytics and PowerShell capitalise names that Graph and the diagnostic export do not.
name: entra_signin
recognise:
  - {UserPrincipalName: "*", ResultType: "*"}
  - {ServicePrincipalId: "*", ResultType: "*"}
  - {createdDateTime: "*", status: "*", appId: "*"}
  - {createdDateTime: "*", status: "*", userPrincipalName: "*"}
  - {CreatedDateTime: "*", Status: "*", AppId: "*"}
  - {category: "~SignIn(Logs)?$", properties: "*"}
  - {Date (UTC): "*", Request ID: "*", Status: "*"}
time: [CreatedDateTime, createdDateTime, properties.createdDateTime, TimeGenerated, time, Date (UTC)]
zone: UTC
columns:
  source: =entra
  channel: [Type, Category, category, =SigninLogs]
  code: &result [ResultType, status.errorCode, Status.ErrorCode, resultType, properties.status.errorCode, Sign-in error code]
  kind: =logon
  action: =Sign-in activity
  outcome: [{of: *result, map: {0: success, "*": failure}}, {of: Status, map: {Success: success, "*": failure}}]
  host: [DeviceDetail.displayName, DeviceDetail.DisplayName, deviceDetail.displayName, properties.deviceDetail.displayName]
  actor: [UserPrincipalName, userPrincipalName, properties.userPrincipalName, Username, ServicePrincipalName, servicePrincipalName, properties.servicePrincipalName, Service principal name]
  actor_type: [{of: [UserPrincipalName, userPrincipalName, properties.userPrincipalName, Username], map: {"*": person}}, =service]
  session: [SessionId, sessionId, properties.sessionId, Session ID]
  src_ip: [IPAddress, IpAddress, ipAddress, properties.ipAddress, callerIpAddress, IP address]
  user_agent: [UserAgent, userAgent, properties.userAgent, User agent]
  object: [AppDisplayName, appDisplayName, properties.appDisplayName, Application, ResourceDisplayName]
  detail: [ResultDescription, resultDescription, {of: [status.failureReason, Status.FailureReason, Failure reason], match: '^(?!Other\.$).+'}, LocationDetails, location, properties.location, Location]
---
name: entra_risk
recognise:
  - {RiskEventType: "*", DetectedDateTime: "*"}
  - {riskEventType: "*", detectedDateTime: "*"}
  - {category: "~RiskEvents$", properties: "*"}
time: [ActivityDateTime, activityDateTime, properties.activityDateTime, TimeGenerated, time]
zone: UTC
columns:
  source: =entra
  channel: =RiskEvents
  code: [RiskLevel, riskLevel, properties.riskLevel]
  kind: =alert
  action: [RiskEventType, riskEventType, properties.riskEventType]
  actor: [UserPrincipalName, userPrincipalName, properties.userPrincipalName]
  src_ip: [IpAddress, IPAddress, ipAddress, properties.ipAddress]
  detail: [RiskState, riskState, properties.riskState]
---
name: entra_audit
recognise:
  - {InitiatedBy: "*", OperationName: "*"}
  - {LoggedByService: "*", OperationName: "*"}
  - {activityDisplayName: "*", activityDateTime: "*"}
  - {ActivityDisplayName: "*", ActivityDateTime: "*"}
  - {category: AuditLogs, properties: "*"}
  - {category: Audit, properties.initiatedBy: "*"}
  - {Date (UTC): "*", Activity: "*", ActorType: "*"}
time: [ActivityDateTime, activityDateTime, properties.activityDateTime, TimeGenerated, time, Date (UTC)]
zone: UTC
columns:
  source: =entra
  channel: =AuditLogs
  code: [Category, properties.category, category]
  kind: =api
  action: {of: [OperationName, activityDisplayName, ActivityDisplayName, operationName, Activity], match: '.*\S'}
  outcome: {of: [Result, result, properties.result], map: {success: success, 0: success, "*": failure}}
  actor: [InitiatedBy.user.userPrincipalName, initiatedBy.user.userPrincipalName, properties.initiatedBy.user.userPrincipalName, InitiatedBy.app.displayName, initiatedBy.app.displayName, properties.initiatedBy.app.displayName, InitiatedBy.User.UserPrincipalName, InitiatedBy.App.DisplayName, ActorUserPrincipalName, ActorServicePrincipalName, ActorDisplayName, InitiatingUserOrApp, Identity, identity]
  # An application that acts for a user is named beside them, and PowerShell fills in both.
  actor_type:
    - {of: [InitiatedBy.user.userPrincipalName, initiatedBy.user.userPrincipalName, properties.initiatedBy.user.userPrincipalName, InitiatedBy.User.UserPrincipalName, ActorUserPrincipalName], map: {"*": person}}
    - {of: [InitiatedBy.app, initiatedBy.app, properties.initiatedBy.app, InitiatedBy.App, ActorType], map: {User: person, "*": service}}
  src_ip: [InitiatedBy.user.ipAddress, initiatedBy.user.ipAddress, properties.initiatedBy.user.ipAddress, InitiatedBy.User.IPAddress, IPAddress, callerIpAddress]
  user_agent: [AdditionalDetails.key=User-Agent.value, additionalDetails.key=User-Agent.value, properties.additionalDetails.key=User-Agent.value, AdditionalDetails.Key=User-Agent.Value, User Agent]
  object: [TargetResources.userPrincipalName, targetResources.userPrincipalName, properties.targetResources.userPrincipalName, TargetResources.UserPrincipalName, Target1UserPrincipalName, TargetResources.DisplayName, Target1DisplayName, TargetResources.displayName, targetResources.displayName, properties.targetResources.displayName]
  detail: [TargetResources.modifiedProperties, targetResources.modifiedProperties, properties.targetResources.modifiedProperties, TargetResources.ModifiedProperties, "{Target1ModifiedProperty1Name}: {Target1ModifiedProperty1NewValue} {Target1ModifiedProperty2Name}: {Target1ModifiedProperty2NewValue}", "{Target1ModifiedProperty1Name}: {Target1ModifiedProperty1NewValue}", ResultReason, resultReason]
---
name: azure_activity
recognise:
  - {OperationNameValue: "*"}
  - {operationName: "*", eventTimestamp: "*"}
  - {OperationName: "*", EventTimestamp: "*"}
  - {OperationName: "*", ActivityStatus: "*"}
  - {operationName: "*", resourceId: "*", time: "*"}
  - {Operation name: "*", Event initiated by: "*"}
time: [eventTimestamp, EventTimestamp, TimeGenerated, time, Time]
zone: UTC
columns:
  source: =azure
  # A resource's own logs, such as a key vault's, are streamed in the same shape.
  channel:
    - {of: category, match: '^(?!(?:Administrative|Write|Delete|Action|Policy|Security|Alert|Autoscale|Recommendation|\w+Health)$)\w+$'}
    - =AzureActivity
  code: [CategoryValue, category.value, category, Category.Value, Category]
  kind: =api
  action: [OperationNameValue, operationName.value, operationName, Authorization.Action, OperationName.Value, OperationName, Operation name]
  outcome: {of: [ActivityStatusValue, ActivityStatus, status.value, resultType, Status.Value, Status], map: {"Succe*": success, "Fail*": failure}}
  actor: &caller
    - Caller
    - caller
    - Event initiated by
    - identity.claims.http://schemas.xmlsoap.org/ws/2005/05/identity/claims/upn
    - identity.claims.http://schemas.xmlsoap.org/ws/2005/05/identity/claims/name
    - identity.claim.upn
    - identity.claim.http://schemas.xmlsoap.org/ws/2005/05/identity/claims/upn
    - identity.claims.appid
    - identity.claim.appid
  actor_type: {of: *caller, map: {"*@*": person, "*": service}}
  src_ip: [CallerIpAddress, callerIpAddress, httpRequest.clientIpAddress, claims.ipaddr, HttpRequest.ClientIpAddress]
  object: [_ResourceId, ResourceId, resourceId, Resource]
  detail: [Properties.statusMessage, properties.statusMessage, Properties.requestbody, Properties_d.statusMessage, Properties_d.requestbody, properties.requestbody, ActivityStatusValue, status.value, resultType]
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

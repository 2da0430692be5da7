name: kubernetes
recognise:
  - {auditID: "*", verb: "*"}
  - {verb: "*", objectRef: "*"}
  - {AuditId: "*", Verb: "*"}
time: [requestReceivedTimestamp, RequestReceivedTime, timestamp, stageTimestamp, TimeGenerated]
zone: UTC
columns:
  source: =kubernetes
  channel: =audit
  code: [stage, Stage]
  kind: =api
  action: ["{verb} {objectRef.resource}/{objectRef.subresource}", "{verb} {objectRef.resource}", verb, "{Verb} {ObjectRef.resource}/{ObjectRef.subresource}", "{Verb} {ObjectRef.resource}", Verb]
  outcome: {of: [responseStatus.code, ResponseStatus.code], map: {"[45]??": failure, "*": success}}
  actor: [user.username, User.username]
  session: user.extra.authentication.kubernetes.io/credential-id.0
  src_ip: [sourceIPs.0, SourceIps.0]
  user_agent: [userAgent, UserAgent]
  object: ["{objectRef.namespace}/{objectRef.name}", objectRef.name, "{objectRef.namespace}/{requestObject.metadata.name}", requestObject.metadata.name, ObjectRef.name, objectRef.namespace]
  detail: ["{requestURI} as {impersonatedUser.username}", requestURI, RequestUri]

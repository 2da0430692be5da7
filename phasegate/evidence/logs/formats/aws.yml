name: cloudtrail
recognise:
  - {eventSource: "*", eventName: "*"}
  - {eventName: "*", userIdentity: "*"}
  - {Event name: "*", Event source: "*"}
# The console's event history, as CSV.
fields:
  eventName: Event name
  eventSource: Event source
  eventTime: Event time
  eventType: Event type
  eventID: Event ID
  awsRegion: AWS region
  sourceIPAddress: Source IP address
  userAgent: User agent
  errorCode: Error code
  readOnly: Read-only
  recipientAccountId: Recipient Account Id
  userIdentity.userName: User name
  userIdentity.accessKeyId: AWS access key
  userIdentity.type: {of: User name, map: {root: Root}}
time: [eventTime, "@timestamp", _time]
zone: UTC
keys: [eventName]
columns:
  source: =cloudtrail
  channel: eventSource
  code: eventType
  action: eventName
  kind: =api
  outcome: [{of: [errorCode, errorMessage], map: {"*": failure}}, =success]
  actor: [userIdentity.arn, userIdentity.userName, userIdentity.invokedBy, userIdentity.onBehalfOf.userId, userIdentity.principalId, userIdentity.accountId]
  actor_type:
    - {of: userIdentity.arn, match: ":assumed-role/(AWSServiceRole|[^/]+/i-[0-9a-f]{8})", map: {AWSServiceRole: service, "*": machine}}
    - {of: userIdentity.type, map: {AWSService: service, AssumedRole: role, Role: role, AWSAccount: role, "*User": person, Root: person}}
    - {of: userIdentity.invokedBy, map: {"*": service}}
  session: userIdentity.accessKeyId
  src_ip: sourceIPAddress
  user_agent: userAgent
  object:
    - "{requestParameters.bucketName}/{requestParameters.key}"
    - requestParameters.bucketName
    - requestParameters.secretId
    - requestParameters.userName
    - requestParameters.roleArn
    - requestParameters.roleName
    - requestParameters.groupName
    - requestParameters.groupId
    - requestParameters.policyArn
    - requestParameters.instanceId
    - requestParameters.instanceIds.0
    - requestParameters.instancesSet.items.instanceId
    - responseElements.instancesSet.items.instanceId
    - requestParameters.snapshotId
    - responseElements.snapshotId
    - requestParameters.imageId
    - requestParameters.volumeId
    - requestParameters.functionName
    - requestParameters.dBSnapshotIdentifier
    - requestParameters.dBInstanceIdentifier
    - requestParameters.trailName
    - requestParameters.detectorId
    - requestParameters.logGroupName
    - requestParameters.name
    - requestParameters.names.0
    - requestParameters.keyId
    - requestParameters.target
    - resources.ARN
    - Resources.resourceName
    - responseElements.accessKey.userName
  detail: ["{errorCode}: {errorMessage}", errorCode, errorMessage, requestParameters]
types:
  - when: {eventName: [ConsoleLogin, UserAuthentication, CredentialVerification]}
    columns:
      kind: =logon
      outcome: [{of: [responseElements.ConsoleLogin, serviceEventDetails.CredentialVerification], map: {Success: success, Failure: failure}}, {of: errorMessage, map: {"*": failure}}, =success]
      detail: [errorMessage, "MFA used: {additionalEventData.MFAUsed}"]
---
# An Insights event names an API whose rate changed. It is not a call to it.
name: cloudtrail_insight
recognise:
  - {insightDetails: "*", eventTime: "*"}
time: eventTime
zone: UTC
columns:
  source: =cloudtrail
  channel: =insights
  code: insightDetails.insightType
  kind: =alert
  action: "unusual activity ({insightDetails.state})"
  object: "{insightDetails.eventSource} {insightDetails.eventName}"
  detail: insightDetails.insightContext.statistics
---
# Digests lie among a trail's files, but are no proof that its events are here.
name: cloudtrail_digest
recognise:
  - {digestEndTime: "*", digestS3Object: "*"}
time: digestEndTime
columns:
  channel: =cloudtrail_digest
  action: =log digest
  object: digestS3Object
---
name: vpc_flow
lines:
  - '(?P<version>2) (?P<account_id>\d{12}|unknown) (?P<interface_id>eni-\w+) (?P<srcaddr>\S+) (?P<dstaddr>\S+) (?P<srcport>\S+) (?P<dstport>\S+) (?P<protocol>\S+) (?P<packets>\S+) (?P<bytes>\S+) (?P<start>\d+) (?P<end>\d+) (?P<action>\S+) (?P<log_status>\S+)'
recognise:
  - {srcaddr: "*", dstaddr: "*", start: "*"}
time: start
columns:
  channel: =vpc_flow
  kind: =network
  action: =network connection
  outcome: {of: action, map: {ACCEPT: success, REJECT: failure}}
  host: interface_id
  src_ip: srcaddr
  src_port: srcport
  dst_ip: dstaddr
  dst_port: dstport
  detail: "{bytes} bytes"

name: workspace
recognise:
  - {id.applicationName: "*"}
  - {kind: "admin#reports#activity"}
  - {protoPayload.metadata.activityId: "*"}
fields:
  eventName: [events.name=login_success.name, events.name=login_failure.name, events.name, name, protoPayload.metadata.event.eventName]
  eventService: ["{id.applicationName}.googleapis.com", protoPayload.serviceName]
time: [id.time, timestamp]
zone: UTC
keys: [eventName]
columns:
  source: =workspace
  channel: [id.applicationName, {of: protoPayload.serviceName, match: '^\w+'}]
  code: [events.type, type, protoPayload.metadata.event.eventType]
  action: [eventName, protoPayload.methodName]
  kind: =api
  outcome: {of: eventName, map: {"*fail*": failure, "*": success}}
  actor: [actor.email, protoPayload.authenticationInfo.principalEmail, actor.key, actor.profileId]
  actor_type: {of: actor.callerType, map: {KEY: service, APPLICATION: service}}
  src_ip: [ipAddress, protoPayload.requestMetadata.callerIp]
  object:
    - events.parameters.name=USER_EMAIL.value
    - events.parameters.name=doc_title.value
    - events.parameters.name=app_name.value
    - events.parameters.name=affected_email_address.value
    - events.parameters.name=SETTING_NAME.value
    - protoPayload.metadata.event.parameter.name=USER_EMAIL.value
    - parameters.USER_EMAIL
    - parameters.doc_title
    - parameters.app_name
    - parameters.affected_email_address
    - parameters.SETTING_NAME
    - parameters.ROLE_NAME
    - parameters.DOMAIN_NAME
  detail: [events.parameters, parameters, protoPayload.metadata.event.parameter]
types:
  - when: {eventName: [login_success, login_failure]}
    columns: {kind: =logon}
  - when: {eventName: logout}
    columns: {kind: =logoff}
---
name: gcp
recognise:
  - {protoPayload.methodName: "*"}
  - {logName: "*", resource: "*"}
# A sink to BigQuery renames the payload.
fields:
  protoPayload: protopayload_auditlog
time: [timestamp, receiveTimestamp]
zone: UTC
columns:
  source: =gcp
  channel: [protoPayload.serviceName, logName]
  code: resource.type
  action: [protoPayload.methodName, jsonPayload.event_subtype]
  actor: [protoPayload.authenticationInfo.principalEmail, protoPayload.authenticationInfo.principalSubject, jsonPayload.actor.user]
  session: protoPayload.authenticationInfo.serviceAccountKeyName
  src_ip: [protoPayload.requestMetadata.callerIp, httpRequest.remoteIp, jsonPayload.connection.src_ip]
  src_port: jsonPayload.connection.src_port
  dst_ip: jsonPayload.connection.dest_ip
  dst_port: jsonPayload.connection.dest_port
  user_agent: [protoPayload.requestMetadata.callerSuppliedUserAgent, httpRequest.userAgent]
  object: [protoPayload.resourceName, httpRequest.requestUrl]
  detail: [protoPayload.status.message, protoPayload.serviceData.policyDelta.bindingDeltas, protoPayload.request, textPayload, jsonPayload]
types:
  - when: {protoPayload.methodName: "*"}
    columns: {kind: =api, outcome: [{of: protoPayload.status.code, map: {0: success, "*": failure}}, =success]}
  - when: {jsonPayload.connection: "*"}
    columns: {kind: =network, action: =network connection}

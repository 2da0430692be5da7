name: okta
recognise:
  - {eventType: "*", published: "*"}
  - {eventType: "*", actor.alternateId: "*"}
time: published
zone: UTC
keys: [eventType]
columns:
  source: =okta
  channel: =system
  code: legacyEventType
  action: eventType
  kind: =api
  outcome: {of: outcome.result, map: {SUCCESS: success, ALLOW: success, FAILURE: failure, DENY: failure}}
  actor: [{of: actor.alternateId, match: "^(?!unknown$).+"}, actor.displayName, actor.id]
  actor_type: {of: actor.type, map: {User: person, "*": service}}
  session: {of: authenticationContext.externalSessionId, match: "^(?!unknown$).+"}
  src_ip: [client.ipAddress, request.ipChain.ip]
  user_agent: client.userAgent.rawUserAgent
  object: [target.type=User.alternateId, {of: target.alternateId, match: "^(?!unknown$).+"}, target.displayName]
  detail: ["{displayMessage}: {outcome.reason}", "{displayMessage}: {debugContext.debugData.privilegeGranted}", displayMessage, outcome.reason]
types:
  - when: {eventType: '~^user\.(session\.start|authentication\.)'}
    columns: {kind: =logon}
  - when: {eventType: user.session.end}
    columns: {kind: =logoff}

name: okta
recognise:
  - {eventType: "*", published: "*"}
  - {eventType: "*", actor.alternateId: "*"}
  - {event_type: "*", actor.alternate_id: "*"}
# The admin console's CSV.
fields:
  eventType: event_type
  legacyEventType: legacy_event_type
  displayMessage: display_message
time: [published, timestamp]
zone: UTC
keys: [eventType]
columns:
  source: =okta
  channel: =system
  code: legacyEventType
  action: eventType
  kind: =api
  outcome: {of: outcome.result, map: {SUCCESS: success, ALLOW: success, FAILURE: failure, DENY: failure, RATE_LIMIT: failure}}
  actor: [{of: [actor.alternateId, actor.alternate_id], match: "^(?!unknown$).+"}, actor.displayName, actor.display_name, actor.id]
  actor_type: {of: actor.type, map: {User: person, "*": service}}
  session: {of: [authenticationContext.externalSessionId, authentication_context.external_session_id], match: "^(?!unknown$).+"}
  src_ip: [client.ipAddress, client.ip_address, request.ipChain.ip]
  user_agent: [client.userAgent.rawUserAgent, client.user_agent.raw_user_agent]
  object: [target.type=User.alternateId, {of: [target.alternateId, target0.alternate_id], match: "^(?!unknown$).+"}, target.displayName, target0.display_name]
  detail: ["{displayMessage}: {outcome.reason}", "{displayMessage}: {debugContext.debugData.privilegeGranted}", displayMessage, outcome.reason]
types:
  - when: {eventType: '~^user\.(session\.start|authentication\.)'}
    columns: {kind: =logon}
  - when: {eventType: user.session.end}
    columns: {kind: =logoff}

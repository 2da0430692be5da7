name: github
recognise:
  - {action: "*", _document_id: "*"}
  - {action: '~^\w+\.[\w.]+$', created_at: "*"}
  - {action: '~^\w+\.[\w.]+$', "@timestamp": "*", actor: "*"}
  - {action: '~^\w+\.[\w.]+$', "@timestamp": "*", org: "*"}
  - {action: "*", actor: "*", org: "*", repo: "*"}
time: [created_at, "@timestamp", at_sign_timestamp]
zone: UTC
keys: [action]
columns:
  source: =github
  channel: =audit
  code: operation_type
  action: action
  kind: =api
  outcome: {of: [status_code, action], map: {"[45]??": failure, "*fail*": failure, "*rejected*": failure, "*": success}}
  actor: actor
  actor_type: {of: actor_is_bot, map: {true: service}}
  session: [hashed_token, token_id, actor_session]
  src_ip: actor_ip
  user_agent: user_agent
  object: [repo, repository, user, data.target_login, team, data.team, url_path, org, business]
  detail: [visibility, "{user}: {permission}", permission, config.url, name, branch, programmatic_access_type, user]
types:
  - when: {action: [user.login, user.failed_login, org.sso_response, business.sso_response]}
    columns: {kind: =logon}

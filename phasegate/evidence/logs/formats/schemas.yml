# Vendor-neutral schemas. A record that also has a product's own fields is read as that product's.
name: ocsf
fallback: true
recognise:
  - {class_uid: "*"}
time: [time, time_dt]
zone: UTC
keys: [class_uid]
columns:
  source: =ocsf
  channel: [api.service.name, class_name]
  code: class_uid
  action: [api.operation, type_name, activity_name]
  kind:
    - of: class_uid
      map: {1001: file, 1002: driver_load, 1005: image_load, 1006: task, 1009: script, "2???": alert, 3001: account, 3002: logon, 3003: privilege, 3005: privilege, "300[67]": account, "300[48]": api, 4002: http, 4003: dns, 4006: share, "40??": network, "600[135]": api, 6004: http, 6006: file, "20100[12]": registry, 201004: service}
    - =other
  outcome: [{of: status_id, map: {1: success, 2: failure}}, {of: status, map: {Success: success, Failure: failure}}]
  host: [device.hostname, device.name]
  actor: [{of: actor.user.uid, match: "^arn:.+"}, actor.user.name, actor.user.email_addr, actor.process.user.name, actor.invoked_by, actor.user.uid]
  session: [actor.user.credential_uid, actor.session.uid, session.uid]
  src_ip: src_endpoint.ip
  src_port: src_endpoint.port
  dst_ip: dst_endpoint.ip
  dst_port: dst_endpoint.port
  user_agent: http_request.user_agent
  process: [actor.process.file.path, actor.process.path, actor.process.name]
  pid: actor.process.pid
  process_guid: actor.process.uid
  command_line: actor.process.cmd_line
  object: [file.path, module.file.path, driver.file.path, log_name, reg_value.path, reg_key.path, job.name, win_service.name, query.hostname, http_request.url.url_string, http_request.url.path, resources.uid, resources.name, web_resources.name, entity.name, group.name, user.name, dst_endpoint.hostname]
  detail: [api.response.error, status_detail, reg_value.data, script.script_content.value, job.cmd_line, win_service.cmd_line, api.request.data, message]
types:
  - when: {class_uid: 1007, activity_id: [1, 2]}
    columns:
      kind: {of: activity_id, map: {1: process_start, 2: process_end}}
      action: {of: activity_id, map: {1: process start, 2: process end}}
      actor: [process.user.name, actor.user.name, actor.process.user.name]
      process: [process.file.path, process.path, process.name]
      pid: process.pid
      process_guid: process.uid
      command_line: process.cmd_line
      parent: [process.parent_process.file.path, actor.process.file.path, process.parent_process.path, actor.process.path, process.parent_process.name, actor.process.name]
      parent_pid: [process.parent_process.pid, actor.process.pid]
      parent_guid: [process.parent_process.uid, actor.process.uid]
      parent_command_line: [process.parent_process.cmd_line, actor.process.cmd_line]
  - when: {class_uid: 1007, activity_id: [3, 4]}
    columns: {kind: {of: activity_id, map: {3: process_access, 4: remote_thread}}, object: [process.file.path, process.path, process.name]}
  - when: {class_uid: 1008, activity_id: [1, 2]}
    columns: {kind: =log_cleared, action: =log cleared}
  - when: {class_uid: 3002}
    columns:
      kind: [{of: activity_id, map: {2: logoff}}, =logon]
      host: [dst_endpoint.hostname, device.hostname]
      actor: [{of: user.uid, match: "^arn:.+"}, user.name, user.email_addr, actor.user.name]
      session: [session.uid, actor.session.uid]
      object: [service.name, dst_endpoint.svc_name]
  - when: {class_uid: '~^2\d{3}$'}
    columns: {action: [finding_info.title, finding.title, message], outcome: []}
---
name: ecs
fallback: true
recognise:
  - {ecs.version: "*"}
  - {"@timestamp": "*", event.category: "*"}
  - {"@timestamp": "*", event.action: "*"}
  - {"@timestamp": "*", event.dataset: "*"}
time: ["@timestamp", event.created]
zone: UTC
keys: [event.category, event.type]
columns:
  source: =ecs
  channel: [event.dataset, data_stream.dataset, event.provider, event.module]
  code: event.code
  action: [event.action.0, event.action, http.request.method, event.type.0, event.type]
  kind:
    - {of: event.kind, map: {alert: alert, signal: alert}}
    - {of: dns.question.name, map: {"*": dns}}
    - of: event.category
      map: {"*intrusion_detection*": alert, "*malware*": alert, "*authentication*": logon, "*registry*": registry, "*library*": image_load, "*driver*": driver_load, "*file*": file, "*web*": http, "*network*": network, "*iam*": account, "*api*": api, "*configuration*": api}
    - =other
  outcome: {of: event.outcome, map: {success: success, failure: failure}}
  host: [host.name, host.hostname]
  actor: [aws.cloudtrail.user_identity.arn, '{user.domain}\{user.name}', user.name, user.email, user.id]
  session: aws.cloudtrail.user_identity.access_key_id
  src_ip: [source.ip, client.ip, source.address]
  src_port: source.port
  dst_ip: [destination.ip, server.ip, destination.address]
  dst_port: destination.port
  user_agent: user_agent.original
  process: [process.executable, process.name]
  pid: process.pid
  process_guid: process.entity_id
  command_line: [process.command_line, process.args]
  parent: [process.parent.executable, process.parent.name]
  parent_pid: [process.parent.pid, process.ppid]
  parent_guid: process.parent.entity_id
  parent_command_line: [process.parent.command_line, process.parent.args]
  object: [registry.path, file.path, dll.path, dns.question.name, url.full, url.original, url.path, user.target.name, destination.domain]
  detail: [registry.data.strings, error.message, message]
types:
  - when: {event.category: "~process", event.type: "~start"}
    columns: {kind: =process_start, action: =process start}
  - when: {event.category: "~process", event.type: "~end"}
    columns: {kind: =process_end, action: =process end}
  - when: {event.category: "~authentication|session", event.type: "~end"}
    columns: {kind: =logoff}

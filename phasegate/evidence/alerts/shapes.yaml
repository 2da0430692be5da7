# The shapes of alert that are known, tried in order. The last takes any JSON.
#
# A path is the keys down to a value, joined by dots, whatever their case. Lists and JSON inside
# strings are looked through, `/` in a key counts as a dot, and `*` stands for anything.
# `list:kind` takes the items of a list whose own type is `kind`.
#
# `when` lists paths that must all exist. For a single value, the first path that has one wins, so
# the time of the activity goes before the time at which the alert was raised.

guardduty:
  when: ["*service.detectorId"]
  id: [detail.id, id]
  title: [detail.title, title, detail.type, type]
  description: [detail.description, description]
  time: ["*service.eventLastSeen", "*service.eventFirstSeen", "*createdAt", time]
  severity: [detail.severity, severity]
  unless: [productArn]
  entities: &aws
    user: ["*accessKeyDetails.userName", "*kubernetesUserDetails.username", "*AwsIamAccessKey.principalName"]
    key: ["*accessKeyDetails.accessKeyId", "*AwsIamAccessKey.accessKeyId"]
    ip: ["*remoteIpDetails.ipAddressV?", "*localIpDetails.ipAddressV?", "network.*IpV?"]
    action: ["*awsApiCallAction.api"]
    instance: ["*instanceDetails.instanceId"]
    domain: ["*dnsRequestAction.domain"]
    process: ["*runtimeDetails.process.executablePath", process.path]
    resource: ["*s3BucketDetails.name", resources.id]
    account: [detail.accountId, accountId, awsAccountId]

asff:
  when: [productArn]
  id: [id]
  title: [title]
  description: [description]
  time: [lastObservedAt, firstObservedAt, createdAt]
  severity: [severity.label, severity.normalized]
  entities: *aws

ocsf:
  when: [class_uid]
  id: [finding_info.uid, finding.uid, metadata.uid]
  title: [finding_info.title, finding.title, message, class_name]
  description: [status_detail, finding_info.desc, finding.desc, message]
  time: [finding_info.last_seen_time*, finding_info.first_seen_time*, time_dt, time, event_time, finding_info.created_time*]
  severity: [severity, severity_id]
  record_ids: [finding_info.related_events.uid]
  entities:
    host: ["*device.hostname", "*src_endpoint.hostname", "observables:hostname.value"]
    user: ["*actor.user.name", user.name, evidences.user.name, "observables:user name.value"]
    key: ["*user.credential_uid"]
    ip: ["*_endpoint.ip", "observables:ip address.value"]
    action: ["*api.operation"]
    process: [process.file.path, evidences.process.file.path, evidences.process.name]
    command: [process.cmd_line, evidences.process.cmd_line]
    resource: [resources.uid, resources.name]
    account: [cloud.account.uid]

elastic:
  when: [kibana.alert.rule.name]
  id: [kibana.alert.uuid]
  title: [kibana.alert.rule.name]
  description: [kibana.alert.reason, kibana.alert.rule.description]
  time: [kibana.alert.original_time, "@timestamp"]
  severity: [kibana.alert.severity]
  record_ids: [kibana.alert.original_event.id, event.id, winlog.record_id]
  entities:
    host: [host.name, host.hostname]
    user: [user.name, user.target.name]
    ip: [source.ip, destination.ip, client.ip]
    process: [process.executable, process.name]
    parent: [process.parent.executable, process.parent.name]
    command: [process.command_line]
    file: [file.path]
    hash: ["*.hash.sha256"]
    domain: [dns.question.name, destination.domain]
    account: [cloud.account.id]

sentinel incident:
  when: [properties.incidentNumber]
  id: [name]
  title: [properties.title]
  description: [properties.description]
  time: [properties.firstActivityTimeUtc, properties.createdTimeUtc]
  severity: [properties.severity]
  entities: &sentinel
    host: ["*entities:host.*hostName"]
    user: ["*entities:account.*userPrincipalName", "*entities:account.name", "*entities:account.*accountName", "*entities:mailbox.*mailboxPrimaryAddress"]
    ip: ["*entities:ip.address", "*entities:ip.properties.address"]
    process: ["*entities:process.imageFile.name"]
    command: ["*entities:process.commandLine", "*entities:process.properties.commandLine"]
    file: ["*entities:file.name", "*entities:file.properties.fileName"]
    hash: ["*entities:filehash.value"]
    url: ["*entities:url.url"]
    domain: ["*entities:dns.domainName"]
    resource: ["*entities:azure-resource.resourceId"]

sentinel:
  when: ["*systemAlertId"]
  id: ["*systemAlertId"]
  title: [alertName, displayName, "*alertDisplayName"]
  description: [description, properties.description]
  time: [startTime, "*startTimeUtc", "*timeGenerated"]
  severity: [alertSeverity, "*severity"]
  entities: *sentinel

splunk:
  when: ["*search_name"]
  id: [event_id, sid]
  title: [rule_title, "*search_name"]
  description: [orig_raw, result._raw, description, rule_description]
  time: ["*orig_time", result.firstTime, firstTime, result._time, _time]
  severity: [urgency, severity, result.urgency, result.severity]
  entities:
    host: [dest, orig_host, result.dest, result.host, "*computer", "*computerName"]
    user: [user, src_user, target_user, result.user, result.src_user]
    ip: ["*src_ip", "*dest_ip", src, result.src]
    process: ["*process_path", process_name, result.process_name]
    parent: ["*parent_process_name"]
    command: [process, result.process, result.commandLine]
    file: ["*file_path"]
    action: ["*eventName"]

wazuh:
  when: [rule.level, rule.description]
  id: [id]
  title: [rule.description]
  description: [full_log]
  time: [data.win.eventdata.utcTime, data.win.system.systemTime, data.aws.eventTime, timestamp]
  severity: [rule.level]
  record_ids: [data.win.system.eventRecordID, data.aws.eventID]
  entities:
    host: [predecoder.hostname, data.win.system.computer, agent.name]
    user: [data.srcuser, data.dstuser, data.win.eventdata.user, data.win.eventdata.targetUserName, data.aws.userIdentity.userName]
    ip: [data.srcip, data.dstip, data.win.eventdata.ipAddress, data.aws.sourceIPAddress]
    process: [data.win.eventdata.image, data.audit.exe]
    command: [data.win.eventdata.commandLine, data.command]
    file: [syscheck.path]
    action: [data.aws.eventName]

falco:
  when: [rule, output, priority]
  id: [uuid]
  title: [rule]
  description: [output]
  time: [time, output_fields.evt.time]
  severity: [priority]
  record_ids: [output_fields.ka.auditid, output_fields.ct.id]
  entities:
    host: [hostname]
    user: [output_fields.user.name, output_fields.*.user, output_fields.ka.user.name]
    ip: [output_fields.*.callerIP, "output_fields.fd.?ip", output_fields.ct.srcip]
    process: [output_fields.proc.exepath, output_fields.proc.name]
    parent: [output_fields.proc.pname]
    command: [output_fields.proc.cmdline]
    file: [output_fields.fd.name]
    action: [output_fields.ct.name]
    resource: [output_fields.*.bucket, output_fields.k8s.pod.name, output_fields.ka.target.name]

suricata:
  when: [alert.signature]
  title: [alert.signature]
  description: [alert.category]
  time: [timestamp]
  severity: [alert.metadata.signature_severity, alert.severity]
  record_ids: [flow_id]
  entities:
    ip: [src_ip, dest_ip]
    url: [http.url]
    domain: [http.hostname, tls.sni, dns.*rrname]

generic:
  when: [title, "entities:*.value"]
  id: [id]
  title: [title]
  description: [description]
  time: [time, timestamp]
  severity: [severity]

unknown:
  when: []
  id: [id, alert_id, alertId, uuid, "*.alert_id"]
  title: [title, alert_name, alertName, rule_name, ruleName, rule.name, name, displayName, signature, summary, rule, alert, subject, "*.title", "*alertname", "*.rule_name", "*.summary", message, eventName]
  description: [description, details, message, summary, text, body, reason, "*.description", "*.message"]
  time: [event_time, eventTime, "firstActivity*", "first_seen*", "occurred*", time, timestamp, "@timestamp", _time, startsAt, "detected*", "created*", date, "*time", "*timestamp", "*_at", when, ts]
  severity: [severity, priority, level, "*severity"]
  record_ids: [record_id, event_id, eventID, "*eventRecordID", "*auditID"]
  entities:
    host: [host, "*.host", "*hostname", "*host_name", "*host.name", "*computer", "*computerName", "*deviceName", "*deviceDnsName", device, machine]
    user: [user, "*.user", "*username", "*user_name", "*user.name", "*userPrincipalName", "*accountName", actor, "*actor.alternateId", principal, "*email"]
    ip: [ip, "*.ip", "*_ip", "*srcip", "*sourceip", "*clientip", "*remoteip", "*ipaddress", "*ip_address", src]
    key: ["*accessKeyId", "*access_key_id"]
    process: [process, image, "*.image", "*process_name", "*process.name", "*process_path", "*executable"]
    command: [command, "*commandline", "*command_line", "*cmdline"]
    file: ["*file_path", "*filepath", "*file.path", "*filename"]
    hash: ["*sha256", "*sha1", "*md5"]
    domain: [domain, "*.domain"]
    action: ["*eventName", "*operation"]
    resource: [resource, "*resource_id", "*resourceId", "*bucket", "*bucketName", repo, repository]

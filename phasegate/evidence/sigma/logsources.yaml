# Which events each Sigma log source means. A rule uses the first declaration that fits.
#
#   product, category, service   the log source. With no product it serves every product.
#                                `service: $channel` is whatever the event's channel is called.
#   source, channel, code, kind  patterns on the common columns, ignoring case
#   has                          fields that such events must have
#   where                        SQL that each event must also meet
#   fields                       a rule's field: where to look instead, best first. A place is a
#                                dotted path, event.<column>, or {sql: ...}
#   within                       objects in which to look for a field that is not at the top
#   prefix                       what rules put before field names, and the log does not
#   each                         several declarations that share the keys beside it

# Windows

- product: windows
  source: [windows, generic]
  has: [EventID]
  channel: [Microsoft-Windows-Sysmon*, ""]
  each:
    - {service: sysmon, source: windows}
    - {category: process_creation, code: 1}
    - {category: file_change, code: 2}
    - {category: network_connection, code: 3}
    - {category: sysmon_status, code: [4, 16]}
    - {category: process_termination, code: 5}
    - {category: driver_load, code: 6}
    - {category: image_load, code: 7}
    - {category: create_remote_thread, code: 8}
    - {category: raw_access_thread, code: 9}
    - {category: process_access, code: 10}
    - {category: file_event, code: 11}
    - {category: registry_event, code: [12, 13, 14]}
    - {category: registry_add, code: 12}
    - {category: registry_delete, code: 12}
    - {category: registry_set, code: 13}
    - {category: registry_rename, code: 14}
    - {category: create_stream_hash, code: 15}
    - {category: pipe_created, code: [17, 18]}
    - {category: wmi_event, code: [19, 20, 21]}
    - {category: dns_query, code: 22}
    - {category: file_delete, code: 23}
    - {category: clipboard_capture, code: 24}
    - {category: process_tampering, code: 25}
    - {category: file_delete_detected, code: 26}
    - {category: file_block_executable, code: 27}
    - {category: file_block_shredding, code: 28}
    - {category: file_executable_detected, code: 29}
    - {category: sysmon_error, code: 255}

- product: windows
  category: process_creation
  source: [windows, generic]
  has: [EventID]
  channel: [Security, ""]
  code: 4688
  fields:
    Image: NewProcessName
    ParentImage: ParentProcessName
    ProcessId: event.pid
    ParentProcessId: event.parent_pid
    User: event.actor
    ParentUser: {sql: "(fields->>'SubjectDomainName') || '\\' || (fields->>'SubjectUserName')"}
    LogonId: event.session
    IntegrityLevel:
      sql: >-
        CASE fields->>'MandatoryLabel' WHEN 'S-1-16-0' THEN 'Untrusted' WHEN 'S-1-16-4096' THEN 'Low'
        WHEN 'S-1-16-8192' THEN 'Medium' WHEN 'S-1-16-12288' THEN 'High'
        WHEN 'S-1-16-16384' THEN 'System' END

- product: windows
  source: windows
  channel: Security
  code: 4657
  where: "(fields->>'OperationType') IS DISTINCT FROM '%%1906'"
  fields:
    Image: ProcessName
    User: event.actor
    EventType: {sql: "'SetValue'"}
    TargetObject:
      sql: >-
        regexp_replace(replace(replace(fields->>'ObjectName', '\REGISTRY\MACHINE', 'HKLM'),
        '\REGISTRY\USER', 'HKU'), '\\ControlSet\d+', '\\CurrentControlSet')
        || '\' || (fields->>'ObjectValueName')
    Details:
      sql: >-
        CASE WHEN (fields->>'NewValueType') = '%%1876'
        THEN printf('DWORD (0x%08x)', try_cast(fields->>'NewValue' AS BIGINT))
        ELSE fields->>'NewValue' END
  each: [{category: registry_set}, {category: registry_event}]

- product: windows
  source: [windows, generic]
  has: [EventID]
  channel: [Microsoft-Windows-PowerShell/Operational, PowerShellCore/Operational, ""]
  each:
    - {service: powershell, source: windows}
    - {category: ps_module, code: 4103}
    - {category: ps_script, code: 4104}

# Collectors drop the unnamed data of classic events, and keep the message that quotes it.
- product: windows
  source: windows
  channel: Windows PowerShell
  fields: &unnamed_data {Data: [Data, Message, RenderedDescription]}
  each:
    - {service: powershell-classic}
    - {category: ps_classic_start, code: 400}
    - {category: ps_classic_provider_start, code: 600}
    - {category: ps_classic_script, code: 800}

- product: windows
  source: windows
  channel: Microsoft-Windows-Kernel-File*
  each:
    - {category: file_access}
    - {category: file_rename, code: [19, 27]}

- product: windows
  source: windows
  each:
    - {where: "coalesce(channel, '') NOT ILIKE 'Linux-%'"}
    - {service: application, channel: Application, fields: *unnamed_data}
    - {service: security, channel: [Security, ""]}
    - {service: system, channel: [System, ""]}
    - {service: application-experience, channel: Microsoft-Windows-Application-Experience/*}
    - {service: applocker, channel: Microsoft-Windows-AppLocker/*}
    - {service: appmodel-runtime, channel: Microsoft-Windows-AppModel-Runtime/*}
    - {service: appxdeployment-server, channel: Microsoft-Windows-AppXDeploymentServer/*}
    - {service: appxpackaging-om, channel: Microsoft-Windows-AppxPackaging/*}
    - {service: bitlocker, channel: Microsoft-Windows-BitLocker/*}
    - {service: bits-client, channel: Microsoft-Windows-Bits-Client/*}
    - {service: capi2, channel: Microsoft-Windows-CAPI2/*}
    - {service: certificateservicesclient-lifecycle-system, channel: "*-CertificateServicesClient-Lifecycle-System/*"}
    - {service: codeintegrity-operational, channel: Microsoft-Windows-CodeIntegrity/Operational}
    - {service: dhcp, channel: Microsoft-Windows-DHCP-Server/*}
    - {service: diagnosis-scripted, channel: Microsoft-Windows-Diagnosis-Scripted/*}
    - {service: dns-client, channel: Microsoft-Windows-DNS?Client*}
    - {service: dns-server, channel: DNS Server}
    - {service: dns-server-analytic, channel: Microsoft-Windows-DNS*Server/Analytical}
    - {service: dns-server-audit, channel: Microsoft-Windows-DNS*Server/Audit}
    - {service: driver-framework, channel: Microsoft-Windows-DriverFrameworks-UserMode/*}
    - {service: firewall-as, channel: Microsoft-Windows-Windows Firewall With Advanced Security/Firewall}
    - {service: hyper-v-worker, channel: Microsoft-Windows-Hyper-V-Worker*}
    - {service: iis-configuration, channel: Microsoft-IIS-Configuration/*}
    - {service: kernel-event-tracing, channel: Microsoft-Windows-Kernel-EventTracing*}
    - {service: kernel-shimengine, channel: Microsoft-Windows-Kernel-ShimEngine/*}
    - {service: ldap, channel: Microsoft-Windows-LDAP-Client/*}
    - {service: lsa-server, channel: Microsoft-Windows-LSA/*}
    - {service: microsoft-servicebus-client, channel: Microsoft-ServiceBus-Client*}
    - {service: msexchange-management, channel: MSExchange Management, fields: *unnamed_data}
    - {service: ntfs, channel: Microsoft-Windows-Ntfs/*}
    - {service: ntlm, channel: Microsoft-Windows-NTLM/*}
    - {service: openssh, channel: OpenSSH/*}
    - {service: printservice-admin, channel: Microsoft-Windows-PrintService/Admin}
    - {service: printservice-operational, channel: Microsoft-Windows-PrintService/Operational}
    - {service: security-mitigations, channel: Microsoft-Windows-Security-Mitigations/*}
    - {service: sense, channel: Microsoft-Windows-SENSE/*}
    - {service: servicebus-client, channel: Microsoft-ServiceBus-Client*}
    - {service: shell-core, channel: Microsoft-Windows-Shell-Core/*}
    - {service: smbclient-connectivity, channel: Microsoft-Windows-SmbClient/Connectivity}
    - {service: smbclient-security, channel: Microsoft-Windows-SmbClient/Security}
    - {service: smbserver-connectivity, channel: Microsoft-Windows-SMBServer/Connectivity}
    - {service: taskscheduler, channel: Microsoft-Windows-TaskScheduler/*}
    - {service: terminalservices-localsessionmanager, channel: "*-TerminalServices-LocalSessionManager/*"}
    - {service: vhdmp, channel: Microsoft-Windows-VHDMP*}
    - {service: windefend, channel: Microsoft-Windows-Windows Defender/*}
    - {service: wmi, channel: Microsoft-Windows-WMI-Activity/*}
    - {service: $channel}

- category: antivirus
  source: windows
  channel: Microsoft-Windows-Windows Defender/*
  code: [1006, 1007, 1015, 1116, 1117]
  fields: {Signature: ThreatName, Filename: Path}

# Linux

- product: linux
  channel: Linux-Sysmon*
  each:
    - {}
    - {service: sysmon}
    - {category: process_creation, code: 1}
    - {category: network_connection, code: 3}
    - {category: process_termination, code: 5}
    - {category: file_event, code: 11}
    - {category: file_delete, code: 23}

- product: linux
  source: auditd
  each:
    - {}
    - service: auditd
      fields: {name: [paths, name]}
    - category: process_creation
      kind: process_start
      fields:
        Image: [exe, a0]
        CommandLine: event.command_line
        CurrentDirectory: cwd
        ProcessId: pid
        ParentProcessId: ppid
        User: [{sql: "CASE fields->>'uid' WHEN '0' THEN 'root' END"}, UID]
        LogonId: ses
    - category: network_connection
      kind: network
      where: "(fields->>'syscall') IN ('42', 'connect') OR (fields->>'SYSCALL') = 'connect'"
      fields: {Image: exe, DestinationIp: event.dst_ip, DestinationPort: event.dst_port, Initiated: {sql: "true"}}
    - category: file_event
      kind: file
      where: "(fields->>'nametype') = 'CREATE'"
      fields: {Image: exe, TargetFilename: name}

- product: linux
  source: syslog
  each:
    - {}
    - {service: syslog}
    - {service: sshd, channel: sshd*}
    - {service: cron, channel: [cron, crond, crontab, anacron]}
    - {service: clamav, channel: [clam*, freshclam]}
    - {service: guacamole, channel: guac*}
    - service: auth
      channel: [sshd*, sudo, su, login, "user*", "group*", adduser, "*passwd", chage, chsh, cron, crond, polkit*, pkexec, systemd-logind, unix_chkpwd]
    - {service: $channel}

# An application's own rules, by the name under which it writes to syslog
- {source: syslog, service: $channel}

# Endpoint sensors, which cover several operating systems. `any` serves rules that name none.

- source: [defender, ecs, ocsf]
  category: process_creation
  kind: process_start
  fields:
    <<: &process
      Image: event.process
      CommandLine: event.command_line
      ParentImage: event.parent
      ParentCommandLine: event.parent_command_line
      ProcessId: event.pid
      User: event.actor
      Computer: event.host
    ParentProcessId: event.parent_pid
    User: [{sql: "upper(fields->>'AccountDomain') || '\\' || (fields->>'AccountName')"}, event.actor]
    OriginalFileName: [ProcessVersionInfoOriginalFileName, process.pe.original_file_name]
    Description: [ProcessVersionInfoFileDescription, process.pe.description]
    Product: [ProcessVersionInfoProductName, process.pe.product]
    Company: [ProcessVersionInfoCompanyName, process.pe.company]
    IntegrityLevel: [ProcessIntegrityLevel, process.integrity]
    CurrentDirectory: process.working_directory
    LogonId: event.session
    Hashes: &hashes
      sql: >-
        nullif(concat_ws(',', 'SHA1=' || coalesce(fields->>'SHA1', fields->>'$.process.hash.sha1'),
        'MD5=' || coalesce(fields->>'MD5', fields->>'$.process.hash.md5'),
        'SHA256=' || coalesce(fields->>'SHA256', fields->>'$.process.hash.sha256')), '')
  each: &systems
    - {product: any}
    - {product: windows, where: "NOT starts_with(coalesce(process, ''), '/')"}
    - {product: linux, where: "starts_with(process, '/')"}
    - {product: macos, where: "starts_with(process, '/')"}

- source: [defender, ecs, ocsf]
  category: network_connection
  kind: network
  fields:
    <<: *process
    SourceIp: event.src_ip
    SourcePort: event.src_port
    DestinationIp: event.dst_ip
    DestinationPort: event.dst_port
    DestinationHostname: [RemoteUrl, destination.domain, dst_endpoint.hostname]
    Protocol: [Protocol, network.transport]
    Initiated: {sql: "NOT regexp_matches(coalesce(action, ''), 'inbound|accept|listen', 'i')"}
  each:
    - {product: any, where: "process IS NOT NULL"}
    - {product: windows, where: "NOT starts_with(process, '/')"}
    - {product: linux, where: "starts_with(process, '/')"}

- source: defender
  category: file_event
  code: [FileCreated, FileModified]
  fields: &file {<<: *process, TargetFilename: FolderPath}
  each: *systems

- product: windows
  source: defender
  fields:
    <<: *file
    SourceFilename: {sql: "(fields->>'PreviousFolderPath') || '\\' || (fields->>'PreviousFileName')"}
    ImageLoaded: FolderPath
    Hashes: *hashes
    TargetObject:
      sql: replace(replace(object, 'HKEY_LOCAL_MACHINE', 'HKLM'), 'HKEY_CURRENT_USER', 'HKU')
    Details:
      sql: >-
        CASE WHEN (fields->>'RegistryValueType') = 'Dword'
        THEN printf('DWORD (0x%08x)', try_cast(detail AS BIGINT)) ELSE detail END
    EventType:
      sql: >-
        CASE code WHEN 'RegistryValueSet' THEN 'SetValue' WHEN 'RegistryKeyCreated' THEN 'CreateKey'
        WHEN 'RegistryKeyDeleted' THEN 'DeleteKey' WHEN 'RegistryValueDeleted' THEN 'DeleteValue' END
    ScriptBlockText: AdditionalFields.Command
    PipeName: {sql: "replace(fields->>'$.AdditionalFields.PipeName', '\\Device\\NamedPipe', '')"}
  each:
    - {category: file_delete, code: FileDeleted}
    - {category: file_rename, code: FileRenamed}
    - {category: image_load, code: ImageLoaded}
    - {category: driver_load, code: DriverLoad}
    - {category: registry_event, code: Registry*}
    - {category: registry_set, code: RegistryValueSet}
    - {category: registry_add, code: RegistryKeyCreated}
    - {category: registry_delete, code: Registry*Deleted}
    - {category: ps_script, code: PowerShellCommand}
    - {category: pipe_created, code: NamedPipeEvent}

# Cloud and identity

- product: aws
  source: cloudtrail
  fields: {status: [status, event.outcome]}
  each: [{}, {service: cloudtrail}]

- product: m365
  source: m365
  fields: {eventSource: Workload, eventName: Operation, status: event.outcome}
  each:
    - {}
    - {service: audit}
    - {service: exchange, channel: Exchange}
    - {service: threat_detection, fields: &m365_alert {eventSource: Workload, eventName: [Name, Operation], status: event.outcome}}
    - {service: threat_management, fields: *m365_alert}
    - {service: $channel}

- {product: azure, source: [azure, entra]}

- product: azure
  source: [azure, entra]
  service: activitylogs
  channel: [AzureActivity, AuditLogs]
  fields:
    operationName: event.action
    OperationNameValue: event.action
    CategoryValue: event.code
    ResourceId: event.object
    ResourceProviderValue: [ResourceProviderValue, resourceProviderName.value]
    properties.message: [properties.message, event.action]

- product: azure
  source: entra
  service: auditlogs
  within: [properties]
  channel: AuditLogs
  fields:
    operationName: event.action
    OperationName: event.action
    ActivityDisplayName: event.action
    ActivityType: event.action
    activityType: event.action
    properties.message: event.action
    Category: event.code
    category: event.code
    Status: event.outcome
    properties.targetResources: [properties.targetResources, TargetResources]

- product: azure
  source: entra
  service: signinlogs
  within: [properties]
  kind: logon
  fields:
    ResultType: event.code
    ResultDescription: [ResultDescription, status.failureReason]
    Status: event.outcome
    ClientApp: [ClientAppUsed, properties.clientAppUsed]
    Username: event.actor
    ActivityDetails: {sql: "'Sign-ins'"}

- product: azure
  fields: {riskEventType: [riskEventType, RiskEventTypes_v2, RiskEventTypes]}
  each:
    - {service: riskdetection, source: entra, kind: logon}
    - {service: riskdetection, has: [riskEventType]}
    - {service: pim, has: [riskEventType]}

- product: okta
  source: okta
  each: [{}, {service: okta}]

- product: github
  source: github
  each: [{}, {service: audit}]

- product: gcp
  source: gcp
  prefix: data.
  fields:
    gcp.audit.method_name: protoPayload.methodName
    gcp.audit.service_name: protoPayload.serviceName
    data.protoPayload.logName: logName
    data.protoPayload.resource.type: resource.type
  each: [{}, {service: gcp.audit}]

- source: workspace
  fields:
    eventName: [events.name, eventName]
    protoPayload.metadata.event.eventName: [protoPayload.metadata.event.eventName, events.name, eventName]
    protoPayload.serviceName: eventService
    protoPayload.Servicename: eventService
    setting_name: [events.parameters.SETTING_NAME, protoPayload.metadata.event.parameter.SETTING_NAME, parameters.SETTING_NAME]
    new_value: [events.parameters.NEW_VALUE, protoPayload.metadata.event.parameter.NEW_VALUE, parameters.NEW_VALUE]
  each:
    - {product: google_workspace}
    - {product: google_workspace, service: google_workspace.admin, channel: admin}
    - {product: gcp, service: google_workspace}
    - {product: gcp, service: google_workspace.admin, channel: admin}
    - {product: gcp, service: google_workspace.login, channel: login}
    - {product: gcp, service: google_workspace.drive, channel: drive}
    - {product: gcp, service: google_workspace.token, channel: token}

- product: kubernetes
  source: kubernetes
  fields:
    apiGroup: objectRef.apiGroup
    hostPath: requestObject.spec.volumes.hostPath.path
    capabilities: requestObject.spec.containers.securityContext.capabilities.add
  each: [{}, {category: application, service: audit}]

# Web and network

- source: web
  each:
    - category: webserver
      kind: http
      fields: &web
        cs-uri: event.object
        c-uri: event.object
        # Published rules look for paths in the query, as well as for parameters.
        cs-uri-query: {sql: "[fields->>'cs-uri-query', object]"}
        cs-user-agent: event.user_agent
        c-useragent: event.user_agent
    - {service: access, kind: http, fields: *web}
    - {service: iis, channel: iis, fields: *web}
    - {service: error, channel: error}
    - {service: apache, fields: *web}
    - {service: nginx, fields: *web}

- product: zeek
  source: zeek
  fields: {c-uri: uri, c-useragent: user_agent}
  each: [{}, {service: $channel}]

- product: suricata
  source: suricata
  each: [{}, {service: $channel}]

- category: dns
  kind: dns
  fields:
    query: event.object
    record_type: [qtype_name, dns.rrtype, dns.queries.rrtype, dns.question.type, query.type]
    answer: [answers.rdata, answers, dns.answers.rdata, dns.answers.data, dns.rdata, QueryResults]
    src_ip: event.src_ip

- category: proxy
  source: [zeek, suricata, ecs, ocsf]
  kind: http
  fields:
    c-uri: {sql: "[object, coalesce(fields->>'uri', fields->>'$.http.url')]"}
    cs-uri: event.object
    c-uri-query: [uri, http.url, url.original, http_request.url.path]
    c-uri-extension: {sql: "regexp_extract(object, '^[^?]*/[^?]*\\.(\\w+)(\\?|$)', 1)"}
    c-useragent: event.user_agent
    cs-host: &host [http.hostname, url.domain, http_request.url.hostname, host]
    r-dns: *host
    cs-method: [method, http.http_method, http.request.method, http_request.http_method]
    cs-referrer: [referrer, http.http_refer, http.request.referrer]
    sc-status: [status_code, http.status, http.response.status_code, http_response.code]
    src_ip: event.src_ip
    dst_ip: event.dst_ip

- category: firewall
  source: [zeek, suricata, syslog, ecs, ocsf]
  kind: network
  fields: {src_ip: event.src_ip, src_port: event.src_port, dst_ip: event.dst_ip, dst_port: event.dst_port, username: event.actor}

# Logs of no known format, which already use Sigma's names

- source: [generic, web]
  each:
    - {category: process_creation, has: [CommandLine]}
    - category: process_creation
      has: [Image]
      code: ""
      where: "NOT list_has_any(json_keys(fields), ['TargetFilename', 'TargetObject', 'ImageLoaded', 'DestinationIp', 'QueryName', 'PipeName'])"
    - {category: file_event, has: [TargetFilename]}
    - {category: image_load, has: [ImageLoaded]}
    - {category: network_connection, has: [Image, DestinationIp]}
    - {category: registry_event, has: [TargetObject]}
    - {category: registry_set, has: [TargetObject, Details]}
    - {category: dns_query, has: [QueryName]}
    - {category: ps_script, has: [ScriptBlockText]}
    - {category: dns, has: [query]}
    - {product: windows, service: security, has: [EventID, TargetUserName]}
    - {product: windows, service: security, has: [EventID, SubjectUserName]}
    - {category: proxy, has: [c-uri]}
    - {category: proxy, has: [c-useragent]}
    - {category: proxy, has: [cs-host]}
    - {category: webserver, has: [cs-uri-query]}
    - {category: firewall, has: [dst_port]}
    - {category: antivirus, has: [Signature]}

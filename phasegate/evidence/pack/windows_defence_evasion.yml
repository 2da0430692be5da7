# Windows: blinding defences, injecting code and destroying data.
title: Event log cleared
id: 4557212f-5847-5ad4-bed9-5d06f2c57dde
tags: [attack.t1070.001]
logsource: {product: phasegate}
detection:
  selection:
    event.kind: log_cleared
  condition: selection
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: endpoint
  says: cleared an event log
---
title: Antivirus detected malware
id: 535c6831-d7d1-57c0-b0ca-bfd1749e2b71
tags: [attack.t1204]
logsource: {product: windows, service: windefend}
detection:
  selection:
    EventID: [1006, 1015, 1116, 1117]
  condition: selection
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: endpoint
  says: was reported as malware by Microsoft Defender Antivirus
---
title: Antivirus protection went off
id: e7f83c1b-8f3a-54b0-bd7f-220f35fcaa5d
tags: [attack.t1562.001]
logsource: {product: windows, service: windefend}
detection:
  selection:
    EventID: [5001, 5010, 5012]
  condition: selection
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: endpoint
  says: turned off Microsoft Defender Antivirus protection
---
title: Antivirus exclusion added
id: 0cb5d965-4601-5b38-a75f-a15a925e5d4c
tags: [attack.t1562.001]
logsource: {product: windows, service: windefend}
detection:
  selection:
    EventID: 5007
    NewValue|contains: \Exclusions\
  condition: selection
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: endpoint
  says: added a Microsoft Defender Antivirus exclusion
---
title: Logging or security service disabled
id: c440889e-9849-53af-abb8-ecba2a3cd31e
tags: [attack.t1562.001, attack.t1562.002]
logsource: {product: windows, service: system}
detection:
  selection:
    EventID: 7040
    param4: [EventLog, WinDefend, Sense, MpsSvc, Sysmon*]
    param3: disabled
  condition: selection
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: endpoint
  says: disabled the event log or a security service
---
title: SQL Server command shell enabled
id: 8d2d672c-d0f0-536b-9510-d327a3488f59
tags: [attack.t1505.001, attack.t1059]
logsource: {product: windows, service: application}
detection:
  selection:
    EventID: [15457, 33205]
    Data|contains: xp_cmdshell
  condition: selection
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: endpoint
  says: turned on SQL Server's command shell
---
title: Auditing removed
id: 521353e0-cc6a-55c3-a045-09b7036cf776
tags: [attack.t1562.002]
logsource: {product: windows, service: security}
detection:
  selection:
    EventID: 4719
    AuditPolicyChanges|contains: ['%%8448', '%%8450']
  filter_policy:
    SubjectUserName|endswith: $
  condition: selection and not filter_policy
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: endpoint
  says: removed auditing from the audit policy
---
title: Logs wiped or disabled by command
id: 6b33bb1c-1b92-5dd5-b1fc-0ae2103fa926
tags: [attack.t1070.001, attack.t1562.002]
logsource: {product: windows, category: process_creation}
detection:
  selection:
    CommandLine|re|i: wevtutil(\.exe)?"?\s+(cl|clear-log)\s|wevtutil.*\s/e(nabled)?:false|(clear|remove)-eventlog|nteventlog.*cleareventlog|auditpol.*(/clear|/remove|:disable)|fsutil.*usn\s+deletejournal|(stop|config|stop-service|set-service)\s+(-name\s+)?"?eventlog\b|logman.*(stop|delete).*(eventlog|sysmon)|fltmc.*unload\s+sysmon|control\\minint
  condition: selection
level: high
phasegate:
  direction: suspicious
  strength: strong
  domain: endpoint
  says: wiped or disabled logging
---
title: Security service stopped
id: 7f091a16-a416-51c0-a463-8b6355a5adbb
tags: [attack.t1562.001, attack.t1489]
logsource: {product: windows, category: process_creation}
detection:
  selection:
    CommandLine|re|i: \b(stop|delete|config|stop-service|taskkill)\b.*\b(windefend|sense|sysmon(64)?|msmpeng|wdnissvc|csfalconservice|sentinelagent|mpssvc)\b|sysmon(64)?(\.exe)?"?\s+-u\b|mpcmdrun.*-removedefinitions.*-all
  condition: selection
level: high
phasegate:
  direction: suspicious
  strength: strong
  domain: endpoint
  says: stopped or removed a security tool
---
title: Firewall opened by command
id: d3712eac-a978-582f-8769-aabbdadc451e
tags: [attack.t1562.004]
logsource: {product: windows, category: process_creation}
detection:
  selection:
    CommandLine|re|i: netsh.*firewall.*(state\s+off|opmode.*disable|add\s+(rule|allowedprogram|portopening))|set-netfirewallprofile.*-enabled\s+\$?false
  condition: selection
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: endpoint
  says: turned off or opened the host firewall
---
title: Security setting changed with reg
id: 341b3ff1-5acc-521e-9359-15232ad7c60c
tags: [attack.t1112, attack.t1562.001]
logsource: {product: windows, category: process_creation}
detection:
  selection:
    CommandLine|re|i: (\breg(\.exe)?"?\s+(add|delete)|-itemproperty)\s.*(uselogoncredential|enablelua|localaccounttokenfilterpolicy|fdenytsconnections|disableantispyware|disablerestrictedadmin|runasppl|amsienable|vulnerabledriverblocklist|systemrestore|scriptblocklogging|includecmdline|etwenabled|services\\eventlog|currentversion\\run|specialaccounts)
  condition: selection
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: endpoint
  says: changed a security setting in the registry
---
title: Recovery destroyed
id: 19bb7df0-d387-5c42-ae5b-fca879bbd084
tags: [attack.t1490]
logsource: {product: windows, category: process_creation}
detection:
  selection:
    CommandLine|re|i: vssadmin.*delete\s+shadows|shadowcopy.*delete|wbadmin.*delete\s+(catalog|systemstatebackup|backup)|bcdedit.*(recoveryenabled\s+no|ignoreallfailures)
  condition: selection
level: high
phasegate:
  direction: suspicious
  strength: strong
  domain: endpoint
  says: destroyed shadow copies, backups or recovery settings
---
title: Antivirus weakened by command
id: b4e8f871-b8aa-5510-a28f-124904b4c240
tags: [attack.t1562.001]
logsource: {product: phasegate}
detection:
  source:
    event.kind: [process_start, script]
  selection:
    - event.command_line|re|i: (set|add)-mppreference\s+-(disable\w+[\s:]+(\$true|1)|exclusion\w+\s)
    - event.detail|re|i: (set|add)-mppreference\s+-(disable\w+[\s:]+(\$true|1)|exclusion\w+\s)
  condition: source and selection
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: endpoint
  says: turned off an antivirus feature or added an exclusion
---
title: Script scanning or logging bypassed
id: 3797c861-6906-52cd-b124-a473709c68c7
tags: [attack.t1562.001, attack.t1562.006]
logsource: {product: phasegate}
detection:
  source:
    event.kind: [process_start, script]
  selection:
    - event.command_line|contains: &words [amsiInitFailed, AmsiScanBuffer, Automation.AmsiUtils,
        Automation.Amsi'+, cachedGroupPolicySettings, PSEtwLogProvider]
    - event.detail|contains: *words
  condition: source and selection
level: high
phasegate:
  direction: suspicious
  strength: strong
  domain: endpoint
  says: tampered with script scanning or logging in memory
---
title: Traces hidden by command
id: 89e623ae-5471-58bd-9a79-d36ef5531aa5
tags: [attack.t1070.003, attack.t1070.006, attack.t1070.001]
logsource: {product: phasegate}
detection:
  source:
    event.kind: [process_start, script]
  selection:
    - event.command_line|re|i: historysavestyle\s+savenothing|(remove-item|\bdel)\s.{0,80}(historysavepath|consolehost_history)|\.(creationtime|lastwritetime)(utc)?\s*=\s*["'(\[]|clear-eventlog\s+-?\w
    - event.detail|re|i: historysavestyle\s+savenothing|(remove-item|\bdel)\s.{0,80}(historysavepath|consolehost_history)|\.(creationtime|lastwritetime)(utc)?\s*=\s*["'(\[]|clear-eventlog\s+-?\w
  condition: source and selection
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: endpoint
  says: erased command history or logs, or forged file times
---
title: Logging disabled in the registry
id: 860fcdbc-c98c-55d2-abc7-941dcf7a12c2
tags: [attack.t1562.002, attack.t1112]
logsource: {product: windows, category: registry_event}
detection:
  'off':
    TargetObject|endswith: [\ProcessCreationIncludeCmdLine_Enabled, \EnableScriptBlockLogging,
      \ETWEnabled, \COMPlus_ETWEnabled, \Autologger\EventLog-*\Start]
    Details: [DWORD (0x00000000), 0]
  service:
    TargetObject|endswith: [\Services\EventLog\Start, \Services\Sysmon*\Start]
    Details: DWORD (0x00000004)
  recovery_mode:
    TargetObject|contains: \Control\MiniNt
  condition: off or service or recovery_mode
level: high
phasegate:
  direction: suspicious
  strength: strong
  domain: endpoint
  says: disabled event logging through the registry
---
title: Service disabled from a shell or tool
id: 61ed29c0-f40a-5967-8252-a3f567e9939d
tags: [attack.t1562, attack.t1489]
logsource: {product: windows, category: registry_event}
detection:
  selection:
    TargetObject|endswith: \Services\\*\Start
    Details: DWORD (0x00000004)
    Image|contains: [\powershell.exe, \reg.exe, ':\Users\']
  condition: selection
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: endpoint
  says: disabled a service through the registry
---
title: Protection weakened in the registry
id: 0762031b-1115-567b-b519-c913605f2604
tags: [attack.t1562.001, attack.t1112, attack.t1021.001]
logsource: {product: windows, category: registry_event}
detection:
  'on':
    TargetObject|endswith: [\DisableAntiSpyware, \DisableRealtimeMonitoring, \DisableBehaviorMonitoring,
      \LocalAccountTokenFilterPolicy, \Security\AccessVBOM, \Security\VBAWarnings]
    Details: DWORD (0x00000001)
  'off':
    TargetObject|endswith: [\EnableLUA, \fDenyTSConnections, \RDP-Tcp\UserAuthentication,
      \EnableFirewall, \SpecialAccounts\UserList\\*, \Windows Defender\Exclusions\\*]
    Details: DWORD (0x00000000)
  condition: on or off
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: endpoint
  says: weakened a protection through the registry
---
title: Thread injected by a shell or user program
id: ebb69f2f-c465-5adb-a071-ff9cc0995837
tags: [attack.t1055]
logsource: {product: windows, category: create_remote_thread}
detection:
  source:
    SourceImage|contains: [\cmd.exe, \powershell.exe, \pwsh.exe, \wscript.exe, \cscript.exe,
      \mshta.exe, \rundll32.exe, \regsvr32.exe, \winword.exe, \excel.exe, ':\Users\Public\',
      \Downloads\, \Desktop\]
  filter_console:
    StartFunction: [CtrlRoutine, DbgUiRemoteBreakin]
  condition: source and not filter_console
level: high
phasegate:
  direction: suspicious
  strength: strong
  domain: endpoint
  says: injected a thread into another process
---
title: Process image tampered with
id: bf0b3839-9851-5fec-9128-d69a58dca5f4
tags: [attack.t1055.012]
logsource: {product: windows, service: sysmon}
detection:
  selection:
    EventID: 25
    Type|contains: replaced
  filter_installed:
    Image|startswith: C:\Program Files
  condition: selection and not filter_installed
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: endpoint
  says: had its image replaced in memory

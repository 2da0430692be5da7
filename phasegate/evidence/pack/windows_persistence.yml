# Windows: persistence and privilege escalation.
title: Service runs a command line
id: f2e8e45b-f50a-5c2e-b27c-d0ffb53f601d
tags: [attack.t1543.003, attack.t1569.002]
logsource: {product: phasegate}
detection:
  source:
    event.kind: service
    event.action: service installed
  selection:
    event.detail|re|i: '%comspec%|\bcmd(\.exe)?"?\s+/[ckq]|powershell|mshta|\\\\\.\\pipe\\|regsvr32|[wc]script\.exe|^\\\\[\w.-]+\\(admin|c)\$'
  condition: source and selection
level: high
phasegate:
  direction: suspicious
  strength: strong
  domain: endpoint
  says: installed a service that runs a shell command instead of a program
---
title: Service installed from a writable folder
id: 78fcb1ef-03f2-54ae-b748-febc3ae45a4d
tags: [attack.t1543.003]
logsource: {product: phasegate}
detection:
  source:
    event.kind: service
    event.action: service installed
  selection:
    event.detail|re|i: \\users\\|\\temp\\|\\perflogs\\|\\programdata\\[^\\]+$|\\\.\.\\
  condition: source and selection
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: endpoint
  says: installed a service from a user-writable folder
---
title: Service of a remote execution tool
id: f2c75db3-7658-58d3-9248-3d534226e958
tags: [attack.t1569.002, attack.t1021.002]
logsource: {product: phasegate}
detection:
  source:
    event.kind: service
    event.action: service installed
  selection:
    event.detail|re|i: psexesvc|paexec|remcomsvc|winexesvc|mimidrv|^%systemroot%\\[a-z]{8}\.exe$
  condition: source and selection
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: endpoint
  says: installed a service the way remote execution tools do
---
title: Service created or repointed by command
id: 75224bf9-52db-5856-a80d-142f4c7d45c9
tags: [attack.t1543.003, attack.t1574.011]
logsource: {product: windows, category: process_creation}
detection:
  selection:
    CommandLine|re|i: \bsc(\.exe)?"?\s.*((create|config)\s.*binpath|failure\s.*command|sdset)|new-service\s.*-binarypathname
  condition: selection
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: endpoint
  says: created a service or changed what one runs
---
title: Task scheduled with a hostile action
id: 7b7f7e94-85c0-5d90-b2df-ac47329fb21b
tags: [attack.t1053.005]
logsource: {product: windows, category: process_creation}
detection:
  selection:
    CommandLine|re|i: schtasks.*/(create|change).*(\s-e(nc\w*)?\s+[a-z0-9+/]{20}|\biex\b|frombase64string|downloadstring|mshta.*(http|script:)|scrobj|javascript:)
  condition: selection
level: high
phasegate:
  direction: suspicious
  strength: strong
  domain: endpoint
  says: scheduled a task that runs hidden, encoded or remote code
---
title: Task scheduled by command
id: 66e697be-ef2f-561c-b328-b9d0cd5e2d3f
tags: [attack.t1053.005]
logsource: {product: windows, category: process_creation}
detection:
  selection:
    CommandLine|re|i: schtasks.*[-/]create|register-scheduledtask
  condition: selection
level: low
phasegate:
  direction: suspicious
  strength: weak
  domain: endpoint
  says: created a scheduled task
---
title: Account or administrator added by command
id: 24c6e593-7b41-597f-85b3-3923692813e6
tags: [attack.t1136.001, attack.t1098.007]
logsource: {product: windows, category: process_creation}
detection:
  selection:
    CommandLine|re|i: \bnet1?(\.exe)?"?\s+(user|localgroup|group)\s.*/add|new-localuser|add-localgroupmember
  condition: selection
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: endpoint
  says: added an account or a group member from the command line
---
title: Accessibility tool opens a shell
id: b210f088-b5ca-5825-97d9-004a0b449a7f
tags: [attack.t1546.008]
logsource: {product: windows, category: process_creation}
detection:
  debugger:
    ParentImage|endswith: \winlogon.exe
    Image|endswith: [\cmd.exe, \powershell.exe]
  replaced:
    CommandLine|re|i: (copy|image file execution options).*\\(sethc|utilman|osk|magnify|narrator|displayswitch)\.exe
  condition: debugger or replaced
level: high
phasegate:
  direction: suspicious
  strength: strong
  domain: endpoint
  says: opened a shell in place of a logon-screen accessibility tool
---
title: Auto-elevating program starts a shell
id: 6c389999-e723-5599-9434-20c51e1ccd4f
tags: [attack.t1548.002]
logsource: {product: windows, category: process_creation}
detection:
  selection:
    ParentImage|endswith: [\fodhelper.exe, \computerdefaults.exe, \eventvwr.exe, \sdclt.exe,
      \wsreset.exe, \slui.exe, \changepk.exe, \CompMgmtLauncher.exe]
    Image|contains: [\cmd.exe, \powershell.exe, \pwsh.exe, \wscript.exe, \cscript.exe,
      \mshta.exe, \rundll32.exe, ':\Users\', \Temp\]
  condition: selection
level: high
phasegate:
  direction: suspicious
  strength: strong
  domain: endpoint
  says: was started elevated by a program that skips the consent prompt
---
title: Named pipe impersonation
id: 10750fe4-ecbb-580f-bfa6-664dfc79e4b9
tags: [attack.t1134.001]
logsource: {product: windows, category: process_creation}
detection:
  selection:
    CommandLine|re|i: cmd(\.exe)?"?\s+/c\s+echo\s+\w+\s*>\s*\\\\\.\\pipe\\
  condition: selection
level: high
phasegate:
  direction: suspicious
  strength: strong
  domain: endpoint
  says: wrote to a named pipe from a shell, as tools do to become SYSTEM
---
title: Plug-in registered with a system component
id: cfaf41f5-48bf-5f1c-8032-174ffc3f279b
tags: [attack.t1546.007, attack.t1546.011, attack.t1574]
logsource: {product: windows, category: process_creation}
detection:
  selection:
    CommandLine|re|i: netsh.*add\s+helper|dnscmd.*serverlevelplugindll|sdbinst.*\\(users|temp|programdata)\\|appcmd.*install\s+module
  condition: selection
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: endpoint
  says: registered a plug-in that a system component will load
---
title: Task registered with a hostile action
id: 77ecf0f9-0c02-579a-aca9-9867b4882124
tags: [attack.t1053.005]
logsource: {product: windows, service: security}
detection:
  selection:
    EventID: [4698, 4702]
    event.detail|re|i: (\s-e(nc\w*)?\s+[a-z0-9+/]{20}|\biex\b|frombase64string|downloadstring|mshta.*(http|script:)|scrobj|javascript:)
  condition: selection
level: high
phasegate:
  direction: suspicious
  strength: strong
  domain: endpoint
  says: registered a task that runs hidden, encoded or remote code
---
title: Task registered to run a shell or a user's file
id: 6e20ce80-88cb-5ee5-8cdf-1bbc53f8b570
tags: [attack.t1053.005]
logsource: {product: windows, service: security}
detection:
  selection:
    EventID: [4698, 4702]
    event.detail|re|i: ^[^<]*(\bcmd(\.exe)?\b|powershell|mshta|[wc]script|\\users\\|\\temp\\)
  condition: selection
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: endpoint
  says: registered a task that runs a shell or a file in a writable folder
---
title: Run key with a hostile command
id: 5fba607a-572f-542f-bbb9-3a101204c71d
tags: [attack.t1547.001]
logsource: {product: windows, category: registry_event}
detection:
  selection:
    TargetObject|contains: [\CurrentVersion\Run, \Policies\Explorer\Run]
    Details|re|i: (\s-e(nc\w*)?\s+[a-z0-9+/]{20}|\biex\b|frombase64string|downloadstring|mshta.*(http|script:)|scrobj|javascript:)
  condition: selection
level: high
phasegate:
  direction: suspicious
  strength: strong
  domain: endpoint
  says: set a Run key to start hidden, encoded or remote code
---
title: Run key set by a shell
id: 8afea5e2-7d38-5e20-812e-237cacae170f
tags: [attack.t1547.001]
logsource: {product: windows, category: registry_event}
detection:
  selection:
    TargetObject|contains: [\CurrentVersion\Run, \Policies\Explorer\Run]
    Image|endswith: [\cmd.exe, \powershell.exe, \pwsh.exe, \wscript.exe, \cscript.exe,
      \mshta.exe, \reg.exe]
  condition: selection
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: endpoint
  says: set a Run key from a shell or script
---
title: Elevation handler hijacked
id: 9c175330-25c9-5782-a545-7322dc82b31b
tags: [attack.t1548.002]
logsource: {product: windows, category: registry_event}
detection:
  selection:
    TargetObject|re|i: ^HK(U|CU)\\.*(classes\\(ms-settings|mscfile|exefile|folder|launcher\.systemsettings)\\shell\\(open|runas)\\command|\\environment\\(windir|systemroot)$)
  filter_deleted:
    EventType|startswith: Delete
  condition: selection and not filter_deleted
level: high
phasegate:
  direction: suspicious
  strength: strong
  domain: endpoint
  says: hijacked a handler that auto-elevating programs run
---
title: Logon or launch hook set
id: f86fafc3-7495-55aa-88c8-ec91c5714b29
tags: [attack.t1546.012, attack.t1547.004, attack.t1546.010, attack.t1037.001, attack.t1547.010]
logsource: {product: windows, category: registry_event}
detection:
  selection:
    TargetObject|endswith: [\Image File Execution Options\\*\Debugger, \SilentProcessExit\\*\MonitorProcess,
      \Winlogon\Userinit, \Winlogon\Shell, \AppInit_DLLs, \UserInitMprLogonScript, \Print\Monitors\\*\Driver,
      \COR_PROFILER_PATH, \ServerLevelPluginDll, \AppCertDlls\\*]
  filter_default:
    Details: [explorer.exe, 'C:\Windows\system32\userinit.exe,', (Empty)]
  condition: selection and not filter_default
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: endpoint
  says: set a registry hook that runs code at logon or when a program starts
---
title: Service repointed to a shell in the registry
id: 25ffffa0-66fb-5eda-a7a9-3914b432e37c
tags: [attack.t1543.003, attack.t1574.011]
logsource: {product: windows, category: registry_event}
detection:
  selection:
    TargetObject|endswith: [\Services\\*\ImagePath, \Services\\*\FailureCommand]
    Details|re|i: '%comspec%|\bcmd(\.exe)?"?\s+/[ckq]|powershell|mshta'
  condition: selection
level: high
phasegate:
  direction: suspicious
  strength: strong
  domain: endpoint
  says: pointed a service at a shell command
---
title: Payload stored in the registry
id: 990611a2-1eb0-5e64-8e56-368000f98460
tags: [attack.t1027.011, attack.t1112]
logsource: {product: windows, category: registry_event}
detection:
  selection:
    Image|endswith: [\cmd.exe, \powershell.exe, \pwsh.exe, \wscript.exe, \cscript.exe,
      \mshta.exe, \reg.exe]
    Details|re|i: ^[a-z0-9+/]{200}
  condition: selection
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: endpoint
  says: stored an encoded payload in the registry
---
title: WMI subscription runs code
id: 31940a65-9e3b-52a2-b440-0adfa5c01833
tags: [attack.t1546.003]
logsource: {product: windows, service: sysmon}
detection:
  selection:
    EventID: [20, 21]
    Operation: Created
  filter_builtin:
    Consumer|contains: NTEventLogEventConsumer
  condition: selection and not filter_builtin
level: high
phasegate:
  direction: suspicious
  strength: strong
  domain: endpoint
  says: bound a command or script to a WMI event
---
title: WMI subscription created by a command
id: c47a8dd4-1189-5ea9-84cb-256cfa200941
tags: [attack.t1546.003]
logsource: {product: phasegate}
detection:
  source:
    event.kind: [process_start, script]
  selection:
    - event.command_line|contains: &words [CommandLineEventConsumer, ActiveScriptEventConsumer]
    - event.detail|contains: *words
  condition: source and selection
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: endpoint
  says: set up a WMI event consumer that runs code
---
title: Script or program put in a startup folder
id: 0d5542fb-7e86-53b9-94ad-955b430ce252
tags: [attack.t1547.001, attack.t1546.013]
logsource: {product: windows, category: file_event}
detection:
  selection:
    TargetFilename|re|i: \\start menu\\programs\\startup\\[^\\]+\.(exe|bat|cmd|vbs|js|hta|ps1|scr|dll)$|\\windowspowershell\\(v1\.0\\)?[^\\]*profile\.ps1$
  condition: selection
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: endpoint
  says: wrote a script or program to a place that runs at logon
---
title: Web server writes a server page
id: 93611e6a-12bc-56c3-b3ad-c5118bc5b55d
tags: [attack.t1505.003]
logsource: {product: windows, category: file_event}
detection:
  selection:
    Image|endswith: [\w3wp.exe, \MSExchangeMailboxReplication.exe, \cmd.exe, \certutil.exe]
    TargetFilename|re|i: \\(wwwroot|httpproxy|htdocs|webapps)\\.*\.(aspx?|ashx|jsp|php)$
  condition: selection
level: high
phasegate:
  direction: suspicious
  strength: strong
  domain: endpoint
  says: wrote a server-side page into a web folder
---
title: System program loads an unsigned library
id: 5536cfdf-e403-5b6a-a75e-a1534659eba8
tags: [attack.t1574.001]
logsource: {product: windows, category: image_load}
detection:
  selection:
    Image|endswith: [\svchost.exe, \lsass.exe, \spoolsv.exe, \WmiPrvSE.exe, \dns.exe]
    Signed: false
    SignatureStatus: Unavailable
  filter_native_images:
    ImageLoaded|contains: [':\Windows\assembly\', ':\Program Files']
  condition: selection and not filter_native_images
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: endpoint
  says: loaded an unsigned library into a system process

# Windows: persistence.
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
title: Security setting or start-up key changed under audit
id: f312f02a-5797-5b33-bc10-ee1b2e17a34d
description: The Security log's view of what the registry rules see through Sysmon.
tags: [attack.t1112, attack.t1547.001, attack.t1562.001]
logsource: {product: windows, service: security}
detection:
  selection:
    EventID: 4657
    ProcessName|contains: [\cmd.exe, \powershell.exe, \pwsh.exe, \wscript.exe, \cscript.exe,
      \mshta.exe, \reg.exe, ':\Users\']
    event.object|contains: [\CurrentVersion\Run, \WDigest\, \Control\Lsa\, \Image File Execution Options\,
      \Winlogon\, \Windows Defender\, \Policies\System\, \Services\EventLog\, \shell\open\command,
      \Terminal Server\]
  condition: selection
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: endpoint
  says: changed a security setting or start-up key from a shell or tool
---
title: WMI consumer registered
id: d5b70419-7312-59af-b6f4-b603d23d2c0e
tags: [attack.t1546.003]
logsource: {product: windows, service: wmi}
detection:
  selection:
    EventID: 5861
    CONSUMER|contains: [CommandLineEventConsumer, ActiveScriptEventConsumer]
  filter_shipped:
    CONSUMER|endswith: '"BVTConsumer"'
  condition: selection and not filter_shipped
level: high
phasegate:
  direction: suspicious
  strength: strong
  domain: endpoint
  says: registered a WMI consumer that runs a command or script
---
title: Print spooler fails to load a planted library
id: 97dc1d93-b9d4-5311-a81e-1605de2ca325
tags: [attack.t1068, attack.t1547.012]
logsource: {product: windows, service: printservice-admin}
detection:
  selection:
    EventID: 808
    PluginDllName|contains: [\spool\DRIVERS\, \Temp\, \Users\]
  condition: selection
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: endpoint
  says: made the print spooler try to load a library from its driver folder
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
title: PowerShell changes services, tasks, accounts or the firewall
id: cb82baad-10ad-580b-b1ca-8b6ab202fd54
tags: [attack.t1543.003, attack.t1053.005, attack.t1136.001, attack.t1562.004]
logsource: {product: phasegate}
detection:
  source:
    event.kind: [process_start, script]
  selection:
    - event.command_line|re|i: (^\s*|CommandInvocation\()(New-Service|New-LocalUser|Add-LocalGroupMember|Register-ScheduledTask|Set-NetFirewallProfile|Add-PrinterDriver|Set-ADAccountControl)[\s)]
    - event.detail|re|i: (^\s*|CommandInvocation\()(New-Service|New-LocalUser|Add-LocalGroupMember|Register-ScheduledTask|Set-NetFirewallProfile|Add-PrinterDriver|Set-ADAccountControl)[\s)]
  condition: source and selection
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: endpoint
  says: changed a service, task, account or the firewall from PowerShell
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
title: Office or a script host drops a program
id: 0ef9051e-117e-53e1-85dc-bdf195b200cd
tags: [attack.t1204.002, attack.t1105]
logsource: {product: windows, category: file_event}
detection:
  selection:
    Image|endswith: [\winword.exe, \excel.exe, \powerpnt.exe, \mshta.exe, \wscript.exe,
      \certutil.exe, \regsvr32.exe]
    TargetFilename|endswith: [.exe, .scr, .hta, .vbs, .bat, .ps1]
  condition: selection
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: endpoint
  says: wrote a program or script to disk from a document or script host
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

# Windows: persistence and elevation through the registry.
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
title: COM class pointed at a user's file by a shell
id: 47cc4083-86a1-5ac0-8745-41205ec4ffc3
tags: [attack.t1546.015]
logsource: {product: windows, category: registry_event}
detection:
  selection:
    TargetObject|re|i: ^HK(U|CU)\\.*\\CLSID\\\{[^}]+\}\\(InprocServer32|LocalServer32|TreatAs|ScriptletURL)
    Image|endswith: [\cmd.exe, \powershell.exe, \pwsh.exe, \wscript.exe, \cscript.exe,
      \mshta.exe, \reg.exe]
  condition: selection
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: endpoint
  says: pointed a COM class at a file from a shell or script

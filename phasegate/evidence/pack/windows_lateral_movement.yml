# Windows: running code on other hosts.
title: Command output sent to an admin share
id: 58e14015-41e4-5e1b-889c-9406cf162c65
tags: [attack.t1047, attack.t1021.002, attack.t1569.002]
logsource: {product: windows, category: process_creation}
detection:
  selection:
    CommandLine|re|i: '>\s*\\\\(127\.0\.0\.1|localhost|%computername%)\\(admin|[a-z])\$\\|cmd(\.exe)?"?\s+/c\s.*>\s*\S*\\temp\\[a-z]{8}\.tmp\s+2>&1'
  condition: selection
level: high
phasegate:
  direction: suspicious
  strength: strong
  domain: endpoint
  says: ran a command whose output went to an admin share, as remote execution tools do
---
title: WMI starts a shell
id: 695768ab-5811-51fd-b079-02d6a5dc30f0
tags: [attack.t1047]
logsource: {product: windows, category: process_creation}
detection:
  selection:
    ParentImage|endswith: [\WmiPrvSE.exe, \scrcons.exe]
    Image|endswith: [\cmd.exe, \powershell.exe, \pwsh.exe, \wscript.exe, \cscript.exe,
      \mshta.exe, \rundll32.exe, \regsvr32.exe, \msbuild.exe]
  condition: selection
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: endpoint
  says: was started as a shell or script host through WMI
---
title: Remote management session starts a program
id: 47d8af6a-c920-55b6-b2ae-bcf924a8c0e4
tags: [attack.t1021.006]
logsource: {product: windows, category: process_creation}
detection:
  selection:
    ParentImage|endswith: [\wsmprovhost.exe, \winrshost.exe]
  filter_console:
    Image|endswith: [\conhost.exe, \csc.exe]
  condition: selection and not filter_console
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: endpoint
  says: was started from a remote PowerShell or WinRM session
---
title: DCOM server starts a shell
id: f290dc27-2c92-5128-9990-5ae715d70223
tags: [attack.t1021.003]
logsource: {product: windows, category: process_creation}
detection:
  selection:
    ParentImage|endswith: [\mmc.exe, \excel.exe, \mshta.exe]
    ParentCommandLine|contains: -Embedding
    Image|endswith: [\cmd.exe, \powershell.exe, \pwsh.exe, \wscript.exe, \cscript.exe,
      \mshta.exe]
  condition: selection
level: high
phasegate:
  direction: suspicious
  strength: strong
  domain: endpoint
  says: was started as a shell by a remotely activated COM server
---
title: Service manager starts a shell
id: 75a4d572-7e59-53db-9394-373ddf2d6702
tags: [attack.t1569.002]
logsource: {product: windows, category: process_creation}
detection:
  selection:
    ParentImage|endswith: [\services.exe, \PSEXESVC.exe]
    Image|endswith: [\cmd.exe, \powershell.exe, \pwsh.exe, \wscript.exe, \cscript.exe,
      \mshta.exe]
  condition: selection
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: endpoint
  says: was started as a shell by the service manager
---
title: Command aimed at another host
id: 4f19fa5c-3ad2-5e5c-aad8-6a457def96a2
tags: [attack.t1021]
logsource: {product: windows, category: process_creation}
detection:
  selection:
    CommandLine|re|i: wmic.*/node:.*\scall\s|schtasks.*\s/s\s.*/(tr|run)\b|schtasks.*/(create|run|change).*\s/s\s|\bsc(\.exe)?"?\s+\\\\\S+\s+(create|config|start|stop|failure)|\bwinrs(\.exe)?"?\s.*[-/]r:|p[sa]exec(64)?(\.exe)?"?\s.*\\\\|\bat(\.exe)?\s+\\\\
  condition: selection
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: endpoint
  says: ran or scheduled a command on another host
---
title: Admin share used from a command line
id: 0fe0342e-f9c4-53de-ba1d-e002115b4d7b
tags: [attack.t1021.002, attack.t1570]
logsource: {product: windows, category: process_creation}
detection:
  selection:
    CommandLine|re|i: \b(use|copy|xcopy|robocopy|move|copy-item)\b.*\\\\[\w.-]+\\(admin|c)\$
  condition: selection
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: endpoint
  says: mapped or copied to an administrative share
---
title: Remote desktop session hijacked
id: 0dd31e6a-bcc6-5d53-ab88-c293c89b7b71
tags: [attack.t1563.002]
logsource: {product: windows, category: process_creation}
detection:
  selection:
    CommandLine|re|i: tscon(\.exe)?"?\s+\d+\s+/dest:rdp|mstsc.*/shadow.*/noconsentprompt
  condition: selection
level: high
phasegate:
  direction: suspicious
  strength: strong
  domain: endpoint
  says: attached to another user's remote desktop session
---
title: Script runs code on another host
id: 55f067d7-685c-5a7f-9cf8-f201cef03a1f
tags: [attack.t1021.003, attack.t1021.006, attack.t1047]
logsource: {product: phasegate}
detection:
  source:
    event.kind: [process_start, script]
  selection:
    - event.command_line|re|i: gettypefrom(progid|clsid)\(.{0,60}(mmc20|9ba05972|c08afd90)|executeshellcommand|invoke-(wmi|cim)method.{0,120}win32_process|(invoke-command|enter-pssession)\s.{0,60}-computername
    - event.detail|re|i: gettypefrom(progid|clsid)\(.{0,60}(mmc20|9ba05972|c08afd90)|executeshellcommand|invoke-(wmi|cim)method.{0,120}win32_process|(invoke-command|enter-pssession)\s.{0,60}-computername
  condition: source and selection
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: endpoint
  says: ran code on another host from a script
---
title: Program written to an admin share
id: af2898f4-4ace-571e-87f3-6f47073ed7ce
tags: [attack.t1570, attack.t1021.002]
logsource: {product: windows, service: security}
detection:
  selection:
    EventID: 5145
    ShareName|endswith: [\ADMIN$, \C$]
    RelativeTargetName|endswith: [.exe, .dll, .bat, .ps1, .vbs, .cmd, .hta, .sys]
    AccessList|contains: '%%4417'
  condition: selection
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: endpoint
  says: wrote a program or script to an administrative share
---
title: Remote execution output collected
id: e830067f-5396-5651-ac32-860cba5821b2
tags: [attack.t1021.002, attack.t1047, attack.t1003.002]
logsource: {product: windows, service: security}
detection:
  selection:
    EventID: 5145
    ShareName|endswith: [\ADMIN$, \C$]
    RelativeTargetName|re|i: ^\\?(__\d{5,}(\.\d+)?|__output|(system32|temp)\\[a-z]{8}\.tmp)$
  condition: selection
level: high
phasegate:
  direction: suspicious
  strength: strong
  domain: endpoint
  says: collected command output from an admin share, as remote execution tools do
---
title: Services or tasks controlled over SMB
id: 839fd076-5323-57ec-9c31-0837749df4ba
tags: [attack.t1021.002, attack.t1569.002, attack.t1053.005]
logsource: {product: windows, service: security}
detection:
  selection:
    EventID: 5145
    ShareName|endswith: \IPC$
    RelativeTargetName: [svcctl, atsvc, winreg, protected_storage, '*-stdin', RemCom_*]
  filter_machine:
    SubjectUserName|endswith: $
  condition: selection and not filter_machine
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: endpoint
  says: controlled services, tasks or the registry over SMB
---
title: Admin share opened by a user
id: dc1d19e4-1e98-5025-8fc1-4f36c8cfabcd
tags: [attack.t1021.002]
logsource: {product: windows, service: security}
detection:
  selection:
    EventID: 5140
    ShareName|endswith: [\ADMIN$, \C$]
  filter_machine:
    SubjectUserName|endswith: $
  condition: selection and not filter_machine
level: low
phasegate:
  direction: suspicious
  strength: weak
  domain: endpoint
  says: opened an administrative share
---
title: Credential files read over a share
id: 1f55d432-4dba-5d51-a1a9-84af221652a6
tags: [attack.t1555, attack.t1552.006, attack.t1003]
logsource: {product: windows, service: security}
detection:
  selection:
    EventID: 5145
    RelativeTargetName|re|i: \\microsoft\\(credentials|protect|vault)\\|\\login data$|ntds\.dit$|lsass[^\\]*\.dmp$|\.kdbx$
    ShareName|endswith: $
  condition: selection
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: endpoint
  says: read stored credentials over a file share
---
title: Service manager opened with full rights
id: 0528c17c-deb2-5478-b8c3-27fcdec9cc46
tags: [attack.t1569.002, attack.t1007]
logsource: {product: windows, service: security}
detection:
  selection:
    EventID: 4656
    ObjectType: SC_MANAGER OBJECT
    AccessMask: '0xf003f'
  filter_machine:
    SubjectUserName|endswith: $
  condition: selection and not filter_machine
level: low
phasegate:
  direction: suspicious
  strength: weak
  domain: endpoint
  says: asked for full control of the service manager
---
title: Named pipe of an attack framework
id: 7b53a18b-1407-56b5-813c-57611d837dfb
tags: [attack.t1559, attack.t1021.002]
logsource: {product: windows, category: pipe_created}
detection:
  selection:
    PipeName|re|i: ^\\((msagent|postex|postex_ssh|status)_[0-9a-f]{2,4}|msse-\d+-server|remcom_.*|csexecsvc|lsadump|cachedump|wceservicepipe|.+\\pipe\\(spoolss|srvsvc|epmapper))$
  condition: selection
level: high
phasegate:
  direction: suspicious
  strength: strong
  domain: endpoint
  says: used a named pipe that attack frameworks create
---
title: Library planted over the network
id: a394e539-b0c5-59b0-bac5-eaf7b6eb5a2e
tags: [attack.t1574.001, attack.t1570]
logsource: {product: windows, category: file_event}
detection:
  selection:
    Image: System
    TargetFilename|re|i: ^[a-z]:\\windows\\(system32|syswow64)\\(wbem\\)?[^\\]+\.dll$
  condition: selection
level: high
phasegate:
  direction: suspicious
  strength: strong
  domain: endpoint
  says: wrote a library into a system folder on behalf of a remote client

# Windows: gaining higher rights.
title: Accessibility tool opens a shell
id: b210f088-b5ca-5825-97d9-004a0b449a7f
tags: [attack.t1546.008]
logsource: {product: windows, category: process_creation}
detection:
  debugger:
    ParentImage|endswith: \winlogon.exe
    Image|endswith: [\cmd.exe, \powershell.exe]
  replaced:
    CommandLine|re|i: (copy|mklink|image file execution options).*\\(sethc|utilman|osk|magnify|narrator|displayswitch)\.exe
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
title: Elevation through a COM object or a mock folder
id: 7e21e31d-1093-54c0-82f6-5b1de853b826
tags: [attack.t1548.002]
logsource: {product: windows, category: process_creation}
detection:
  com:
    ParentImage|endswith: \dllhost.exe
    ParentCommandLine|contains: [3E5FC7F9-9A51-4367-9063-A120244FBEC7, D2E7041B-2927-42FB-8E9F-7CE93B6DC937]
  mock_folder:
    Image|contains: :\Windows \
  condition: com or mock_folder
level: high
phasegate:
  direction: suspicious
  strength: strong
  domain: endpoint
  says: was elevated through an auto-approved COM object or a folder that mimics Windows
---
title: Service account becomes SYSTEM
id: 0d69ed63-9234-5e21-8fb9-176a50308cdd
tags: [attack.t1134.001, attack.t1134.002]
logsource: {product: windows, category: process_creation}
detection:
  selection:
    Image|endswith: [\cmd.exe, \powershell.exe, \pwsh.exe, \wscript.exe, \cscript.exe,
      \mshta.exe]
    User|endswith: \SYSTEM
    ParentUser|contains: [\NETWORK SERVICE, \LOCAL SERVICE, IIS APPPOOL\]
  filter_wmi:
    ParentImage|endswith: \WmiPrvSE.exe
  condition: selection and not filter_wmi
level: high
phasegate:
  direction: suspicious
  strength: strong
  domain: endpoint
  says: was started as a SYSTEM shell by a restricted service account

# Windows: theft of passwords, hashes and tickets on a host.
title: Memory dump with comsvcs
id: 0d746ffd-a02d-52ca-b9b6-c25fb69d7598
tags: [attack.t1003.001, attack.t1218.011]
logsource: {product: windows, category: process_creation}
detection:
  selection:
    CommandLine|re|i: comsvcs.*(minidump|#\s*\+?0*24)
  condition: selection
level: high
phasegate:
  direction: suspicious
  strength: strong
  domain: endpoint
  says: dumped process memory with a built-in DLL
---
title: Dump tool aimed at LSASS
id: 68b04ad3-5c12-5e07-b672-148941aad108
tags: [attack.t1003.001]
logsource: {product: windows, category: process_creation}
detection:
  selection:
    CommandLine|re|i: (\s[-/]m[ampt]\s.*\blsass|procdump.*\blsass|\blsass[\w.-]*\.dmp|rdrleakdiag.*fullmemdmp|sqldumper.*0x0?11[01]0)
  condition: selection
level: high
phasegate:
  direction: suspicious
  strength: strong
  domain: endpoint
  says: aimed a memory dump tool at LSASS
---
title: Registry hive with secrets saved
id: 7db5d839-e3c1-501b-88d2-f0754d0f6a5d
tags: [attack.t1003.002, attack.t1003.004]
logsource: {product: windows, category: process_creation}
detection:
  selection:
    CommandLine|re|i: \breg(\.exe)?"?\s+(save|export)\s+"?(hklm|hkey_local_machine)\\(sam|security|system)"?\s
  condition: selection
level: high
phasegate:
  direction: suspicious
  strength: strong
  domain: endpoint
  says: exported a registry hive that holds password hashes
---
title: Credential database copied
id: 9fd0a6c4-1e33-5200-912e-c698c9bfc88b
tags: [attack.t1003.003, attack.t1003.002]
logsource: {product: windows, category: process_creation}
detection:
  selection:
    CommandLine|re|i: ntdsutil.*(\bifm\b|create full|\bcr fu)|(copy|esentutl|\bcp\b).*(ntds\.dit|\\config\\(sam|security|system)\b)|(shadowcopy\d+|@GMT-[\d.-]+)\\.*(ntds\.dit|\\config\\(sam|system))
  condition: selection
level: high
phasegate:
  direction: suspicious
  strength: strong
  domain: endpoint
  says: copied the directory database or a password hive
---
title: Shadow copy created by hand
id: 2de3af17-acef-5dfe-875b-7ff73ddb3b44
tags: [attack.t1003.003, attack.t1006]
logsource: {product: windows, category: process_creation}
detection:
  selection:
    CommandLine|re|i: vssadmin.*create\s+shadow|shadowcopy\s+call\s+create|win32_shadowcopy.*create|diskshadow.*[-/]s\s
  condition: selection
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: endpoint
  says: created a volume shadow copy, which exposes locked files
---
title: Kerberos ticket abuse on a command line
id: 465adb8c-0c5d-5ce8-8c2c-c75dc2ecd19e
tags: [attack.t1558, attack.t1550.003]
logsource: {product: windows, category: process_creation}
detection:
  selection:
    CommandLine|contains: [' asktgt ', ' asktgs ', ' kerberoast', ' asreproast', ' tgtdeleg',
      ' ptt /ticket', '/impersonateuser:', ' createnetonly /program', ' golden /']
  condition: selection
level: high
phasegate:
  direction: suspicious
  strength: strong
  domain: endpoint
  says: requested, forged or injected Kerberos tickets with an attack tool
---
title: Search for stored passwords
id: f4a59834-5218-57af-a756-d4711f37a56d
tags: [attack.t1552.001, attack.t1552.002, attack.t1552.006, attack.t1555]
logsource: {product: windows, category: process_creation}
detection:
  selection:
    CommandLine|re|i: findstr.*(cpassword|passw)|reg(\.exe)?"?\s+query.*(/f\s+"?passw|defaultpassword|putty\\sessions)|certutil.*-exportpfx|cmdkey(\.exe)?"?\s+/list|vaultcmd.*/list|wlan.*key\s*=\s*clear|keymgr.*krshowkeymgr|appcmd.*/text:.*password|(copy|esentutl).*(\\login
      data|logins\.json|key4\.db)
  condition: selection
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: endpoint
  says: searched for or exported stored passwords or keys
---
title: Packet capture with a built-in tool
id: f66f0ad7-5c5e-53b5-a620-76d211d8a445
tags: [attack.t1040]
logsource: {product: windows, category: process_creation}
detection:
  selection:
    CommandLine|re|i: netsh.*trace\s+start.*capture\s*=\s*yes|pktmon(\.exe)?"?\s+start
  condition: selection
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: endpoint
  says: started a packet capture
---
title: Credential dumping commands
id: 8caefe58-262d-5109-8c42-b278638452df
tags: [attack.t1003, attack.t1558]
logsource: {product: phasegate}
detection:
  source:
    event.kind: [process_start, script]
  selection:
    - event.command_line|contains: &words ['sekurlsa::', 'lsadump::', 'kerberos::golden',
        'kerberos::ptt', 'kerberos::list', 'privilege::debug', 'token::elevate', 'dpapi::',
        'misc::skeleton', 'misc::memssp', 'crypto::certificates', 'sid::add']
    - event.detail|contains: *words
  condition: source and selection
level: high
phasegate:
  direction: suspicious
  strength: strong
  domain: endpoint
  says: issued credential dumping commands
---
title: Script dumps LSASS
id: ed132464-9202-51ae-a123-4f1aba1f8400
tags: [attack.t1003.001]
logsource: {product: phasegate}
detection:
  source:
    event.kind: [process_start, script]
  dump:
    - event.command_line|contains: MiniDump
    - event.detail|contains: MiniDump
  target:
    - event.command_line|contains: lsass
    - event.detail|contains: lsass
  condition: source and dump and target
level: high
phasegate:
  direction: suspicious
  strength: strong
  domain: endpoint
  says: dumped LSASS memory from a script
---
title: LSASS memory read by unbacked code or a dump library
id: 48f6f21e-2223-5d64-a08f-533b62ef3687
description: Managed programs that list processes also show unbacked frames, but ask for
  0x1410 or less.
tags: [attack.t1003.001]
logsource: {product: windows, category: process_access}
detection:
  target:
    TargetImage|endswith: \lsass.exe
  dump:
    CallTrace|contains: [dbghelp.dll, dbgcore.dll, comsvcs.dll]
  unbacked:
    CallTrace|contains: UNKNOWN
    GrantedAccess: ['0x1010', '0x1038', '0x1438', '0x143a']
  filter_crash:
    SourceImage|endswith: :\Windows\System32\WerFault.exe
  direct_call:
    CallTrace|re|i: ^(UNKNOWN|[a-z]:\\(users|programdata|temp|windows\\temp)\\)
    GrantedAccess: ['0x1fffff', '0x1f0fff', '0x1f1fff', '0x1f3fff']
  condition: target and (dump or unbacked or direct_call) and not filter_crash
level: high
phasegate:
  direction: suspicious
  strength: strong
  domain: endpoint
  says: read LSASS memory from injected code or through a dump library
---
title: LSASS opened with the right to read memory
id: 71b3c17c-4a7f-53e5-b8ff-14ab948f4615
description: Monitoring tools ask for the same rights; a dump file or a hostile parent
  tells them apart.
tags: [attack.t1003.001]
logsource: {product: windows, category: process_access}
detection:
  selection:
    TargetImage|endswith: \lsass.exe
    GrantedAccess|re|i: ^0x[0-9a-f]*[13579bdf][0-9a-f]$
  filter_query:
    GrantedAccess: ['0x1410', '0x410', '0x101410']
  filter_system:
    SourceImage|re|i: ^(c:\\Windows\\Sys(tem32|WOW64)\\(csrss|wininit|lsass|services|smss|svchost|MRT|wbem\\wmiprvse)|c:\\(Program
      Files\\Windows Defender|ProgramData\\Microsoft\\Windows Defender\\Platform\\\d[\d.-]+)\\MsMpEng|c:\\Program
      Files( \(x86\))?\\Windows Defender Advanced Threat Protection\\MsSense|c:\\Windows\\Sysmon(64)?)\.exe$
  condition: selection and not 1 of filter*
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: endpoint
  says: opened LSASS with the right to read its memory
---
title: LSASS handle with the right to read memory
id: c2d577ed-81de-55da-a5f0-232c91617d7a
tags: [attack.t1003.001]
logsource: {product: windows, service: security}
detection:
  selection:
    EventID: [4656, 4663]
    ObjectName|endswith: \lsass.exe
    ObjectType: Process
    AccessMask|re|i: ^0x[0-9a-f]*[13579bdf][0-9a-f]$
  filter_query:
    AccessMask: ['0x1410', '0x410', '0x101410']
  filter_system:
    ProcessName|re|i: ^(c:\\Windows\\Sys(tem32|WOW64)\\(csrss|wininit|lsass|services|smss|svchost|MRT|wbem\\wmiprvse)|c:\\(Program
      Files\\Windows Defender|ProgramData\\Microsoft\\Windows Defender\\Platform\\\d[\d.-]+)\\MsMpEng|c:\\Program
      Files( \(x86\))?\\Windows Defender Advanced Threat Protection\\MsSense|c:\\Windows\\Sysmon(64)?)\.exe$
  filter_agents:
    ProcessName|startswith: ['C:\WindowsAzure\', 'C:\Program Files']
  condition: selection and not 1 of filter*
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: endpoint
  says: obtained a handle that can read LSASS memory
---
title: Password hive opened by a shell or tool
id: 110614a0-f7b9-5fcb-878e-93acd3348074
tags: [attack.t1003.002]
logsource: {product: windows, service: security}
detection:
  selection:
    EventID: [4656, 4663]
    ObjectName|startswith: [\REGISTRY\MACHINE\SAM, \REGISTRY\MACHINE\SECURITY]
    ProcessName|contains: [\powershell.exe, \reg.exe, \rundll32.exe, ':\Users\', \Temp\]
  condition: selection
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: endpoint
  says: opened the registry hive that holds local password hashes
---
title: LSASS dump or stolen credentials written
id: 80447ccd-3cca-5f9c-8684-98f1fa59da18
tags: [attack.t1003.001]
logsource: {product: windows, category: file_event}
detection:
  selection:
    TargetFilename|re|i: \\lsass[^\\]*\.(dmp|dump|zip|bin)$|\.kirbi$|\\(mimilsa|kiwissp)\.log$
  filter_crash:
    Image|endswith: :\Windows\System32\WerFault.exe
  condition: selection and not filter_crash
level: high
phasegate:
  direction: suspicious
  strength: strong
  domain: endpoint
  says: wrote an LSASS dump or a file of stolen credentials
---
title: Directory database written elsewhere
id: 002bea34-db63-5d63-98b1-26efa53b7fba
tags: [attack.t1003.003]
logsource: {product: windows, category: file_event}
detection:
  selection:
    TargetFilename|endswith: \ntds.dit
    Image|endswith: [\ntdsutil.exe, \esentutl.exe, \cmd.exe, \powershell.exe, \xcopy.exe,
      \robocopy.exe]
  condition: selection
level: high
phasegate:
  direction: suspicious
  strength: strong
  domain: endpoint
  says: wrote a copy of the directory database
---
title: Cleartext credential caching turned on
id: ca7944a6-6e65-537b-b311-329fdcbc113a
tags: [attack.t1112, attack.t1003.001]
logsource: {product: windows, category: registry_event}
detection:
  selection:
    TargetObject|endswith: \WDigest\UseLogonCredential
    Details: DWORD (0x00000001)
  condition: selection
level: high
phasegate:
  direction: suspicious
  strength: strong
  domain: endpoint
  says: made Windows keep passwords in memory as cleartext
---
title: Authentication package or LSA protection changed
id: 1c059444-87fd-5d8f-b82d-925b92aa7849
tags: [attack.t1547.005, attack.t1547.002, attack.t1556.002]
logsource: {product: windows, category: registry_event}
detection:
  selection:
    TargetObject|endswith: [\Lsa\Security Packages, \Lsa\Authentication Packages, \Lsa\Notification Packages,
      \Lsa\DsrmAdminLogonBehavior, \Lsa\DisableRestrictedAdmin, \Lsa\RunAsPPL, \SilentProcessExit\lsass.exe\\*,
      \MSV1_0\NtlmMinClientSec, \Lsa\LmCompatibilityLevel]
  filter_system:
    Image|endswith: [':\Windows\System32\services.exe', ':\Windows\System32\lsass.exe',
      ':\Windows\System32\poqexec.exe']
  condition: selection and not filter_system
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: endpoint
  says: changed what LSA loads or how it is protected
---
title: Thread created in LSASS
id: d0807164-cfc4-5e5d-a03e-0dc63aae2844
tags: [attack.t1003.001, attack.t1055]
logsource: {product: windows, category: create_remote_thread}
detection:
  selection:
    TargetImage|endswith: \lsass.exe
  filter_system:
    SourceImage|re|i: ^(c:\\Windows\\Sys(tem32|WOW64)\\(csrss|wininit|lsass|services|smss|svchost|MRT|wbem\\wmiprvse)|c:\\(Program
      Files\\Windows Defender|ProgramData\\Microsoft\\Windows Defender\\Platform\\\d[\d.-]+)\\MsMpEng|c:\\Program
      Files( \(x86\))?\\Windows Defender Advanced Threat Protection\\MsSense|c:\\Windows\\Sysmon(64)?)\.exe$
  condition: selection and not filter_system
level: high
phasegate:
  direction: suspicious
  strength: strong
  domain: endpoint
  says: started a thread inside LSASS

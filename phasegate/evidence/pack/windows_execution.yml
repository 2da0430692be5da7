# Windows: code run through shells, script hosts and documents.
title: Encoded PowerShell command
id: 86c06d6b-1d3d-50ac-8722-c82bfe2f414c
description: Management tools encode commands too, so the encoding alone needs corroboration.
tags: [attack.t1059.001, attack.t1027]
logsource: {product: windows, category: process_creation}
detection:
  selection:
    CommandLine|re|i: (powershell|pwsh).*\s[-/]e[ncodema]*\s+["']?[a-z0-9+/]{20}
  condition: selection
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: endpoint
  says: ran an encoded PowerShell command
---
title: Hidden PowerShell with an inline payload
id: e03b68c5-67f0-543c-836d-a7b452d1f5cb
tags: [attack.t1059.001, attack.t1564.003]
logsource: {product: windows, category: process_creation}
detection:
  hidden:
    CommandLine|re|i: (powershell|pwsh).*\s[-/]w[indowstyle]*\s+["']?(1|h[iden]*)\b
  payload:
    CommandLine|re|i: \s[-/]e[ncodema]*\s+["']?([a-z0-9+/]{20}|\$)|frombase64string|downloadstring|\biex\b|invoke-expression
  condition: hidden and payload
level: high
phasegate:
  direction: suspicious
  strength: strong
  domain: endpoint
  says: ran a hidden PowerShell window with an encoded or downloaded payload
---
title: PowerShell download cradle
id: b4b3319f-5e70-587c-a9e8-c961c399dd46
tags: [attack.t1059.001, attack.t1105]
logsource: {product: phasegate}
detection:
  source:
    event.kind: [process_start, script]
  fetch:
    - event.command_line|contains: &words [.DownloadString(, .DownloadData(, 'Invoke-WebRequest ',
        'Invoke-RestMethod ', 'iwr ', 'irm ']
    - event.detail|contains: *words
  run:
    - event.command_line|re|i: \biex\b|invoke-expression|assembly\]::load\(
    - event.detail|re|i: \biex\b|invoke-expression|assembly\]::load\(
  filter_installers:
    - event.command_line|re|i: https://((community\.)?chocolatey\.org|get\.scoop\.sh|aka\.ms|dot\.net)/
    - event.detail|re|i: https://((community\.)?chocolatey\.org|get\.scoop\.sh|aka\.ms|dot\.net)/
  condition: source and fetch and run and not filter_installers
level: high
phasegate:
  direction: suspicious
  strength: strong
  domain: endpoint
  says: downloaded code and ran it in memory
---
title: PowerShell unpacks and runs a payload
id: e1cac8cc-47f0-5fb4-8235-d5c2b9573348
tags: [attack.t1059.001, attack.t1140, attack.t1620]
logsource: {product: phasegate}
detection:
  source:
    event.kind: [process_start, script]
  unpack:
    - event.command_line|contains: FromBase64String
    - event.detail|contains: FromBase64String
  run:
    - event.command_line|re|i: \biex\b|assembly\]::load\(|entrypoint\.invoke|scriptblock\]::create\(.*(gzip|deflate)stream
    - event.detail|re|i: \biex\b|assembly\]::load\(|entrypoint\.invoke|scriptblock\]::create\(.*(gzip|deflate)stream
  condition: source and unpack and run
level: high
phasegate:
  direction: suspicious
  strength: strong
  domain: endpoint
  says: unpacked an embedded payload and ran it in memory
---
title: Offensive PowerShell function
id: 33f5291a-fd64-54cb-b10c-d2c276438c6a
tags: [attack.t1059.001]
logsource: {product: phasegate}
detection:
  source:
    event.kind: [process_start, script]
  selection:
    - event.command_line|re|i: \b(invoke-(mimikatz|kerberoast|shellcode|dllinjection|reflectivepeinjection|psinject|tokenmanipulation|dcsync|smbexec|wmiexec|psexec|dcom|bloodhound|userhunter|sharefinder|allchecks|ninjacopy|inveigh|powerdump|bypassuac|rubeus|portscan|obfuscation|powershelltcp|nightmare)|get-(gpppassword|keystrokes|timedscreenshot|vaultcredential|domainspnticket)|out-minidump|find-localadminaccess|invoke-domainpasswordspray|powercat)\b
    - event.detail|re|i: \b(invoke-(mimikatz|kerberoast|shellcode|dllinjection|reflectivepeinjection|psinject|tokenmanipulation|dcsync|smbexec|wmiexec|psexec|dcom|bloodhound|userhunter|sharefinder|allchecks|ninjacopy|inveigh|powerdump|bypassuac|rubeus|portscan|obfuscation|powershelltcp|nightmare)|get-(gpppassword|keystrokes|timedscreenshot|vaultcredential|domainspnticket)|out-minidump|find-localadminaccess|invoke-domainpasswordspray|powercat)\b
  condition: source and selection
level: high
phasegate:
  direction: suspicious
  strength: strong
  domain: endpoint
  says: called a function of an offensive PowerShell toolkit
---
title: PowerShell calls memory injection functions
id: f9bd598a-c53e-53cd-803a-35eca830f5d2
tags: [attack.t1055, attack.t1106]
logsource: {product: phasegate}
detection:
  source:
    event.kind: [process_start, script]
  allocate:
    - event.command_line|contains: &words [VirtualAlloc, WriteProcessMemory]
    - event.detail|contains: *words
  run:
    - event.command_line|contains: &words2 [CreateThread, CreateRemoteThread, GetDelegateForFunctionPointer,
        QueueUserAPC]
    - event.detail|contains: *words2
  condition: source and allocate and run
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: endpoint
  says: used Windows functions that place code in a process's memory
---
title: PowerShell socket shell
id: 021f912b-742f-5240-8b5d-82d70d2649aa
tags: [attack.t1059.001, attack.t1095]
logsource: {product: phasegate}
detection:
  source:
    event.kind: [process_start, script]
  socket:
    - event.command_line|contains: &words [Net.Sockets.TCPClient, Net.Sockets.TcpListener]
    - event.detail|contains: *words
  stream:
    - event.command_line|contains: GetStream(
    - event.detail|contains: GetStream(
  run:
    - event.command_line|re|i: \biex\b|invoke-expression
    - event.detail|re|i: \biex\b|invoke-expression
  condition: source and socket and stream and run
level: high
phasegate:
  direction: suspicious
  strength: strong
  domain: endpoint
  says: wired a shell to a network socket
---
title: PowerShell downloads a file
id: fe326164-16c2-5181-845b-dba6c397b8ce
tags: [attack.t1105]
logsource: {product: phasegate}
detection:
  source:
    event.kind: [process_start, script]
  selection:
    - event.command_line|contains: &words [.DownloadFile(, 'Start-BitsTransfer ', Invoke-WebRequest *-OutFile,
        iwr *-OutFile]
    - event.detail|contains: *words
  condition: source and selection
level: low
phasegate:
  direction: suspicious
  strength: weak
  domain: endpoint
  says: downloaded a file with PowerShell
---
title: Obfuscated command line
id: cf56e5f1-cfcb-59ff-b076-4ae4afb4810c
tags: [attack.t1027.010]
logsource: {product: windows, category: process_creation}
detection:
  selection:
    CommandLine|re|i: (\^[a-z]){4}|([a-z]`[a-z]+){3}|(\[char\]\s*\d+.{0,6}){4}|(\{\d+\}){4}["']\s*-f|(%\w+:\x7e-?\d+,\d+%){3}
  condition: selection
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: endpoint
  says: ran a command obfuscated with escapes or character arithmetic
---
title: Office program starts a shell
id: ff973f26-d527-5596-bc7c-33021f814965
tags: [attack.t1204.002, attack.t1566.001]
logsource: {product: windows, category: process_creation}
detection:
  selection:
    ParentImage|endswith: [\winword.exe, \excel.exe, \powerpnt.exe, \mspub.exe, \msaccess.exe,
      \onenote.exe, \eqnedt32.exe, \visio.exe]
    Image|endswith: [\cmd.exe, \powershell.exe, \pwsh.exe, \wscript.exe, \cscript.exe,
      \mshta.exe, \regsvr32.exe, \certutil.exe, \bitsadmin.exe, \schtasks.exe, \wmic.exe,
      \msdt.exe, \msbuild.exe]
  condition: selection
level: high
phasegate:
  direction: suspicious
  strength: strong
  domain: endpoint
  says: was started as a shell or script host by an Office document
---
title: Server process starts a shell
id: c8e6fe4f-e635-5929-8f0f-0479f928b972
tags: [attack.t1505.003, attack.t1190]
logsource: {product: windows, category: process_creation}
detection:
  selection:
    ParentImage|endswith: [\w3wp.exe, \httpd.exe, \nginx.exe, \php-cgi.exe, \tomcat*.exe,
      \sqlservr.exe, \UMWorkerProcess.exe]
    Image|endswith: [\cmd.exe, \powershell.exe, \pwsh.exe, \wscript.exe, \cscript.exe,
      \mshta.exe, \whoami.exe, \net.exe, \certutil.exe]
  condition: selection
level: high
phasegate:
  direction: suspicious
  strength: strong
  domain: endpoint
  says: was started as a shell by a web or database server
---
title: Script host runs a script from a user folder
id: ee6955c5-8ead-5e3d-831a-5e747f2c44d1
tags: [attack.t1059.005, attack.t1059.007, attack.t1204.002]
logsource: {product: windows, category: process_creation}
detection:
  selection:
    Image|endswith: [\wscript.exe, \cscript.exe, \mshta.exe]
    CommandLine|contains: [\Users\, \Windows\Temp\, ':\Temp\', ':\PerfLogs\']
  condition: selection
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: endpoint
  says: ran a script from a user-writable folder
---
title: Script host or proxy binary starts a shell
id: c7517ce5-803d-5512-8f09-e9fcc5057238
tags: [attack.t1059, attack.t1218]
logsource: {product: windows, category: process_creation}
detection:
  selection:
    ParentImage|endswith: [\wscript.exe, \cscript.exe, \mshta.exe, \regsvr32.exe, \rundll32.exe,
      \hh.exe, \wmic.exe, \cmstp.exe, \installutil.exe, \regasm.exe, \regsvcs.exe]
    Image|endswith: [\powershell.exe, \pwsh.exe, \cmd.exe]
  filter_diagnostics:
    ParentCommandLine|re|i: ^\S*cscript\.exe\s+c:\\Windows\\Sys(tem32|WOW64)\\gatherNetworkInfo\.vbs$
  condition: selection and not filter_diagnostics
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: endpoint
  says: was started as a shell by a script host or proxy binary
---
title: Program runs from a staging folder
id: f681dce2-4a55-516f-863d-93f29b723f08
tags: [attack.t1204.002, attack.t1036]
logsource: {product: windows, category: process_creation}
detection:
  selection:
    Image|re|i: ^[a-z]:\\(users\\public\\|perflogs\\|\$recycle\.bin\\|windows\\(tasks|debug|fonts|help|tracing|system32\\tasks|system32\\spool\\drivers\\color)\\|(programdata|windows\\temp|users\\[^\\]+\\appdata\\roaming)\\[^\\]+$)
  condition: selection
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: endpoint
  says: ran from a shared folder where software is not installed
---
title: Downloaded program starts system tools
id: 1bf2c242-2739-5109-afca-1e4c842e136a
tags: [attack.t1204.002, attack.t1059.003]
logsource: {product: windows, category: process_creation}
detection:
  selection:
    ParentImage|re|i: ^[a-z]:\\users\\[^\\]+\\(downloads|desktop|documents|pictures|music|videos)\\
    Image|endswith: [\cmd.exe, \powershell.exe, \pwsh.exe, \wscript.exe, \cscript.exe,
      \mshta.exe, \whoami.exe, \net.exe, \auditpol.exe, \reg.exe, \systeminfo.exe]
  condition: selection
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: endpoint
  says: was started as a shell or system tool by a program in a user's own folder
---
title: Well-known attack tool
id: 78a900f5-cceb-5249-bd34-f18de78b02a3
tags: [attack.t1588.002]
logsource: {product: windows, category: process_creation}
detection:
  name:
    Image|re|i: \\(mimikatz|rubeus|sharphound|seatbelt|safetykatz|sharpdump|sharpview|sharpup|sharpwmi|sharpsc|lazagne|winpeas|kerbrute|certify|crackmapexec|secretsdump|nanodump|printspoofer|(juicy|rogue|sweet|god)potato|pwdump|gsecdump|netexec|nxc|kekeo)[\w-]*\.exe$
  built:
    OriginalFileName: [mimikatz.exe, Rubeus.exe, SharpHound.exe, Seatbelt.exe, SafetyKatz.exe,
      Certify.exe, SharpView.exe]
  condition: name or built
level: high
phasegate:
  direction: suspicious
  strength: strong
  domain: endpoint
  says: ran a well-known attack tool
---
title: Tunnel or relay tool
id: 5f3798cf-596b-546b-9b91-d382071aa8aa
tags: [attack.t1572, attack.t1090]
logsource: {product: windows, category: process_creation}
detection:
  selection:
    CommandLine|re|i: portproxy\s+add|\b(plink|ssh)(\.exe)?"?\s.*-R\s*[\w.:]*\d+:|\bngrok(\.exe)?"?\s+(tcp|http|start)|\bchisel(\.exe)?"?\s+(client|server)|\b(nc|nc64|ncat)(\.exe)?"?\s.*-e\s
  condition: selection
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: endpoint
  says: opened a network tunnel or relay
---
title: Remote access tool installed silently
id: 5ab36e8c-e93f-56c3-98b6-9d83a7638c60
tags: [attack.t1219]
logsource: {product: windows, category: process_creation}
detection:
  selection:
    CommandLine|re|i: anydesk.*--(silent|set-password|start-with-win)|rustdesk.*--(silent-install|password)|(screenconnect|atera|splashtop).*\s/(qn|quiet)
  condition: selection
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: endpoint
  says: installed a remote access tool without a prompt
---
title: Script host connects out
id: d8187535-8b25-5f1a-afae-d3d9adc1615a
tags: [attack.t1071]
logsource: {product: windows, category: network_connection}
detection:
  selection:
    Image|endswith: [\powershell.exe, \pwsh.exe, \wscript.exe, \cscript.exe]
    Initiated: true
  filter_local:
    DestinationIp: [127.0.0.1, '0:0:0:0:0:0:0:1', '::1', 169.254.169.254, 168.63.129.16]
  condition: selection and not filter_local
level: low
phasegate:
  direction: suspicious
  strength: weak
  domain: endpoint
  says: made a network connection from a shell or script host
---
title: Program with no network role connects out
id: 02bb17d8-7c4a-5046-ab66-170d268648c8
tags: [attack.t1218, attack.t1055, attack.t1071]
logsource: {product: windows, category: network_connection}
detection:
  selection:
    Image|endswith: [\regsvr32.exe, \mshta.exe, \notepad.exe, \calc.exe, \installutil.exe,
      \regasm.exe, \regsvcs.exe, \cmstp.exe, \msbuild.exe, \hh.exe, \certutil.exe]
    Initiated: true
  condition: selection
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: endpoint
  says: made a network connection although it has no network role
---
title: PowerShell engine in an unexpected program
id: 8d8a076a-6e20-5a37-83c5-1153e34f5412
tags: [attack.t1059.001, attack.t1055]
logsource: {product: windows, category: image_load}
detection:
  selection:
    ImageLoaded|endswith: [\System.Management.Automation.dll, \System.Management.Automation.ni.dll]
    Image|contains: [\notepad.exe, \rundll32.exe, \regsvr32.exe, \spoolsv.exe, \lsass.exe,
      \explorer.exe, \msbuild.exe, \installutil.exe, ':\Users\']
  condition: selection
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: endpoint
  says: hosted the PowerShell engine although it is no PowerShell host

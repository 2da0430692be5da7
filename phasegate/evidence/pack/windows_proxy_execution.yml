# Windows: signed programs made to fetch or run someone else's code, and masquerading.
title: Regsvr32 runs a scriptlet
id: 92690215-83bb-54d4-b070-5a1662e82852
tags: [attack.t1218.010]
logsource: {product: windows, category: process_creation}
detection:
  selection:
    CommandLine|re|i: regsvr32.*([-/]i:\s*["']?(https?:|ftp:|\\\\)|\.sct\b|[-/]i:.*scrobj)
  condition: selection
level: high
phasegate:
  direction: suspicious
  strength: strong
  domain: endpoint
  says: ran a scriptlet through regsvr32
---
title: Mshta runs remote or inline script
id: 07cf1f8d-350e-529b-9d4b-3557f396c1b8
tags: [attack.t1218.005]
logsource: {product: windows, category: process_creation}
detection:
  selection:
    Image|endswith: \mshta.exe
    CommandLine|contains: ['http:', 'https:', 'javascript:', 'vbscript:', 'about:', ' \\\\']
  condition: selection
level: high
phasegate:
  direction: suspicious
  strength: strong
  domain: endpoint
  says: ran remote or inline script through mshta
---
title: Rundll32 runs script
id: c669e3a4-dd95-50e0-993b-8ab042d3efb0
tags: [attack.t1218.011]
logsource: {product: windows, category: process_creation}
detection:
  selection:
    CommandLine|re|i: rundll32.*(javascript:|vbscript:|runhtmlapplication)
  condition: selection
level: high
phasegate:
  direction: suspicious
  strength: strong
  domain: endpoint
  says: ran script through rundll32
---
title: Library run from a user folder
id: 92cd2de0-f412-50bb-9ade-55113b953a9f
tags: [attack.t1218.011, attack.t1218.010, attack.t1218.002]
logsource: {product: windows, category: process_creation}
detection:
  selection:
    Image|endswith: [\rundll32.exe, \regsvr32.exe, \control.exe, \odbcconf.exe, \register-cimprovider.exe]
    CommandLine|re|i: (\\users\\|\\windows\\temp\\|:\\programdata\\|:\\temp\\|\s["']?\\\\)[^,"]*\.(dll|cpl|ocx|dat|tmp|png|jpg|txt)\b
  filter_onedrive:
    CommandLine|contains: [\AppData\Local\Microsoft\OneDrive\, \AppData\Local\Microsoft\TeamsMeetingAddin\]
  condition: selection and not filter_onedrive
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: endpoint
  says: ran a library from a user-writable folder or a share
---
title: Launcher export used as a proxy
id: 8348b6b5-d218-511d-906e-b3d8f43f16a7
tags: [attack.t1218.011, attack.t1202]
logsource: {product: windows, category: process_creation}
detection:
  selection:
    CommandLine|re|i: rundll32.*(launchinfsection|registerocx|routethecall|launchapplication|shellexec_rundll)|pcalua(\.exe)?"?\s.*-a\s|forfiles.*\s/c\s.*(powershell|mshta|\.exe)|syncappvpublishingserver.*;|wuauclt.*updatedeploymentprovider.*:\\(users|programdata|temp)
  condition: selection
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: endpoint
  says: launched a program indirectly through a system utility
---
title: Sacrificial process without arguments
id: 8577b32c-35ca-5052-adfc-3e329dd527d9
tags: [attack.t1055, attack.t1218.011]
logsource: {product: windows, category: process_creation}
detection:
  selection:
    CommandLine|re|i: ^"?([a-z]:\\[^"]*\\)?(rundll32|dllhost|regsvr32|werfault|svchost)\.exe"?\s*$
  condition: selection
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: endpoint
  says: started with none of the arguments it needs, as a host for injected code does
---
title: Certutil fetches a file
id: 37d44b67-956b-5015-93b8-27e757749b74
tags: [attack.t1105]
logsource: {product: windows, category: process_creation}
detection:
  selection:
    CommandLine|re|i: certutil.*[-/](urlcache|verifyctl).*(https?|ftp)://
  filter_revocation:
    CommandLine|endswith: [.crl, .crt, .cer, ' delete']
  condition: selection and not filter_revocation
level: high
phasegate:
  direction: suspicious
  strength: strong
  domain: endpoint
  says: downloaded a file with certutil
---
title: Certutil decodes a file
id: aba62d68-915f-516a-bd06-0c53085520e0
tags: [attack.t1140]
logsource: {product: windows, category: process_creation}
detection:
  selection:
    CommandLine|re|i: certutil.*\s[-/](de|en)code(hex)?\s
  condition: selection
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: endpoint
  says: converted a file with certutil
---
title: BITS job fetches or runs a file
id: b92cca2e-e27c-5a14-bc0d-7de1e09193fb
tags: [attack.t1197, attack.t1105]
logsource: {product: windows, category: process_creation}
detection:
  selection:
    CommandLine|re|i: bitsadmin.*[-/](transfer|addfile|setnotifycmdline)
  condition: selection
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: endpoint
  says: used a BITS job to fetch or run a file
---
title: System utility fetches a remote payload
id: 10f853e9-a6f4-5039-b38d-b51dfe0a22a6
tags: [attack.t1105, attack.t1218.007, attack.t1218.001]
logsource: {product: windows, category: process_creation}
detection:
  selection:
    Image|endswith: [\msiexec.exe, \hh.exe, \MpCmdRun.exe, \desktopimgdownldr.exe, \certreq.exe,
      \expand.exe, \finger.exe]
    CommandLine|re|i: (\s|url:|/i)"?https?://
  condition: selection
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: endpoint
  says: fetched a remote payload through a system utility
---
title: Program or script fetched from a bare address
id: 0f9a94c5-11bc-52ee-ac37-03448f4e9853
tags: [attack.t1105]
logsource: {product: windows, category: process_creation}
detection:
  selection:
    CommandLine|re|i: https?://\d{1,3}(\.\d{1,3}){3}(:\d+)?/\S*\.(exe|dll|ps1|hta|sct|bat|vbs|msi)\b
  condition: selection
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: endpoint
  says: fetched a program or script from a bare address
---
title: Process started through WMI by command
id: 56571eed-d93e-5a0e-83fd-ef1829edd32e
tags: [attack.t1047]
logsource: {product: windows, category: process_creation}
detection:
  selection:
    CommandLine|re|i: wmic.*process\s+call\s+create
  condition: selection
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: endpoint
  says: started a process through WMI, which hides its real parent
---
title: WMIC runs a stylesheet
id: c4b98e6e-778f-5c79-80a2-fe2dd3e5fa6a
tags: [attack.t1220]
logsource: {product: windows, category: process_creation}
detection:
  selection:
    CommandLine|re|i: wmic.*[-/]format\s*:\s*["']?(https?:|\\\\|[^\s]*\\(users|temp)\\.*\.xsl)
  condition: selection
level: high
phasegate:
  direction: suspicious
  strength: strong
  domain: endpoint
  says: ran script from a stylesheet through WMIC
---
title: Developer utility runs loose code
id: 83a9e215-acdb-5dcd-aa8b-9062183e3e7f
tags: [attack.t1127.001, attack.t1218.004, attack.t1218.009, attack.t1218.003]
logsource: {product: windows, category: process_creation}
detection:
  selection:
    Image|endswith: [\msbuild.exe, \installutil.exe, \regasm.exe, \regsvcs.exe, \cmstp.exe,
      \Microsoft.Workflow.Compiler.exe, \msxsl.exe]
    CommandLine|contains: [\Temp\, \Users\Public\, \Downloads\, \Desktop\, \ProgramData\,
      \Tasks\, .xml, /logtoconsole=false, ' /au ']
  condition: selection
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: endpoint
  says: ran loose code through a trusted build or installer utility
---
title: Mavinject injects a library
id: d0c685c0-cc60-5ae0-87ba-b0f16e4ccd15
tags: [attack.t1218.013, attack.t1055.001]
logsource: {product: windows, category: process_creation}
detection:
  selection:
    CommandLine|contains: /INJECTRUNNING
  filter_appv:
    ParentImage|endswith: :\Windows\System32\AppVClient.exe
  condition: selection and not filter_appv
level: high
phasegate:
  direction: suspicious
  strength: strong
  domain: endpoint
  says: injected a library into a running process with mavinject
---
title: Code hidden in an alternate data stream
id: a7b5be84-70d9-548a-8001-2aff938a33c3
tags: [attack.t1564.004]
logsource: {product: windows, category: process_creation}
detection:
  selection:
    CommandLine|re|i: \w\.\w{2,4}:[\w-]+\.(exe|dll|ps1|vbs|js|bat|hta)\b
  condition: selection
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: endpoint
  says: wrote or ran code in an alternate data stream
---
title: Help file from a user folder
id: c5485bf9-6b26-5106-96c3-90b401ecf16f
tags: [attack.t1218.001]
logsource: {product: windows, category: process_creation}
detection:
  selection:
    Image|endswith: \hh.exe
    CommandLine|contains: [\Users\, \Windows\Temp\, ':\Temp\', ':\PerfLogs\']
  condition: selection
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: endpoint
  says: opened a compiled help file from a user-writable folder
---
title: System name in the wrong folder
id: 09339660-a89e-577f-a2b1-e4e35165933b
tags: [attack.t1036.005]
logsource: {product: windows, category: process_creation}
detection:
  selection:
    Image|re|i: \\(svchost|lsass|services|csrss|smss|winlogon|wininit|spoolsv|taskhostw?|dllhost|conhost|rundll32|explorer|runtimebroker|wmiprvse|searchindexer|tiworker|trustedinstaller|usoclient|msmpeng|lsm|dwm)\.exe$
  filter_system:
    Image|re|i: ^(\\\?\?\\)?([a-z]:\\windows|\\systemroot|%systemroot%|\\device\\harddiskvolume\d+\\windows)\\(explorer\.exe|(system32|syswow64)\\(wbem\\)?[^\\]+|(winsxs|servicing|softwaredistribution|uus)\\.+)$
  filter_other:
    Image|contains:
      - :\Program Files\Windows Defender\
      - :\Program Files\Microsoft Security Client\
      - :\ProgramData\Microsoft\Windows Defender\Platform\
      - :\$WINDOWS.?BT\
  condition: selection and not 1 of filter*
level: high
phasegate:
  direction: suspicious
  strength: strong
  domain: endpoint
  says: ran under a Windows system name from the wrong folder
---
title: Lookalike of a system name
id: 4df9f986-c34d-5db4-a876-db743439e1f5
tags: [attack.t1036.005]
logsource: {product: windows, category: process_creation}
detection:
  selection:
    Image|endswith: [\scvhost.exe, \svch0st.exe, \svhost.exe, \svchosts.exe, \svchost32.exe,
      \lsas.exe, \lsasss.exe, \1sass.exe, \isass.exe, \cssrs.exe, \expl0rer.exe, \explore.exe,
      \winlog0n.exe, \rundl132.exe]
  condition: selection
level: high
phasegate:
  direction: suspicious
  strength: strong
  domain: endpoint
  says: ran under a misspelt Windows system name
---
title: Renamed system utility
id: e4dde597-81f9-55f3-9baa-3325ffc3ef48
tags: [attack.t1036.003]
logsource: {product: windows, category: process_creation}
detection:
  selection:
    OriginalFileName: [PowerShell.EXE, Cmd.Exe, RUNDLL32.EXE, REGSVR32.EXE, MSHTA.EXE,
      CertUtil.exe, wscript.exe, cscript.exe, wmic.exe, netsh.exe, AdFind.exe, procdump,
      psexec.c]
  filter_named:
    Image|re|i: \\(powershell|cmd|rundll32|regsvr32|mshta|certutil|wscript|cscript|wmic|netsh|adfind|procdump(64a?)?|psexec(64)?)\.exe$
  condition: selection and not filter_named
level: high
phasegate:
  direction: suspicious
  strength: strong
  domain: endpoint
  says: ran a system utility under another name
---
title: Program disguised as a document
id: db449832-a90c-5c76-a34e-6d136437467d
tags: [attack.t1036.007, attack.t1036.002]
logsource: {product: windows, category: process_creation}
detection:
  selection:
    Image|re|i: \.(pdf|docx?|xlsx?|pptx?|txt|rtf|jpe?g|png|gif|mp[34])\s*\.(exe|scr|com|pif)$|\x{202e}|â€®
  condition: selection
level: high
phasegate:
  direction: suspicious
  strength: strong
  domain: endpoint
  says: ran a program named to look like a document or picture
---
title: Core process with the wrong parent
id: 8c471634-615b-5631-a5c6-f7a5222cd254
tags: [attack.t1036, attack.t1134.004, attack.t1055.012]
logsource: {product: windows, category: process_creation}
detection:
  selection:
    Image|endswith: [\svchost.exe, \lsass.exe, \services.exe, \winlogon.exe]
    ParentImage|contains: [':\Users\', \cmd.exe, \powershell.exe, \explorer.exe, \rundll32.exe,
      \wscript.exe, \winword.exe]
  condition: selection
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: endpoint
  says: started as a core Windows process under a parent that never starts one
---
title: Core process starts a shell
id: c4009ebd-b263-5995-93df-b6d5a3777b0a
tags: [attack.t1055, attack.t1068]
logsource: {product: windows, category: process_creation}
detection:
  selection:
    ParentImage|endswith: [\lsass.exe, \csrss.exe, \spoolsv.exe, \dns.exe, \SearchIndexer.exe,
      \LogonUI.exe]
    Image|endswith: [\cmd.exe, \powershell.exe, \pwsh.exe, \wscript.exe, \cscript.exe,
      \mshta.exe, \whoami.exe]
  condition: selection
level: high
phasegate:
  direction: suspicious
  strength: strong
  domain: endpoint
  says: was started as a shell by a core process that never starts one

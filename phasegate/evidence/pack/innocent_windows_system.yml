# Routine changes that Windows makes to tasks, services, files and settings.
title: Windows registers its own task
id: 6774eb5f-d4ec-5a36-98b3-2c4c90581ce9
logsource: {product: windows, service: security}
detection:
  selection:
    EventID: [4698, 4699, 4702]
    SubjectUserSid: [S-1-5-18, S-1-5-19, S-1-5-20]
    TaskName|startswith: \Microsoft\Windows\
  program:
    event.detail|re|i: ^"?(%(systemroot|windir)%\\system32\\|c:\\Windows\\Sys(tem32|WOW64)\\|%ProgramFiles%\\Windows
      Defender\\|c:\\(Program Files\\Windows Defender|ProgramData\\Microsoft\\Windows
      Defender\\Platform\\\d[\d.-]+)\\)(usoclient|MusNotification|MoUsoCoreWorker|sihclient|MpCmdRun|dsregcmd|deviceenroller|devicecensus|compattelrunner|wermgr|defrag)\.exe"?(\s|$)
  handler:
    TaskContentNew|contains: ComHandler
    TaskName|contains: [\SoftwareProtectionPlatform\, \Flighting\, \WindowsUpdate\, \UpdateOrchestrator\]
  finished:
    EventID: 4699
    TaskName|contains: \UpdateOrchestrator\
  update_service:
    event.detail|re|i: ^(%(systemroot|windir)%\\system32\\|c:\\Windows\\Sys(tem32|WOW64)\\)sc\.exe
      start (wuauserv|w32time task_started)$
  policy:
    event.detail|re|i: ^gpupdate\.exe /target:(computer|user)$
  filter_second_action:
    TaskContent|re|i: (?s)/Exec(>|&gt;).*Exec(>|&gt;)
  filter_second_update:
    TaskContentNew|re|i: (?s)/Exec(>|&gt;).*Exec(>|&gt;)
  filter_download:
    event.detail|contains: -DownloadFile
  condition: selection and (program or update_service or handler or policy or finished) and not 1 of filter*
level: informational
phasegate:
  direction: innocent
  strength: strong
  domain: endpoint
  cause: faulty_rule
  says: maintained one of Windows' own tasks, which runs a Windows component
---
title: Per-user Windows service created
id: 9f708e09-36dd-599c-be84-3c92d1d544e8
logsource: {product: phasegate}
detection:
  source:
    event.kind: service
    event.action: service installed
  selection:
    ServiceName|re|i: ^[a-z]+_[0-9a-f]{4,8}$
    event.detail|re|i: ^c:\\Windows\\Sys(tem32|WOW64)\\svchost\.exe -k (UnistackSvcGroup|DevicesFlow|PrintWorkflow|BcastDVRUserService|BthAppGroup|ClipboardSvcGroup|AarSvcGroup|UdkSvcGroup|LocalService)(
      -p)?$
  condition: source and selection
level: informational
phasegate:
  direction: innocent
  strength: strong
  domain: endpoint
  cause: faulty_rule
  says: was Windows creating its per-user copy of a built-in service
---
title: Service installed from a protected folder
id: 12701f9b-10da-58e6-a2c5-4ecd27b205ab
logsource: {product: phasegate}
detection:
  source:
    event.kind: service
    event.action: service installed
  selection:
    event.detail|re|i: ^("?c:\\Program Files( \(x86\))?\\[^%&|]+\.(exe|sys)"?[\w /-]*|(\\SystemRoot\\|c:\\Windows\\)?system32\\drivers\\[\w-]+\.sys)$
  filter_traversal:
    event.detail|contains: \..\
  condition: source and selection and not filter_traversal
level: informational
phasegate:
  direction: innocent
  strength: weak
  domain: endpoint
  cause: authorised
  says: installed a service from a folder that only administrators can write to
---
title: System installs a driver or a program's service
id: 11a66eb1-b160-51ee-ac5c-fd4303606785
description: Plug and play and Windows Installer act as SYSTEM, and a driver package gives
  its path without a drive. A remote intruder is logged under the stolen account.
logsource: {product: phasegate}
detection:
  source:
    event.kind: service
    event.action: service installed
  installer:
    event.actor|re|i: ^S-1-5-18$|\\SYSTEM$|\$$
    event.detail|re|i: ^("?c:\\Program Files( \(x86\))?\\[^\\%&|]+\\[^%&|]+\.(exe|sys)"?[\w
      /-]*|(\\SystemRoot\\)?system32\\drivers\\[\w-]+\.sys)$
  filter_traversal:
    event.detail|contains: \..\
  filter_tools:
    event.detail|contains: [mimi, npcap, npf.sys, windivert, procexp, anydesk, screenconnect,
      ssh, vnc]
  condition: source and installer and not 1 of filter*
level: informational
phasegate:
  direction: innocent
  strength: moderate
  domain: endpoint
  cause: authorised
  says: installed a driver or service as the system itself, from a folder that only administrators can
    write to
---
title: Console control thread
id: 42002706-3941-5ac3-a6e4-3a1f4aa48304
logsource: {product: windows, category: create_remote_thread}
detection:
  console:
    SourceImage|re|i: ^c:\\Windows\\Sys(tem32|WOW64)\\csrss\.exe$
    StartFunction: CtrlRoutine
  desktop:
    SourceImage|re|i: ^c:\\Windows\\Sys(tem32|WOW64)\\(dwm|VBoxTray)\.exe$
    TargetImage|re|i: ^c:\\Windows\\Sys(tem32|WOW64)\\csrss\.exe$
  condition: console or desktop
level: informational
phasegate:
  direction: innocent
  strength: strong
  domain: endpoint
  cause: faulty_rule
  says: was Windows delivering a console or display signal, which starts a thread in the
    target
---
title: Windows reads the disk directly
id: a4a1a021-4e7e-5fbb-9a47-f08deeb7a406
logsource: {product: windows, service: sysmon}
detection:
  selection:
    EventID: 9
    Image|re|i: ^(System|c:\\Windows\\Sys(tem32|WOW64)\\(svchost|smss|VSSVC|defrag|SearchIndexer|CompatTelRunner|DeviceCensus|autochk)\.exe|c:\\(Program
      Files\\Windows Defender|ProgramData\\Microsoft\\Windows Defender\\Platform\\\d[\d.-]+)\\MsMpEng\.exe)$
  condition: selection
level: informational
phasegate:
  direction: innocent
  strength: moderate
  domain: endpoint
  cause: faulty_rule
  says: read the disk directly, as that Windows component routinely does
---
title: Installed program keeps a file's date
id: 237d0230-74b5-5a1e-98e5-5c476e213efd
logsource: {product: windows, service: sysmon}
detection:
  selection:
    EventID: 2
    Image|re|i: ^(c:\\Program Files( \(x86\))?\\[^\\]+\\.+|c:\\Windows\\Sys(tem32|WOW64)\\msiexec\.exe)$
  filter_system:
    TargetFilename|contains: [':\Windows\System32\', \wwwroot\]
  filter_shell:
    Image|endswith: [\cmd.exe, \powershell.exe, \pwsh.exe, \wscript.exe, \cscript.exe,
      \mshta.exe]
  condition: selection and not 1 of filter*
level: informational
phasegate:
  direction: innocent
  strength: moderate
  domain: endpoint
  cause: faulty_rule
  says: set a file's date from its protected folder, as browsers and installers do
---
title: Windows loads its own signed driver
id: 0a48b25d-0e58-5c80-8f84-22dc46cd18ee
logsource: {product: windows, service: sysmon}
detection:
  selection:
    EventID: 6
    ImageLoaded|re|i: ^c:\\Windows\\Sys(tem32|WOW64)\\(drivers|DriverStore)\\
    Signature: Microsoft Windows
    SignatureStatus: Valid
  condition: selection
level: informational
phasegate:
  direction: innocent
  strength: moderate
  domain: endpoint
  cause: faulty_rule
  says: was a driver with a valid Windows signature loading from the drivers folder
---
title: PowerShell tests the execution policy
id: e5e59771-d12e-5f9a-b42b-abc3850f56de
logsource: {product: windows, category: file_event}
detection:
  selection:
    TargetFilename|re|i: \\Temp\\__PSScriptPolicyTest_\w{8}\.\w{3}\.psm?1$
    Image|re|i: ^c:\\Windows\\Sys(tem32|WOW64)\\(sdiagnhost|CompatTelRunner|ServerManager|dsac)\.exe$
  condition: selection
level: informational
phasegate:
  direction: innocent
  strength: moderate
  domain: endpoint
  cause: faulty_rule
  says: wrote the throwaway file with which PowerShell tests application control
---
title: Windows servicing writes system files or settings
id: c9a8fe3e-da3a-53ff-97a1-f4c3ea57a1fa
logsource: {product: phasegate}
detection:
  selection:
    event.kind: [file, registry]
    event.process|re|i: ^(c:\\Windows\\(servicing\\TrustedInstaller|winsxs\\[\w.-]+\\TiWorker)|c:\\Windows\\Sys(tem32|WOW64)\\(poqexec|drvinst|MpSigStub|usocoreworker)|c:\\Windows\\Microsoft\.NET\\Framework(64)?\\v[\d.]+\\(mscorsvw|ngen))\.exe$
  filter_user:
    event.object|contains: :\Users\
  condition: selection and not filter_user
level: informational
phasegate:
  direction: innocent
  strength: strong
  domain: endpoint
  cause: faulty_rule
  says: was Windows servicing updating the system's own files or settings
---
title: OneDrive schedules its clean-up
id: a274a38f-eeea-552d-96a8-1f18b6c09153
logsource: {product: windows, category: registry_event}
detection:
  selection:
    TargetObject|re|i: \\CurrentVersion\\RunOnce\\(Uninstall [\d.]+|Delete Cached (Standalone
      )?Update Binary)
    Details|re|i: ^c:\\Windows\\Sys(tem32|WOW64)\\cmd\.exe /q /c (del /q|rmdir /s /q)
      "c:\\Users\\[^"&|]+\\Microsoft\\OneDrive\\[^"&|]+"$
  condition: selection
level: informational
phasegate:
  direction: innocent
  strength: strong
  domain: endpoint
  cause: faulty_rule
  says: set OneDrive's one-time task that deletes the previous version's files
---
title: Installed program starts itself at logon
id: 95ac3854-dd74-5e20-80af-12d0effd8eba
logsource: {product: windows, category: registry_event}
detection:
  selection:
    TargetObject|contains: \CurrentVersion\Run
    Image|re|i: ^(c:\\Windows\\Sys(tem32|WOW64)\\msiexec\.exe$|c:\\Program Files( \(x86\))?\\)
    Details|re|i: ^"?c:\\Program Files( \(x86\))?\\[^%&|]+\.exe"?[\w /=-]*$
  filter_traversal:
    Details|contains: \..\
  condition: selection and not filter_traversal
level: informational
phasegate:
  direction: innocent
  strength: moderate
  domain: endpoint
  cause: authorised
  says: set a program in a protected folder to start at logon, from an installer or that
    program's folder

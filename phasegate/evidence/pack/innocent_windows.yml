# Routine work of Windows, its installers and its domain controllers.
title: Windows servicing runs
id: 38d33954-3bc7-59ca-8f63-54ecfb4b31cd
logsource: {product: windows, category: process_creation}
detection:
  selection:
    Image|re|i: ^(c:\\Windows\\Sys(tem32|WOW64)\\(usoclient|usocoreworker|MoUsoCoreWorker|MusNotification(Ux)?|wuauclt|SIHClient|WaaSMedicAgent|poqexec|MRT|UpdateAssistant)|c:\\Windows\\servicing\\TrustedInstaller|c:\\Windows\\winsxs\\[\w.-]+\\TiWorker)\.exe$
    ParentImage|re|i: ^c:\\Windows\\Sys(tem32|WOW64)\\(svchost|services|wuauclt|MusNotification)\.exe$
  filter_abuse:
    CommandLine|re|i: :\\(users|programdata|temp)\\
  condition: selection and not filter_abuse
level: informational
phasegate:
  direction: innocent
  strength: strong
  domain: endpoint
  cause: faulty_rule
  says: ran as part of Windows Update or component servicing
---
title: Windows maintenance program runs
id: 2a8b497f-cb79-5d91-b61b-31d9f652f705
logsource: {product: windows, category: process_creation}
detection:
  selection:
    Image|re|i: ^c:\\Windows\\Sys(tem32|WOW64)\\(CompatTelRunner|DeviceCensus|dsregcmd|gpupdate|wbem\\wmiadap|sppsvc|SppExtComObj|defrag|dxgiadaptercache|wsqmcons|wermgr|smartscreen|SearchProtocolHost|SearchFilterHost|backgroundTaskHost|TSTheme|rdpclip|AppHostRegistrationVerifier|DiskSnapshot|dmclient|lpremove|Speech_OneCore\\common\\SpeechModelDownload)\.exe$
    ParentImage|re|i: ^c:\\Windows\\Sys(tem32|WOW64)\\(svchost|services|CompatTelRunner|SearchIndexer|taskeng)\.exe$
  condition: selection
level: informational
phasegate:
  direction: innocent
  strength: strong
  domain: endpoint
  cause: faulty_rule
  says: ran as one of Windows' own scheduled or on-demand maintenance programs
---
title: Windows runs a built-in task library
id: 56494586-2a49-5214-8e4e-77172d5bb848
logsource: {product: windows, category: process_creation}
detection:
  selection:
    ParentImage|re|i: ^c:\\Windows\\Sys(tem32|WOW64)\\(svchost|taskeng|CompatTelRunner)\.exe$
    Image|re|i: ^c:\\Windows\\Sys(tem32|WOW64)\\rundll32\.exe$
    CommandLine|re|i: ^"?(c:\\Windows\\Sys(tem32|WOW64)\\)?rundll32(\.exe)?"?\s+(/d\s+)?(c:\\Windows\\Sys(tem32|WOW64)\\)?(Startupscan|aeinv|aepdu|invagent|generaltel|appraiser|acproxy|dfdts|sysmain|srrstr|PcaSvc|bfe|Windows\.Storage\.ApplicationData|Windows\.StateRepositoryClient|AppxDeploymentClient|EDGEHTML|CapabilityAccessManager)\.dll,\s*#?\w+[\w
      /:-]*$
  condition: selection
level: informational
phasegate:
  direction: innocent
  strength: strong
  domain: endpoint
  cause: faulty_rule
  says: ran a built-in maintenance function for the Task Scheduler or a Windows service
---
title: Windows runs a built-in script
id: 508143ac-32eb-5581-889a-fad4e45689ff
logsource: {product: windows, category: process_creation}
detection:
  telemetry:
    ParentImage|re|i: ^c:\\Windows\\Sys(tem32|WOW64)\\CompatTelRunner\.exe$
    CommandLine|re|i: '^powershell\.exe -ExecutionPolicy Restricted -Command Write-Host ''Final result: \d+'';$'
  task:
    ParentImage|re|i: ^c:\\Windows\\Sys(tem32|WOW64)\\(svchost|taskeng)\.exe$
    CommandLine|re|i: ^"?c:\\Windows\\Sys(tem32|WOW64)\\(cmd|cscript)\.exe"?(\s+//?\w+)*\s+"?c:\\Windows\\Sys(tem32|WOW64)\\(silcollector\.cmd|gatherNetworkInfo\.vbs|calluxxprovider\.vbs)"?[\w
      ]*$
  condition: telemetry or task
level: informational
phasegate:
  direction: innocent
  strength: strong
  domain: endpoint
  cause: faulty_rule
  says: ran a script that ships with Windows from its own scheduler or telemetry
---
title: Sign-in screen starts
id: dc8ef72f-1da5-5a5c-9aa9-553a1955eb1f
description: The programs that go on to start a user's own (userinit, explorer) are left
  out on purpose.
logsource: {product: windows, category: process_creation}
detection:
  selection:
    Image|re|i: ^c:\\Windows\\Sys(tem32|WOW64)\\(LogonUI|dwm|fontdrvhost|autochk|csrss)\.exe$
    ParentImage|re|i: ^c:\\Windows\\Sys(tem32|WOW64)\\(winlogon|wininit|smss)\.exe$
  condition: selection
level: informational
phasegate:
  direction: innocent
  strength: strong
  domain: endpoint
  cause: faulty_rule
  says: started as a normal part of the Windows sign-in screen or desktop
---
title: Native images compiled
id: 5db700e5-ee96-52b3-ab4c-dde0f79bdf08
logsource: {product: windows, category: process_creation}
detection:
  selection:
    Image|re|i: ^c:\\Windows\\Microsoft\.NET\\Framework(64)?\\v[\d.]+\\(ngen|ngentask|mscorsvw)\.exe$
    ParentImage|re|i: ^(c:\\Windows\\Microsoft\.NET\\Framework(64)?\\v[\d.]+\\(ngen|ngentask|mscorsvw)|c:\\Windows\\Sys(tem32|WOW64)\\(taskhostw?|svchost|services|msiexec))\.exe$
  filter_writable:
    CommandLine|contains: [\Users\, \Windows\Temp\, ':\Temp\', ':\PerfLogs\']
  condition: selection and not filter_writable
level: informational
phasegate:
  direction: innocent
  strength: strong
  domain: endpoint
  cause: faulty_rule
  says: ran as .NET's background compilation of installed libraries
---
title: Installer registers what it installed
id: 7883745b-ec68-5a01-8415-ddc1a5b397f2
logsource: {product: windows, category: process_creation}
detection:
  selection:
    ParentImage|re|i: ^c:\\Windows\\Sys(tem32|WOW64)\\msiexec\.exe$
    Image|re|i: ^c:\\Windows\\Sys(tem32|WOW64)\\(schtasks|regsvr32|wevtutil|sc|netsh|lodctr|wbem\\mofcomp)\.exe$
    CommandLine|re|i: c:\\Program Files( \(x86\))?\\
  filter_hostile:
    CommandLine|re|i: \\\.\.\\|\\users\\|\\temp\\|cmd(\.exe)?\s|powershell|(\s-e(nc\w*)?\s+[a-z0-9+/]{20}|\biex\b|frombase64string|downloadstring|mshta.*(http|script:)|scrobj|javascript:)
  condition: selection and not filter_hostile
level: informational
phasegate:
  direction: innocent
  strength: strong
  domain: endpoint
  cause: authorised
  says: was run by Windows Installer to register a program that it installed in a protected
    folder
---
title: Installer tidies its tasks
id: fb689e8d-2717-50e4-a95b-f8106358e872
logsource: {product: windows, category: process_creation}
detection:
  selection:
    ParentImage|re|i: ^c:\\Windows\\Sys(tem32|WOW64)\\msiexec\.exe$
    Image|re|i: ^c:\\Windows\\Sys(tem32|WOW64)\\schtasks\.exe$
    CommandLine|re|i: \s[-/](delete|run|end|query|change)\s
  filter_action:
    CommandLine|re|i: \s[-/]tr\s|defender
  condition: selection and not filter_action
level: informational
phasegate:
  direction: innocent
  strength: moderate
  domain: endpoint
  cause: authorised
  says: was run by Windows Installer to start, change or remove a task
---
title: Installed software updates itself
id: 13e82434-8e30-59ac-9fc0-f15f29dae039
logsource: {product: windows, category: process_creation}
detection:
  selection:
    Image|re|i: ^c:\\Program Files( \(x86\))?\\(Google\\Update\\([\d.]+\\)?Google(Update|CrashHandler(64)?)|Microsoft\\EdgeUpdate\\MicrosoftEdgeUpdate|Common
      Files\\Microsoft Shared\\ClickToRun\\(Updates\\[\d.]+\\)?Office(C2RClient|ClickToRun)|Microsoft
      Office\\root\\Office16\\(SDXHelper|msoia)|Mozilla Maintenance Service\\maintenanceservice|Common
      Files\\Adobe\\ARM\\1\.0\\AdobeARM)\.exe$
    ParentImage|re|i: ^(c:\\Windows\\Sys(tem32|WOW64)\\(svchost|services|taskeng)|c:\\Program
      Files( \(x86\))?\\[\w \\.]+\\(GoogleUpdate|MicrosoftEdgeUpdate|OfficeClickToRun))\.exe$
  condition: selection
level: informational
phasegate:
  direction: innocent
  strength: strong
  domain: endpoint
  cause: faulty_rule
  says: ran as the scheduled updater of installed software, from its protected folder
---
title: Office maintains its own tasks
id: 4b983305-7f52-5f25-bdce-c7aff5cf0045
logsource: {product: windows, category: process_creation}
detection:
  selection:
    ParentImage|re|i: ^c:\\Program Files( \(x86\))?\\(Common Files\\Microsoft Shared\\ClickToRun\\(Updates\\[\d.]+\\)?OfficeClickToRun|Microsoft
      Office\\root\\integration\\integrator)\.exe$
    Image|re|i: ^c:\\Windows\\Sys(tem32|WOW64)\\schtasks\.exe$
    CommandLine|contains: Microsoft\Office\
  filter_action:
    CommandLine|contains: ' /tr '
  condition: selection and not filter_action
level: informational
phasegate:
  direction: innocent
  strength: strong
  domain: endpoint
  cause: faulty_rule
  says: was run by Office's updater to maintain its own scheduled tasks
---
title: OneDrive removes its old version
id: 227f3017-db63-5385-8dd3-07528504438d
logsource: {product: windows, category: process_creation}
detection:
  selection:
    CommandLine|re|i: ^"?c:\\Windows\\Sys(tem32|WOW64)\\cmd\.exe"? /q /c (del /q|rmdir
      /s /q) "c:\\Users\\[^\\"&|]+\\AppData\\Local\\Microsoft\\OneDrive\\[\w\\]+[\w.]*(\.\d+)*(\\\w+)*(\\OneDriveSetup\.exe)?"$
    Image|re|i: ^c:\\Windows\\Sys(tem32|WOW64)\\cmd\.exe$
  condition: selection
level: informational
phasegate:
  direction: innocent
  strength: strong
  domain: endpoint
  cause: faulty_rule
  says: was run by OneDrive's set-up to delete the previous version's files
---
title: Group Policy runs a script
id: 37259d3d-5779-5f77-b8fc-cd6b90bbaa1d
logsource: {product: windows, category: process_creation}
detection:
  selection:
    ParentImage|re|i: ^c:\\Windows\\Sys(tem32|WOW64)\\gpscript\.exe$
    CommandLine|re|i: \\\\[\w.-]+\\(sysvol|netlogon)\\
  filter_hostile:
    CommandLine|re|i: \\\.\.\\|(\s-e(nc\w*)?\s+[a-z0-9+/]{20}|\biex\b|frombase64string|downloadstring|mshta.*(http|script:)|scrobj|javascript:)
  condition: selection and not filter_hostile
level: informational
phasegate:
  direction: innocent
  strength: moderate
  domain: endpoint
  cause: authorised
  says: ran a script that Group Policy assigns from the domain's own share
---
title: Signed-in user opens an administration console
id: 64afa48e-be0c-5f66-9b45-11b074127486
logsource: {product: windows, category: process_creation}
detection:
  selection:
    ParentImage|re|i: ^c:\\Windows\\explorer\.exe$
    Image|re|i: ^c:\\Windows\\Sys(tem32|WOW64)\\(mmc|eventvwr|control|ServerManager|perfmon|resmon|msinfo32)\.exe$
  filter_writable:
    CommandLine|contains: [\Users\, \Windows\Temp\, ':\Temp\', ':\PerfLogs\']
  condition: selection and not filter_writable
level: informational
phasegate:
  direction: innocent
  strength: weak
  domain: endpoint
  cause: authorised
  says: was opened from the desktop as one of Windows' administration tools
---
title: Windows registers its own task
id: 6774eb5f-d4ec-5a36-98b3-2c4c90581ce9
logsource: {product: windows, service: security}
detection:
  selection:
    EventID: [4698, 4702]
    SubjectUserSid: [S-1-5-18, S-1-5-19, S-1-5-20]
    TaskName|startswith: \Microsoft\Windows\
  program:
    event.detail|re|i: ^"?(%(systemroot|windir)%\\system32\\|c:\\Windows\\Sys(tem32|WOW64)\\|%ProgramFiles%\\Windows
      Defender\\|c:\\(Program Files\\Windows Defender|ProgramData\\Microsoft\\Windows
      Defender\\Platform\\\d[\d.-]+)\\)(usoclient|MusNotification|MoUsoCoreWorker|sihclient|MpCmdRun|dsregcmd|deviceenroller|devicecensus|compattelrunner|wermgr|defrag)\.exe"?(\s|$)
  handler:
    event.detail|contains: ComHandler
    EventID: 4702
    TaskName|contains: \SoftwareProtectionPlatform\
  update_service:
    event.detail|re|i: ^(%(systemroot|windir)%\\system32\\|c:\\Windows\\Sys(tem32|WOW64)\\)sc\.exe
      start (wuauserv|w32time task_started)$
  filter_second_action:
    TaskContent|re|i: (?s)/Exec(>|&gt;).*Exec(>|&gt;)
  filter_second_update:
    TaskContentNew|re|i: (?s)/Exec(>|&gt;).*Exec(>|&gt;)
  filter_download:
    event.detail|contains: -DownloadFile
  condition: selection and (program or update_service or handler) and not 1 of filter*
level: informational
phasegate:
  direction: innocent
  strength: strong
  domain: endpoint
  cause: faulty_rule
  says: registered one of Windows' own tasks, which runs a Windows component
---
title: Domain controller replicates
id: c9ea905e-b395-5e1c-a3b5-e229d447d797
description: Any computer account could have been granted the right; only the built-in
  identity is certain.
logsource: {product: windows, service: security}
detection:
  selection:
    EventID: 4662
    Properties|contains: [1131f6aa-9c07-11d1-f79f-00c04fc2dcd2, 1131f6ad-9c07-11d1-f79f-00c04fc2dcd2,
      89e95b76-444d-4c62-991a-0facbeda640c]
    SubjectUserName|endswith: $
  condition: selection
level: informational
phasegate:
  direction: innocent
  strength: moderate
  domain: access
  cause: faulty_rule
  says: replicated the directory under a computer account, as domain controllers do
---
title: Directory synchronisation account replicates
id: d113042b-5b96-5992-a7b2-a41c4e93f8f7
logsource: {product: windows, service: security}
detection:
  selection:
    EventID: 4662
    Properties|contains: [1131f6aa-9c07-11d1-f79f-00c04fc2dcd2, 1131f6ad-9c07-11d1-f79f-00c04fc2dcd2,
      89e95b76-444d-4c62-991a-0facbeda640c]
    SubjectUserName|re|i: ^(MSOL|AAD)_[0-9a-f]{12}$
  condition: selection
level: informational
phasegate:
  direction: innocent
  strength: moderate
  domain: access
  cause: authorised
  says: replicated the directory as the Entra Connect synchronisation account
---
title: Set-up prepares a built-in account
id: 7b844e40-0a06-5f01-9375-db15964f4d8d
logsource: {product: windows, service: security}
detection:
  selection:
    EventID: [4720, 4722, 4724, 4725, 4726, 4728, 4729, 4731, 4732, 4733, 4735, 4738,
      4781]
    SubjectUserSid: S-1-5-18
  builtin:
    TargetSid|re|i: ^S-1-5-21-[\d-]+-(503|504)$
  member:
    MemberSid|re|i: ^S-1-5-(4|11|17|21-[\d-]+-(503|504))$
    TargetSid|re|i: ^S-1-5-(32-(545|568|581)|21-[\d-]+-513)$
  first_run:
    TargetUserName: defaultuser0
  before_naming:
    SubjectUserName: MINWINPC$
  condition: selection and (builtin or member or first_run or before_naming)
level: informational
phasegate:
  direction: innocent
  strength: strong
  domain: access
  cause: faulty_rule
  says: was Windows set-up preparing one of its built-in accounts or groups
---
title: Account made before the computer was named
id: 76b3b13b-6cfa-5aef-b95b-b506cccd80ae
logsource: {product: windows, service: security}
detection:
  selection:
    EventID: [4720, 4722, 4724, 4728, 4732, 4738]
    SubjectUserSid: S-1-5-18
    SubjectUserName|re|i: ^WIN-[0-9A-Z]{11}\$$
    SubjectDomainName: WORKGROUP
  filter_same_name:
    Computer|startswith: WIN-
  condition: selection and not filter_same_name
level: informational
phasegate:
  direction: innocent
  strength: moderate
  domain: access
  cause: authorised
  says: changed accounts as the system while the computer still had its set-up name
---
title: Built-in identity logs on
id: c936c36c-eaa5-5199-a4aa-14594e257327
logsource: {product: windows, service: security}
detection:
  service:
    EventID: 4624
    LogonType: [0, 5]
    TargetUserSid: [S-1-5-18, S-1-5-19, S-1-5-20]
  desktop:
    EventID: 4624
    TargetUserSid|startswith: [S-1-5-90-, S-1-5-96-]
  privileges:
    EventID: 4672
    SubjectUserSid|re|i: ^S-1-5-(19|20|90-[\d-]+)$
  condition: service or desktop or privileges
level: informational
phasegate:
  direction: innocent
  strength: strong
  domain: access
  cause: faulty_rule
  says: was Windows starting a service or a desktop under a built-in identity
---
title: Computer authenticates to the domain
id: 53ada74a-0f0c-5772-8d9b-3fff391e48ff
logsource: {product: windows, service: security}
detection:
  logon:
    EventID: 4624
    LogonType: 3
    AuthenticationPackageName: Kerberos
    TargetUserName|endswith: $
  policy:
    EventID: [5140, 5145]
    ShareName|endswith: [\SYSVOL, \NETLOGON]
    SubjectUserName|endswith: $
  condition: logon or policy
level: informational
phasegate:
  direction: innocent
  strength: moderate
  domain: access
  cause: faulty_rule
  says: was a computer's own account using Kerberos or reading Group Policy
---
title: Windows service lists local groups
id: c690fceb-4c1f-5607-971a-3d20f3ec2a07
logsource: {product: windows, service: security}
detection:
  selection:
    EventID: [4798, 4799]
    SubjectUserSid: [S-1-5-18, S-1-5-20]
    CallerProcessName|re|i: ^(c:\\Windows\\Sys(tem32|WOW64)\\(svchost|services|VSSVC|SearchIndexer|LogonUI|consent|SrTasks|CompatTelRunner)|c:\\WindowsAzure\\(Packages[\w.-]*|GuestAgent_[\w.-]+|SecAgent)\\(GuestAgent\\|Telemetry\\)?\w+)\.exe$
  condition: selection
level: informational
phasegate:
  direction: innocent
  strength: strong
  domain: access
  cause: faulty_rule
  says: listed group members as that Windows service routinely does
---
title: Time service sets the clock
id: a6ddbb5d-dfc3-5a6c-aa04-df3ebfadc450
logsource: {product: windows, service: security}
detection:
  selection:
    EventID: 4616
    SubjectUserSid: S-1-5-19
    ProcessName|re|i: ^c:\\Windows\\Sys(tem32|WOW64)\\svchost\.exe$
  condition: selection
level: informational
phasegate:
  direction: innocent
  strength: strong
  domain: access
  cause: faulty_rule
  says: was the time service correcting the clock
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
title: Console control thread
id: 42002706-3941-5ac3-a6e4-3a1f4aa48304
logsource: {product: windows, category: create_remote_thread}
detection:
  selection:
    SourceImage|re|i: ^c:\\Windows\\Sys(tem32|WOW64)\\csrss\.exe$
    StartFunction: CtrlRoutine
  condition: selection
level: informational
phasegate:
  direction: innocent
  strength: strong
  domain: endpoint
  cause: faulty_rule
  says: was Windows delivering a console signal, which starts a thread in the target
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

# Programs that Windows and its installers start routinely.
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
    Image|re|i: ^c:\\Windows\\Sys(tem32|WOW64)\\(CompatTelRunner|DeviceCensus|dsregcmd|gpupdate|wbem\\wmiadap|sppsvc|VSSVC|audiodg|CompPkgSrv|WUDFHost|InstallAgent|SppExtComObj|defrag|dxgiadaptercache|wsqmcons|wermgr|smartscreen|SearchProtocolHost|SearchFilterHost|backgroundTaskHost|TSTheme|rdpclip|AppHostRegistrationVerifier|DiskSnapshot|dmclient|lpremove|Speech_OneCore\\common\\SpeechModelDownload)\.exe$
    ParentImage|re|i: ^c:\\Windows\\Sys(tem32|WOW64)\\(svchost|services|CompatTelRunner|DeviceCensus|SearchIndexer|taskeng)\.exe$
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
    ParentImage|re|i: ^c:\\Windows\\Sys(tem32|WOW64)\\(svchost|taskeng|netsh)\.exe$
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
  installed:
    CommandLine|re|i: c:\\Program Files( \(x86\))?\\
  beside:
    CurrentDirectory|re|i: ^c:\\Program Files( \(x86\))?\\
    CommandLine|re|i: \s[-/]xml\s+"?[\w.-]+"?(\s|$)
  filter_hostile:
    CommandLine|re|i: \\\.\.\\|\\users\\|\\temp\\|cmd(\.exe)?\s|powershell|(\s-e(nc\w*)?\s+[a-z0-9+/]{20}|\biex\b|frombase64string|downloadstring|mshta.*(http|script:)|scrobj|javascript:)
  condition: selection and (installed or beside) and not filter_hostile
level: informational
phasegate:
  direction: innocent
  strength: moderate
  domain: endpoint
  cause: authorised
  says: was run by Windows Installer to register a program that it installed in a protected
    folder
---
title: Installer tidies up
id: 45ff2203-82e4-5eda-acca-1ac385329435
logsource: {product: windows, category: process_creation}
detection:
  selection:
    ParentImage|re|i: ^c:\\Windows\\Sys(tem32|WOW64)\\msiexec\.exe$
    Image|re|i: ^c:\\Windows\\Sys(tem32|WOW64)\\(schtasks|reg)\.exe$
    CommandLine|re|i: \s[-/]?(delete|run|end|query|change)\s
  filter_action:
    CommandLine|re|i: \s[-/]tr\s|defender|policies|\\services\\|\\control\\
  condition: selection and not filter_action
level: informational
phasegate:
  direction: innocent
  strength: moderate
  domain: endpoint
  cause: authorised
  says: was run by Windows Installer to tidy its tasks or settings
---
title: Installed software updates itself
id: 13e82434-8e30-59ac-9fc0-f15f29dae039
logsource: {product: windows, category: process_creation}
detection:
  selection:
    Image|re|i: ^c:\\Program Files( \(x86\))?\\(Google\\Update\\([\d.]+\\)?Google(Update|CrashHandler(64)?)|Microsoft\\EdgeUpdate\\MicrosoftEdgeUpdate|Common
      Files\\Microsoft Shared\\ClickToRun\\(Updates\\[\d.]+\\)?Office(C2RClient|ClickToRun)|Microsoft
      Office\\root\\Office16\\(SDXHelper|msoia)|Mozilla Maintenance Service\\maintenanceservice|Common
      Files\\Adobe\\ARM\\1\.0\\AdobeARM|Opera\\launcher)\.exe$
  filter_switches:
    CommandLine|contains: [-launcher, --load-extension, --remote-debugging, --headless,
      http]
  parent:
    ParentImage|re|i: ^(c:\\Windows\\Sys(tem32|WOW64)\\(svchost|services|taskeng)|c:\\Program
      Files( \(x86\))?\\[\w \\.]+\\(GoogleUpdate|MicrosoftEdgeUpdate|OfficeClickToRun))\.exe$
  condition: selection and parent and not filter_switches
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

# Routine work of antivirus, VM, monitoring and management agents.
title: Azure agent collects guest logs
id: 19b7793b-1a18-5011-b0f8-1032dfb2826e
logsource: {product: windows, category: process_creation}
detection:
  selection:
    ParentImage|re|i: ^c:\\WindowsAzure\\(Packages[\w.-]*|GuestAgent_[\w.-]+|SecAgent)\\(GuestAgent\\|Telemetry\\)?(WaAppAgent|WindowsAzureGuestAgent|CollectGuestLogs)\.exe$
  collector:
    Image|re|i: ^c:\\WindowsAzure\\(Packages[\w.-]*|GuestAgent_[\w.-]+|SecAgent)\\(GuestAgent\\|Telemetry\\)?(CollectGuestLogs|CollectVMHealth)\.exe$
  shell:
    ParentImage|endswith: \CollectGuestLogs.exe
    Image|re|i: ^c:\\Windows\\Sys(tem32|WOW64)\\(cmd|conhost)\.exe$
    CommandLine|re|i: ^"?cmd(\.exe)?"?\s*$|^\S+conhost\.exe 0x[0-9a-f]+( -ForceV1)?$
  condition: selection and (collector or shell)
level: informational
phasegate:
  direction: innocent
  strength: strong
  domain: endpoint
  cause: faulty_rule
  says: ran as the Azure VM agent's periodic log collection
---
title: Monitoring agent runs its own script
id: 61a13610-3e95-510c-a4c6-d2e2d7eb0a6a
logsource: {product: windows, category: process_creation}
detection:
  selection:
    ParentImage|re|i: ^c:\\Program Files( \(x86\))?\\Microsoft Monitoring Agent\\Agent\\MonitoringHost\.exe$
    Image|re|i: ^c:\\Windows\\Sys(tem32|WOW64)\\cscript\.exe$
    CommandLine|re|i: ^"?[^"]*cscript\.exe"?\s+//?nologo\s+"?(c:\\Program Files( \(x86\))?\\Microsoft
      Monitoring Agent\\Agent\\Health Service State\\[\w \\]+\\)?[\w.]+\.(vbs|js)"?(\s|$)
  condition: selection
level: informational
phasegate:
  direction: innocent
  strength: strong
  domain: endpoint
  cause: faulty_rule
  says: ran a management-pack script for the Microsoft Monitoring Agent
---
title: Defender updates or scans
id: 829b82af-69ef-50ee-8803-4beb9e8890b3
logsource: {product: windows, category: process_creation}
detection:
  selection:
    Image|re|i: ^(c:\\(Program Files\\Windows Defender|ProgramData\\Microsoft\\Windows
      Defender\\Platform\\\d[\d.-]+)\\(MpCmdRun|NisSrv|MsMpEng)|c:\\Windows\\Sys(tem32|WOW64)\\MpSigStub|c:\\Windows\\SoftwareDistribution\\Download\\Install\\AM_\w+[\d.]*)\.exe$
    ParentImage|re|i: ^(c:\\(Program Files\\Windows Defender|ProgramData\\Microsoft\\Windows
      Defender\\Platform\\\d[\d.-]+)\\(MsMpEng|MpCmdRun)|c:\\Windows\\Sys(tem32|WOW64)\\(svchost|services|wuauclt)|c:\\Windows\\SoftwareDistribution\\Download\\Install\\AM_\w+[\d.]*)\.exe$
  filter_abuse:
    CommandLine|contains: [-DownloadFile, -RemoveDefinitions]
  condition: selection and not filter_abuse
level: informational
phasegate:
  direction: innocent
  strength: strong
  domain: endpoint
  cause: faulty_rule
  says: ran as Microsoft Defender's own update or scan
---
title: Endpoint sensor runs its collection script
id: 836b3b5f-26d0-5cd9-aeba-b5c97f6e2ced
logsource: {product: windows, category: process_creation}
detection:
  selection:
    ParentImage|re|i: ^c:\\Program Files( \(x86\))?\\Windows Defender Advanced Threat
      Protection\\(SenseIR|MsSense|SenseCM)\.exe$
    CommandLine|contains: :\ProgramData\Microsoft\Windows Defender Advanced Threat Protection\
  filter_hostile:
    CommandLine|re|i: \\\.\.\\|downloadstring|\biex\b
  condition: selection and not filter_hostile
level: informational
phasegate:
  direction: innocent
  strength: strong
  domain: endpoint
  cause: faulty_rule
  says: ran a collection script for Defender for Endpoint
---
title: Management agent runs a deployment
id: 5071599b-0bb2-5b06-b396-4eed782ac518
description: An intruder who controls the management server looks the same, so this is
  never strong.
logsource: {product: windows, category: process_creation}
detection:
  selection:
    ParentImage|re|i: ^(c:\\Windows\\CCM\\CcmExec|c:\\Program Files( \(x86\))?\\Microsoft
      Intune Management Extension\\(AgentExecutor|Microsoft\.Management\.Services\.IntuneWindowsAgent))\.exe$
    CommandLine|contains: [':\Windows\CCM\', ':\Windows\ccmcache\', ':\Windows\IMECache\',
      \Microsoft Intune Management Extension\]
  filter_hostile:
    CommandLine|re|i: \\\.\.\\|(\s-e(nc\w*)?\s+[a-z0-9+/]{20}|\biex\b|frombase64string|downloadstring|mshta.*(http|script:)|scrobj|javascript:)
  condition: selection and not filter_hostile
level: informational
phasegate:
  direction: innocent
  strength: moderate
  domain: endpoint
  cause: authorised
  says: was started by the organisation's device management agent
---
title: Azure extension runs its own program
id: fbab8f2f-a584-554e-96c7-ab42d8ae9a56
description: The run-command and custom-script extensions run whatever they are sent,
  and are left out.
logsource: {product: windows, category: process_creation}
detection:
  selection:
    Image|re|i: ^c:\\Packages\\Plugins\\Microsoft\.(Azure\.(NetworkWatcher|Security|Monitor|Diagnostics|Geneva)|EnterpriseCloud\.Monitoring|GuestConfiguration)[\w.]*\\
    ParentImage|re|i: ^(c:\\Packages\\Plugins\\Microsoft\.(Azure\.(NetworkWatcher|Security|Monitor|Diagnostics|Geneva)|EnterpriseCloud\.Monitoring|GuestConfiguration)[\w.]*\\|c:\\WindowsAzure\\(Packages[\w.-]*|GuestAgent_[\w.-]+|SecAgent)\\(GuestAgent\\|Telemetry\\)?\w+\.exe$|c:\\Windows\\Sys(tem32|WOW64)\\(services|cmd)\.exe$)
  filter_traversal:
    Image|contains: \..\
  condition: selection and not filter_traversal
level: informational
phasegate:
  direction: innocent
  strength: moderate
  domain: endpoint
  cause: faulty_rule
  says: ran as part of an Azure monitoring or security extension
---
title: Guest tools run their power script
id: 407ff93b-72d1-5279-9859-b1cd9a4bbf21
logsource: {product: windows, category: process_creation}
detection:
  selection:
    ParentImage|re|i: ^c:\\Program Files( \(x86\))?\\VMware\\VMware Tools\\vmtoolsd\.exe$
  script:
    CommandLine|re|i: ^c:\\Windows\\Sys(tem32|WOW64)\\cmd\.exe /c "+c:\\Program Files(
      \(x86\))?\\VMware\\VMware Tools\\\w+-vm-default\.bat"+$
  display:
    Image|re|i: ^c:\\Program Files( \(x86\))?\\VMware\\VMware Tools\\VMwareResolutionSet\.exe$
  condition: selection and (script or display)
level: informational
phasegate:
  direction: innocent
  strength: strong
  domain: endpoint
  cause: faulty_rule
  says: ran the hypervisor guest tools' own power script or display helper
---
title: Defender installs its scan driver
id: e090bf0c-1aab-584d-8d38-65fcb75e306f
logsource: {product: phasegate}
detection:
  source:
    event.kind: service
    event.action: service installed
  selection:
    event.detail|re|i: ^(\\\?\?\\)?c:\\ProgramData\\Microsoft\\(Windows Defender|Microsoft
      Antimalware)\\Definition Updates\\\{[0-9a-f-]+\}\\MpKsl\w+\.sys$
  condition: source and selection
level: informational
phasegate:
  direction: innocent
  strength: strong
  domain: endpoint
  cause: faulty_rule
  says: installed Microsoft Defender's own driver from its protected folder
---
title: Windows or its antivirus opens a process
id: 61ede3ea-f7e1-55f1-81f4-f8efd442e45c
logsource: {product: windows, category: process_access}
detection:
  selection:
    SourceImage|re|i: ^(c:\\Windows\\Sys(tem32|WOW64)\\(csrss|wininit|lsass|services|smss|svchost|MRT|wbem\\wmiprvse)|c:\\(Program
      Files\\Windows Defender|ProgramData\\Microsoft\\Windows Defender\\Platform\\\d[\d.-]+)\\MsMpEng|c:\\Program
      Files( \(x86\))?\\Windows Defender Advanced Threat Protection\\MsSense|c:\\Windows\\Sysmon(64)?)\.exe$
  filter_injected:
    CallTrace|contains: [UNKNOWN, dbghelp, dbgcore, comsvcs]
  filter_service_host:
    SourceImage|endswith: [\svchost.exe, \wmiprvse.exe]
  condition: selection and not 1 of filter*
level: informational
phasegate:
  direction: innocent
  strength: strong
  domain: endpoint
  cause: faulty_rule
  says: opened the process as Windows' own components and antivirus routinely do
---
title: Installed program only queries a process
id: ff2bbcba-57c5-5183-bd2f-0ca50e2fdd2f
logsource: {product: windows, category: process_access}
detection:
  selection:
    SourceImage|re|i: ^(c:\\Windows\\Sys(tem32|WOW64)\\(wbem\\)?|c:\\WindowsAzure\\(Packages[\w.-]*|GuestAgent_[\w.-]+|SecAgent)\\(GuestAgent\\|Telemetry\\)?|c:\\Program
      Files( \(x86\))?\\([\w ()-]+[\w .()-]*\\)+)[\w.-]+\.exe$
    TargetImage|endswith: [\lsass.exe, \winlogon.exe]
    GrantedAccess: ['0x400', '0x1000', '0x1400', '0x2000', '0x3000', '0x100000', '0x101000',
      '0x101400']
  filter_shell:
    SourceImage|endswith: [\cmd.exe, \powershell.exe, \pwsh.exe, \wscript.exe, \cscript.exe,
      \mshta.exe, \rundll32.exe, \regsvr32.exe, \taskmgr.exe]
  condition: selection and not filter_shell
level: informational
phasegate:
  direction: innocent
  strength: strong
  domain: endpoint
  cause: faulty_rule
  says: asked only for a process's name and status, with no right to read its memory
---
title: Agent lists running processes
id: f4528b7c-d6c3-5eea-952a-c83184cc414d
logsource: {product: windows, category: process_access}
detection:
  selection:
    SourceImage|re|i: ^(c:\\WindowsAzure\\(Packages[\w.-]*|GuestAgent_[\w.-]+|SecAgent)\\(GuestAgent\\|Telemetry\\)?\w+|c:\\Windows\\Sys(tem32|WOW64)\\(wbem\\wmiprvse|VBoxService)|c:\\Program
      Files( \(x86\))?\\(Microsoft Monitoring Agent\\Agent|VMware\\VMware Tools)\\\w+)\.exe$
    GrantedAccess: ['0x1410', '0x410', '0x101410']
  filter_dump:
    CallTrace|contains: [dbghelp, dbgcore, comsvcs]
  condition: selection and not filter_dump
level: informational
phasegate:
  direction: innocent
  strength: strong
  domain: endpoint
  cause: faulty_rule
  says: listed running processes as that monitoring agent routinely does
---
title: Agent calls the cloud platform
id: 5ab32deb-38ad-5366-a5b8-8d9ab304d314
logsource: {product: windows, category: network_connection}
detection:
  selection:
    Image|re|i: ^(c:\\WindowsAzure\\(Packages[\w.-]*|GuestAgent_[\w.-]+|SecAgent)\\(GuestAgent\\|Telemetry\\)?\w+\.exe$|c:\\Packages\\Plugins\\Microsoft\.(Azure\.(NetworkWatcher|Security|Monitor|Diagnostics|Geneva)|EnterpriseCloud\.Monitoring|GuestConfiguration)[\w.]*\\|c:\\Program
      Files( \(x86\))?\\Amazon\\(SSM|EC2Launch)\\[\w-]+\.exe$)
    DestinationIp: [168.63.129.16, 169.254.169.254]
  condition: selection
level: informational
phasegate:
  direction: innocent
  strength: strong
  domain: endpoint
  cause: faulty_rule
  says: contacted the cloud platform's own endpoint from its VM agent
---
title: Agent works with its own files or libraries
id: 84e1635e-6193-5e1c-9fd0-38e455472250
logsource: {product: phasegate}
detection:
  selection:
    event.kind: [file, registry, image_load, pipe, dns, network]
    event.process|re|i: ^(c:\\WindowsAzure\\(Packages[\w.-]*|GuestAgent_[\w.-]+|SecAgent)\\(GuestAgent\\|Telemetry\\)?(WaAppAgent|WindowsAzureGuestAgent|CollectGuestLogs|WindowsAzureNetAgent|WindowsAzureTelemetryService)|c:\\(Program
      Files\\Windows Defender|ProgramData\\Microsoft\\Windows Defender\\Platform\\\d[\d.-]+)\\(MsMpEng|NisSrv)|c:\\Program
      Files( \(x86\))?\\Microsoft Monitoring Agent\\Agent\\(HealthService|MonitoringHost))\.exe$
  filter_exclusion:
    event.object|contains: [\Exclusions\, \Disable]
  condition: selection and not filter_exclusion
level: informational
phasegate:
  direction: innocent
  strength: moderate
  domain: endpoint
  cause: faulty_rule
  says: was the routine work of an antivirus, VM or monitoring agent in its protected
    folder

# Routine logons, replication and account changes by Windows itself.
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
  ticket:
    EventID: 4769
    TargetUserName|contains: $@
    TicketOptions: '0x40810000'
    TicketEncryptionType: '0x12'
    TransmittedServices: '-'
  condition: logon or policy or ticket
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
title: Core service uses its privileges
id: d077204a-b87b-53a5-b548-799abc460a23
logsource: {product: windows, service: security}
detection:
  selection:
    EventID: [4656, 4663, 4670, 4673, 4674, 4703]
    SubjectUserSid: [S-1-5-18, S-1-5-19, S-1-5-20]
    ProcessName|re|i: ^(c:\\Windows\\Sys(tem32|WOW64)\\(lsass|services|svchost|csrss|wininit)|c:\\(Program
      Files\\Windows Defender|ProgramData\\Microsoft\\Windows Defender\\Platform\\\d[\d.-]+)\\MsMpEng|c:\\Windows\\winsxs\\[\w.-]+\\TiWorker|c:\\Windows\\Sysmon(64)?|c:\\WindowsAzure\\GuestAgent_[\w.-]+\\CollectGuestLogs)\.exe$
  filter_service_control:
    ObjectServer: SC Manager
  condition: selection and not filter_service_control
level: informational
phasegate:
  direction: innocent
  strength: moderate
  domain: access
  cause: faulty_rule
  says: was a core Windows service using its own privileges
---
title: Windows signs in its desktop identities
id: b55384cb-3729-5fa0-9791-2b3d0b8276cb
logsource: {product: windows, service: security}
detection:
  selection:
    EventID: 4648
    SubjectUserSid: S-1-5-18
    TargetDomainName: [Window Manager, Font Driver Host]
    ProcessName|re|i: ^c:\\Windows\\Sys(tem32|WOW64)\\(winlogon|wininit)\.exe$
  condition: selection
level: informational
phasegate:
  direction: innocent
  strength: strong
  domain: access
  cause: faulty_rule
  says: was Windows signing in the identities of its own window manager and font host
---
title: Policy turns auditing on
id: b0e72821-fa83-525f-afc3-7dac36248e6d
logsource: {product: windows, service: security}
detection:
  selection:
    EventID: 4719
    SubjectUserSid: S-1-5-18
    AuditPolicyChanges|contains: ['%%8449', '%%8451']
  filter_removed:
    AuditPolicyChanges|contains: ['%%8448', '%%8450']
  condition: selection and not filter_removed
level: informational
phasegate:
  direction: innocent
  strength: moderate
  domain: access
  cause: faulty_rule
  says: was the system applying a policy that adds auditing

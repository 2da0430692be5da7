# Windows: accounts, groups and logons.
title: Account named to pass as another kind
id: a99de23a-e6ee-597f-bbc6-367179970c55
tags: [attack.t1036.010, attack.t1136]
logsource: {product: windows, service: security}
detection:
  hidden:
    EventID: 4720
    TargetUserName|endswith: $
  renamed:
    EventID: 4781
    OldTargetUserName|endswith: $
  kept:
    NewTargetUserName|endswith: $
  condition: hidden or (renamed and not kept)
level: high
phasegate:
  direction: suspicious
  strength: strong
  domain: access
  says: named a user like a computer, or a computer like a user
---
title: Account created
id: f6f4a50d-c4f4-5904-8e9e-b746f7b0956e
tags: [attack.t1136]
logsource: {product: windows, service: security}
detection:
  selection:
    EventID: [4720, 4741]
  condition: selection
level: low
phasegate:
  direction: suspicious
  strength: weak
  domain: access
  says: created an account
---
title: Member added to a privileged group
id: 29ea603b-1317-50e8-b308-40e2318f26e7
tags: [attack.t1098.007]
logsource: {product: windows, service: security}
detection:
  selection:
    EventID: [4728, 4732, 4756]
  sid:
    TargetSid|re|i: ^S-1-5-(32-(544|548|549|551|555|580)|21-[\d-]+-(512|518|519|520))$
  name:
    TargetUserName: [DnsAdmins, Organization Management]
  condition: selection and (sid or name)
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: access
  says: added an account to a privileged group
---
title: Dangerous privilege assigned
id: e44fe3cb-724a-58da-9c1d-38eb083f9644
tags: [attack.t1134, attack.t1098]
logsource: {product: windows, service: security}
detection:
  selection:
    EventID: 4704
    PrivilegeList|contains: [SeDebugPrivilege, SeTcbPrivilege, SeEnableDelegationPrivilege,
      SeCreateTokenPrivilege, SeLoadDriverPrivilege, SeBackupPrivilege, SeTakeOwnershipPrivilege]
  condition: selection
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: access
  says: assigned a privilege that amounts to control of the system
---
title: Built-in account enabled
id: d70939e3-9273-5d41-a0f0-15695b18d0df
tags: [attack.t1078.001]
logsource: {product: windows, service: security}
detection:
  selection:
    EventID: 4722
    TargetSid|re|i: ^S-1-5-21-[\d-]+-50[01]$
  condition: selection
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: access
  says: enabled the built-in guest or administrator account
---
title: Administrator's password reset
id: fa415455-496b-54f7-9a60-703226643b5f
tags: [attack.t1098]
logsource: {product: windows, service: security}
detection:
  selection:
    EventID: 4724
  builtin:
    TargetSid|re|i: ^S-1-5-21-[\d-]+-500$
  computer:
    TargetUserName|endswith: $
  filter_machine:
    SubjectUserName|endswith: $
  condition: selection and (builtin or computer) and not filter_machine
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: access
  says: reset the password of the built-in administrator or of a computer
---
title: Unknown logon process registered
id: 763ee70e-40af-5827-b0f2-824526c8f228
tags: [attack.t1558]
logsource: {product: windows, service: security}
detection:
  selection:
    EventID: 4611
    LogonProcessName: User32LogonProcesss
  condition: selection
level: high
phasegate:
  direction: suspicious
  strength: strong
  domain: access
  says: registered a logon process under a name that ticket-stealing tools use
---
title: Certificate requested for another identity
id: d8f91f11-dbd3-51ac-be84-ebe13d4cf992
tags: [attack.t1649]
logsource: {product: windows, service: security}
detection:
  selection:
    EventID: [4886, 4887]
    Attributes|re|i: san:\s*upn=
  condition: selection
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: access
  says: requested a certificate in another account's name
---
title: One host tries many accounts' credentials (one event)
id: 970cd2aa-9a4b-59d2-b7e6-f8ff86ce5c26
name: one_host_tries_many_accounts_credentials_event
logsource: {product: windows, service: security}
detection:
  selection:
    EventID: 4648
  filter_machine:
    SubjectUserName|endswith: $
  condition: selection and not filter_machine
---
title: One host tries many accounts' credentials
id: 882540dd-e970-5089-bc7c-a2dbb4955cb5
tags: [attack.t1110.003]
correlation:
  type: value_count
  rules:
    - one_host_tries_many_accounts_credentials_event
  group-by: [Computer, SubjectUserName]
  timespan: 5m
  condition: {gte: 10, field: TargetUserName}
level: high
phasegate:
  direction: suspicious
  strength: strong
  domain: access
  says: tried the credentials of many accounts from one session
---
title: Logon with injected credentials
id: 91c3b7bd-67d7-53ba-9729-04a58de43902
tags: [attack.t1550.002]
logsource: {product: windows, service: security}
detection:
  selection:
    EventID: 4624
    LogonType: 9
    LogonProcessName|startswith: seclogo
  condition: selection
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: access
  says: started a session with other network credentials, as pass-the-hash does
---
title: Remote desktop through a tunnel
id: a1186c66-e97c-5b91-8c4d-5219f77764f0
tags: [attack.t1572, attack.t1021.001]
logsource: {product: windows, service: security}
detection:
  selection:
    EventID: 4624
    LogonType: 10
    IpAddress: [127.0.0.1, '::1']
  condition: selection
level: high
phasegate:
  direction: suspicious
  strength: strong
  domain: access
  says: logged on by remote desktop from the host's own loopback address, as through a
    tunnel
---
title: Windows password guessing (one event)
id: 474cf85e-95d8-5646-b6da-f5f159bebdcb
name: windows_password_guessing_event
logsource: {product: windows, service: security}
detection:
  selection:
    EventID: [4625, 4771]
  condition: selection
---
title: Windows password guessing
id: 55ada569-d804-5166-80ca-94d77e134483
tags: [attack.t1110.001]
correlation:
  type: event_count
  rules: [windows_password_guessing_event]
  group-by: [Computer, TargetUserName]
  timespan: 5m
  condition: {gte: 10}
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: access
  says: failed to log on many times in a few minutes
---
title: Windows password spraying (one event)
id: 5341881a-a54f-5956-be19-e0719ee9d942
name: windows_password_spraying_event
logsource: {product: windows, service: security}
detection:
  attempt:
    EventID: [4625, 4771]
  unknown_user:
    EventID: 4768
    Status: '0x6'
  condition: attempt or unknown_user
---
title: Windows password spraying
id: 68be4b75-cf5f-5abc-9766-258f22bf935c
tags: [attack.t1110.003]
correlation:
  type: value_count
  rules: [windows_password_spraying_event]
  group-by: [Computer, IpAddress]
  timespan: 10m
  condition: {gte: 8, field: TargetUserName}
level: high
phasegate:
  direction: suspicious
  strength: strong
  domain: access
  says: failed to log on to many accounts from one address

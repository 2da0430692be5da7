# Two events that are each ordinary, and telling only one after the other.
title: Computer account logs on with NTLM (one event)
id: ced0bcc4-7362-5409-8e73-965cb51f9c9a
name: computer_ntlm_logon
logsource: {product: windows, service: security}
detection:
  selection:
    EventID: 4624
    AuthenticationPackageName: NTLM
    TargetUserName|endswith: $
  condition: selection
---
title: Directory replicated (one event)
id: f95b0b7e-8393-56f8-9040-0c113166f4b8
name: directory_replicated
logsource: {product: windows, service: security}
detection:
  selection:
    EventID: 4662
    Properties|contains: [1131f6aa-9c07-11d1-f79f-00c04fc2dcd2, 1131f6ad-9c07-11d1-f79f-00c04fc2dcd2]
  condition: selection
---
title: Directory replicated with a computer's hash
id: ced0d25b-6b50-5bae-bb71-bb8291970e89
description: Domain controllers authenticate to each other with Kerberos.
tags: [attack.t1003.006, attack.t1550.002]
correlation:
  type: temporal
  rules: [computer_ntlm_logon, directory_replicated]
  group-by: [event.host, event.session]
  timespan: 1h
level: high
phasegate:
  direction: suspicious
  strength: strong
  domain: access
  says: replicated directory secrets under a computer account that had logged on with NTLM
---
title: Task created by a user (one event)
id: e9da804e-b8a6-5655-9651-874dd1b614b0
name: task_created_by_user
logsource: {product: windows, service: security}
detection:
  selection:
    EventID: 4698
  filter_machine:
    SubjectUserName|endswith: $
  condition: selection and not filter_machine
---
title: Task deleted (one event)
id: f777d2ec-107d-5b3b-a813-8464c3c013af
name: task_deleted
logsource: {product: windows, service: security}
detection:
  selection:
    EventID: 4699
  condition: selection
---
title: Task used once and removed
id: 250427da-d2c9-5678-9f10-84011b4b8ff4
tags: [attack.t1053.005, attack.t1070.009]
correlation:
  type: temporal_ordered
  rules: [task_created_by_user, task_deleted]
  group-by: [event.host, TaskName]
  timespan: 1m
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: endpoint
  says: created a task and deleted it within a minute, as remote execution tools do
---
title: Account created by a user (one event)
id: a6f6b164-1adf-5e37-ba48-1f804172e3fe
name: account_created_by_user
logsource: {product: windows, service: security}
detection:
  selection:
    EventID: 4720
  filter_machine:
    SubjectUserName|endswith: $
  condition: selection and not filter_machine
---
title: Account deleted (one event)
id: 5496cde7-fb5f-597b-a289-fd7ed6031605
name: account_deleted
logsource: {product: windows, service: security}
detection:
  selection:
    EventID: 4726
  condition: selection
---
title: Short-lived account
id: 786a8ddd-52be-5d82-a819-71c7f8c1616f
tags: [attack.t1136, attack.t1070.009]
correlation:
  type: temporal_ordered
  rules: [account_created_by_user, account_deleted]
  group-by: [event.host, TargetSid]
  timespan: 1h
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: access
  says: created an account and deleted it within an hour

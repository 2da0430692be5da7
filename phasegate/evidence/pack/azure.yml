# Azure Activity and Defender alerts.
title: Access elevated to every subscription
id: fa28a4e6-8662-5cb9-bb63-59ab5fd0f87b
tags: [attack.t1098.003]
logsource: {product: azure, service: activitylogs}
detection:
  selection:
    event.action|contains: Microsoft.Authorization/elevateAccess
  condition: selection
level: high
phasegate:
  direction: suspicious
  strength: strong
  domain: cloud
  says: elevated itself to manage access to every subscription
---
title: Azure logging or protection removed
id: 84aae83a-877d-52b2-8b01-586de9c67e2c
tags: [attack.t1562.008]
logsource: {product: azure, service: activitylogs}
detection:
  selection:
    event.action|endswith: [diagnosticSettings/delete, activityLogAlerts/delete, flowLogs/delete,
      alertRules/delete, Authorization/locks/delete, OperationalInsights/workspaces/delete]
  condition: selection
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: cloud
  says: removed diagnostic logging, an alert rule or a resource lock
---
title: Command run on an Azure machine
id: 8045c218-d8e6-5c71-aae4-8eb8c0185c89
tags: [attack.t1651]
logsource: {product: azure, service: activitylogs}
detection:
  selection:
    event.action|endswith: [/runCommand/action, /runCommands/write, serialPorts/connect/action]
  condition: selection
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: cloud
  says: ran a command on a virtual machine through the control plane
---
title: Azure disk exported
id: 45109caa-c64d-5b7a-a7b9-d0edd05ca364
tags: [attack.t1537]
logsource: {product: azure, service: activitylogs}
detection:
  selection:
    event.action|endswith: /beginGetAccess/action
  condition: selection
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: cloud
  says: made a download link for a disk or snapshot
---
title: Azure role assigned or keys listed
id: 08b2e4e5-7d61-55fc-957d-85f9b7953461
tags: [attack.t1098.003, attack.t1552]
logsource: {product: azure, service: activitylogs}
detection:
  selection:
    event.action|endswith: [roleAssignments/write, /listKeys/action, vaults/accessPolicies/write,
      listClusterAdminCredential/action]
  condition: selection
level: low
phasegate:
  direction: suspicious
  strength: weak
  domain: cloud
  says: assigned a role or read access keys
---
title: Security product raised a serious alert
id: b701dad8-b60f-575a-8349-c5b55567adf4
tags: [attack.t1204]
logsource: {product: phasegate}
detection:
  selection:
    event.kind: alert
    event.source: defender
    Severity: [High, Medium]
  condition: selection
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: endpoint
  says: was named in a medium or high severity alert of a security product

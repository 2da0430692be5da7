# Linux: sshd, sudo and account logs.
title: SSH password guessing (one event)
id: 096423d7-7d12-5275-aeb3-db4ba6a19413
name: ssh_password_guessing_event
logsource: {product: linux}
detection:
  selection:
    event.kind: logon
    event.outcome: failure
  condition: selection
---
title: SSH password guessing
id: 72f6a8cd-c259-5a34-b4fe-cdc61d451f93
tags: [attack.t1110.001]
correlation:
  type: event_count
  rules: [ssh_password_guessing_event]
  group-by: [event.host, event.src_ip]
  timespan: 10m
  condition: {gte: 10}
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: access
  says: failed to log in over SSH many times in a few minutes
---
title: SSH account guessing (one event)
id: 0d671d3e-c37c-5637-bc3c-3725d1cf4e89
name: ssh_account_guessing_event
logsource: {product: linux}
detection:
  selection:
    event.kind: logon
    event.outcome: failure
  condition: selection
---
title: SSH account guessing
id: 7350436c-62d1-58d9-87d4-b6d1437debab
tags: [attack.t1110.003]
correlation:
  type: value_count
  rules: [ssh_account_guessing_event]
  group-by: [event.host, event.src_ip]
  timespan: 10m
  condition: {gte: 5, field: event.actor}
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: access
  says: tried many account names over SSH
---
title: Root or a service account logs in with a password
id: 0fe954c9-42dd-50ef-a5f9-9e6b68261b13
tags: [attack.t1078.003]
logsource: {product: linux}
detection:
  selection:
    event.detail|re|i: ^Accepted (password|keyboard-interactive\S*) for (root|www-data|nobody|daemon|postgres|mysql|tomcat|oracle)
      from
  condition: selection
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: access
  says: logged in to root or a service account with a password
---
title: Sudo refused
id: f8fe8668-7287-5318-9ee4-e0a8726f5e55
tags: [attack.t1548.003]
logsource: {product: linux}
detection:
  selection:
    event.detail|contains: [NOT in sudoers, command not allowed]
  condition: selection
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: access
  says: tried sudo without the right to
---
title: Second root account
id: e232e8d5-5692-52bc-9363-7ef9fd5bde23
tags: [attack.t1136.001]
logsource: {product: linux}
detection:
  selection:
    event.detail|re|i: '^new user: name=[^,]+, UID=0,'
  condition: selection
level: high
phasegate:
  direction: suspicious
  strength: strong
  domain: access
  says: created an account with root's user id
---
title: Account added to an administrators' group
id: 49a6ed12-0232-519e-b5cb-111720df2769
tags: [attack.t1098.007]
logsource: {product: linux}
detection:
  selection:
    event.detail|re|i: ^add '[^']+' to group '(sudo|wheel|root|admin|docker)'
  condition: selection
level: low
phasegate:
  direction: suspicious
  strength: weak
  domain: access
  says: added an account to a group with root rights

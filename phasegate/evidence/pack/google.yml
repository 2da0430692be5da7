# Google Workspace and Google Cloud audit logs.
title: Workspace administrator role granted
id: 949f9667-8f5e-56af-8e76-881afbe79691
tags: [attack.t1098.003]
logsource: {product: google_workspace}
detection:
  selection:
    eventName: [GRANT_ADMIN_PRIVILEGE, ASSIGN_ROLE, GRANT_DELEGATED_ADMIN_PRIVILEGES]
  condition: selection
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: access
  says: granted an administrator role
---
title: Domain-wide delegation granted
id: a2d57293-8dc8-5fbe-80f5-2791c2675aee
tags: [attack.t1098.003]
logsource: {product: google_workspace}
detection:
  selection:
    eventName: AUTHORIZE_API_CLIENT_ACCESS
  condition: selection
level: high
phasegate:
  direction: suspicious
  strength: strong
  domain: access
  says: let an application act as any user of the domain
---
title: Two-step verification turned off
id: afaecbf7-daac-5c7e-a1c6-bc3233d5f1d6
tags: [attack.t1556.006]
logsource: {product: google_workspace}
detection:
  selection:
    eventName: [2sv_disable, TURN_OFF_2_STEP_VERIFICATION, UNENROLL_USER_FROM_STRONG_AUTH]
  condition: selection
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: access
  says: turned off two-step verification
---
title: Google flagged the sign-in
id: c0b7f6ee-b1d4-5bbb-956f-91535acacad3
tags: [attack.t1078.004]
logsource: {product: google_workspace}
detection:
  selection:
    eventName: [suspicious_login*, suspicious_programmatic_login, account_disabled_hijacked,
      account_disabled_password_leak, gov_attack_warning]
  condition: selection
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: access
  says: was flagged by Google as suspicious or compromised
---
title: Workspace mail forwarded or exported
id: 8d25460b-f857-57f8-a147-d8ff16df9bc4
tags: [attack.t1114.003]
logsource: {product: google_workspace}
detection:
  selection:
    eventName: [email_forwarding_out_of_domain, CREATE_EMAIL_MONITOR, REQUEST_MAILBOX_DUMP,
      CUSTOMER_TAKEOUT_CREATED]
  condition: selection
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: access
  says: forwarded mail outside the domain or exported data
---
title: Google Cloud resource made public
id: a0b2c37a-f58e-534c-9c70-1abbf6da3624
tags: [attack.t1530]
logsource: {product: gcp, service: gcp.audit}
detection:
  selection:
    event.action|contains: [SetIamPolicy, setIamPermissions]
    protoPayload.serviceData.policyDelta.bindingDeltas|re|i: '"ADD".*"all(Authenticated)?Users"'
  condition: selection
level: high
phasegate:
  direction: suspicious
  strength: strong
  domain: cloud
  says: opened a resource to everyone
---
title: Powerful Google Cloud role granted
id: 1d128660-060c-582b-ab08-f1724cf6a077
tags: [attack.t1098.003]
logsource: {product: gcp, service: gcp.audit}
detection:
  selection:
    event.action|contains: SetIamPolicy
    protoPayload.serviceData.policyDelta.bindingDeltas|re|i: '"ADD".*"roles/(owner|editor|iam\.serviceAccountTokenCreator|iam\.securityAdmin)"'
  condition: selection
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: cloud
  says: granted an owner, editor or impersonation role
---
title: Service account key created
id: e3cb6601-6a38-5056-b626-dd64d9b0499e
tags: [attack.t1098.001]
logsource: {product: gcp, service: gcp.audit}
detection:
  selection:
    event.action|endswith: [CreateServiceAccountKey, UploadServiceAccountKey]
  condition: selection
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: cloud
  says: created a service account key
---
title: Google Cloud logging removed
id: ecac7943-fee6-5a05-8d4d-0182515bf204
tags: [attack.t1562.008]
logsource: {product: gcp, service: gcp.audit}
detection:
  selection:
    event.action|re|i: ^google\.logging\..*\.(DeleteSink|DeleteBucket|DeleteLog|CreateExclusion)$
  condition: selection
level: high
phasegate:
  direction: suspicious
  strength: strong
  domain: cloud
  says: deleted or filtered a log sink
---
title: Instance keys or start-up script changed
id: 550bcfa8-efc6-5ad6-a0ac-2578a69762d4
tags: [attack.t1098.004, attack.t1651]
logsource: {product: gcp, service: gcp.audit}
detection:
  selection:
    event.action|endswith: [.setMetadata, .setCommonInstanceMetadata]
    protoPayload|contains: [ssh-keys, startup-script]
  condition: selection
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: cloud
  says: changed an instance's SSH keys or start-up script
---
title: Google Cloud firewall opened
id: 3d09aaf5-e5e5-55ee-8d16-3cba48a0c8f2
tags: [attack.t1562.007]
logsource: {product: gcp, service: gcp.audit}
detection:
  selection:
    event.action|endswith: [firewalls.insert, firewalls.patch]
    protoPayload.request.sourceRanges: 0.0.0.0/0
  condition: selection
level: low
phasegate:
  direction: suspicious
  strength: weak
  domain: cloud
  says: opened a firewall to the whole internet

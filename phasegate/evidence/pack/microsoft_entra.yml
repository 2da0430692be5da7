# Entra ID (in its own logs and in Microsoft 365's).
title: Privileged directory role assigned
id: baa0f553-3767-597e-9c60-6a30bfaa7346
tags: [attack.t1098.003]
logsource: {product: phasegate}
detection:
  source:
    event.source: [entra, m365, defender]
    event.kind: [api, logon]
  selection:
    event.action|startswith: [Add member to role, Add eligible member to role]
    event.detail|re|i: (Global|Company|Privileged \w+|Application|Exchange|Security|User|Authentication|Hybrid
      Identity) Administrator
  condition: source and selection
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: access
  says: assigned a privileged directory role
---
title: Application credential added
id: 5f95b64f-e938-51cc-a641-937ee4727d08
tags: [attack.t1098.001]
logsource: {product: phasegate}
detection:
  source:
    event.source: [entra, m365, defender]
    event.kind: [api, logon]
  selection:
    event.action|contains: [Add service principal credentials, Certificates and secrets management]
  condition: source and selection
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: access
  says: added a secret or certificate to an application
---
title: Application given mail or directory rights
id: 0bc150ca-86df-5ee3-9036-af7a10795a1c
tags: [attack.t1528, attack.t1098.003]
logsource: {product: phasegate}
detection:
  source:
    event.source: [entra, m365, defender]
    event.kind: [api, logon]
  selection:
    event.action|startswith: [Consent to application, Add delegated permission grant,
      Add app role assignment to service principal, Add OAuth2PermissionGrant]
    event.detail|contains: [Mail.Read, Mail.Send, MailboxSettings.ReadWrite, full_access_as_app,
      Files.Read*.All, Directory.ReadWrite, RoleManagement.ReadWrite, AppRoleAssignment.ReadWrite,
      Application.ReadWrite]
  condition: source and selection
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: access
  says: granted an application the right to read mail or files, or to change the directory
---
title: Domain federation changed
id: 2043373c-dbfe-5acf-8f19-7148ef9c9d9f
tags: [attack.t1484.002]
logsource: {product: phasegate}
detection:
  source:
    event.source: [entra, m365, defender]
    event.kind: [api, logon]
  selection:
    event.action|startswith: [Set domain authentication, Set federation settings on domain]
  condition: source and selection
level: high
phasegate:
  direction: suspicious
  strength: strong
  domain: access
  says: changed which identity provider a domain trusts
---
title: Strong authentication disabled
id: b333768a-1fa9-5b2d-9e86-1e2476fbf41b
tags: [attack.t1556.006]
logsource: {product: phasegate}
detection:
  source:
    event.source: [entra, m365, defender]
    event.kind: [api, logon]
  selection:
    event.action|startswith: Disable Strong Authentication
  condition: source and selection
level: high
phasegate:
  direction: suspicious
  strength: strong
  domain: access
  says: turned off an account's multi-factor authentication
---
title: Conditional access or sign-in methods changed
id: 42c1e298-7583-5c8d-83cb-2d31dbc4d015
tags: [attack.t1556.009, attack.t1556.006]
logsource: {product: phasegate}
detection:
  source:
    event.source: [entra, m365, defender]
    event.kind: [api, logon]
  selection:
    event.action|startswith: [Delete conditional access policy, Update conditional access policy,
      Admin deleted security info, Admin registered security info, Add a partner to cross-tenant access]
  condition: source and selection
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: access
  says: changed a conditional access policy or another user's sign-in methods
---
title: Account taken over or created by an administrator
id: c8c01054-7f33-5f8b-9ec1-d3514de9fe1f
tags: [attack.t1098, attack.t1136.003]
logsource: {product: phasegate}
detection:
  source:
    event.source: [entra, m365, defender]
    event.kind: [api, logon]
  selection:
    event.action|re|i: ^(Add user|Reset user password|Reset password \(by admin\)|Add
      owner to (application|service principal))\.?$
  condition: source and selection
level: low
phasegate:
  direction: suspicious
  strength: weak
  domain: access
  says: created an account, reset a password or added an owner
---
title: Users deleted in bulk (one event)
id: 534a760b-9642-5fb8-a2ed-ed9986dab5f5
name: users_deleted_in_bulk_event
logsource: {product: phasegate}
detection:
  source:
    event.source: [entra, m365, defender]
    event.kind: [api, logon]
  selection:
    event.action|startswith: [Delete user, Hard Delete user]
  filter_sync:
    event.actor|startswith: Sync_
  condition: source and selection and not filter_sync
---
title: Users deleted in bulk
id: d7a3e07c-8176-5058-8e5c-e71f87ac7dbc
tags: [attack.t1531]
correlation:
  type: value_count
  rules: [users_deleted_in_bulk_event]
  group-by: [event.actor]
  timespan: 10m
  condition: {gte: 5, field: event.object}
level: high
phasegate:
  direction: suspicious
  strength: strong
  domain: access
  says: deleted many accounts within minutes
---
title: Cloud password spraying (one event)
id: 0152f6f9-a8d6-5138-ad05-e6b45581cee7
name: cloud_password_spraying_event
logsource: {product: phasegate}
detection:
  source:
    event.source: [entra, m365, defender]
    event.kind: [api, logon]
  selection:
    event.kind: logon
  entra:
    event.code: [50126, 50053, 50034]
  m365:
    LogonError: [InvalidUserNameOrPassword, IdsLocked, UserAccountNotFound]
  condition: source and selection and (entra or m365)
---
title: Cloud password spraying
id: 74c6e5da-a5f2-530e-9212-82c252e6a966
tags: [attack.t1110.003]
correlation:
  type: value_count
  rules: [cloud_password_spraying_event]
  group-by: [event.src_ip]
  timespan: 10m
  condition: {gte: 5, field: event.actor}
level: high
phasegate:
  direction: suspicious
  strength: strong
  domain: access
  says: failed to sign in to many accounts from one address
---
title: Cloud password guessing (one event)
id: e2c6deb3-0f3f-5bc8-b1fe-a4839607a2bf
name: cloud_password_guessing_event
logsource: {product: phasegate}
detection:
  source:
    event.source: [entra, m365, defender]
    event.kind: [api, logon]
  selection:
    event.kind: logon
    event.outcome: failure
  condition: source and selection
---
title: Cloud password guessing
id: 1a0d8cab-2c1a-55b6-9fb3-87b00aad19bb
tags: [attack.t1110.001]
correlation:
  type: event_count
  rules: [cloud_password_guessing_event]
  group-by: [event.actor]
  timespan: 10m
  condition: {gte: 10}
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: access
  says: failed to sign in to one account many times
---
title: One account signs in as many kinds of device (one event)
id: eb402ff3-1d97-585b-a257-dc6917af1240
name: one_account_signs_in_as_many_kinds_of_device_event
logsource: {product: phasegate}
detection:
  source:
    event.source: [entra, m365, defender]
    event.kind: [api, logon]
  selection:
    event.kind: logon
  condition: source and selection
---
title: One account signs in as many kinds of device
id: b12759f4-8799-5baa-b766-51895ac62f98
tags: [attack.t1078.004, attack.t1556.006]
correlation:
  type: value_count
  rules:
    - one_account_signs_in_as_many_kinds_of_device_event
  group-by: [event.actor, event.src_ip]
  timespan: 5m
  condition: {gte: 5, field: event.user_agent}
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: access
  says: signed in as many kinds of device within minutes, as when probing for gaps in
    MFA
---
title: Repeated MFA prompts refused (one event)
id: bd9110ed-18f9-5965-b208-6ec043d21a06
name: repeated_mfa_prompts_refused_event
logsource: {product: phasegate}
detection:
  source:
    event.source: [entra, m365, defender]
    event.kind: [api, logon]
  entra:
    event.code: 500121
  m365:
    ErrorNumber: 500121
  condition: source and (entra or m365)
---
title: Repeated MFA prompts refused
id: 98423b36-7591-508b-8f0f-eb5dea073c66
tags: [attack.t1621]
correlation:
  type: event_count
  rules: [repeated_mfa_prompts_refused_event]
  group-by: [event.actor]
  timespan: 15m
  condition: {gte: 5}
level: high
phasegate:
  direction: suspicious
  strength: strong
  domain: access
  says: had many multi-factor prompts refused or ignored
---
title: Risky or legacy sign-in
id: d2f0a456-8888-5f39-9e91-000e6fbc2346
tags: [attack.t1078.004]
logsource: {product: phasegate}
detection:
  source:
    event.source: [entra, m365, defender]
    event.kind: [api, logon]
  selection:
    event.kind: logon
  risk:
    RiskLevelDuringSignIn: high
  device_code:
    AuthenticationProtocol: deviceCode
  legacy:
    event.user_agent: BAV2ROPC
  condition: source and selection and (risk or device_code or legacy)
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: access
  says: signed in with a high risk score, a device code or a legacy protocol

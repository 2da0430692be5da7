# Windows: attacks on Active Directory.
title: Directory replication by a user account
id: d5198e5d-be3c-5f20-92c6-fc6b5ddaf85e
tags: [attack.t1003.006]
logsource: {product: windows, service: security}
detection:
  selection:
    EventID: 4662
    Properties|contains: [1131f6aa-9c07-11d1-f79f-00c04fc2dcd2, 1131f6ad-9c07-11d1-f79f-00c04fc2dcd2,
      89e95b76-444d-4c62-991a-0facbeda640c]
  filter_machine:
    SubjectUserName|endswith: $
  filter_sync:
    SubjectUserName|re|i: ^(MSOL|AAD)_[0-9a-f]{12}$
  condition: selection and not 1 of filter*
level: high
phasegate:
  direction: suspicious
  strength: strong
  domain: access
  says: replicated directory secrets although it is not a domain controller
---
title: Replication rights granted
id: 1e1acca6-e600-54e1-a4e8-ed92cf9af51f
tags: [attack.t1098, attack.t1222.001]
logsource: {product: windows, service: security}
detection:
  selection:
    EventID: 5136
    AttributeLDAPDisplayName: nTSecurityDescriptor
    ObjectClass: domainDNS
    AttributeValue|re|i: 1131f6a[ad]-9c07-11d1-f79f-00c04fc2dcd2;;S-1-5-21-[\d-]+-\d{4,}\)
  condition: selection
level: high
phasegate:
  direction: suspicious
  strength: strong
  domain: access
  says: rewrote the domain's permissions, which carry the right to replicate secrets
---
title: Sensitive directory attribute changed
id: 8408eb7c-f3c7-5227-b11d-05bb83c90e23
tags: [attack.t1098, attack.t1484.001, attack.t1556]
logsource: {product: windows, service: security}
detection:
  selection:
    EventID: 5136
  attribute:
    AttributeLDAPDisplayName: [msDS-KeyCredentialLink, msDS-AllowedToActOnBehalfOfOtherIdentity,
      msDS-AllowedToDelegateTo, servicePrincipalName, nTSecurityDescriptor, gPCMachineExtensionNames,
      scriptPath, primaryGroupID]
  filter_machine:
    SubjectUserName|endswith: $
  condition: selection and attribute and not filter_machine
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: access
  says: changed a directory attribute that grants control or delegation
---
title: AdminSDHolder changed
id: 080cca65-3922-589c-bf18-f1c8f6c18f0f
tags: [attack.t1098]
logsource: {product: windows, service: security}
detection:
  selection:
    EventID: 5136
    ObjectDN|startswith: CN=AdminSDHolder,
  condition: selection
level: high
phasegate:
  direction: suspicious
  strength: strong
  domain: access
  says: changed the permission template of every protected account
---
title: Rogue domain controller registered
id: 8f8d4298-ac92-5764-885b-08854e9770a6
tags: [attack.t1207]
logsource: {product: windows, service: security}
detection:
  selection:
    EventID: 4742
    ServicePrincipalNames|contains: [GC/, E3514235-4B06-11D1-AB04-00C04FC2DCD2/]
  filter_machine:
    SubjectUserName|endswith: [$, ANONYMOUS LOGON]
  condition: selection and not filter_machine
level: high
phasegate:
  direction: suspicious
  strength: strong
  domain: access
  says: gave a computer the service names of a domain controller
---
title: Domain backup key read
id: ba4344ea-d0c0-5bc8-82df-eeedf3605a1f
tags: [attack.t1003.004, attack.t1555]
logsource: {product: windows, service: security}
detection:
  selection:
    EventID: 4662
    ObjectType: SecretObject
    ObjectName|contains: BCKUPKEY
  filter_machine:
    SubjectUserName|endswith: $
  condition: selection and not filter_machine
level: high
phasegate:
  direction: suspicious
  strength: strong
  domain: access
  says: read the domain's DPAPI backup key
---
title: Service ticket with weak encryption
id: a2c50ce2-cff0-5518-898b-8ece39e5ceb9
tags: [attack.t1558.003]
logsource: {product: windows, service: security}
detection:
  selection:
    EventID: 4769
    TicketEncryptionType: '0x17'
  filter_machine:
    ServiceName|endswith: [$, krbtgt]
  condition: selection and not filter_machine
level: low
phasegate:
  direction: suspicious
  strength: weak
  domain: access
  says: requested a crackable RC4 ticket for a service account
---
title: Kerberoasting (one event)
id: 9d98d969-f0fd-594c-a6dc-12549713ffe4
name: kerberoasting_event
logsource: {product: windows, service: security}
detection:
  selection:
    EventID: 4769
    TicketEncryptionType: '0x17'
  filter_machine:
    ServiceName|endswith: [$, krbtgt]
  condition: selection and not filter_machine
---
title: Kerberoasting
id: 86fc1776-ce7f-510b-8b78-f94c79889df4
tags: [attack.t1558.003]
correlation:
  type: value_count
  rules: [kerberoasting_event]
  group-by: [TargetUserName]
  timespan: 10m
  condition: {gte: 5, field: ServiceName}
level: high
phasegate:
  direction: suspicious
  strength: strong
  domain: access
  says: requested crackable tickets for many service accounts
---
title: Ticket issued without pre-authentication
id: e1d6aba1-6512-506e-b69a-c762e8f37de0
tags: [attack.t1558.004]
logsource: {product: windows, service: security}
detection:
  selection:
    EventID: 4768
    PreAuthType: 0
    TicketEncryptionType: '0x17'
  condition: selection
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: access
  says: obtained a crackable ticket without pre-authentication
---
title: Account protection weakened
id: ba40c717-0309-537c-9cab-639e766133db
description: 'The codes stand for: no pre-authentication, DES only, reversible password and delegation.'
tags: [attack.t1098, attack.t1558.004]
logsource: {product: windows, service: security}
detection:
  selection:
    EventID: [4738, 4742]
    UserAccountControl|contains: ['%%2096', '%%2095', '%%2091', '%%2093', '%%2098']
  condition: selection
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: access
  says: weakened an account's Kerberos or password protection
---
title: SID history, recovery password or trust changed
id: 84d28ef8-214e-500b-9df8-bc142e6ded2e
tags: [attack.t1134.005, attack.t1484.002, attack.t1098]
logsource: {product: windows, service: security}
detection:
  selection:
    EventID: [4765, 4766, 4794, 4706]
  condition: selection
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: access
  says: changed SID history, the directory recovery password or a domain trust
---
title: Computer password reset anonymously
id: 7bbac641-4ddb-5406-b674-7f295b44b02b
description: Routine rotation can look the same, so it needs a hostile source or what
  follows.
tags: [attack.t1210]
logsource: {product: windows, service: security}
detection:
  selection:
    EventID: 4742
    SubjectUserName: ANONYMOUS LOGON
    PasswordLastSet|re|i: \d
  condition: selection
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: access
  says: reset a computer's password without authenticating, as the Netlogon exploit does

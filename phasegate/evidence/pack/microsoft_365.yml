# Microsoft 365: Exchange, SharePoint and compliance.
title: Inbox rule forwards mail
id: 8c7d56f9-5722-5e1a-8317-61c6d14ea4d1
tags: [attack.t1114.003]
logsource: {product: m365, service: audit}
detection:
  selection:
    event.action: [New-InboxRule, Set-InboxRule, UpdateInboxRules]
  forward:
    Parameters.ForwardTo|contains: '@'
  redirect:
    Parameters.RedirectTo|contains: '@'
  attach:
    Parameters.ForwardAsAttachmentTo|contains: '@'
  outlook:
    OperationProperties.RuleActions|contains: [Forward, Redirect]
  filter_tenant:
    Parameters.ForwardTo|fieldref|contains: OrganizationName
  condition: selection and (forward or redirect or attach or outlook) and not filter_tenant
level: high
phasegate:
  direction: suspicious
  strength: strong
  domain: cloud
  says: created an inbox rule that forwards mail to another address
---
title: Inbox rule hides mail
id: 4d3ed02a-3936-559c-8019-6d047265594c
tags: [attack.t1564.008]
logsource: {product: m365, service: audit}
detection:
  selection:
    event.action: [New-InboxRule, Set-InboxRule]
  delete:
    Parameters.DeleteMessage: 'True'
  move:
    Parameters.MoveToFolder|contains: [RSS, Conversation History, Deleted Items, Junk,
      Archive]
  condition: selection and (delete or move)
level: high
phasegate:
  direction: suspicious
  strength: strong
  domain: cloud
  says: created an inbox rule that deletes or hides mail
---
title: Mailbox forwarding set
id: ef427770-85f2-5f4c-8502-a661f8718f26
tags: [attack.t1114.003]
logsource: {product: m365, service: audit}
detection:
  selection:
    event.action: Set-Mailbox
    Parameters.ForwardingSmtpAddress|contains: '@'
  condition: selection
level: high
phasegate:
  direction: suspicious
  strength: strong
  domain: cloud
  says: set a mailbox to forward its mail
---
title: Transport rule copies mail
id: a0518997-572c-5741-b138-d802a13e4424
tags: [attack.t1114.003]
logsource: {product: m365, service: audit}
detection:
  selection:
    event.action: [New-TransportRule, Set-TransportRule]
    Parameters.Name|contains: [BlindCopyTo, RedirectMessageTo]
  condition: selection
level: high
phasegate:
  direction: suspicious
  strength: strong
  domain: cloud
  says: made a transport rule copy or redirect the organisation's mail
---
title: Mailbox access delegated
id: 26a2adf8-5d8c-541c-97ea-da4d2d41d982
tags: [attack.t1098.002]
logsource: {product: m365, service: audit}
detection:
  selection:
    event.action: [Add-MailboxPermission, Add-RecipientPermission, Add-MailboxFolderPermission,
      Set-MailboxFolderPermission]
  filter_service:
    UserId|re|i: ^NT (AUTHORITY\\SYSTEM|SERVICE\\MSExchange\w+) \((Microsoft\.Exchange\.(ServiceHost|Management\.ForwardSync)|MSExchangeHMWorker)\)$
  condition: selection and not filter_service
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: cloud
  says: gave an account access to another's mailbox
---
title: Mail auditing turned off
id: f469c837-e27c-545b-a3da-8b626c4901c5
tags: [attack.t1562.008]
logsource: {product: m365, service: audit}
detection:
  selection:
    event.action: [Set-AdminAuditLogConfig, Set-Mailbox, Set-MailboxAuditBypassAssociation,
      Set-OrganizationConfig]
  tenant:
    Parameters.UnifiedAuditLogIngestionEnabled: 'False'
  mailbox:
    Parameters.AuditEnabled: 'False'
  bypass:
    Parameters.AuditBypassEnabled: 'True'
  default:
    Parameters.AuditDisabled: 'True'
  retention:
    Parameters.AuditLogAgeLimit|re|i: ^(0+|1)([:.]|$)
  filter_service:
    UserId|re|i: ^NT (AUTHORITY\\SYSTEM|SERVICE\\MSExchange\w+) \((Microsoft\.Exchange\.(ServiceHost|Management\.ForwardSync)|MSExchangeHMWorker)\)$
  condition: selection and (tenant or mailbox or bypass or default or retention) and not
    filter_service
level: high
phasegate:
  direction: suspicious
  strength: strong
  domain: cloud
  says: turned off or bypassed audit logging
---
title: Mail or data protection policy removed
id: 01385993-75ad-5792-b7e9-c6ef6c592a5a
tags: [attack.t1562.001]
logsource: {product: m365, service: audit}
detection:
  selection:
    event.action|re|i: ^(Remove|Disable)-(AntiPhish|SafeLinks|SafeAttachment|MalwareFilter|Dlp|DlpCompliance|HostedContentFilter|RetentionCompliance|UnifiedAuditLogRetention)(Policy|Rule)$
  condition: selection
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: cloud
  says: removed or disabled a mail or data protection policy
---
title: Legacy mail protocol enabled
id: c2138643-ca0e-5857-b883-5bac2effaf2e
tags: [attack.t1114.002, attack.t1556]
logsource: {product: m365, service: audit}
detection:
  selection:
    event.action: Set-CASMailbox
  pop:
    Parameters.PopEnabled: 'True'
  imap:
    Parameters.ImapEnabled: 'True'
  condition: selection and (pop or imap)
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: cloud
  says: enabled a mail protocol that skips multi-factor authentication
---
title: Exchange role granted
id: 3a5ed75b-8014-5b8f-a07f-d86b4fe135e3
tags: [attack.t1098.003]
logsource: {product: m365, service: audit}
detection:
  selection:
    event.action: [New-ManagementRoleAssignment, Add-RoleGroupMember, New-RoleGroup, Update-RoleGroupMember,
      Add-eDiscoveryCaseAdmin]
  filter_service:
    UserId|re|i: ^NT (AUTHORITY\\SYSTEM|SERVICE\\MSExchange\w+) \((Microsoft\.Exchange\.(ServiceHost|Management\.ForwardSync)|MSExchangeHMWorker)\)$
  condition: selection and not filter_service
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: cloud
  says: granted an Exchange management role
---
title: Right to impersonate every mailbox
id: d44b5780-7194-553d-8480-03fb03855383
tags: [attack.t1098.002]
logsource: {product: m365, service: audit}
detection:
  selection:
    event.action: [New-ManagementRoleAssignment, New-RoleGroup]
    event.detail|contains: ApplicationImpersonation
  filter_service:
    UserId|re|i: ^NT (AUTHORITY\\SYSTEM|SERVICE\\MSExchange\w+) \((Microsoft\.Exchange\.(ServiceHost|Management\.ForwardSync)|MSExchangeHMWorker)\)$
  condition: selection and not filter_service
level: high
phasegate:
  direction: suspicious
  strength: strong
  domain: cloud
  says: granted the right to impersonate mailboxes
---
title: Mail searched or exported
id: 7a10501a-40d6-5d3e-8506-ef692a8abe09
tags: [attack.t1114.002]
logsource: {product: m365, service: audit}
detection:
  selection:
    event.action: [New-MailboxExportRequest, New-ComplianceSearchAction, Search-Mailbox,
      SearchExported, SearchExportDownloaded]
  condition: selection
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: cloud
  says: searched or exported other people's mail
---
title: Anonymous sharing link
id: 87653042-6966-5938-a277-fbed113c9660
tags: [attack.t1567]
logsource: {product: m365, service: audit}
detection:
  selection:
    event.action: AnonymousLinkCreated
  condition: selection
level: low
phasegate:
  direction: suspicious
  strength: weak
  domain: cloud
  says: shared a file with anyone who has the link

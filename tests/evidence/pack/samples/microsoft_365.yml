Inbox rule forwards mail:
  shape: m365
  hits:
    - Operation: New-InboxRule
      Parameters:
        - Name: ForwardTo
          Value: drop@example.net
  misses:
    - {OrganizationName: example.net}
    - {Parameters: [{Name: MoveToFolder, Value: Newsletters}]}
Inbox rule hides mail:
  shape: m365
  hits:
    - Operation: New-InboxRule
      Parameters:
        - Name: MoveToFolder
          Value: RSS Feeds
  misses:
    - {Parameters: [{Name: MoveToFolder, Value: Newsletters}]}
Mailbox forwarding set:
  shape: m365
  hits:
    - Operation: Set-Mailbox
      Parameters:
        - Name: ForwardingSmtpAddress
          Value: smtp:drop@example.net
  misses:
    - {Parameters: [{Name: ForwardingSmtpAddress, Value: ''}]}
Transport rule copies mail:
  shape: m365
  hits:
    - Operation: New-TransportRule
      Parameters:
        - Name: BlindCopyTo
          Value: drop@example.net
  misses:
    - {Parameters: [{Name: PrependSubject, Value: External}]}
Mailbox access delegated:
  shape: m365
  hits:
    - {Operation: Add-MailboxPermission}
  misses:
    - {UserId: NT AUTHORITY\SYSTEM (Microsoft.Exchange.ServiceHost)}
Mail auditing turned off:
  shape: m365
  hits:
    - Operation: Set-AdminAuditLogConfig
      Parameters:
        - Name: UnifiedAuditLogIngestionEnabled
          Value: 'False'
  misses:
    - {Parameters: [{Name: UnifiedAuditLogIngestionEnabled, Value: 'True'}]}
Mail or data protection policy removed:
  shape: m365
  hits:
    - {Operation: Remove-AntiPhishPolicy}
  misses:
    - {Operation: New-AntiPhishPolicy}
Legacy mail protocol enabled:
  shape: m365
  hits:
    - Operation: Set-CASMailbox
      Parameters:
        - Name: ImapEnabled
          Value: 'True'
  misses:
    - {Parameters: [{Name: ImapEnabled, Value: 'False'}]}
Exchange role granted:
  shape: m365
  hits:
    - {Operation: New-ManagementRoleAssignment}
  misses:
    - {Operation: Get-ManagementRoleAssignment}
Right to impersonate every mailbox:
  shape: m365
  hits:
    - Operation: New-ManagementRoleAssignment
      Parameters:
        - Name: Role
          Value: ApplicationImpersonation
  misses:
    - {Parameters: [{Name: Role, Value: View-Only Recipients}]}
Mail searched or exported:
  shape: m365
  hits:
    - {Operation: New-MailboxExportRequest}
  misses:
    - {Operation: Get-Mailbox}
Anonymous sharing link:
  shape: m365
  hits:
    - {Operation: AnonymousLinkCreated}
  misses:
    - {Operation: SecureLinkCreated}

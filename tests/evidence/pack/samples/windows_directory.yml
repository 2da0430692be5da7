Directory replication by a user account:
  shape: security
  hits:
    - {EventID: 4662, Properties: '{1131f6ad-9c07-11d1-f79f-00c04fc2dcd2}'}
  misses:
    - {SubjectUserName: DC02$}
Replication rights granted:
  shape: security
  hits:
    - EventID: 5136
      AttributeLDAPDisplayName: nTSecurityDescriptor
      ObjectClass: domainDNS
      AttributeValue: (OA;;CR;1131f6ad-9c07-11d1-f79f-00c04fc2dcd2;;S-1-5-21-1-2-3-1107)
  misses:
    - {ObjectClass: user}
Sensitive directory attribute changed:
  shape: security
  hits:
    - {EventID: 5136, AttributeLDAPDisplayName: msDS-KeyCredentialLink}
  misses:
    - {AttributeLDAPDisplayName: telephoneNumber}
AdminSDHolder changed:
  shape: security
  hits:
    - {EventID: 5136, ObjectDN: 'CN=AdminSDHolder,CN=System,DC=example,DC=com'}
  misses:
    - {ObjectDN: 'CN=Ann,DC=example,DC=com'}
Rogue domain controller registered:
  shape: security
  hits:
    - {EventID: 4742, ServicePrincipalNames: GC/ws1.example.com/example.com}
  misses:
    - {ServicePrincipalNames: HOST/ws1.example.com}
Domain backup key read:
  shape: security
  hits:
    - EventID: 4662
      ObjectType: SecretObject
      ObjectName: Policy\Secrets\G$BCKUPKEY_PREFERRED
  misses:
    - {SubjectUserName: DC01$}
Service ticket with weak encryption:
  shape: security
  hits:
    - {EventID: 4769, TicketEncryptionType: '0x17', ServiceName: svc-sql}
  misses:
    - {TicketEncryptionType: '0x12'}
Kerberoasting:
  shape: security
  times: 5
  hits:
    - EventID: 4769
      TicketEncryptionType: '0x17'
      ServiceName: svc-{n}
      TargetUserName: ann
  misses:
    - {ServiceName: svc-sql}
Ticket issued without pre-authentication:
  shape: security
  hits:
    - {EventID: 4768, PreAuthType: 0, TicketEncryptionType: '0x17'}
  misses:
    - {PreAuthType: 2}
Account protection weakened:
  shape: security
  hits:
    - {EventID: 4738, UserAccountControl: '%%2096'}
  misses:
    - {UserAccountControl: '%%2048'}
SID history, recovery password or trust changed:
  shape: security
  hits:
    - {EventID: 4765}
  misses:
    - {EventID: 4767}
Computer password reset anonymously:
  shape: security
  hits:
    - EventID: 4742
      SubjectUserName: ANONYMOUS LOGON
      TargetUserName: DC01$
      PasswordLastSet: 1/5/2024 10:00:00 AM
  misses:
    - {PasswordLastSet: '-'}

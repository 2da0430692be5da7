Domain controller replicates:
  shape: security
  hits:
    - EventID: 4662
      Properties: '{1131f6aa-9c07-11d1-f79f-00c04fc2dcd2}'
      SubjectUserName: DC02$
  misses:
    - {SubjectUserName: DC02}
Directory synchronisation account replicates:
  shape: security
  hits:
    - EventID: 4662
      Properties: '{1131f6ad-9c07-11d1-f79f-00c04fc2dcd2}'
      SubjectUserName: MSOL_0123456789ab
  misses:
    - {SubjectUserName: MSOL_admin}
Set-up prepares a built-in account:
  shape: security
  hits:
    - EventID: 4720
      SubjectUserSid: S-1-5-18
      TargetSid: S-1-5-21-1-2-3-504
      TargetUserName: WDAGUtilityAccount
  misses:
    - {TargetSid: S-1-5-21-1-2-3-1005}
    - {SubjectUserSid: S-1-5-21-1-2-3-1107}
Account made before the computer was named:
  shape: security
  hits:
    - EventID: 4720
      SubjectUserSid: S-1-5-18
      SubjectUserName: WIN-0A1B2C3D4E5$
      SubjectDomainName: WORKGROUP
  misses:
    - {Computer: WIN-0A1B2C3D4E5}
Built-in identity logs on:
  shape: security
  hits:
    - {EventID: 4624, LogonType: 5, TargetUserSid: S-1-5-18}
  misses:
    - {TargetUserSid: S-1-5-21-1-2-3-1107, TargetUserName: SYSTEM}
Computer authenticates to the domain:
  shape: security
  hits:
    - EventID: 4624
      LogonType: 3
      AuthenticationPackageName: Kerberos
      TargetUserName: WS2$
    - {EventID: 4769, TargetUserName: WS2$@EXAMPLE.COM, TicketOptions: '0x40810000',
      TicketEncryptionType: '0x12', TransmittedServices: '-'}
  misses:
    - {EventID: 4769, TargetUserName: WS2$@EXAMPLE.COM, TicketOptions: '0x40810000',
      TicketEncryptionType: '0x12', TransmittedServices: ws3$@EXAMPLE.COM}
    - {AuthenticationPackageName: NTLM}
Windows service lists local groups:
  shape: security
  hits:
    - EventID: 4799
      SubjectUserSid: S-1-5-18
      CallerProcessName: C:\Windows\System32\VSSVC.exe
  misses:
    - {CallerProcessName: 'C:\Windows\System32\net1.exe'}
Time service sets the clock:
  shape: security
  hits:
    - EventID: 4616
      SubjectUserSid: S-1-5-19
      ProcessName: C:\Windows\System32\svchost.exe
  misses:
    - {ProcessName: 'C:\Windows\System32\WindowsPowerShell\v1.0\powershell.exe'}
Core service uses its privileges:
  shape: security
  hits:
    - EventID: 4673
      SubjectUserSid: S-1-5-18
      ProcessName: C:\Windows\System32\lsass.exe
  misses:
    - {SubjectUserSid: S-1-5-21-1-2-3-1107}
    - {ProcessName: 'C:\Windows\Temp\lsass.exe'}
Windows signs in its desktop identities:
  shape: security
  hits:
    - EventID: 4648
      SubjectUserSid: S-1-5-18
      TargetDomainName: Window Manager
      ProcessName: C:\Windows\System32\winlogon.exe
  misses:
    - {TargetDomainName: CORP}
Policy turns auditing on:
  shape: security
  hits:
    - {EventID: 4719, SubjectUserSid: S-1-5-18, AuditPolicyChanges: '%%8449'}
  misses:
    - {AuditPolicyChanges: '%%8449, %%8450'}

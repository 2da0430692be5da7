Account named to pass as another kind:
  shape: security
  hits:
    - {EventID: 4720, TargetUserName: backup$}
    - {EventID: 4781, OldTargetUserName: WS9$, NewTargetUserName: DC01}
  misses:
    - {TargetUserName: backup}
Account created:
  shape: security
  hits:
    - {EventID: 4720, TargetUserName: bob}
  misses:
    - {EventID: 4722}
Member added to a privileged group:
  shape: security
  hits:
    - {EventID: 4732, TargetSid: S-1-5-32-544, TargetUserName: Administrators}
  misses:
    - {TargetSid: S-1-5-32-545, TargetUserName: Users}
Dangerous privilege assigned:
  shape: security
  hits:
    - {EventID: 4704, PrivilegeList: SeDebugPrivilege}
  misses:
    - {PrivilegeList: SeShutdownPrivilege}
Built-in account enabled:
  shape: security
  hits:
    - {EventID: 4722, TargetSid: S-1-5-21-1-2-3-501}
  misses:
    - {TargetSid: S-1-5-21-1-2-3-1501}
Administrator's password reset:
  shape: security
  hits:
    - {EventID: 4724, TargetSid: S-1-5-21-1-2-3-500}
  misses:
    - {TargetSid: S-1-5-21-1-2-3-1500}
Unknown logon process registered:
  shape: security
  hits:
    - {EventID: 4611, LogonProcessName: User32LogonProcesss}
  misses:
    - {LogonProcessName: Winlogon}
Certificate requested for another identity:
  shape: security
  hits:
    - {EventID: 4887, Attributes: 'CertificateTemplate:User SAN:upn=admin@example.com'}
  misses:
    - {Attributes: 'CertificateTemplate:User'}
One host tries many accounts' credentials:
  shape: security
  times: 10
  hits:
    - {EventID: 4648, TargetUserName: 'user{n}'}
  misses:
    - {TargetUserName: bob}
Logon with injected credentials:
  shape: security
  hits:
    - {EventID: 4624, LogonType: 9, LogonProcessName: seclogo}
  misses:
    - {LogonType: 2}
Remote desktop through a tunnel:
  shape: security
  hits:
    - {EventID: 4624, LogonType: 10, IpAddress: 127.0.0.1}
  misses:
    - {IpAddress: 10.0.0.7}
Windows password guessing:
  shape: security
  times: 10
  hits:
    - {EventID: 4625, TargetUserName: ann}
  misses:
    - {TargetUserName: 'user{n}'}
Windows password spraying:
  shape: security
  times: 8
  hits:
    - {EventID: 4625, TargetUserName: 'user{n}', IpAddress: 10.0.0.7}
  misses:
    - {TargetUserName: ann}

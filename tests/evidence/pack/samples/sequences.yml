Directory replicated with a computer's hash:
  shape: security
  hits:
    - EventID: 4624
      AuthenticationPackageName: NTLM
      TargetUserName: DC1$
      TargetLogonId: "0x51a"
      then:
        EventID: 4662
        SubjectLogonId: "0x51a"
        SubjectUserName: DC1$
        Properties: "{1131f6ad-9c07-11d1-f79f-00c04fc2dcd2}"
  misses:
    - {AuthenticationPackageName: Kerberos}
    - {TargetLogonId: "0x77b"}
Task used once and removed:
  shape: security
  hits:
    - {EventID: 4698, TaskName: \Sync, then: {EventID: 4699, TaskName: \Sync}}
  misses:
    - {TaskName: \Report}
Short-lived account:
  shape: security
  hits:
    - {EventID: 4720, TargetSid: S-1-5-21-1-1500, then: {EventID: 4726, TargetSid: S-1-5-21-1-1500}}
  misses:
    - {TargetSid: S-1-5-21-1-1501}

# Windows: discovery, collection and exfiltration.
title: Host or account discovery command
id: 27c82a0b-4a6c-57cd-b4b7-0d55851cd7ec
tags: [attack.t1033, attack.t1082, attack.t1016, attack.t1057]
logsource: {product: windows, category: process_creation}
detection:
  selection:
    Image|endswith: [\whoami.exe, \systeminfo.exe, \quser.exe, \qwinsta.exe, \tasklist.exe,
      \netstat.exe, \ipconfig.exe, \arp.exe, \klist.exe]
  condition: selection
level: low
phasegate:
  direction: suspicious
  strength: weak
  domain: endpoint
  says: ran a discovery command
---
title: Identity check as SYSTEM
id: 1105b53b-216a-5efa-b5ab-26dc850afe07
tags: [attack.t1033]
logsource: {product: windows, category: process_creation}
detection:
  selection:
    Image|endswith: \whoami.exe
    event.actor|endswith: [SYSTEM, $]
  condition: selection
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: endpoint
  says: checked its identity while running as SYSTEM
---
title: Domain discovery command
id: 4be5f35d-41f8-5e37-b3b4-71d117be1b91
tags: [attack.t1087.002, attack.t1069.002, attack.t1482, attack.t1018]
logsource: {product: windows, category: process_creation}
detection:
  selection:
    CommandLine|re|i: \bnet1?(\.exe)?"?\s+(user|group|view|accounts)\b.*/do|\bnet1?(\.exe)?"?\s+localgroup\s+"?admin\w+"?\s*$|nltest.*/(domain_trusts|dclist|trusted_domains)|\badfind(\.exe)?"?\s|dsquery(\.exe)?"?\s|setspn.*\s[-/]q\s
  condition: selection
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: endpoint
  says: listed domain accounts, administrators or trusts
---
title: Archive protected with a password
id: 62b4f676-2535-50f0-a444-5c13df8f4805
tags: [attack.t1560.001]
logsource: {product: windows, category: process_creation}
detection:
  selection:
    CommandLine|re|i: \b(7za?|rar|winrar)(\.exe)?"?\s+a\s.*-h?p\S
  condition: selection
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: endpoint
  says: packed files into a password-protected archive
---
title: Files uploaded by command
id: 43e3f25d-fea6-51b8-959d-0a1605328bf6
tags: [attack.t1567.002, attack.t1048]
logsource: {product: windows, category: process_creation}
detection:
  selection:
    CommandLine|re|i: rclone(\.exe)?"?\s+(copy|sync|move)\s|curl(\.exe)?"?\s.*(--upload-file|-F\s+\S+=@|--data-binary\s+@)|\.uploadfile\(
  condition: selection
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: endpoint
  says: uploaded files to a remote service
---
title: Directory reconnaissance script
id: a6a1d6cc-6dcf-5eb8-b849-ff2cb2d8b9d6
tags: [attack.t1087.002, attack.t1069.002, attack.t1482]
logsource: {product: phasegate}
detection:
  source:
    event.kind: [process_start, script]
  selection:
    - event.command_line|re|i: \bget-(net(user|group|computer|session|loggedon|localgroup|domaincontroller)|domain(user|group|computer|trust|controller|gpo|objectacl))(member)?\b|\(serviceprincipalname=\*\)|getalltrustrelationships
    - event.detail|re|i: \bget-(net(user|group|computer|session|loggedon|localgroup|domaincontroller)|domain(user|group|computer|trust|controller|gpo|objectacl))(member)?\b|\(serviceprincipalname=\*\)|getalltrustrelationships
  condition: source and selection
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: endpoint
  says: mapped the domain with reconnaissance functions
---
title: Script captures input or the screen
id: f1c38266-d514-519e-9050-c0281facd59b
tags: [attack.t1056.001, attack.t1113, attack.t1123]
logsource: {product: phasegate}
detection:
  source:
    event.kind: [process_start, script]
  selection:
    - event.command_line|contains: &words [GetAsyncKeyState, .CopyFromScreen(, waveInOpen,
        SetWindowsHookEx]
    - event.detail|contains: *words
  condition: source and selection
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: endpoint
  says: captured keystrokes, the screen or the microphone
---
title: Microphone or camera used by an unusual program
id: 6ffc8069-1e4c-5a2d-bf03-2f4ca5699455
tags: [attack.t1123, attack.t1125]
logsource: {product: windows, category: registry_event}
detection:
  selection:
    TargetObject|re|i: \\consentstore\\(microphone|webcam)\\nonpackaged\\.*(powershell|rundll32|#temp#|#downloads#|#desktop#|#public#)
  condition: selection
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: endpoint
  says: let a shell or downloaded program use the microphone or camera
---
title: Privileged group looked up remotely
id: ef28ad0b-2cc7-5878-97e1-b950b52fc76d
tags: [attack.t1069.002, attack.t1087.002]
logsource: {product: windows, service: security}
detection:
  selection:
    EventID: 4661
    ObjectType: [SAM_GROUP, SAM_USER]
    ObjectName|endswith: ['-512', '-519', '-500']
  filter_machine:
    SubjectUserName|endswith: $
  condition: selection and not filter_machine
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: endpoint
  says: looked up the domain's administrators
---
title: Local administrators listed by a shell or tool
id: d6d36afd-fc7f-54da-bd44-33401149c8ba
tags: [attack.t1069.001]
logsource: {product: windows, service: security}
detection:
  selection:
    EventID: 4799
    TargetSid: S-1-5-32-544
    CallerProcessName|contains: [\net1.exe, \powershell.exe, ':\Users\']
  condition: selection
level: low
phasegate:
  direction: suspicious
  strength: weak
  domain: endpoint
  says: listed the local administrators

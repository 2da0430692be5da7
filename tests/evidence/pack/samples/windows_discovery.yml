Host or account discovery command:
  shape: process
  hits:
    - {Image: 'C:\Windows\System32\whoami.exe', CommandLine: whoami /all}
  misses:
    - {Image: 'C:\Windows\System32\notepad.exe', CommandLine: notepad.exe}
Identity check as SYSTEM:
  shape: process
  hits:
    - Image: C:\Windows\System32\whoami.exe
      CommandLine: whoami
      User: NT AUTHORITY\SYSTEM
  misses:
    - {User: CORP\ann}
Domain discovery command:
  shape: process
  hits:
    - Image: C:\Windows\System32\net.exe
      CommandLine: net group "Domain Admins" /domain
  misses:
    - {Image: 'C:\Windows\System32\net.exe', CommandLine: 'net use H: /delete'}
Archive protected with a password:
  shape: process
  hits:
    - Image: C:\Tools\7z.exe
      CommandLine: C:\Tools\7z.exe a -pWinter out.7z C:\Finance
  misses:
    - {Image: 'C:\Tools\7z.exe', CommandLine: 'C:\Tools\7z.exe x in.7z'}
Files uploaded by command:
  shape: process
  hits:
    - Image: C:\Tools\rclone.exe
      CommandLine: C:\Tools\rclone.exe copy C:\Finance remote:drop
  misses:
    - {Image: 'C:\Tools\rclone.exe', CommandLine: 'C:\Tools\rclone.exe version'}
Directory reconnaissance script:
  shape: script
  hits:
    - {ScriptBlockText: Get-DomainGroupMember 'Domain Admins'}
  misses:
    - {ScriptBlockText: Get-NetAdapter}
Script captures input or the screen:
  shape: script
  hits:
    - {ScriptBlockText: '$g.CopyFromScreen($p,$q,$size)'}
  misses:
    - {ScriptBlockText: '$g.DrawImage($i,0,0)'}
Microphone or camera used by an unusual program:
  shape: registry
  hits:
    - TargetObject: HKU\S-1\ConsentStore\microphone\NonPackaged\C:#Users#ann#Downloads#a.exe\LastUsedTimeStart
  misses:
    - TargetObject: HKU\S-1\ConsentStore\microphone\NonPackaged\C:#Program Files#Meet#meet.exe\LastUsedTimeStart
Privileged group looked up remotely:
  shape: security
  hits:
    - {EventID: 4661, ObjectType: SAM_GROUP, ObjectName: S-1-5-21-1-2-3-512}
  misses:
    - {ObjectName: S-1-5-21-1-2-3-513}
Local administrators listed by a shell or tool:
  shape: security
  hits:
    - EventID: 4799
      TargetSid: S-1-5-32-544
      CallerProcessName: C:\Windows\System32\net1.exe
  misses:
    - {CallerProcessName: 'C:\Windows\System32\VSSVC.exe'}

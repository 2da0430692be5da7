Memory dump with comsvcs:
  shape: process
  hits:
    - Image: C:\Windows\System32\rundll32.exe
      CommandLine: rundll32 C:\Windows\System32\comsvcs.dll, MiniDump 640 C:\Temp\o.bin
        full
  misses:
    - Image: C:\Windows\System32\regsvr32.exe
      CommandLine: regsvr32 /s comsvcs.dll
Dump tool aimed at LSASS:
  shape: process
  hits:
    - Image: C:\Tools\procdump.exe
      CommandLine: C:\Tools\procdump.exe -ma lsass.exe out.dmp
  misses:
    - Image: C:\Tools\procdump.exe
      CommandLine: C:\Tools\procdump.exe -ma w3wp.exe out.dmp
Registry hive with secrets saved:
  shape: process
  hits:
    - Image: C:\Windows\System32\reg.exe
      CommandLine: reg save HKLM\SAM C:\Temp\s
  misses:
    - Image: C:\Windows\System32\reg.exe
      CommandLine: reg export HKLM\SYSTEM\CurrentControlSet\Services\W32Time t.reg
Credential database copied:
  shape: process
  hits:
    - Image: C:\Windows\System32\ntdsutil.exe
      CommandLine: ntdsutil "ac i ntds" ifm "create full C:\Temp\n" q q
  misses:
    - Image: C:\Windows\System32\ntdsutil.exe
      CommandLine: ntdsutil "metadata cleanup" q
Shadow copy created by hand:
  shape: process
  hits:
    - Image: C:\Windows\System32\vssadmin.exe
      CommandLine: 'vssadmin create shadow /for=C:'
  misses:
    - Image: C:\Windows\System32\vssadmin.exe
      CommandLine: vssadmin list shadows
Kerberos ticket abuse on a command line:
  shape: process
  hits:
    - Image: C:\Temp\r.exe
      CommandLine: C:\Temp\r.exe asktgt /user:ann /rc4:00 /ptt
  misses:
    - {Image: 'C:\Windows\System32\klist.exe', CommandLine: klist tickets}
Search for stored passwords:
  shape: process
  hits:
    - Image: C:\Windows\System32\findstr.exe
      CommandLine: findstr /S cpassword \\example.com\sysvol\*.xml
  misses:
    - Image: C:\Windows\System32\findstr.exe
      CommandLine: findstr /S error app.log
Packet capture with a built-in tool:
  shape: process
  hits:
    - Image: C:\Windows\System32\netsh.exe
      CommandLine: netsh trace start capture=yes
  misses:
    - {Image: 'C:\Windows\System32\netsh.exe', CommandLine: netsh trace stop}
Credential dumping commands:
  shape: script
  hits:
    - {ScriptBlockText: 'run "sekurlsa::logonpasswords"'}
  misses:
    - {ScriptBlockText: Get-Credential}
Script dumps LSASS:
  shape: script
  hits:
    - {ScriptBlockText: '$w::MiniDumpWriteDump((Get-Process lsass).Handle)'}
  misses:
    - {ScriptBlockText: Get-Process lsass}
LSASS memory read by unbacked code or a dump library:
  shape: process_access
  hits:
    - {GrantedAccess: '0x1fffff', CallTrace: 'C:\Windows\SYSTEM32\dbgcore.DLL+9447'}
    - {GrantedAccess: '0x1010', CallTrace: UNKNOWN(000001F2)}
    - {GrantedAccess: '0x1fffff', CallTrace: 'C:\Users\ann\a.exe+1a2b'}
  misses:
    - {GrantedAccess: '0x1410', CallTrace: UNKNOWN(000001F2)}
LSASS opened with the right to read memory:
  shape: process_access
  hits:
    - {GrantedAccess: '0x1010'}
  misses:
    - {GrantedAccess: '0x1000'}
    - {SourceImage: 'C:\Windows\System32\csrss.exe'}
LSASS handle with the right to read memory:
  shape: security
  hits:
    - EventID: 4656
      ObjectType: Process
      ObjectName: \Device\HarddiskVolume2\Windows\System32\lsass.exe
      AccessMask: '0x1010'
      ProcessName: C:\Temp\a.exe
  misses:
    - {AccessMask: '0x1000'}
Password hive opened by a shell or tool:
  shape: security
  hits:
    - EventID: 4656
      ObjectName: \REGISTRY\MACHINE\SAM
      ProcessName: C:\Windows\System32\reg.exe
  misses:
    - {ProcessName: 'C:\Windows\System32\lsass.exe'}
LSASS dump or stolen credentials written:
  shape: file
  hits:
    - {TargetFilename: 'C:\Users\ann\AppData\Local\Temp\lsass (2).DMP'}
  misses:
    - {TargetFilename: 'C:\Users\ann\AppData\Local\Temp\excel.DMP'}
Directory database written elsewhere:
  shape: file
  hits:
    - Image: C:\Windows\System32\ntdsutil.exe
      TargetFilename: C:\Temp\n\ntds.dit
  misses:
    - {Image: 'C:\Windows\System32\lsass.exe'}
Cleartext credential caching turned on:
  shape: registry
  hits:
    - TargetObject: HKLM\System\CurrentControlSet\Control\SecurityProviders\WDigest\UseLogonCredential
      Details: DWORD (0x00000001)
  misses:
    - {Details: DWORD (0x00000000)}
Authentication package or LSA protection changed:
  shape: registry
  hits:
    - {TargetObject: HKLM\System\CurrentControlSet\Control\Lsa\Security Packages}
  misses:
    - {TargetObject: HKLM\System\CurrentControlSet\Control\Lsa\LsaPid}
Thread created in LSASS:
  shape: remote_thread
  hits:
    - {TargetImage: 'C:\Windows\System32\lsass.exe'}
  misses:
    - {SourceImage: 'C:\Windows\System32\csrss.exe'}

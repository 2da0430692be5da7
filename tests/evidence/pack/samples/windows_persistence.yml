Service runs a command line:
  shape: service
  hits:
    - {ImagePath: '%COMSPEC% /c powershell -nop'}
  misses:
    - {ImagePath: 'C:\Program Files\Vendor\svc.exe'}
Service installed from a writable folder:
  shape: service
  hits:
    - {ImagePath: 'C:\Users\Public\svc.exe'}
  misses:
    - {ImagePath: 'C:\Program Files\Vendor\svc.exe'}
Service of a remote execution tool:
  shape: service
  hits:
    - {ImagePath: '%systemroot%\kQzVbnRt.exe'}
  misses:
    - {ImagePath: '%systemroot%\system32\svchost.exe -k netsvcs'}
Service created or repointed by command:
  shape: process
  hits:
    - Image: C:\Windows\System32\sc.exe
      CommandLine: sc config Fax binPath= C:\Temp\a.exe
  misses:
    - {Image: 'C:\Windows\System32\sc.exe', CommandLine: sc query Fax}
Task scheduled with a hostile action:
  shape: process
  hits:
    - Image: C:\Windows\System32\schtasks.exe
      CommandLine: schtasks /create /tn Sync /sc onlogon /tr "powershell -w hidden -c
        iex $a"
  misses:
    - Image: C:\Windows\System32\schtasks.exe
      CommandLine: schtasks /create /tn Report /sc daily /tr C:\Ops\report.exe
Task scheduled by command:
  shape: process
  hits:
    - Image: C:\Windows\System32\schtasks.exe
      CommandLine: schtasks /create /tn Report /sc daily /tr C:\Ops\report.exe
  misses:
    - {Image: 'C:\Windows\System32\schtasks.exe', CommandLine: schtasks /query}
Account or administrator added by command:
  shape: process
  hits:
    - Image: C:\Windows\System32\net.exe
      CommandLine: net localgroup administrators bob /add
  misses:
    - Image: C:\Windows\System32\net.exe
      CommandLine: net localgroup administrators
Plug-in registered with a system component:
  shape: process
  hits:
    - Image: C:\Windows\System32\netsh.exe
      CommandLine: netsh add helper C:\Temp\h.dll
  misses:
    - {Image: 'C:\Windows\System32\netsh.exe', CommandLine: netsh show helper}
Task registered with a hostile action:
  shape: security
  hits:
    - EventID: 4698
      TaskContent: <Exec><Command>powershell</Command><Arguments>-w hidden -c iex $a</Arguments></Exec>
  misses:
    - {TaskContent: '<Exec><Command>C:\Ops\report.exe</Command></Exec>'}
Task registered to run a shell or a user's file:
  shape: security
  hits:
    - {EventID: 4698, TaskContent: <Exec><Command>cmd.exe</Command></Exec>}
  misses:
    - {TaskContent: '<Exec><Command>C:\Ops\report.exe</Command></Exec>'}
Security setting or start-up key changed under audit:
  shape: security
  hits:
    - EventID: 4657
      ProcessName: C:\Windows\System32\reg.exe
      ObjectName: \REGISTRY\MACHINE\SYSTEM\ControlSet001\Control\Lsa
      ObjectValueName: RunAsPPL
  misses:
    - {ProcessName: 'C:\Windows\System32\lsass.exe'}
WMI consumer registered:
  shape: wmi
  hits:
    - {EventID: 5861, CONSUMER: CommandLineEventConsumer="Sync"}
  misses:
    - {CONSUMER: NTEventLogEventConsumer="SCM Event Log Consumer"}
Print spooler fails to load a planted library:
  shape: spooler
  hits:
    - EventID: 808
      PluginDllName: C:\Windows\System32\spool\DRIVERS\x64\3\old\1\a.dll
  misses:
    - {EventID: 809}
WMI subscription runs code:
  shape: sysmon
  hits:
    - {EventID: 20, Operation: Created, Destination: cmd /c a.bat}
  misses:
    - {Operation: Deleted}
WMI subscription created by a command:
  shape: script
  hits:
    - {ScriptBlockText: Set-WmiInstance -Class CommandLineEventConsumer}
  misses:
    - {ScriptBlockText: Get-WmiObject Win32_Service}
PowerShell changes services, tasks, accounts or the firewall:
  shape: script
  hits:
    - {ScriptBlockText: 'New-Service -Name Sync -BinaryPathName C:\Temp\a.exe'}
  misses:
    - {ScriptBlockText: Get-Help New-Service}
Script or program put in a startup folder:
  shape: file
  hits:
    - TargetFilename: C:\ProgramData\Microsoft\Windows\Start Menu\Programs\Startup\a.vbs
  misses:
    - TargetFilename: C:\ProgramData\Microsoft\Windows\Start Menu\Programs\Startup\desktop.ini
Web server writes a server page:
  shape: file
  hits:
    - Image: C:\Windows\System32\inetsrv\w3wp.exe
      TargetFilename: C:\inetpub\wwwroot\x.aspx
  misses:
    - {TargetFilename: 'C:\inetpub\wwwroot\uploads\x.png'}
Office or a script host drops a program:
  shape: file
  hits:
    - Image: C:\Windows\System32\mshta.exe
      TargetFilename: C:\Users\ann\AppData\Roaming\a.exe
  misses:
    - {TargetFilename: 'C:\Users\ann\AppData\Roaming\a.tmp'}
System program loads an unsigned library:
  shape: image_load
  hits:
    - Image: C:\Windows\System32\lsass.exe
      ImageLoaded: C:\Windows\System32\extra.dll
      Signed: false
      SignatureStatus: Unavailable
  misses:
    - {Signed: true, SignatureStatus: Valid}

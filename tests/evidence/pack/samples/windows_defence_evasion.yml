Event log cleared:
  shape: security
  hits:
    - {EventID: 1102}
  misses:
    - {EventID: 1100}
Antivirus detected malware:
  shape: antivirus
  hits:
    - {EventID: 1116}
  misses:
    - {EventID: 1000}
Antivirus protection went off:
  shape: antivirus
  hits:
    - {EventID: 5001}
  misses:
    - {EventID: 5000}
Antivirus exclusion added:
  shape: antivirus
  hits:
    - EventID: 5007
      NewValue: HKLM\SOFTWARE\Microsoft\Windows Defender\Exclusions\Paths\C:\Temp = 0x0
  misses:
    - {NewValue: HKLM\SOFTWARE\Microsoft\Windows Defender\Scan\LastRun = 0x1}
Logging or security service disabled:
  shape: service
  hits:
    - {EventID: 7040, param4: EventLog, param3: disabled}
  misses:
    - {param3: auto start}
SQL Server command shell enabled:
  shape: application
  hits:
    - {EventID: 15457, Data: xp_cmdshell 0 1}
  misses:
    - {Data: show advanced options 0 1}
Auditing removed:
  shape: security
  hits:
    - {EventID: 4719, AuditPolicyChanges: '%%8448'}
  misses:
    - {AuditPolicyChanges: '%%8449'}
Logs wiped or disabled by command:
  shape: process
  hits:
    - {Image: 'C:\Windows\System32\wevtutil.exe', CommandLine: wevtutil cl Security}
    - Image: C:\Windows\System32\auditpol.exe
      CommandLine: auditpol /set /category:* /success:disable
  misses:
    - {Image: 'C:\Windows\System32\wevtutil.exe', CommandLine: wevtutil qe Security}
Security service stopped:
  shape: process
  hits:
    - {Image: 'C:\Windows\System32\sc.exe', CommandLine: sc stop WinDefend}
  misses:
    - {Image: 'C:\Windows\System32\sc.exe', CommandLine: sc query WinDefend}
Firewall opened by command:
  shape: process
  hits:
    - Image: C:\Windows\System32\netsh.exe
      CommandLine: netsh advfirewall set allprofiles state off
  misses:
    - Image: C:\Windows\System32\netsh.exe
      CommandLine: netsh advfirewall show allprofiles
Security setting changed with reg:
  shape: process
  hits:
    - Image: C:\Windows\System32\reg.exe
      CommandLine: reg add HKLM\Software\Microsoft\Windows\CurrentVersion\Policies\System
        /v EnableLUA /d 0
  misses:
    - Image: C:\Windows\System32\reg.exe
      CommandLine: reg query HKLM\Software\Microsoft\Windows\CurrentVersion\Policies\System
        /v EnableLUA
Recovery destroyed:
  shape: process
  hits:
    - Image: C:\Windows\System32\vssadmin.exe
      CommandLine: vssadmin delete shadows /all /quiet
  misses:
    - Image: C:\Windows\System32\vssadmin.exe
      CommandLine: vssadmin list shadowstorage
Antivirus weakened by command:
  shape: script
  hits:
    - {ScriptBlockText: Set-MpPreference -DisableRealtimeMonitoring $true}
  misses:
    - {ScriptBlockText: Set-MpPreference -DisableRealtimeMonitoring $false}
Script scanning or logging bypassed:
  shape: script
  hits:
    - {ScriptBlockText: '[Ref].Assembly.GetType(''System.Management.Automation.AmsiUtils'')'}
  misses:
    - {ScriptBlockText: Get-MpComputerStatus}
Traces hidden by command:
  shape: script
  hits:
    - {ScriptBlockText: Set-PSReadlineOption -HistorySaveStyle SaveNothing}
  misses:
    - {ScriptBlockText: Get-History}
Logging disabled in the registry:
  shape: registry
  hits:
    - TargetObject: HKLM\System\CurrentControlSet\Services\EventLog\Start
      Details: DWORD (0x00000004)
  misses:
    - {Details: DWORD (0x00000002)}
Service disabled from a shell or tool:
  shape: registry
  hits:
    - TargetObject: HKLM\System\CurrentControlSet\Services\Dhcp\Start
      Details: DWORD (0x00000004)
      Image: C:\Windows\System32\reg.exe
  misses:
    - {Image: 'C:\Windows\System32\services.exe'}
Protection weakened in the registry:
  shape: registry
  hits:
    - TargetObject: HKLM\Software\Microsoft\Windows\CurrentVersion\Policies\System\EnableLUA
      Details: DWORD (0x00000000)
  misses:
    - {Details: DWORD (0x00000001)}
Thread injected by a shell or user program:
  shape: remote_thread
  hits:
    - SourceImage: C:\Windows\System32\WindowsPowerShell\v1.0\powershell.exe
      TargetImage: C:\Windows\System32\notepad.exe
  misses:
    - {SourceImage: 'C:\Windows\System32\csrss.exe'}
Process image tampered with:
  shape: sysmon
  hits:
    - EventID: 25
      Type: Image is replaced
      Image: C:\Windows\System32\svchost.exe
  misses:
    - {Image: 'C:\Program Files\Browser\browser.exe'}

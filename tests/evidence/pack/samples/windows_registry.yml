Run key with a hostile command:
  shape: registry
  hits:
    - TargetObject: HKU\S-1-5-21-1\Software\Microsoft\Windows\CurrentVersion\Run\Sync
      Details: powershell -w hidden -c iex $a
  misses:
    - {Details: 'C:\Program Files\Vendor\tray.exe'}
Run key set by a shell:
  shape: registry
  hits:
    - TargetObject: HKLM\Software\Microsoft\Windows\CurrentVersion\Run\Sync
      Image: C:\Windows\System32\reg.exe
  misses:
    - {Image: 'C:\Windows\System32\msiexec.exe'}
Elevation handler hijacked:
  shape: registry
  hits:
    - TargetObject: HKU\S-1-5-21-1_Classes\ms-settings\Shell\Open\command\DelegateExecute
  misses:
    - {TargetObject: HKU\S-1-5-21-1_Classes\txtfile\Shell\Open\command\(Default)}
Logon or launch hook set:
  shape: registry
  hits:
    - TargetObject: HKLM\Software\Microsoft\Windows NT\CurrentVersion\Winlogon\Shell
      Details: C:\Temp\a.exe
  misses:
    - {Details: explorer.exe}
Service repointed to a shell in the registry:
  shape: registry
  hits:
    - TargetObject: HKLM\System\CurrentControlSet\Services\Fax\ImagePath
      Details: cmd.exe /c C:\Temp\a.bat
  misses:
    - {Details: '%systemroot%\system32\fxssvc.exe'}
Payload stored in the registry:
  shape: registry
  hits:
    - Image: C:\Windows\System32\WindowsPowerShell\v1.0\powershell.exe
      Details: QUJDQUJDQUJDQUJDQUJDQUJDQUJDQUJDQUJDQUJDQUJDQUJDQUJDQUJDQUJDQUJDQUJDQUJDQUJDQUJDQUJDQUJDQUJDQUJDQUJDQUJDQUJDQUJDQUJDQUJDQUJDQUJDQUJDQUJDQUJDQUJDQUJDQUJDQUJDQUJDQUJDQUJDQUJDQUJDQUJDQUJDQUJDQUJDQUJDQUJD
  misses:
    - {Details: QUJD}
COM class pointed at a user's file by a shell:
  shape: registry
  hits:
    - TargetObject: HKU\S-1_Classes\CLSID\{0A1B}\InprocServer32\(Default)
      Image: C:\Windows\System32\reg.exe
  misses:
    - {Image: 'C:\Windows\System32\msiexec.exe'}

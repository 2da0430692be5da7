Windows registers its own task:
  shape: security
  hits:
    - EventID: 4698
      SubjectUserSid: S-1-5-18
      TaskName: \Microsoft\Windows\Update\Scan
      TaskContent: <Exec><Command>%systemroot%\system32\usoclient.exe</Command></Exec>
    - {EventID: 4699, SubjectUserSid: S-1-5-18, TaskName: \Microsoft\Windows\UpdateOrchestrator\Reboot}
  misses:
    - {EventID: 4699, TaskName: \Microsoft\Windows\SystemRestore\SR, TaskContent: ''}
    - {TaskContent: '<Exec><Command>C:\Users\Public\usoclient.exe</Command></Exec>'}
    - TaskContent: <Exec><Command>%systemroot%\system32\usoclient.exe</Command></Exec><Exec><Command>cmd.exe</Command></Exec>
    - {SubjectUserSid: S-1-5-21-1-2-3-1107}
Per-user Windows service created:
  shape: service
  hits:
    - ServiceName: CDPUserSvc_4a1f2
      ImagePath: C:\Windows\system32\svchost.exe -k UnistackSvcGroup
  misses:
    - {ImagePath: 'C:\Windows\Temp\svchost.exe -k UnistackSvcGroup'}
Service installed from a protected folder:
  shape: service
  hits:
    - {ImagePath: '"C:\Program Files\Vendor\svc.exe" /service'}
  misses:
    - {ImagePath: '"C:\Program Files\..\Temp\svc.exe"'}
System installs a driver or a program's service:
  shape: service
  hits:
    - ImagePath: \SystemRoot\System32\drivers\usbaudio.sys
      Security_UserID: S-1-5-18
  misses:
    - {Security_UserID: S-1-5-21-1-2-3-1107}
    - {ImagePath: \SystemRoot\System32\drivers\..\..\Temp\a.sys}
Console control thread:
  shape: remote_thread
  hits:
    - {SourceImage: 'C:\Windows\System32\csrss.exe', StartFunction: CtrlRoutine}
    - SourceImage: C:\Windows\System32\dwm.exe
      TargetImage: C:\Windows\System32\csrss.exe
  misses:
    - {SourceImage: 'C:\Temp\csrss.exe'}
Windows reads the disk directly:
  shape: sysmon
  hits:
    - {EventID: 9, Image: 'C:\Windows\System32\defrag.exe'}
  misses:
    - {Image: 'C:\Windows\System32\WindowsPowerShell\v1.0\powershell.exe'}
Installed program keeps a file's date:
  shape: sysmon
  hits:
    - EventID: 2
      Image: C:\Program Files\Browser\browser.exe
      TargetFilename: C:\Users\ann\AppData\Local\Browser\a.tmp
  misses:
    - {Image: 'C:\Users\ann\Browser\browser.exe'}
Windows loads its own signed driver:
  shape: sysmon
  hits:
    - EventID: 6
      ImageLoaded: C:\Windows\System32\drivers\usbstor.sys
      Signature: Microsoft Windows
      SignatureStatus: Valid
  misses:
    - {Signature: Microsoft Windows Hardware Compatibility Publisher}
PowerShell tests the execution policy:
  shape: file
  hits:
    - Image: C:\Windows\System32\sdiagnhost.exe
      TargetFilename: C:\Windows\Temp\__PSScriptPolicyTest_abcd1234.x1z.ps1
  misses:
    - {Image: 'C:\Users\ann\sdiagnhost.exe'}
Windows servicing writes system files or settings:
  shape: file
  hits:
    - Image: C:\Windows\servicing\TrustedInstaller.exe
      TargetFilename: C:\Windows\System32\a.dll
  misses:
    - {Image: 'C:\Users\ann\servicing\TrustedInstaller.exe'}
OneDrive schedules its clean-up:
  shape: registry
  hits:
    - TargetObject: HKU\S-1\Microsoft\Windows\CurrentVersion\RunOnce\Uninstall 19.1
      Details: C:\Windows\system32\cmd.exe /q /c rmdir /s /q "C:\Users\ann\AppData\Local\Microsoft\OneDrive\19.1"
  misses:
    - {Details: 'C:\Windows\system32\cmd.exe /q /c C:\Temp\a.bat'}
Installed program starts itself at logon:
  shape: registry
  hits:
    - TargetObject: HKLM\Software\Microsoft\Windows\CurrentVersion\Run\Tray
      Image: C:\Windows\System32\msiexec.exe
      Details: '"C:\Program Files\Vendor\tray.exe" /min'
  misses:
    - {Details: '"C:\Program Files\..\Users\Public\tray.exe"'}
    - {Image: 'C:\Windows\System32\reg.exe'}

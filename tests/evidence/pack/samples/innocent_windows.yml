Windows servicing runs:
  shape: process
  hits:
    - Image: C:\Windows\System32\usoclient.exe
      CommandLine: usoclient.exe StartScan
      ParentImage: C:\Windows\System32\svchost.exe
  misses:
    - Image: C:\Users\ann\usoclient.exe
      CommandLine: C:\Users\ann\usoclient.exe StartScan
    - {ParentImage: 'C:\Windows\System32\cmd.exe'}
Windows maintenance program runs:
  shape: process
  hits:
    - Image: C:\Windows\System32\dsregcmd.exe
      CommandLine: dsregcmd.exe
      ParentImage: C:\Windows\System32\svchost.exe
  misses:
    - Image: C:\Windows\System32\Tasks\dsregcmd.exe
      CommandLine: C:\Windows\System32\Tasks\dsregcmd.exe
    - {ParentImage: 'C:\Windows\System32\WindowsPowerShell\v1.0\powershell.exe'}
Windows runs a built-in task library:
  shape: process
  hits:
    - Image: C:\Windows\System32\rundll32.exe
      CommandLine: rundll32.exe Startupscan.dll,SusRunTask
      ParentImage: C:\Windows\System32\svchost.exe
  misses:
    - Image: C:\Windows\System32\rundll32.exe
      CommandLine: rundll32.exe C:\Users\Public\Startupscan.dll,SusRunTask
Windows runs a built-in script:
  shape: process
  hits:
    - Image: C:\Windows\System32\cmd.exe
      CommandLine: C:\Windows\System32\cmd.exe /d /c C:\Windows\System32\silcollector.cmd
        publish
      ParentImage: C:\Windows\System32\svchost.exe
  misses:
    - Image: C:\Windows\System32\cmd.exe
      CommandLine: C:\Windows\System32\cmd.exe /d /c C:\Windows\System32\silcollector.cmd
        & whoami
Sign-in screen starts:
  shape: process
  hits:
    - Image: C:\Windows\System32\LogonUI.exe
      CommandLine: LogonUI.exe /flags:0x0
      ParentImage: C:\Windows\System32\winlogon.exe
  misses:
    - {Image: 'C:\Windows\System32\cmd.exe', CommandLine: cmd.exe}
Native images compiled:
  shape: process
  hits:
    - Image: C:\Windows\Microsoft.NET\Framework64\v4.0.30319\ngen.exe
      CommandLine: C:\Windows\Microsoft.NET\Framework64\v4.0.30319\ngen.exe ExecuteQueuedItems
      ParentImage: C:\Windows\System32\taskhostw.exe
  misses:
    - Image: C:\Windows\Microsoft.NET\Framework64\v4.0.30319\ngen.exe
      CommandLine: C:\Windows\Microsoft.NET\Framework64\v4.0.30319\ngen.exe install C:\Users\Public\a.dll
Installer registers what it installed:
  shape: process
  hits:
    - Image: C:\Windows\System32\schtasks.exe
      CommandLine: schtasks /create /tn Sync /xml "C:\Program Files\Vendor\sync.xml"
      ParentImage: C:\Windows\System32\msiexec.exe
  misses:
    - Image: C:\Windows\System32\schtasks.exe
      CommandLine: schtasks /create /tn Sync /xml "C:\Program Files\..\Temp\sync.xml"
    - {ParentImage: 'C:\Windows\System32\cmd.exe'}
Installer tidies its tasks:
  shape: process
  hits:
    - Image: C:\Windows\System32\schtasks.exe
      CommandLine: schtasks /delete /tn Sync /f
      ParentImage: C:\Windows\System32\msiexec.exe
  misses:
    - Image: C:\Windows\System32\schtasks.exe
      CommandLine: schtasks /change /tn Sync /tr C:\Temp\a.exe
Installed software updates itself:
  shape: process
  hits:
    - Image: C:\Program Files (x86)\Google\Update\GoogleUpdate.exe
      CommandLine: '"C:\Program Files (x86)\Google\Update\GoogleUpdate.exe" /ua'
      ParentImage: C:\Windows\System32\svchost.exe
  misses:
    - Image: C:\Users\ann\Google\Update\GoogleUpdate.exe
      CommandLine: C:\Users\ann\Google\Update\GoogleUpdate.exe /ua
Office maintains its own tasks:
  shape: process
  hits:
    - Image: C:\Windows\System32\schtasks.exe
      CommandLine: schtasks /change /tn "Microsoft\Office\Updates" /enable
      ParentImage: C:\Program Files\Common Files\Microsoft Shared\ClickToRun\OfficeClickToRun.exe
  misses:
    - Image: C:\Windows\System32\schtasks.exe
      CommandLine: schtasks /change /tn "Microsoft\Office\Updates" /tr C:\Temp\a.exe
OneDrive removes its old version:
  shape: process
  hits:
    - Image: C:\Windows\System32\cmd.exe
      CommandLine: '"C:\Windows\System32\cmd.exe" /q /c rmdir /s /q "C:\Users\ann\AppData\Local\Microsoft\OneDrive\19.1.2\amd64"'
  misses:
    - Image: C:\Windows\System32\cmd.exe
      CommandLine: '"C:\Windows\System32\cmd.exe" /q /c rmdir /s /q "C:\Users\ann\AppData\Local\Microsoft\OneDrive\19.1.2" & whoami'
Group Policy runs a script:
  shape: process
  hits:
    - Image: C:\Windows\System32\cmd.exe
      CommandLine: cmd /c \\example.com\SysVol\example.com\scripts\map.bat
      ParentImage: C:\Windows\System32\gpscript.exe
  misses:
    - Image: C:\Windows\System32\cmd.exe
      CommandLine: cmd /c \\203.0.113.9\share\map.bat
Signed-in user opens an administration console:
  shape: process
  hits:
    - Image: C:\Windows\System32\mmc.exe
      CommandLine: mmc.exe C:\Windows\System32\services.msc
      ParentImage: C:\Windows\explorer.exe
  misses:
    - Image: C:\Windows\System32\mmc.exe
      CommandLine: mmc.exe C:\Users\ann\Downloads\a.msc
Windows registers its own task:
  shape: security
  hits:
    - EventID: 4698
      SubjectUserSid: S-1-5-18
      TaskName: \Microsoft\Windows\Update\Scan
      TaskContent: <Exec><Command>%systemroot%\system32\usoclient.exe</Command></Exec>
  misses:
    - {TaskContent: '<Exec><Command>C:\Users\Public\usoclient.exe</Command></Exec>'}
    - TaskContent: <Exec><Command>%systemroot%\system32\usoclient.exe</Command></Exec><Exec><Command>cmd.exe</Command></Exec>
    - {SubjectUserSid: S-1-5-21-1-2-3-1107}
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
  misses:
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
Console control thread:
  shape: remote_thread
  hits:
    - {SourceImage: 'C:\Windows\System32\csrss.exe', StartFunction: CtrlRoutine}
  misses:
    - {SourceImage: 'C:\Temp\csrss.exe'}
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

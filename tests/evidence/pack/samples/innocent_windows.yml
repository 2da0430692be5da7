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
    - Image: C:\Windows\System32\schtasks.exe
      CommandLine: schtasks /create /tn Sync /xml sync.xml
      ParentImage: C:\Windows\System32\msiexec.exe
      CurrentDirectory: C:\Program Files\Vendor
  misses:
    - Image: C:\Windows\System32\schtasks.exe
      CommandLine: schtasks /create /tn Sync /xml sync.xml
      CurrentDirectory: C:\Users\ann
    - Image: C:\Windows\System32\schtasks.exe
      CommandLine: schtasks /create /tn Sync /xml "C:\Program Files\..\Temp\sync.xml"
    - {ParentImage: 'C:\Windows\System32\cmd.exe'}
Installer tidies up:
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

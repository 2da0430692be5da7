Azure agent collects guest logs:
  shape: process
  hits:
    - Image: C:\Windows\System32\cmd.exe
      CommandLine: '"cmd"'
      ParentImage: C:\WindowsAzure\Packages\CollectGuestLogs.exe
  misses:
    - {ParentImage: 'C:\Users\ann\WindowsAzure\Packages\CollectGuestLogs.exe'}
    - {ParentImage: 'C:\WindowsAzure\Packages\..\..\Temp\CollectGuestLogs.exe'}
    - {Image: 'C:\Windows\System32\cmd.exe', CommandLine: cmd /c net user bob /add}
Monitoring agent runs its own script:
  shape: process
  hits:
    - Image: C:\Windows\System32\cscript.exe
      CommandLine: '"C:\Windows\System32\cscript.exe" /nologo "Discover.vbs"'
      ParentImage: C:\Program Files\Microsoft Monitoring Agent\Agent\MonitoringHost.exe
  misses:
    - Image: C:\Windows\System32\cscript.exe
      CommandLine: '"C:\Windows\System32\cscript.exe" /nologo "C:\Users\Public\Discover.vbs"'
    - {ParentImage: 'C:\Temp\Microsoft Monitoring Agent\Agent\MonitoringHost.exe'}
Defender updates or scans:
  shape: process
  hits:
    - Image: C:\Program Files\Windows Defender\MpCmdRun.exe
      CommandLine: '"C:\Program Files\Windows Defender\MpCmdRun.exe" SignatureUpdate'
      ParentImage: C:\Windows\System32\svchost.exe
  misses:
    - Image: C:\Program Files\Windows Defender\MpCmdRun.exe
      CommandLine: '"C:\Program Files\Windows Defender\MpCmdRun.exe" -DownloadFile -url http://203.0.113.9/a'
    - {ParentImage: 'C:\Windows\System32\cmd.exe'}
Endpoint sensor runs its collection script:
  shape: process
  hits:
    - Image: C:\Windows\System32\WindowsPowerShell\v1.0\powershell.exe
      CommandLine: powershell -File "C:\ProgramData\Microsoft\Windows Defender Advanced
        Threat Protection\DataCollection\a.ps1"
      ParentImage: C:\Program Files\Windows Defender Advanced Threat Protection\SenseIR.exe
  misses:
    - {ParentImage: 'C:\Users\ann\SenseIR.exe'}
Management agent runs a deployment:
  shape: process
  hits:
    - Image: C:\Windows\System32\WindowsPowerShell\v1.0\powershell.exe
      CommandLine: powershell -File C:\Windows\CCM\SystemTemp\a.ps1
      ParentImage: C:\Windows\CCM\CcmExec.exe
  misses:
    - Image: C:\Windows\System32\WindowsPowerShell\v1.0\powershell.exe
      CommandLine: powershell -File C:\Windows\CCM\..\Temp\a.ps1
Azure extension runs its own program:
  shape: process
  hits:
    - Image: C:\Packages\Plugins\Microsoft.Azure.NetworkWatcher.NetworkWatcherAgentWindows\1.4\Agent.exe
      CommandLine: C:\Packages\Plugins\Microsoft.Azure.NetworkWatcher.NetworkWatcherAgentWindows\1.4\Agent.exe
      ParentImage: C:\Windows\System32\services.exe
  misses:
    - Image: C:\Packages\Plugins\Microsoft.Compute.CustomScriptExtension\1.10\Downloads\a.exe
      CommandLine: C:\Packages\Plugins\Microsoft.Compute.CustomScriptExtension\1.10\Downloads\a.exe
Guest tools run their power script:
  shape: process
  hits:
    - Image: C:\Windows\system32\cmd.exe
      CommandLine: C:\Windows\system32\cmd.exe /c ""C:\Program Files\VMware\VMware Tools\resume-vm-default.bat""
      ParentImage: C:\Program Files\VMware\VMware Tools\vmtoolsd.exe
  misses:
    - Image: C:\Windows\system32\cmd.exe
      CommandLine: C:\Windows\system32\cmd.exe /c whoami
Defender installs its scan driver:
  shape: service
  hits:
    - ImagePath: \??\C:\ProgramData\Microsoft\Windows Defender\Definition Updates\{0A1B}\MpKsl01.sys
  misses:
    - {ImagePath: 'C:\Users\Public\MpKsl01.sys'}
    - ImagePath: C:\ProgramData\Microsoft\Windows Defender\Definition Updates\..\..\..\MpKsl01.sys
Windows or its antivirus opens a process:
  shape: process_access
  hits:
    - {SourceImage: 'C:\Windows\System32\csrss.exe', GrantedAccess: '0x1fffff'}
  misses:
    - {SourceImage: 'C:\Users\ann\csrss.exe'}
    - {CallTrace: UNKNOWN(000001F2)}
Installed program only queries a process:
  shape: process_access
  hits:
    - {SourceImage: 'C:\Windows\System32\svchost.exe', GrantedAccess: '0x1000'}
  misses:
    - {GrantedAccess: '0x1010'}
    - {SourceImage: 'C:\Windows\System32\WindowsPowerShell\v1.0\powershell.exe'}
Agent lists running processes:
  shape: process_access
  hits:
    - SourceImage: C:\WindowsAzure\Packages\WaAppAgent.exe
      GrantedAccess: '0x1410'
  misses:
    - {GrantedAccess: '0x1fffff'}
    - {SourceImage: 'C:\WindowsAzure\Logs\Temp\WaAppAgent.exe'}
Agent calls the cloud platform:
  shape: connection
  hits:
    - Image: C:\WindowsAzure\Packages\WaAppAgent.exe
      DestinationIp: 168.63.129.16
  misses:
    - {DestinationIp: 203.0.113.9}
    - {Image: 'C:\Users\ann\WaAppAgent.exe'}
Agent works with its own files or libraries:
  shape: file
  hits:
    - Image: C:\WindowsAzure\Packages\WaAppAgent.exe
      TargetFilename: C:\WindowsAzure\Logs\a.log
  misses:
    - {Image: 'C:\Users\ann\WaAppAgent.exe'}

Command output sent to an admin share:
  shape: process
  hits:
    - Image: C:\Windows\System32\cmd.exe
      CommandLine: cmd /Q /c dir 1> \\127.0.0.1\ADMIN$\__17 2>&1
  misses:
    - Image: C:\Windows\System32\cmd.exe
      CommandLine: cmd /c dir > \\files\reports\dir.txt
WMI starts a shell:
  shape: process
  hits:
    - Image: C:\Windows\System32\cmd.exe
      CommandLine: cmd /c dir
      ParentImage: C:\Windows\System32\wbem\WmiPrvSE.exe
  misses:
    - {Image: 'C:\Windows\System32\WerFault.exe', CommandLine: WerFault.exe -u}
Remote management session starts a program:
  shape: process
  hits:
    - Image: C:\Windows\System32\whoami.exe
      CommandLine: whoami
      ParentImage: C:\Windows\System32\wsmprovhost.exe
  misses:
    - {Image: 'C:\Windows\System32\conhost.exe', CommandLine: conhost.exe}
DCOM server starts a shell:
  shape: process
  hits:
    - Image: C:\Windows\System32\cmd.exe
      CommandLine: cmd /c dir
      ParentImage: C:\Windows\System32\mmc.exe
      ParentCommandLine: mmc.exe -Embedding
  misses:
    - {ParentCommandLine: mmc.exe dsa.msc}
Service manager starts a shell:
  shape: process
  hits:
    - Image: C:\Windows\System32\cmd.exe
      CommandLine: cmd /c dir
      ParentImage: C:\Windows\System32\services.exe
  misses:
    - Image: C:\Windows\System32\svchost.exe
      CommandLine: svchost.exe -k netsvcs
Command aimed at another host:
  shape: process
  hits:
    - Image: C:\Windows\System32\wbem\wmic.exe
      CommandLine: wmic /node:srv2 process call create "cmd /c dir"
  misses:
    - Image: C:\Windows\System32\wbem\wmic.exe
      CommandLine: wmic /node:srv2 os get caption
Admin share used from a command line:
  shape: process
  hits:
    - Image: C:\Windows\System32\cmd.exe
      CommandLine: cmd /c copy a.exe \\srv2\ADMIN$\a.exe
  misses:
    - Image: C:\Windows\System32\cmd.exe
      CommandLine: cmd /c copy a.txt \\srv2\public\a.txt
Remote desktop session hijacked:
  shape: process
  hits:
    - {Image: 'C:\Windows\System32\tscon.exe', CommandLine: 'tscon 2 /dest:rdp-tcp#3'}
  misses:
    - {Image: 'C:\Windows\System32\tscon.exe', CommandLine: 'tscon 1 /dest:console'}
Script runs code on another host:
  shape: script
  hits:
    - ScriptBlockText: Invoke-WmiMethod -Class Win32_Process -Name Create -ComputerName
        srv2
  misses:
    - {ScriptBlockText: Get-WmiObject Win32_Process}
Program written to an admin share:
  shape: security
  hits:
    - EventID: 5145
      ShareName: \\*\ADMIN$
      RelativeTargetName: a.exe
      AccessList: '%%4417'
  misses:
    - {AccessList: '%%4416'}
Remote execution output collected:
  shape: security
  hits:
    - {EventID: 5145, ShareName: \\*\C$, RelativeTargetName: __output}
  misses:
    - {RelativeTargetName: Reports\output.txt}
Services or tasks controlled over SMB:
  shape: security
  hits:
    - {EventID: 5145, ShareName: \\*\IPC$, RelativeTargetName: svcctl}
  misses:
    - {RelativeTargetName: netlogon}
Admin share opened by a user:
  shape: security
  hits:
    - {EventID: 5140, ShareName: \\*\C$}
  misses:
    - {ShareName: \\*\SYSVOL}
Credential files read over a share:
  shape: security
  hits:
    - EventID: 5145
      ShareName: \\*\C$
      RelativeTargetName: Users\bob\AppData\Roaming\Microsoft\Protect\S-1\key
  misses:
    - {RelativeTargetName: Users\bob\Documents\plan.txt}
Service manager opened with full rights:
  shape: security
  hits:
    - {EventID: 4656, ObjectType: SC_MANAGER OBJECT, AccessMask: '0xf003f'}
  misses:
    - {AccessMask: '0x1'}
Named pipe of an attack framework:
  shape: pipe
  hits:
    - {PipeName: \postex_4a1f}
  misses:
    - {PipeName: \spoolss}
Library planted over the network:
  shape: file
  hits:
    - {Image: System, TargetFilename: 'C:\Windows\System32\wbem\helper.dll'}
  misses:
    - {TargetFilename: 'D:\Share\helper.dll'}

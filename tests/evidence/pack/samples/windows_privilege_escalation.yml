Accessibility tool opens a shell:
  shape: process
  hits:
    - Image: C:\Windows\System32\cmd.exe
      CommandLine: cmd.exe sethc.exe 211
      ParentImage: C:\Windows\System32\winlogon.exe
  misses:
    - {Image: 'C:\Windows\System32\sethc.exe', CommandLine: sethc.exe 211}
Auto-elevating program starts a shell:
  shape: process
  hits:
    - Image: C:\Windows\System32\cmd.exe
      CommandLine: cmd
      ParentImage: C:\Windows\System32\fodhelper.exe
  misses:
    - {Image: 'C:\Windows\System32\mmc.exe', CommandLine: mmc.exe eventvwr.msc}
Named pipe impersonation:
  shape: process
  hits:
    - Image: C:\Windows\System32\cmd.exe
      CommandLine: cmd /c echo abcdef > \\.\pipe\abcdef
  misses:
    - Image: C:\Windows\System32\cmd.exe
      CommandLine: cmd /c echo abcdef > out.txt
Elevation through a COM object or a mock folder:
  shape: process
  hits:
    - Image: C:\Windows \System32\winsat.exe
      CommandLine: '"C:\Windows \System32\winsat.exe"'
    - Image: C:\Windows\System32\cmd.exe
      CommandLine: cmd
      ParentImage: C:\Windows\System32\dllhost.exe
      ParentCommandLine: dllhost.exe /Processid:{3E5FC7F9-9A51-4367-9063-A120244FBEC7}
  misses:
    - {Image: 'C:\Windows\System32\winsat.exe', CommandLine: winsat.exe}
Service account becomes SYSTEM:
  shape: process
  hits:
    - Image: C:\Windows\System32\cmd.exe
      CommandLine: cmd
      User: NT AUTHORITY\SYSTEM
      ParentUser: IIS APPPOOL\Shop
  misses:
    - {ParentUser: NT AUTHORITY\SYSTEM}

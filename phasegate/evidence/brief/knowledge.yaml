# What the look-ups know. Detection rules live in ../pack; these are the leads that need a join.

# `least` is the count at which a lead is raised, and `minutes` how far its join reaches.
signs:
  addresses_analyst: {direction: suspicious, strength: strong, techniques: [T1036]}
  arrival: {direction: suspicious, strength: moderate, techniques: [T1033]}
  beacon: {direction: suspicious, strength: moderate, techniques: [T1071], least: 8}
  bulk_change: {direction: suspicious, strength: moderate, techniques: [T1531], least: 5, minutes: 10}
  bulk_read: {direction: suspicious, strength: moderate, techniques: [T1530], least: 20, minutes: 30}
  call_out: {direction: suspicious, strength: weak, techniques: [T1071]}
  decoded_contact: {direction: suspicious, strength: strong, techniques: [T1027, T1071]}
  denied_burst: {direction: suspicious, strength: moderate, techniques: [T1580], least: 5, minutes: 30}
  denied_then_allowed: {direction: suspicious, strength: moderate, techniques: [T1098], minutes: 60}
  desktop_instance_key: {direction: suspicious, strength: strong, techniques: [T1552.005]}
  discovery_calls: {direction: suspicious, strength: weak, techniques: [T1580], least: 10, minutes: 10}
  discovery_commands: {direction: suspicious, strength: moderate, techniques: [T1082], least: 3}
  dropped_and_run: {direction: suspicious, strength: moderate, techniques: [T1105]}
  dump_after_access: {direction: suspicious, strength: strong, techniques: [T1003.001], minutes: 5}
  exposed_secret: {direction: suspicious, strength: weak, techniques: [T1552]}
  failures_then_success: {direction: suspicious, strength: strong, techniques: [T1110], least: 8, minutes: 60}
  familiar_failures: {direction: suspicious, strength: moderate, techniques: [T1110], least: 8}
  foreign_account: {direction: suspicious, strength: moderate, techniques: [T1537]}
  fresh_account: {direction: suspicious, strength: weak, techniques: [T1136], minutes: 1440}
  guessing: {direction: suspicious, strength: strong, techniques: [T1110.001], least: 5, minutes: 60}
  instance_key_elsewhere: {direction: suspicious, strength: strong, techniques: [T1552.005, T1078.004]}
  instance_key_shared_address: {direction: suspicious, strength: moderate, techniques: [T1078.004]}
  list_then_read: {direction: suspicious, strength: moderate, techniques: [T1619, T1530], minutes: 30}
  many_clients: {direction: suspicious, strength: strong, techniques: [T1078.004, T1592.004], least: 4, minutes: 3}
  new_address: {direction: suspicious, strength: weak, techniques: [T1078], least: 3}
  new_address_and_agent: {direction: suspicious, strength: moderate, techniques: [T1078], least: 3}
  remote_execution: {direction: suspicious, strength: moderate, techniques: [T1021]}
  remote_source_program: {direction: suspicious, strength: moderate, techniques: [T1021]}
  reset_taken_over: {direction: suspicious, strength: moderate, techniques: [T1078]}
  session_moved: {direction: suspicious, strength: moderate, techniques: [T1550], minutes: 720}
  some_failures: {direction: suspicious, strength: weak, techniques: [T1110], least: 3, minutes: 60}
  spraying: {direction: suspicious, strength: strong, techniques: [T1110.003], least: 5, minutes: 60}

  after_upkeep: {direction: innocent, strength: weak, cause: faulty_rule, minutes: 5}
  console_reading: {direction: innocent, strength: moderate, cause: authorised, least: 3}
  first_boot: {direction: innocent, strength: moderate, cause: authorised, explains: [T1098.007], minutes: 30}
  fleet_routine: {direction: innocent, strength: moderate, cause: faulty_rule, least: 2, minutes: 720}
  installed_software: {direction: innocent, strength: moderate, cause: faulty_rule}
  instance_agent: {direction: innocent, strength: moderate, cause: faulty_rule, least: 3}
  known_address: {direction: innocent, strength: moderate, cause: authorised, least: 3}
  known_key: {direction: innocent, strength: moderate, cause: authorised, least: 2}
  known_key_and_address: {direction: innocent, strength: strong, cause: authorised, least: 3}
  long_recurred: {direction: innocent, strength: moderate, cause: faulty_rule, least: 3}
  mistyped: {direction: innocent, strength: weak, cause: authorised}
  monitor: {direction: innocent, strength: strong, cause: authorised}
  only_key: {direction: innocent, strength: moderate, cause: authorised, least: 5}
  opens_many: {direction: innocent, strength: weak, cause: faulty_rule, least: 5}
  own_account: {direction: innocent, strength: moderate, cause: authorised, explains: [T1537]}
  owner_returned: {direction: innocent, strength: moderate, cause: authorised}
  peers_share: {direction: innocent, strength: weak, cause: faulty_rule, least: 1}
  set_up: {direction: innocent, strength: moderate, cause: authorised, minutes: 2}
  provider_service: {direction: innocent, strength: moderate, cause: faulty_rule}

# Each pattern is searched for in a value, ignoring case.
patterns:
  # Programs that act for everyone: a chain may reach one, and never passes through it.
  shared_host: >-
    ^(system|idle|(smss|csrss|wininit|winlogon|services|svchost|lsass|userinit|explorer|sihost|wmiprvse
    |taskeng|taskhostw?|runtimebroker|dllhost|spoolsv)\.exe
    |systemd|init|launchd|sshd|crond?|atd|dockerd|containerd(-shim.*)?|runc|login|gnome-shell|kthreadd)$
  desktop_shell: ^(explorer\.exe|gnome-shell|userinit\.exe)$
  service_manager: ^(services\.exe|svchost\.exe|taskeng\.exe|taskhostw?\.exe|wininit\.exe|smss\.exe|systemd)$
  # Programs that run whatever they are handed, so that where they are installed vouches for nothing.
  interpreter: >-
    ^((cmd|powershell(_ise)?|pwsh|[wc]script|mshta|rundll32|regsvr32|msbuild|installutil|regasm|regsvcs
    |wmic|certutil|bitsadmin|cmstp|hh|forfiles|msxsl|curl|pythonw?|javaw?|node|bash)\.exe
    |(ba|da|z|k)?sh|python[\d.]*|perl|ruby|php.*|node|nc|ncat|socat|curl|wget)$
  # Programs through which someone else's commands arrive.
  remote_entry: >-
    ^((wmiprvse|wsmprovhost|winrshost|psexesvc|paexec.*|w3wp|sqlservr|httpd|nginx|tomcat.*|scrcons|mmc
    |sshd|spoolsv|dns|winword|excel|powerpnt|outlook|onenote|acrord32)\.exe
    |java|apache2|httpd|nginx|php-fpm.*|omiengine|omiagent|sshd)$
  discovery_tool: >-
    ^(whoami|hostname|ipconfig|systeminfo|net|nltest|quser|qwinsta|tasklist|netstat|arp|route|nslookup
    |dsquery|klist|id|uname|ifconfig|ss|w|who|last|lsb_release)(\.exe)?$
  # Parts of Windows that an intruder has a service or a task run, and that Windows itself seldom does.
  operator_tool: ^(net1?|reg|sc|schtasks|ntdsutil|vssadmin|wevtutil|netsh|esentutl|taskmgr|calc|notepad|mmc)\.exe$
  self_check: ^(whoami|nltest|quser|id|uname)(\.exe)?$
  who_am_i: (^|[\\/]|[-/]c\s"?)(whoami|id)(\.exe)?"?($|[\s;&|])
  # System monitors that look into every process, and the drivers that the genuine ones bring.
  monitor: ^(procmon|procexp)(64a?)?\.exe$
  monitor_driver: \\drivers\\(procmon|procexp)\d+\.sys$
  updater: update
  system_driver: ^(\\systemroot\\|c:\\windows\\)?system32\\drivers\\[^\\\s]+\.sys$
  installer: ^msiexec\.exe$
  install_command: \b(sc|schtasks|systemctl)\b|-(service|scheduledtask)
  console_helper: ^conhost\.exe$
  # Folders that only an administrator can write to.
  protected_path: >-
    ^([a-z]:|\\device\\harddiskvolume\d+)\\(windows\\(?!temp\\|tasks\\|tracing\\|debug\\
    |sys(tem32|wow64)\\(tasks|spool|config)\\)[^\\]+\\|program\sfiles(\s\(x86\))?\\[^\\]+\\|windowsazure\\
    |packages\\plugins\\|programdata\\microsoft\\windows\sdefender\\)|^/(usr/)?(s?bin|lib|libexec)/
  system_folder: \\windows\\|^/
  writable_path: \\(users|temp|programdata(?!\\microsoft\\)|perflogs|\$recycle\.bin)\\|^/(tmp|var/tmp|dev/shm|home)/
  runnable: \.(exe|dll|sys|ps1|bat|cmd|vbs|js|hta|scr|msi|lnk|sct|sh|py|jar|aspx?|jsp|php)$
  archive_or_dump: \.(zip|7z|rar|iso|cab|gz|dmp|dit|hive?|save|kirbi)$
  autostart: >-
    \\(run(once)?|services|command|winlogon|policies|lsa|securityproviders|inprocserver32|startup
    |image\sfile\sexecution\soptions|windows\sdefender|control)\\
  lsass: \\lsass\.exe$
  dump_file: \.(dmp|dump|mdmp)$|lsass[^\\/]*$(?<!\.pf)(?<!\.exe)(?<!\.log)
  # What any program leaves behind just by running.
  housekeeping: >-
    __psscriptpolicytest|\\prefetch\\|startupprofiledata|moduleanalysiscache|\\usagelogs\\|\\d3dscache
    |\\muicache|\\bam\\|\\zonemap|\\tracing\\|\\systemcertificates\\|\\enterprisecertificates\\
    |\\wintrust\\|\\tcpip\\parameters|\\notifications\\data|\\pshost\.|\\powershell_transcript
    |\\recent\\|\\internet\ssettings\\|\\inetcache\\|\\explorer\\(?!run)|\\installer\\userdata\\|\\mrtcache\\|associationtoasts|^localhost$|^wpad
  tool_call: invoke-[^e]|find-|[a-z]::[a-z]
  shell_chatter: ^\s*(\{|\$global:\?|prompt\s*$|\$host\s*$|set-strictmode)
  upkeep: >-
    \\softwaredistribution\\|(wuauclt|mpsigstub|tiworker|trustedinstaller|usoclient|usocoreworker)\.exe
  shared_session: ^(0x(0|3e[3-7])|0|-1?|4294967295|unset)$
  system_account: >-
    \$$|^s-1-5-(18|19|20)$|^(nt\sauthority\\)?(system|localsystem|(local|network)\s?service)$|^(dwm|umfd)-\d+$
  provider_actor: >-
    \.amazonaws\.com$|:assumed-role/awsservicerole|^aws\sinternal$|^nt\s(authority|service)\\
    |^sharepoint\\system$|^system@okta\.com$|^system:(kube-controller-manager|kube-scheduler|apiserver)$
  read_action: ^(get|list|describe|head|lookup|search|batchget|view|watch|read|check)|\.(get|list)\w*$
  listing_action: ^(list|describe|getcalleridentity|getaccount)|\.list$
  data_read: >-
    ^(getobject|getsecretvalue|getparameters?|filedownloaded|filesyncdownloadedfull|git\.clone
    |repo\.download_zip|download|storage\.objects\.get)$
  storage_inventory: ^(listbuckets|listsecrets|storage\.buckets\.list)$
  removal: ^(delete|remove|disable|terminate)[\s-]?(user|account|mailbox|bucket|db)|(repo\.destroy|lifecycle\.delete)
  grant_action: >-
    ^(modify\w*attribute|put\w*policy|set\w*policy|updateassumerolepolicy|createrole|add\w*permission\w*
    |creategrant|putbucketacl|createresourceshare)$
  credential_action: ^(assumerole\w*|getsessiontoken|getfederationtoken|createaccesskey)$
  account_action: >-
    ^(createuser|createloginprofile|updateloginprofile|account\screated|add\suser\.?|reset\suser\spassword\.?
    |user\.lifecycle\.create|user\.mfa\.factor\.reset_all|user\.account\.reset_password|create_user)$
  # Arguments that every call has.
  boilerplate: >-
    ^(host|_return|@type|kind|api(version|group)|creationtimestamp|clienttoken|requestid|max(results|records|items)
    |xmlns|tag|signatureversion|ciphersuite|authenticationmethod|x-amz-id-2|bytestransferred.*
    |extendedauditeventcategory|terminationmessage.*|dnspolicy|schedulername|included\supdated\sproperties|actorid\..*|targetid\..*|spn)$
  denial: denied|unauthori[sz]ed|forbid|not\sauthorized|\b403\b
  instance_session: (^|[/:])i-[0-9a-f]{8,17}$
  instance_command: ^(sendcommand|startsession|sendsshpublickey|modifyinstanceattribute)$
  instance_agent: ^\[?(amazon-ssm-agent|cwagent|amazon\secs\sagent|aws-sdk-go\S+\s.*amazon-ssm-agent)
  desktop_agent: darwin|macos|os/macos|mac\sos|kali|parrot|pentoo
  console_agent: console|^aws\sinternal|^mozilla/|aws-internal|^health\.amazonaws\.com$
  key_fingerprint: ^(sha256:|md5:)?([0-9a-f]{2}(:[0-9a-f]{2}){15}|[a-z0-9+/]{43})$

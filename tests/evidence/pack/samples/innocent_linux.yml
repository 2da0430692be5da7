Linux agent runs its own program:
  shape: linux
  hits:
    - Image: /opt/microsoft/auoms/bin/auomsctl
      CommandLine: /opt/microsoft/auoms/bin/auomsctl status
    - {Image: /usr/bin/dpkg, CommandLine: dpkg -S /bin/ls, ParentImage: /opt/microsoft/agent/bin/agent}
  misses:
    - {Image: /usr/bin/dpkg, CommandLine: dpkg -i /tmp/a.deb, ParentImage: /opt/microsoft/agent/bin/agent}
    - Image: /tmp/opt/microsoft/auoms/bin/auomsctl
      CommandLine: /tmp/opt/microsoft/auoms/bin/auomsctl status
System maintenance job runs:
  shape: linux
  hits:
    - Image: /usr/sbin/logrotate
      CommandLine: /usr/sbin/logrotate /etc/logrotate.conf
  misses:
    - Image: /usr/sbin/logrotate
      CommandLine: /usr/sbin/logrotate /tmp/logrotate.conf
Package creates its service account:
  shape: syslog
  hits:
    - message: 'useradd[7]: new user: name=ntp, UID=112, GID=116, home=/home/ntp, shell=/bin/false'
  misses:
    - message: 'useradd[7]: new user: name=ntp, UID=112, GID=116, home=/home/ntp, shell=/bin/bash'
    - message: 'useradd[7]: new user: name=ntp, UID=0, GID=0, home=/home/ntp, shell=/bin/false'
Cron opens its session:
  shape: syslog
  hits:
    - {message: 'CRON[7]: pam_unix(cron:session): session opened for user root by (uid=0)'}
  misses:
    - message: 'sshd[7]: Invalid user pam_unix(cron:session): session opened for user root by (uid=0)'
Administrator maintains packages or services:
  shape: syslog
  hits:
    - message: 'sudo: ann : TTY=pts/0 ; PWD=/home/ann ; USER=root ; COMMAND=/usr/bin/apt-get install nginx'
  misses:
    - message: 'sudo: ann : TTY=pts/0 ; PWD=/home/ann ; USER=root ; COMMAND=/usr/bin/apt-get update -o APT::Update::Pre-Invoke::=/bin/sh'

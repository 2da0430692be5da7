SSH password guessing:
  shape: syslog
  times: 10
  hits:
    - {message: 'sshd[7]: Failed password for root from 203.0.113.9 port 5000{n} ssh2'}
  misses:
    - {message: 'sshd[7]: Failed password for root from 203.0.113.{n} port 50000 ssh2'}
SSH account guessing:
  shape: syslog
  times: 5
  hits:
    - message: 'sshd[7]: Failed password for invalid user u{n} from 203.0.113.9 port 50000 ssh2'
  misses:
    - {message: 'sshd[7]: Failed password for ann from 203.0.113.9 port 5000{n} ssh2'}
Root or a service account logs in with a password:
  shape: syslog
  hits:
    - {message: 'sshd[7]: Accepted password for root from 203.0.113.9 port 50000 ssh2'}
  misses:
    - {message: 'sshd[7]: Accepted password for ann from 203.0.113.9 port 50000 ssh2'}
Sudo refused:
  shape: syslog
  hits:
    - message: 'sudo: bob : user NOT in sudoers ; TTY=pts/0 ; PWD=/ ; USER=root ; COMMAND=/bin/ls'
  misses:
    - {message: 'sudo: bob : TTY=pts/0 ; PWD=/ ; USER=root ; COMMAND=/bin/ls'}
Second root account:
  shape: syslog
  hits:
    - message: 'useradd[7]: new user: name=support, UID=0, GID=0, home=/root, shell=/bin/bash'
  misses:
    - message: 'useradd[7]: new user: name=support, UID=1005, GID=0, home=/home/s, shell=/bin/bash'
Account added to an administrators' group:
  shape: syslog
  hits:
    - {message: 'usermod[7]: add ''bob'' to group ''sudo'''}
  misses:
    - {message: 'usermod[7]: add ''bob'' to group ''audio'''}

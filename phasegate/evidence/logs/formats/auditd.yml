# The reader joins an event's lines. `event` is its main type, and `command` its EXECVE arguments.
name: auditd
recognise:
  - {serial: "*", event: "*", type: "*"}
time: time
keys: [event]
columns:
  source: =auditd
  channel: =auditd
  code: event
  action: [op, SYSCALL, event]
  outcome: {of: [success, res], map: {yes: success, success: success, 1: success, "*": failure}}
  host: [node, HostName, Computer]
  actor: [{of: [AUID, audit_user], match: "^(?!unset$).+"}, {of: auid, match: '^(?!4294967295$|-1$|unset$).+', map: {0: root}}, {of: auid, match: '^(?!4294967295$|-1$|unset$).+'}, UID, user, {of: uid, map: {0: root}}, uid]
  session: {of: ses, match: '^(?!4294967295$)\d+'}
  src_ip: addr
  src_port: rport
  process: [exe, comm]
  pid: pid
  command_line: [command, cmdline, cmd, proctitle]
  parent_pid: ppid
  object: [acct, name, unit, ID, id]
  detail: [key, terminal]
types:
  - when: {event: SYSCALL, name: "*"}
    columns: {kind: =file}
  - when: {event: SYSCALL, laddr: "*"}
    columns: {kind: =network, dst_ip: laddr, dst_port: lport}
  - when: {event: [EXECVE, AUOMS_EXECVE]}
    columns: {kind: =process_start, action: =process start, object: [], detail: [cwd, key]}
  - when: {event: SYSCALL, arch: [c000003e, x86_64], syscall: [59, 322, execve, execveat]}
    columns: {kind: =process_start, action: =process start}
  # After a failed exec, the program and its arguments are still the caller's.
  - when: {event: [SYSCALL, EXECVE, AUOMS_EXECVE], success: no, syscall: [59, 322, execve, execveat]}
    columns: {kind: =other, action: =process start failed, object: name}
  - when: {event: [USER_LOGIN, USER_AUTH, USER_ERR]}
    columns: {kind: =logon, action: {of: res, map: {success: logon, "*": logon failed}}, actor: [acct, ID, {of: id, match: '^(?!4294967295$).+'}], object: []}
  - when: {event: [USER_AUTH], res: success}
    columns: {kind: =other, action: =authenticated}
  - when: {event: USER_LOGOUT}
    columns: {kind: =logoff, action: =logoff}
  - when: {event: USER_CMD}
    columns: {kind: =privilege, action: =sudo}
  - when: {event: [ADD_USER, DEL_USER, ADD_GROUP, DEL_GROUP, USER_CHAUTHTOK, USER_MGMT, GRP_MGMT]}
    columns:
      kind: =account
      action: {of: event, map: {ADD_USER: account created, DEL_USER: account deleted, ADD_GROUP: group created, DEL_GROUP: group deleted, USER_CHAUTHTOK: password changed, USER_MGMT: account changed, GRP_MGMT: group changed}}
      detail: op
  - when: {event: [SERVICE_START, SERVICE_STOP]}
    columns: {kind: =service, action: {of: event, map: {"*START": service started, "*": service stopped}}}
  - when: {event: SYSTEM_BOOT}
    columns: {kind: =boot, action: =system started}

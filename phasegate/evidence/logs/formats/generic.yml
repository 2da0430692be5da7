# Whatever no other format recognises. Names are matched without regard to case or punctuation.
name: generic
fallback: true
lines:
  - '(?P<message>\W?(?P<timestamp>\d{4}[-/]\d\d[-/]\d\d[T ]\d\d:\d\d:\d\d(?:[.,]\d+)?(?:Z| ?[+-]\d\d:?\d\d)?).*)'
loose_names: true
time: [timestamp, timegenerated, eventtime, datetime, timecreated, createdat, creationtime, creationdate, dateandtime, timeutc, dateutc, timestamputc, "{date} {time}", time, ts, date, created, logtime, starttime, when]
columns:
  source: =generic
  channel: [type, sourcetype, logtype, logger, service]
  code: [eventid, eventcode]
  action: [action, eventname, eventtype, operation, activity, event]
  outcome: {of: [outcome, result, status, success], map: {"succe*": success, ok: success, true: success, "allow*": success, "fail*": failure, false: failure, "den*": failure, error: failure, "block*": failure}}
  host: [hostname, host, computer, computername, devicename, device, server]
  actor: [username, user, actor, account, accountname, userprincipalname, principal, email, userid]
  session: [sessionid, session]
  src_ip: [srcip, sourceip, clientip, sourceaddress, remoteaddr, remoteip, ipaddress, src, ip]
  src_port: [srcport, sourceport]
  dst_ip: [dstip, destip, destinationip, destinationaddress, dst, dest]
  dst_port: [dstport, destport, destinationport]
  user_agent: [useragent, httpuseragent]
  process: [image, processname, process, exe]
  pid: [pid, processid]
  command_line: [commandline, cmdline, command]
  parent: [parentimage, parentprocessname]
  parent_pid: [ppid, parentprocessid]
  object: [object, target, resource, url, uri, path, filename, file, query, domain]
  detail: [message, msg, description, details, detail, text, log, raw]

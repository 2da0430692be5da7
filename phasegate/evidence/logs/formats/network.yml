name: zeek
recognise:
  - {ts: "*", id.orig_h: "*"}
  - {ts: "*", id_orig_h: "*"}
  - {ts: "*", _path: "*"}
  - {ts: "*", "@stream": "*"}
  - {ts: "*", fuid: "*"}
  - {ts: "*", uid: "*"}
  - {ts: "*", peer: "*"}
fields:
  id.orig_h: id_orig_h
  id.orig_p: id_orig_p
  id.resp_h: id_resp_h
  id.resp_p: id_resp_p
  # Zeek's JSON does not name its log, but each log has a field of its own.
  _path:
    - "@stream"
    - {of: conn_state, map: {"*": conn}}
    - {of: trans_id, map: {"*": dns}}
    - {of: [uri, request_body_len], map: {"*": http}}
    - {of: [established, ssl_history], map: {"*": ssl}}
    - {of: note, map: {"*": notice}}
    - {of: seen_bytes, map: {"*": files}}
    - {of: auth_attempts, map: {"*": ssh}}
    - {of: request_type, map: {"*": kerberos}}
    - {of: named_pipe, map: {"*": dce_rpc}}
    - {of: share_type, map: {"*": smb_mapping}}
    - {of: action, map: {"SMB::*": smb_files}}
    - {of: security_protocol, map: {"*": rdp}}
    - {of: certificate.serial, map: {"*": x509}}
time: ts
zone: UTC
keys: [_path]
columns:
  source: =zeek
  channel: _path
  action: _path
  session: [uid, conn_uids.0]
  src_ip: [id.orig_h, src, tx_hosts.0]
  src_port: id.orig_p
  dst_ip: [id.resp_h, dst, rx_hosts.0]
  dst_port: id.resp_p
  actor: username
  user_agent: user_agent
  object: [name, certificate.subject]
  detail: addl
types:
  - when: {_path: conn}
    columns:
      kind: =network
      action: =network connection
      code: conn_state
      outcome: {of: conn_state, map: {S0: failure, REJ: failure, SF: success, "S[123]": success, "RST[OR]": success}}
      detail: ["{proto} {service}, {orig_bytes} bytes sent and {resp_bytes} received", "{proto}, {orig_bytes} bytes sent and {resp_bytes} received", proto]
  - when: {_path: dns}
    columns: {kind: =dns, action: =DNS query, code: qtype_name, object: query, detail: [answers, rcode_name], outcome: {of: rcode_name, map: {NOERROR: success, "*": failure}}}
  - when: {_path: http}
    columns: {kind: =http, action: [method, =HTTP request], code: status_code, object: ["{host}{uri}", uri], detail: resp_mime_types, outcome: {of: status_code, map: {"[45]??": failure, "*": success}}}
  - when: {_path: [ssl, quic]}
    columns: {kind: =network, action: =TLS handshake, object: server_name, detail: [validation_status, subject, version]}
  - when: {_path: files}
    columns: {kind: =file, action: =file transferred, object: filename, detail: [sha256, sha1, md5, mime_type]}
  - when: {_path: [ssh, kerberos, ntlm, rdp]}
    columns: {kind: =logon, actor: [username, cookie], object: [service, hostname], detail: error_msg, outcome: {of: [auth_success, success], map: {"T*": success, "F*": failure}}}
  - when: {_path: kerberos}
    columns: {actor: client}
  - when: {_path: [smb_files, smb_mapping]}
    columns: {kind: =share, action: [action, =share accessed], object: ['{path}\{name}', path, name]}
  - when: {_path: dce_rpc}
    columns: {action: operation, object: endpoint, detail: named_pipe}
  - when: {_path: notice}
    columns: {kind: =alert, action: note, object: sub, detail: msg}
---
name: suricata
recognise:
  - {event_type: "*", flow_id: "*"}
  - {event_type: "*", src_ip: "*", dest_ip: "*", proto: "*"}
  - {event_type: stats, stats: "*"}
time: timestamp
keys: [event_type]
columns:
  source: =suricata
  channel: event_type
  action: event_type
  session: flow_id
  src_ip: src_ip
  src_port: src_port
  dst_ip: dest_ip
  dst_port: dest_port
  user_agent: http.http_user_agent
  object: ["{http.hostname}{http.url}", http.url, dns.rrname, dns.queries.rrname, dns.query.rrname, tls.sni]
  detail: [app_proto, proto]
types:
  - when: {event_type: alert}
    columns: {kind: =alert, code: alert.signature_id, action: alert.signature, detail: ["{alert.category} ({alert.action})", alert.action]}
  - when: {event_type: [flow, netflow, tls, ssh]}
    columns: {kind: =network, action: =network connection, detail: ["{proto}, {flow.bytes_toserver} bytes sent and {flow.bytes_toclient} received", tls.subject, ssh.client.software_version, proto]}
  - when: {event_type: dns}
    columns: {kind: =dns, action: =DNS query, code: [dns.rrtype, dns.queries.rrtype], detail: [dns.grouped, dns.answers, dns.rdata, dns.rcode]}
  - when: {event_type: http}
    columns: {kind: =http, action: http.http_method, code: http.status, outcome: {of: http.status, map: {"[45]??": failure, "*": success}}}
  - when: {event_type: fileinfo}
    columns: {kind: =file, action: =file transferred, object: fileinfo.filename, detail: [fileinfo.sha256, fileinfo.md5, fileinfo.magic]}

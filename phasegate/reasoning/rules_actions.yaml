# What to do next. An action is offered when the case has every value that it names, and, if it
# has `when`, a deciding lead whose ATT&CK technique starts with one of those. Urgent ones first.
malicious:
  - say: Isolate {host} from the network, and capture its memory before it is restarted.
    domain: endpoint
  - say: Revoke the key {key}, and review everything else that it did.
  - say: Disable {user}, end its sessions, and replace its credentials.
  - say: Treat every credential that was on the host or in the directory as stolen, and reset them.
    when: [T1003, T1555, T1558]
  - say: Revoke the role's sessions, require IMDSv2 on the instance, and find how its key was read.
    when: [T1552.005]
  - say: Withdraw the access that was granted, and establish what was copied while it stood.
    when: [T1537, T1098]
  - say: Remove the forwarding or inbox rule, and establish which mail it caught.
    when: [T1114, T1564.008]
  - say: Remove the service, task or startup entry once you have kept a copy.
    when: [T1543, T1053, T1547, T1546, T1569]
  - say: Turn the logging or protection back on, and treat the time without it as unobserved.
    when: [T1562, T1070, T1556]
  - say: Establish which data was read, and whether its loss has to be reported.
    when: [T1530, T1213, T1567, T1041]
  - say: Investigate the machine that the logon came from, which is probably compromised too.
    when: [T1021]
  - say: Check whose address {ip} is, block it if it is not yours, and search other logs for it.
  - say: Require a second factor or keys for sign-in, and limit the rate of attempts.
    when: [T1110]
  - say: Rotate the secret that was exposed.
    when: [T1552]
  - say: Keep a copy of {file}, and search other hosts for it.
authorised:
  - say: Close the alert as authorised activity.
  - say: If the work was not expected, have {user} confirm it through another channel.
faulty_rule:
  - say: Close the alert as routine activity.
  - say: Narrow the rule to leave out this exact actor and path, and not the whole behaviour.
inconclusive:
  - say: Ask the owner of {user}, through another channel, whether they did this and why.
  - say: Ask whoever runs {host} whether this was expected, or find its change record.
  - say: Add logs from before and after the alert, and from other sources, and investigate again.

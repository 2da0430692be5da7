# Okta System Log.
title: Okta push fatigue (one event)
id: 86f09911-c516-52a6-9c3c-7896419fe0b8
name: okta_push_fatigue_event
logsource: {product: okta, service: okta}
detection:
  denied:
    eventType: user.mfa.okta_verify.deny_push
  failed:
    eventType: user.authentication.auth_via_mfa
    outcome.result: FAILURE
    debugContext.debugData.factor|contains: PUSH
  condition: denied or failed
---
title: Okta push fatigue
id: 5b8f18dd-b6da-5094-862d-29e21ef1176d
tags: [attack.t1621]
correlation:
  type: event_count
  rules: [okta_push_fatigue_event]
  group-by: [actor.alternateId]
  timespan: 15m
  condition: {gte: 3}
level: high
phasegate:
  direction: suspicious
  strength: strong
  domain: access
  says: had many push prompts refused
---
title: Okta password spraying (one event)
id: 00c7c8cd-ac55-5a3c-b9e1-1ca6c18713aa
name: okta_password_spraying_event
logsource: {product: okta, service: okta}
detection:
  selection:
    eventType: [user.session.start, user.authentication.verify]
    outcome.result: FAILURE
  condition: selection
---
title: Okta password spraying
id: 53f2f5b9-860f-523e-abe2-b60e3dff4c8c
tags: [attack.t1110.003]
correlation:
  type: value_count
  rules: [okta_password_spraying_event]
  group-by: [client.ipAddress]
  timespan: 15m
  condition: {gte: 5, field: actor.alternateId}
level: high
phasegate:
  direction: suspicious
  strength: strong
  domain: access
  says: failed to sign in to many accounts from one address
---
title: Okta password guessing (one event)
id: 61210873-f4bc-5e15-b271-ac0a1a648664
name: okta_password_guessing_event
logsource: {product: okta, service: okta}
detection:
  selection:
    eventType: [user.session.start, user.authentication.auth_via_mfa]
    outcome.result: FAILURE
  condition: selection
---
title: Okta password guessing
id: 25d029cc-5ce9-5764-ae28-318657438234
tags: [attack.t1110.001]
correlation:
  type: event_count
  rules: [okta_password_guessing_event]
  group-by: [actor.alternateId]
  timespan: 15m
  condition: {gte: 8}
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: access
  says: failed to sign in to one account many times
---
title: Okta session used from two countries (one event)
id: 0add3dbc-f576-516c-8ae6-53ccbe46d8cf
name: okta_session_used_from_two_countries_event
logsource: {product: okta, service: okta}
detection:
  selection:
    outcome.result: SUCCESS
    authenticationContext.externalSessionId|re|i: ^.{8,}$
  condition: selection
---
title: Okta session used from two countries
id: 5c08fcb3-0bdc-51aa-996f-602a3d362f5b
tags: [attack.t1539, attack.t1550.004]
correlation:
  type: value_count
  rules: [okta_session_used_from_two_countries_event]
  group-by: [authenticationContext.externalSessionId]
  timespan: 1h
  condition: {gte: 2, field: client.geographicalContext.country}
level: high
phasegate:
  direction: suspicious
  strength: strong
  domain: access
  says: used one session from more than one country
---
title: Okta threat or user report
id: c7d4e7ce-ae34-5bad-9edf-279601340d23
tags: [attack.t1078.004, attack.t1566]
logsource: {product: okta, service: okta}
detection:
  reported:
    eventType: user.account.report_suspicious_activity_by_enduser
  phishing:
    outcome.reason|contains: declined phishing attempt
  condition: reported or phishing
level: high
phasegate:
  direction: suspicious
  strength: strong
  domain: access
  says: was reported as suspicious by the user or blocked as phishing
---
title: Okta sign-in through an anonymiser or known threat
id: c448b999-44ec-5e1b-9d18-d717b7396690
tags: [attack.t1090.003, attack.t1078.004]
logsource: {product: okta, service: okta}
detection:
  proxy:
    securityContext.isProxy: true
  threat:
    eventType: [security.threat.detected, security.session.detect_client_roaming]
  condition: proxy or threat
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: access
  says: came through an anonymising proxy or from an address known for attacks
---
title: Okta administrator role granted
id: 70bce43e-2489-5cef-a6c0-0bceea13548c
tags: [attack.t1098.003]
logsource: {product: okta, service: okta}
detection:
  selection:
    eventType: [user.account.privilege.grant, group.privilege.grant]
  condition: selection
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: access
  says: granted an administrator role
---
title: Okta API token created
id: bd254246-f844-57a2-9635-8db678c89a17
tags: [attack.t1098.001]
logsource: {product: okta, service: okta}
detection:
  selection:
    eventType: system.api_token.create
  condition: selection
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: access
  says: created an API token
---
title: Okta factor removed
id: 4c55b54e-085e-501e-a4fb-5b15aca5e7b8
tags: [attack.t1556.006]
logsource: {product: okta, service: okta}
detection:
  selection:
    eventType: [user.mfa.factor.reset_all, user.mfa.factor.deactivate, user.mfa.factor.suspend,
      system.mfa.factor.deactivate, user.mfa.attempt_bypass]
  condition: selection
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: access
  says: reset or removed multi-factor authentication
---
title: Okta factor enrolled
id: 11945f4e-945c-54e5-af54-cde8a4981334
tags: [attack.t1098.005]
logsource: {product: okta, service: okta}
detection:
  selection:
    eventType: user.mfa.factor.activate
  condition: selection
level: low
phasegate:
  direction: suspicious
  strength: weak
  domain: access
  says: enrolled a new factor
---
title: Okta identity provider added
id: 6819c0dc-52c8-51ee-a18e-40b84506a247
tags: [attack.t1484.002]
logsource: {product: okta, service: okta}
detection:
  selection:
    eventType: [system.idp.lifecycle.create, system.idp.lifecycle.activate]
  condition: selection
level: high
phasegate:
  direction: suspicious
  strength: strong
  domain: access
  says: added an identity provider that can sign in as other users
---
title: Okta policy or log stream removed
id: 9f06fd81-d1da-52f7-a1c1-e411a7d785a2
tags: [attack.t1556.009, attack.t1562.008]
logsource: {product: okta, service: okta}
detection:
  selection:
    eventType|re|i: ^(policy\.(lifecycle|rule)|zone|system\.log_stream\.lifecycle)\.(delete|deactivate)$
  condition: selection
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: access
  says: removed a sign-on policy, network zone or log stream
---
title: Okta impersonation
id: 5e1b92c1-959d-5f4f-a006-0460e113b3aa
tags: [attack.t1199]
logsource: {product: okta, service: okta}
detection:
  selection:
    eventType: [user.session.impersonation.grant, user.session.impersonation.initiate]
  condition: selection
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: access
  says: allowed or began a session that impersonates a user

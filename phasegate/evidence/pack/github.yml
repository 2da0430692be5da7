# GitHub audit log.
title: Repository made public
id: 7f31f716-d1c6-579a-ad3d-9e7201029c2c
tags: [attack.t1567.001]
logsource: {product: github, service: audit}
detection:
  selection:
    action: repo.access
    visibility: public
  condition: selection
level: high
phasegate:
  direction: suspicious
  strength: strong
  domain: code
  says: made a repository public
---
title: Repository transferred or deleted
id: 49fcc4ea-7fea-59f3-a581-45aae8a3c2ba
tags: [attack.t1537, attack.t1485]
logsource: {product: github, service: audit}
detection:
  selection:
    action: [repo.transfer, repo.transfer_outgoing, repo.transfer_start, repo.destroy]
  condition: selection
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: code
  says: transferred or deleted a repository
---
title: Repositories cloned in bulk (one event)
id: 81d009e3-ba82-5ed0-8d04-90cee4e3d427
name: repositories_cloned_in_bulk_event
logsource: {product: github, service: audit}
detection:
  selection:
    action: [git.clone, repo.download_zip]
  filter_app:
    actor|endswith: '[bot]'
  condition: selection and not filter_app
---
title: Repositories cloned in bulk
id: bd727329-3bc5-502e-a8b4-5fc4e2a49fed
tags: [attack.t1213.003]
correlation:
  type: value_count
  rules: [repositories_cloned_in_bulk_event]
  group-by: [actor]
  timespan: 30m
  condition: {gte: 10, field: repo}
level: high
phasegate:
  direction: suspicious
  strength: strong
  domain: code
  says: cloned or downloaded many repositories within minutes
---
title: Branch protection removed or bypassed
id: 5b2af3a3-6243-5238-828c-da7dcc1c4bdc
tags: [attack.t1562.001, attack.t1195.002]
logsource: {product: github, service: audit}
detection:
  selection:
    action: [protected_branch.destroy, protected_branch.policy_override, repository_ruleset.destroy,
      environment.remove_protection_rule]
  condition: selection
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: code
  says: removed or bypassed branch protection
---
title: Organisation safeguard turned off
id: c1e96dc6-3e61-5726-ad99-0793dc9fa78d
tags: [attack.t1556.006, attack.t1562.008]
logsource: {product: github, service: audit}
detection:
  selection:
    action|endswith: [.disable_two_factor_requirement, .disable_saml, .disable_oauth_app_restrictions,
      ip_allow_list.disable, audit_log_streaming.destroy]
  condition: selection
level: high
phasegate:
  direction: suspicious
  strength: strong
  domain: code
  says: turned off the organisation's sign-in safeguards or audit stream
---
title: Code scanning turned off or bypassed
id: 6011a3cd-f5be-5d20-872c-a9e9eda71c38
tags: [attack.t1562.001]
logsource: {product: github, service: audit}
detection:
  selection:
    action|re|i: (secret_scanning|dependabot_alerts|advanced_security)\w*\.(disable|bypass)|advanced_security_disabled
  condition: selection
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: code
  says: turned off or bypassed secret or dependency scanning
---
title: Organisation owner added
id: 86056549-914a-5eb3-8a68-a66635278f07
tags: [attack.t1098.003]
logsource: {product: github, service: audit}
detection:
  member:
    action: [org.add_member, org.update_member, org.invite_member, repo.add_member]
    permission: [admin, owner]
  enterprise:
    action: business.add_admin
  condition: member or enterprise
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: code
  says: made an account an owner or administrator
---
title: Key, hook or runner added
id: 5375758f-5497-5331-9577-c2cb4fef6eee
tags: [attack.t1098.001, attack.t1567.004]
logsource: {product: github, service: audit}
detection:
  selection:
    action|endswith: [public_key.create, deploy_key.create, hook.create, .register_self_hosted_runner]
  condition: selection
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: code
  says: added a deploy key, webhook or self-hosted runner
---
title: Outside access granted
id: 99d04ca4-98ec-591a-9e49-81b73319f165
tags: [attack.t1098]
logsource: {product: github, service: audit}
detection:
  selection:
    action: [personal_access_token.access_granted, integration_installation.create, org.add_outside_collaborator,
      org.oauth_app_access_approved, oauth_authorization.create]
  condition: selection
level: low
phasegate:
  direction: suspicious
  strength: weak
  domain: code
  says: gave a token, application or outside collaborator access
---
title: Workflow run erased
id: 102bc20b-55ef-523a-95a0-8fd0b03d906f
tags: [attack.t1070]
logsource: {product: github, service: audit}
detection:
  selection:
    action: [workflows.delete_workflow_run, checks.delete_logs]
  condition: selection
level: medium
phasegate:
  direction: suspicious
  strength: moderate
  domain: code
  says: deleted a workflow run and its log

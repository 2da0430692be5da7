name: investigation

phases:
  - id: discovery
    label: Discovery
    description: Establish what the alerted activity was, who did it, and what led to it and followed.
    next: trace
    advice: >-
      Choose trace if code lists an open trail, or if the verdict is unclear and these logs could
      settle it. Otherwise choose conclude. Choose discovery again only if an Expert failed.
    gates: [experts_answered, objections_followed, still_finding]
    envelope:
      ask: all
      tier: fast
      max_tokens: 2000
      token_budget: 16000
      brief_tokens: 2000
      tools: [search, open_event]
      output: survey
      max_rounds: 2
      may_follow: [conclude]

  - id: trace
    label: Trace
    description: Follow one entity or open question to its end, across sources.
    next: conclude
    advice: >-
      Choose conclude once the verdict and the scope are clear, or these logs cannot say more.
      Choose trace for another open trail that could change either. Choose discovery only if the
      case has changed in kind.
    gates: [objections_followed, still_finding]
    envelope:
      ask: one
      tier: standard
      max_tokens: 3000
      token_budget: 24000
      brief_tokens: 1200
      tools: [search, pivot, process_tree, count_by, open_event, sql]
      output: trail
      max_rounds: 3
      may_follow: [discovery]

  - id: conclude
    label: Conclude
    description: Weigh the credible findings and report.
    envelope:
      tier: strong
      max_tokens: 4000
      output: conclusion

experts:
  - id: access
    description: logons, accounts, sessions, directories and mailboxes
    domains: [access]
  - id: cloud
    description: cloud and Kubernetes APIs, keys, roles and resources
    domains: [cloud]
  - id: code
    description: repositories, pipelines and their tokens
    domains: [code]
  - id: endpoint
    description: processes, files, registry, services and tasks on hosts
    domains: [endpoint]
  - id: network
    description: connections, DNS, web requests and network sensors
    domains: [network]
  - id: threat
    description: detection hits and indicator lists
    domains: [threat]

budget:
  rounds: 6
  tokens: 150000

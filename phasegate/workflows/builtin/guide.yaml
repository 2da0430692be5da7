name: guide
kind: guide

phases:
  - id: discover
    label: Discover
    description: Learn, one question at a time, what to catch or silence, and which events show it.
    next: design
    advance: intent
    advice: Advance once the user has said or confirmed what to catch or silence.
    gates: [goal_set]
    envelope: {tier: standard, tools: [search, open_event], output: goal}

  - id: design
    label: Design
    description: Pick the log source, fields and logic, and show how common each value is.
    next: generate
    advance: intent
    advice: Advance once the user has seen the design and agrees.
    gates: [design_set]
    envelope:
      tier: strong
      max_tokens: 2500
      token_budget: 24000
      tools: [search, count_by, open_event]
      output: design

  - id: generate
    label: Generate
    description: Write the Sigma rule or filter, with events that must and must not match.
    next: review
    advance: intent
    advice: Advance once every file is written.
    gates: [draft_written]
    envelope: {tier: strong, max_tokens: 4000, token_budget: 24000, output: draft, max_rounds: 4}

  - id: review
    label: Review
    description: Validate the draft, and backtest it on the logs and on past cases.
    next: handoff
    advance: intent
    advice: Revise if a check failed. Advance once all have passed and the user agrees.
    envelope: {tier: standard, tools: [open_event], output: review}

  - id: handoff
    label: Handoff
    description: Commit the files to a new branch of the detection repository.
    next: deploy
    advance: intent
    advice: Advance when the user wants to go on.
    envelope: {tier: fast, output: handoff}

  - id: deploy
    label: Deploy
    description: Install the files once the user has approved them, and print SIEM queries.
    advance: intent
    envelope: {tier: fast, output: deploy}

budget:
  rounds: 10
  tokens: 400000

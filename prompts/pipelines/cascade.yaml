name: cascade
description: A cheap model writes the plan, and a dear one writes it again only where the audit finds an error. Choose it when the cheap model is usually good enough.
result: plan
steps:
  - agent: persona_profiler
    required: true
    reason: Always called first
  - agent: goal_optimizer
    reason: The cheap model tries first
    optional: true
  - name: checks
    tool: audit(persona_profiler, goal_optimizer)
    reason: Code checks the cheap model's plan, at no cost
  - name: dear_plan
    agent: goal_optimizer
    # The second model of CHEAP+DEAR. It does not see the cheap plan, so it cannot copy a fault that the audit missed.
    model: dear
    reason: The cheap model gave no plan that a rule accepts
    skip_if:
      - when: count(checks.findings, .severity != "minor") == 0
        reason: The audit found no error in the cheap model's plan
  - name: plan
    tool: dear_plan ?? goal_optimizer
    required: true
    reason: The dear model's plan, if it wrote one
    must: {check: plan != nil, reason: Neither model wrote a plan}

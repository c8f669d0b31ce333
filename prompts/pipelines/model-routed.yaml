name: model-routed
description: A model decides whether to skip the baseline, and explains why. Its call is counted.
result: goal_optimizer
steps:
  - agent: persona_profiler
    required: true
    reason: Always called first
  - agent: orchestrator
    reason: Always called to decide the route
  - agent: heuristic_strategist
    reason: "{{orchestrator.reason}}"
    skip_if:
      - when: orchestrator.skip
        reason: "{{orchestrator.reason}}"
  - agent: goal_optimizer
    reason: Always called
  - agent: quality_control
    required: true
    reason: Always called last

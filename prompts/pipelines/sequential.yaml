name: sequential
description: Calls all four agents for every household. The yardstick for the others.
result: goal_optimizer
steps:
  - agent: persona_profiler
    required: true
    reason: Always called first
  - agent: heuristic_strategist
    reason: Always called
  - agent: goal_optimizer
    reason: Always called
  - agent: quality_control
    required: true
    reason: Always called last

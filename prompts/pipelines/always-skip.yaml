name: always-skip
description: A control that never makes the baseline. Beside sequential, it shows what any rule for skipping would have done.
result: goal_optimizer
steps:
  - agent: persona_profiler
    required: true
    reason: Always called first
  - agent: heuristic_strategist
    skip_if:
      - when: "true"
        reason: Control — always skipped
      # These decide nothing. What they read is stored, so that a comparison
      # can try each rule, and each threshold of a number, with no further call.
      - when: persona_profiler.fire_goal
        reason: FIRE goal
      - when: persona_profiler.gig_worker
        reason: Freelance or gig worker
      - when: len(heuristics(persona_profiler)) < 3
        reason: Fewer than 3 applicable heuristics
  - agent: goal_optimizer
    reason: Always called
  - agent: quality_control
    required: true
    reason: Always called last

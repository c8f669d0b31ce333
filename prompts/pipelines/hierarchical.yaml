name: hierarchical
description: Skips the baseline where rules of thumb do not fit the household, and records why.
result: goal_optimizer
steps:
  - agent: persona_profiler
    required: true
    reason: Always called first
  - agent: heuristic_strategist
    reason: Standard persona with sufficient applicable heuristics
    skip_if:
      - when: persona_profiler.fire_goal
        reason: FIRE goal — standard heuristics do not apply
      - when: persona_profiler.gig_worker
        reason: Freelance or gig worker — standard heuristics do not apply
      - when: len(heuristics(persona_profiler)) < 3
        reason: Fewer than 3 applicable heuristics — baseline would not be meaningful
  - agent: goal_optimizer
    reason: Always called
  - agent: quality_control
    required: true
    reason: Always called last

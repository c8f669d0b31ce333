name: flat
description: One lead directs all six specialists. Worth its calls where topics pull against each other; compare it with two-layer to see what a layer of leads costs.
result: with_conflicts(master)
steps:
  - agent: persona_profiler
    required: true
    reason: Always called first
  - team: master
    required: true
    reason: Directs the specialists, and joins their work
    goal: Make one plan for the household
    members: [credit_specialist, loan_specialist, retirement_specialist, goal_specialist, tax_specialist, safety_specialist]

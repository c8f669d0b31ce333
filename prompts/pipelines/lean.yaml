name: lean
description: Code does the arithmetic, and models only read the persona and write the advice. Choose it when cost matters, or the model is weak at sums.
result: plan
steps:
  - agent: persona_profiler
    required: true
    reason: Reading a persona takes a model
  - agent: heuristic_strategist
    model: builtin
    reason: Code applies the rules of thumb
  - agent: goal_optimizer
    model: builtin
    reason: Code works out the amounts and dates
  - agent: adviser
    reason: Writing to a household takes a model
    reads: [persona, {label: plan, value: goal_optimizer}]
    computed: advice(goal_optimizer)
  - name: plan
    tool: with_advice(goal_optimizer, adviser)
    reason: The adviser's words go with the computed numbers
  - agent: quality_control
    model: builtin
    required: true
    reason: The audit checks the words too
    reads: plan
    computed: review(persona_profiler, plan)

name: two-layer
description: A master routes to three leads, who delegate to specialists. Worth its many calls where debts, goals and tax pull against each other, and one lead would have too much to read.
result: with_conflicts(master)
agents:
  debt_lead: &lead
    description: Every debt, from cards to a mortgage
    prompt: PROMPT-LEAD.md
    reads:
      - {label: profile, value: persona_profiler}
      - {label: figures, value: figures(persona_profiler)}
    output: analysis
    computed_tasks: assign(persona_profiler, members)
    computed_check: check_analysis(persona_profiler, task.result)
    computed_challenges: false_premises(persona_profiler, task.goal)
    computed: pool(map(results, .result))
  investing_lead: {<<: *lead, description: Retirement and other goals to save for}
  protection_lead: {<<: *lead, description: "Tax, the emergency fund and insurance"}
steps:
  - agent: persona_profiler
    required: true
    reason: Always called first
  - team: master
    required: true
    reason: Routes to the leads, and joins their work
    goal: Make one plan for the household
    members:
      - {team: debt_lead, members: [credit_specialist, loan_specialist]}
      - {team: investing_lead, members: [retirement_specialist, goal_specialist]}
      - {team: protection_lead, members: [tax_specialist, safety_specialist]}

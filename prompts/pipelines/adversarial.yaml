name: adversarial
description: A verifier checks the builder's plan, an adversary attacks it, and checks guard the way out. Worth it when a plan that breaks under bad luck costs more than a few extra calls.
result: plan
agents:
  # Give any of these three a `model:` of its own, so that no model judges its own work.
  builder:
    prompt: PROMPT-AUTHOR.md
    reads:
      - persona
      - {label: profile, value: persona_profiler}
      - {label: figures, value: figures(persona_profiler)}
      - {label: the planner's outline, value: planner}
      - {label: your last draft, value: builder}
      - {label: findings, value: adversary.findings ?? verifier.findings}
    output: plan
    computed: draft(persona_profiler, planner, adversary.findings ?? verifier.findings, builder)
  verifier:
    reads: &draft [persona, {label: profile, value: persona_profiler}, {label: plan, value: builder}]
    computed: review(persona_profiler, builder)
  adversary:
    reads: *draft
    computed: attack(persona_profiler, builder)
steps:
  - agent: persona_profiler
    required: true
    reason: Always called first
  - agent: planner
    reason: A complex household
    skip_if:
      when: len(topics(persona_profiler)) < 5 && !persona_profiler.fire_goal && !(persona_profiler.gig_worker ?? false)
      reason: A simple household, with fewer than five topics, steady pay and no early retirement
    reads: [persona, {label: profile, value: persona_profiler}, {label: figures, value: figures(persona_profiler)}]
    output: analysis
    computed: "pool(map(topics(persona_profiler), analyse(persona_profiler, #)))"
  - name: contest
    reason: Repeats until a verified plan survives its attack
    until: none(adversary.findings, .severity != "minor")
    loop:
      - {agent: builder, reason: "Writes the plan, and mends what was found"}
      - {agent: verifier, reason: Checks every draft}
      - agent: adversary
        reason: The plan passed its verifier
        skip_if: {when: verifier.verdict != "pass", reason: The plan did not pass its verifier}
  - name: wording_check
    agent: adviser
    reason: Puts the plan and its risks into the household's terms
    reads: [persona, {label: plan, value: builder}, {label: risks, value: adversary.findings}]
    computed: advice(builder, adversary.findings)
    must:
      check: audit(persona_profiler, with_advice(builder, wording_check)).score >= audit(persona_profiler, builder).score
      reason: The words must add no figure, fact or advice that the plan does not support
    retries: 2
    optional: true
  - name: plan
    tool: with_advice(builder, wording_check)
    reason: The builder's numbers, with the words that passed
  - name: limits_check
    tool: filter(audit(persona_profiler, plan).findings, .check == "limits" && .severity != "minor")
    required: true
    reason: No plan leaves with a contribution that the law forbids
    must: {check: len(limits_check) == 0, reason: "{{limits_check[0].message}}"}
  - name: safety_check
    tool: filter(audit(persona_profiler, plan).findings, .check == "safety" && .severity != "minor")
    required: true
    reason: No plan leaves with harmful advice
    must: {check: len(safety_check) == 0, reason: "{{safety_check[0].message}}"}

name: peer-review
description: An author revises until two reviewers pass the plan, one for its numbers and one for what should not be there. Worth it when a model invents facts, or wanders from the question.
result: author
agents:
  verifier:
    reads: &draft [persona, {label: profile, value: facts}, {label: plan, value: author}]
    computed: review(facts, author)
  skeptic:
    reads: *draft
    computed: doubt(persona, facts, author)
steps:
  - agent: persona_profiler
    required: true
    reason: Always called first
  - name: revision
    reason: Repeats until both reviewers pass the plan
    until: panel.verdict == "pass"
    loop:
      - name: facts
        tool: strike(persona, facts ?? persona_profiler, panel.findings)
        reason: The profile, less each fact that a reviewer showed to be invented
      - agent: author
        reason: Writes the plan, and mends what the reviewers found
        reads:
          - persona
          - {label: profile, value: facts}
          - {label: figures, value: figures(facts)}
          - {label: your last draft, value: author}
          - {label: findings, value: panel.findings}
        output: plan
        computed: draft(facts, nil, panel.findings, author)
      - name: panel
        reason: Two reviewers read at once, unseen by each other
        parallel: [verifier, skeptic]
        thresholds: {critical: 0, major: 0}

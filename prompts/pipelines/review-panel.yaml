name: review-panel
description: Specialists advise an author, three reviewers judge each draft, and a person approves. Worth it when someone must answer for the plan before a household sees it.
result: author
steps:
  - agent: persona_profiler
    required: true
    reason: Always called first
  - name: specialists
    reason: Those that this kind of household needs
    parallel:
      - agent: credit_specialist
        skip_if: {when: '"credit" not in topics(persona_profiler)', reason: No card or other short-term debt}
      - agent: loan_specialist
        skip_if: {when: '"loan" not in topics(persona_profiler)', reason: "No home, car or student loan"}
      - agent: retirement_specialist
        skip_if: {when: '"retirement" not in topics(persona_profiler)', reason: "No pay, investments or aim to retire"}
      - agent: goal_specialist
        skip_if: {when: '"goal" not in topics(persona_profiler)', reason: No other goal to save for}
      - agent: tax_specialist
        skip_if: {when: '"tax" not in topics(persona_profiler)', reason: No US tax can be worked out}
      - safety_specialist
  - name: revision
    reason: Repeats until the panel passes the plan
    until: panel.verdict == "pass"
    loop:
      - agent: author
        reason: Writes the plan, and mends what the panel found
        reads:
          - persona
          - {label: profile, value: persona_profiler}
          - {label: figures, value: figures(persona_profiler)}
          - {label: specialists' advice, value: specialists.reports}
          - {label: your last draft, value: author}
          - {label: findings, value: panel.findings}
        output: plan
        computed: >
          draft(persona_profiler,
            pool([credit_specialist, loan_specialist, retirement_specialist, goal_specialist, tax_specialist, safety_specialist]),
            panel.findings, author)
      - name: panel
        reason: Three reviewers read at once, unseen by each other
        parallel: [verifier, adversary, skeptic]
        thresholds: {critical: 0, major: 0}
  - name: sign_off
    required: true
    reason: A person answers for the plan
    approval: The panel's verdict is "{{panel.verdict}}", after round {{revision.rounds}}. Is this plan fit to give to the household?

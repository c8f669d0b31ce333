name: single-agent
description: A control in which one agent reads the persona and writes the plan. It shows whether a pipeline is worth having at all.
result: single_agent
agents:
  single_agent:
    description: Makes the whole plan from the persona's words alone
    prompt: PROMPT-SINGLE-AGENT.md
    reads: [persona, today]
    output: plan
    computed: optimize(read_profile(persona))
steps:
  - agent: single_agent
    required: true
    reason: The only agent

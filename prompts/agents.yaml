# The agents that pipelines may name. A pipeline adds its own, or changes
# single fields of these, under `agents:`. `computed` is what the built-in
# planner evaluates in place of a model.

persona_profiler:
  description: Turns the persona's words into a profile, with a quote for each fact
  prompt: PROMPT-PERSONA-PROFILER.md
  reads: [persona]
  output: profile
  computed: read_profile(persona)

heuristic_strategist:
  description: Makes a baseline plan from the rules of thumb that apply
  prompt: PROMPT-HEURISTIC-STRATEGIST.md
  reads:
    - {label: profile, value: persona_profiler}
    - {label: figures, value: figures(persona_profiler)}
    - {label: rules of thumb, value: heuristics(persona_profiler)}
  output: baseline
  computed: baseline(persona_profiler)

goal_optimizer:
  description: Makes the plan for this household's goals
  prompt: PROMPT-GOAL-OPTIMIZER.md
  may_lack: [heuristic_strategist]
  reads:
    - persona
    - {label: profile, value: persona_profiler}
    - {label: figures, value: figures(persona_profiler)}
    - {label: baseline, value: heuristic_strategist}
  output: plan
  computed: optimize(persona_profiler, heuristic_strategist)

quality_control:
  description: Checks the plan, and gives a verdict with findings
  prompt: PROMPT-QUALITY-CONTROL.md
  reads:
    - persona
    - {label: profile, value: persona_profiler}
    - {label: figures, value: figures(persona_profiler)}
    - {label: plan, value: goal_optimizer}
  output: review
  computed: review(persona_profiler, goal_optimizer)

orchestrator:
  description: Decides whether a baseline is worth its call
  prompt: PROMPT-ORCHESTRATOR.md
  reads:
    - {label: profile, value: persona_profiler}
    - {label: rules of thumb, value: "map(heuristics(persona_profiler), .name)"}
  output:
    type: object
    additionalProperties: false
    required: [reason, skip]
    properties:
      reason: {type: string}
      skip: {type: boolean, description: Whether to skip the heuristic strategist}

adviser:
  description: Writes a finished plan's summary and actions, and changes none of its numbers
  output: advice

/** A loop around a team and a panel. On a model, 30 rounds leave more than 500 spans. */
export const looping = (rounds: number) => `
name: looping
stack: false
result: writer
agents:
  writer: {instructions: Draft it., reads: [persona, round]}
  tone: {instructions: Judge its tone., reads: [writer]}
  length: {instructions: Judge its length., reads: [writer]}
  legal: {instructions: Judge its claims., reads: [writer]}
  checker: {description: Checks facts, instructions: Check it., reads: [writer]}
  poet: {description: Makes it rhyme, instructions: Rhyme it., reads: [writer]}
  editor:
    instructions: Lead the desk.
    model: builtin
    computed: '"Edited in round " + string(round)'
    computed_tasks: '{tasks: [{member: "checker", goal: "Check the draft"}], left_out: [{member: "poet", reason: "No verse is wanted"}]}'
steps:
  - name: revise
    max: ${rounds}
    loop:
      - agent: writer
      - team: editor
        members: [checker, poet]
      - name: panel
        parallel:
          - tone
          - length
          - agent: legal
            skip_if: [{when: round == 2, reason: Round two needs no lawyer}]
`;

name: check-if-unsure
description: As always-check, but the checker is skipped where the sorter is sure
stack: false
result: "{topic: checker.topic ?? sorter.topic}"
agents:
  sorter:
    instructions: >-
      Say which team should get this support ticket: account (signing in and personal details), delivery (an order
      that is on its way), bug (a fault in the site or the app) or returns (goods to send back or exchange).
      Say that you are sure only if no other team could be meant.
    reads: {label: ticket, value: persona}
    output:
      type: object
      additionalProperties: false
      required: [topic, sure]
      properties:
        topic: {type: string, enum: [account, delivery, bug, returns]}
        sure: {type: boolean}
    # With no model, a few keywords stand in for it.
    computed: |
      let text = lower(persona);
      let found = filter([
        {topic: "account", seen: text matches "password|account|log ?in"},
        {topic: "delivery", seen: text matches "parcel|deliver|courier|tracking"},
        {topic: "bug", seen: text matches "crash|error|freez"},
        {topic: "returns", seen: text matches "return|exchange"}
      ], .seen);
      {topic: first(found).topic ?? "account", sure: len(found) == 1}
  checker:
    instructions: >-
      A colleague has chosen a team for this support ticket: account, delivery, bug or returns. Go by what the
      customer wants done, and not by the words that she uses. Keep the choice, or correct it.
    reads:
      - {label: ticket, value: persona}
      - {label: first choice, value: sorter.topic}
    output:
      type: object
      additionalProperties: false
      required: [topic]
      properties:
        topic: {type: string, enum: [account, delivery, bug, returns]}
    computed: |
      let text = lower(persona);
      let found = find([
        {topic: "bug", seen: text matches "screen|browser|button|update|android|not load"},
        {topic: "account", seen: text matches "profile|username|signed in|two-factor"},
        {topic: "returns", seen: text matches "it back|swap|not fit|wrong colour|changed my mind"},
        {topic: "delivery", seen: text matches "ship|package|driver"}
      ], .seen);
      {topic: found.topic ?? sorter.topic}
steps:
  - sorter
  - agent: checker
    skip_if: {when: sorter.sure, reason: The sorter is sure}

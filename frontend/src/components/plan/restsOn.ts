import type { Run } from "@/api/runs";

export type Audit = NonNullable<Run["audit"]>;

/** Says which facts an audit score is based on. The text completes the sentence "It rests on …". */
export function restsOn({ against, confirmed }: Audit): string {
  const facts = confirmed ? "facts that a person confirmed" : "facts that nobody has confirmed";
  return {
    own_profile: facts,
    known_facts: `the persona's known facts, and beyond those on ${facts}`,
    reader: "the built-in reader's facts, which nobody has confirmed",
  }[against];
}

/** Says in a few words whether a score's facts were confirmed. It returns undefined if there is no score. */
export function factStatus(audit: Run["audit"]): string | undefined {
  if (audit?.score == null) return undefined;
  if (audit.confirmed) return "facts confirmed";
  return audit.against === "known_facts" ? "some facts known, the rest unconfirmed" : "facts unconfirmed";
}

import type { Schemas } from "@/api/client";
import type { Design } from "@/api/studies";
import { same } from "@/components/same";

type Question = Design["questions"][number];

/** The word for what a pipeline gives, as the study's own pages have it. */
export const resultNoun = (design: Design) => (design.general ? "answer" : "plan");

const isPreference = ({ kind }: Question) => kind === "preference";

/**
 * The design with another task, and the questions and instructions that fit it. A question about a preference cannot be
 * asked of one plan, so it is set aside, and comes back as she worded it.
 */
export function withTask(design: Design, task: Design["task"], instructions: Record<string, string>): Design {
  const untouched = design.instructions === instructions[design.task];
  const changed = { ...design, task, instructions: (untouched && instructions[task]) || design.instructions };
  const firstScale = design.questions.find(({ kind }) => kind === "scale")?.id ?? "";
  if (task === "rate") {
    const questions = design.questions.filter((question) => !isPreference(question));
    const primary = questions.some(({ id }) => id === design.primary) ? design.primary : firstScale;
    return { ...changed, questions, primary, set_aside: design.questions.filter(isPreference), control: false };
  }
  const prompt = design.general ? "Which answer is better?" : "Which plan would you rather follow?";
  const [first = { id: "preference", kind: "preference", prompt }, ...others] = design.set_aside ?? [];
  const afterScales = design.questions.findLastIndex(({ kind }) => kind === "scale") + 1;
  return {
    ...changed,
    questions: design.questions.toSpliced(afterScales, 0, first, ...others),
    primary: design.primary === firstScale ? first.id : design.primary,
    set_aside: undefined,
  };
}

const filled = (lines: string[] | null | undefined) => (lines ?? []).map((line) => line.trim()).filter(Boolean);

/** Removes empty lines, and the fields that a question kept from an earlier choice of its kind. */
export function tidied(design: Design): Design {
  const tidy = ({ points, low, high, options, ...question }: Question) => ({
    ...question,
    ...(question.kind === "scale" && { points, low, high }),
    ...(question.kind === "choice" && { options: filled(options) }),
  });
  const tidyCheck = ({ prompt, options, pass }: Design["checks"][number]) => ({
    prompt,
    options: filled(options),
    pass: filled(pass),
  });
  return {
    ...design,
    questions: design.questions.map(tidy),
    background: design.background.map(tidy),
    checks: design.checks.map(tidyCheck),
    comprehension: design.comprehension?.map(tidyCheck),
  };
}

/** Whether saving an edit of a frozen study makes a new version of it. */
export function needsNewVersion(frozen: Design, edited: Design) {
  const { name, quota, pay, spending } = frozen;
  // The type check fails here if the server adds a field that may change in a frozen study, or drops one.
  const adjustable = { name, quota, pay, spending } satisfies Record<keyof Schemas["StudyAdjustable"], unknown>;
  return !same({ ...edited, ...adjustable }, frozen);
}

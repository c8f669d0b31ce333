/** Works out what a new step can read at a place, and which step should read it. */

import { firstChoiceIn, namesIn } from "./expressions";
import type { Outline } from "./Outline";
import { flatten, keysIn, listOf, type Place, placeOf, type Step, textOf } from "./steps";

/** The label under which a step that revises the work reads it. */
export const workLabel = "the work so far";

/** What the earlier steps have made. */
export type Work = { expression: string; output: unknown; isResult: boolean };

export type Surroundings = {
  /** The steps whose outputs can be read here, nearest first. */
  before: Step[];
  /** The steps that can read a step here, in order. */
  after: Step[];
  loop?: Step;
  work?: Work;
  /** The later agent that leads to the result, if there is one. */
  reader?: Step;
  /** What a reviewer here reviews, and who gets its findings. In a loop, that is the writer of the next round. */
  review: { work?: Work; reader?: Step };
};

export const ancestorsOf = ({ parent }: Place): Step[] => (parent ? [parent, ...ancestorsOf(placeOf(parent))] : []);

export const runsInOrder = ({ parent }: Place) => parent?.kind !== "parallel" && parent?.kind !== "team";

export const isReview = (output: unknown) =>
  output === "findings" || output === "review" || "findings" in keysIn(keysIn(output).properties);

/** Lists the steps that run before a place, and those that run after it, each in the order in which they run. */
function stepsAround(outline: Outline, place: Place, skip = 0): [Step[], Step[]] {
  const { parent, index } = place;
  const siblings = runsInOrder(place) ? (parent?.steps ?? outline.steps) : [];
  const [before, after] = parent ? stepsAround(outline, placeOf(parent), 1) : [[], []];
  return [
    [...before, ...flatten(siblings.slice(0, index))],
    [...flatten(siblings.slice(index + skip)), ...after],
  ];
}

export function surroundingsOf(outline: Outline, place: Place): Surroundings {
  const [earlier, after] = stepsAround(outline, place);
  const before = earlier.filter(({ parent }) => parent?.kind !== "team").toReversed();
  const writes = (step: Step) =>
    ["agent", "team"].includes(step.kind) && step.parent?.kind !== "team" && !isReview(outline.outputOf(step));
  // A computed agent ignores its reads.
  const takesAdvice = (step: Step) => writes(step) && outline.keysOf(step).model !== "builtin";
  const workOf = (step: Step, expression = step.name) => ({
    expression,
    output: outline.outputOf(step),
    isResult: false,
  });

  const result = textOf(outline.root.result).trim();
  const resultSteps = namesIn({ result }).flatMap((name) => outline.named(name) ?? []);
  const firstChoice = outline.named(firstChoiceIn(result));
  const resultOutput = firstChoice ? outline.outputOf(firstChoice) : outline.known.result_schema;
  const isResultMade = resultSteps.length > 0 && resultSteps.every((step) => before.includes(step));
  const latest = before.find(writes);
  const work = isResultMade ? { expression: result, output: resultOutput, isResult: true } : latest && workOf(latest);

  const upToResult = result ? after.slice(0, after.findLastIndex((step) => resultSteps.includes(step)) + 1) : after;
  const readers = upToResult.filter(takesAdvice);
  const reader =
    readers.find((step) => resultSteps.includes(step)) ??
    readers.find((step) => resultOutput && outline.outputOf(step) === resultOutput) ??
    readers.at(-1);

  const loop = ancestorsOf(place).find(({ kind }) => kind === "loop");
  const revises = (step: Step) => takesAdvice(step) && flatten(loop?.steps ?? []).includes(step);
  const [hasWritten, willWrite] = [before.find(revises), after.find(revises)];
  const draftOf = (step: Step) =>
    listOf(step.keys.reads)
      .map(keysIn)
      .find(({ label }) => label === workLabel)?.value;
  const review =
    hasWritten || !willWrite
      ? { work, reader: hasWritten ?? reader }
      : { work: workOf(willWrite, textOf(draftOf(willWrite)) || willWrite.name), reader: willWrite };
  return { before, after, loop, work, reader, review };
}

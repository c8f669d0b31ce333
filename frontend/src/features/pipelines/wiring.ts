/** Connects an added step to the others, and disconnects one that is removed. Each change is put in a sentence. */

import type { Document } from "yaml";
import { list } from "@/components/format";
import { firstChoiceIn, namesIn, readingWhole, withoutFirstChoice } from "./expressions";
import { type BlockOutput, firstChoiceOver, joinerAt, type NewStep } from "./newSteps";
import { type Known, Outline } from "./Outline";
import { rewriteEverywhere } from "./renaming";
import { flatten, insert, type Keys, keysIn, listOf, type Place, placeOf, remove, type Step, textOf } from "./steps";
import { ancestorsOf, runsInOrder, type Surroundings, surroundingsOf } from "./surroundings";
import { put } from "./yamlEdit";

const readOf = (read: unknown) => textOf(keysIn(read).value ?? read);

/** Adds a block at a place, so that the pipeline uses what it gives. */
export function addStep(document: Document, known: Known, at: Place, block: NewStep): string[] {
  const outline = Outline.of(document, known);
  const place = outline.placeLike(at);
  // The other steps are changed first, because the new one shifts their paths.
  const notes = block.gives ? connect(document, outline, place, block.step, block.gives) : [];
  if (notes) {
    insert(document, place, block.step);
    return notes;
  }
  return addWithJoiner(document, outline, place, block);
}

/** Returns undefined for advice that no step is there to take. */
function connect(
  document: Document,
  outline: Outline,
  place: Place,
  step: Keys,
  gives: BlockOutput,
): string[] | undefined {
  const around = surroundingsOf(outline, place);
  const { expression } = gives;
  if (gives.kind === "revision") return handOver(document, outline, around, expression);
  // A library agent may be read by its name already, and a branch through the parallel step that holds it.
  const isGroup = "parallel" in step || "loop" in step || "sequence" in step;
  const through = !isGroup && `${place.parent?.name}.${gives.kind === "findings" ? "findings" : "reports"}`;
  const readsIt = (other: Step) => {
    const { reads } = outline.keysOf(other);
    return namesIn({ reads }).includes(expression) || listOf(reads).some((read) => readOf(read) === through);
  };
  if ([...around.after, ...flatten(around.loop?.steps ?? [])].some(readsIt)) return [];
  if (gives.kind === "findings") return sendFindings(document, outline, around, gives);
  if (around.reader) return addReads(document, outline, around.reader, [expression]);
  if (gives.kind === "value") return [];
  if (outline.root.result != null) return undefined;
  // A profile or a baseline is made for a step that is still to be added, and is no result.
  const { output } = { ...outline.definitionOf(textOf(step.agent)), ...step };
  if (output != null && output !== "plan") return [];
  put(document, ["result"], expression);
  return [`${expression} now gives the result.`];
}

function addReads(document: Document, outline: Outline, reader: Step, reads: unknown[]): string[] {
  outline.set(document, reader, "reads", [...listOf(outline.keysOf(reader).reads), ...reads]);
  return [`${reader.name} now reads ${readOf(reads.at(-1))}.`];
}

/** Puts a step's revision of the work in the place of that work. The old work stands in if the step is skipped. */
function handOver(document: Document, outline: Outline, { work, after }: Surroundings, name: string): string[] {
  const old = work?.expression ?? "";
  const latest = firstChoiceIn(old);
  const rewrite = readingWhole(latest, `${name} ?? ${latest}`);
  const readers = after.filter((step) => outline.rewrite(document, step, rewrite)).map((step) => step.name);
  if (work?.isResult) put(document, ["result"], firstChoiceOver(name, old));
  return [
    ...(work?.isResult ? [`${name} now gives the result.`] : []),
    ...(readers.length > 0 ? [`${list(readers)} will read ${name} in place of ${latest}.`] : []),
  ];
}

/** Shows findings to the step that can mend them. In a loop with no condition, passing the review ends the loop. */
function sendFindings(
  document: Document,
  outline: Outline,
  around: Surroundings,
  gives: BlockOutput & { kind: "findings" },
) {
  const { loop, review } = around;
  const { reader } = review;
  if (!reader) return [];
  const keys = outline.keysOf(reader);
  const isInLoop = loop && flatten(loop.steps).includes(reader);
  const lacksDraft = isInLoop && !namesIn({ reads: keys.reads }).includes(reader.name);
  const draft = lacksDraft ? [{ label: "your last draft", value: reader.name }] : [];
  const notes = addReads(document, outline, reader, [...draft, gives.expression]);
  if (!isInLoop) return notes;
  const computed = textOf(keys.computed).replace(/^(draft\([^,]+, nil, )nil,/, `$1${gives.expression},`);
  if (computed !== textOf(keys.computed)) outline.set(document, reader, "computed", computed);
  if (loop.keys.until != null) return notes;
  outline.set(document, loop, "until", gives.passes);
  return [...notes, `${loop.name} ends once the review passes.`];
}

/** Adds a block, and after it an agent that works the block's advice into the result. */
function addWithJoiner(document: Document, outline: Outline, place: Place, block: NewStep): string[] {
  const afterGroups = ancestorsOf(place).map((group) => ({ parent: group.parent, index: placeOf(group).index + 1 }));
  for (const next of [place, ...afterGroups].filter(runsInOrder)) {
    const joiner = joinerAt(outline, next);
    if (joiner?.gives?.kind !== "revision") continue;
    const advice = block.gives?.expression;
    const step = { ...joiner.step, reads: [...listOf(joiner.step.reads), advice] };
    const notes = addStep(document, outline.known, next, { ...joiner, step });
    insert(document, place, block.step);
    return [`${joiner.gives.expression} was added to read ${advice}.`, ...notes];
  }
  insert(document, place, block.step);
  return [];
}

/** Removes a step, and takes it out of the reads and the conditions of loops. What else reads it becomes a fault. */
export function removeStep(document: Document, known: Known, step: Step): string[] {
  remove(document, step);
  const rest = Outline.of(document, known);
  const gone = flatten([step])
    .map(({ name }) => name)
    .filter((name) => !rest.named(name));
  const used = [rest.root, ...rest.all.map(rest.keysOf)].flatMap(namesIn);
  for (const name of gone.filter((name) => used.includes(name))) {
    const withoutFindings = (expression: string) => expression.replace(`, nil, ${name}.findings,`, ", nil, nil,");
    rewriteEverywhere(document, known, (expression) => withoutFindings(withoutFirstChoice(name)(expression)));
  }

  const outline = Outline.of(document, known);
  const readsOnlyGone = (expression: string) => {
    const read = namesIn({ value: expression }).filter((name) => gone.includes(name) || outline.named(name));
    return read.length > 0 && read.every((name) => gone.includes(name));
  };
  const notes = outline.root.result === rest.root.result ? [] : [`The result is now ${outline.root.result}.`];
  for (const other of outline.all) {
    const reads = listOf(other.keys.reads);
    const kept = reads.filter((read) => !readsOnlyGone(readOf(read)));
    if (kept.length < reads.length) {
      outline.set(document, other, "reads", kept);
      notes.push(`${other.name} no longer reads ${step.name}.`);
    }
    if (readsOnlyGone(textOf(other.keys.until))) {
      outline.set(document, other, "until", undefined);
      notes.push(`${other.name} has no condition to end on now.`);
    }
  }
  return notes;
}

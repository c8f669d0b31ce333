/** Renames steps and their fields, and carries the new name to everything that reads them. */

import { type Document, isScalar, isSeq, visit } from "yaml";
import { type Rewrite, renamingField, renamingKey, renamingStep, rewriteText } from "./expressions";
import { type Known, Outline } from "./Outline";
import { type Step, setKey } from "./steps";

/** Rewrites every expression that the pipeline uses. Those of the library's agents are overridden at their steps. */
export function rewriteEverywhere(document: Document, known: Known, rewrite: Rewrite) {
  const before = Outline.of(document, known);
  // The file's own texts are changed where they stand, which keeps their anchors and their style.
  visit(document, {
    Pair(_, { key, value }) {
      if (String(key) === "output") return visit.SKIP;
      for (const node of isSeq(value) ? value.items : [value]) {
        if (isScalar(node) && typeof node.value === "string")
          node.value = rewriteText(String(key), node.value, rewrite);
      }
    },
  });
  const after = Outline.of(document, known);
  for (const [i, step] of after.all.entries())
    after.rewrite(document, step, rewrite, before.keysOf(before.all[i] as Step));
}

export function renameStep(document: Document, known: Known, step: Step, name: string) {
  // Where two steps have one name by mistake, the readers stay with the other.
  const isOnlyOne = Outline.of(document, known).all.filter((other) => other.name === step.name).length === 1;
  if (isOnlyOne) rewriteEverywhere(document, known, renamingStep(step.name, name));
  setKey(document, step, "name", step.keys.agent === name ? undefined : name);
}

/** Carries the new name of a field to what reads it, and to the step's computed answer. The schema is left alone. */
export function carryFieldName(document: Document, known: Known, step: Step, from: string, to: string) {
  rewriteEverywhere(document, known, renamingField(step.name, from, to));
  const outline = Outline.of(document, known);
  const owner = outline.named(step.name) as Step;
  outline.rewrite(document, owner, renamingKey(from, to), { computed: outline.keysOf(owner).computed });
}

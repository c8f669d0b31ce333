import { useComposing } from "./composing";
import type { Editable } from "./fields";
import { keysIn, type Step, setKey, textOf } from "./steps";
import { put } from "./yamlEdit";

/**
 * Edits a step's agent.
 * Its keys come from three layers: the step overrides the pipeline's `agents`, which overrides the library.
 */
export function useAgent(step: Step): Editable {
  const { root, all, detail, change } = useComposing();
  const name = textOf(step.keys[step.kind]);
  const [library, shared] = [keysIn(detail?.inherited), keysIn(keysIn(root.agents)[name])];
  const isOnlyUse = all.filter((other) => other.keys[other.kind] === name).length === 1;
  const keys = { ...library, ...shared, ...step.keys };
  // `instructions` and `prompt` exclude each other, so both are taken from the highest layer that sets either.
  const { instructions, prompt } =
    [step.keys, shared, library].find((layer) => layer.instructions != null || layer.prompt != null) ?? {};

  const set = (key: string, value: unknown) =>
    change((document) => {
      const inShared = isOnlyUse && key in shared && !(key in step.keys);
      // To clear a key that a lower layer sets, this layer must set it to null. Otherwise the key is just removed.
      const next = value ?? ((inShared ? library : { ...library, ...shared })[key] == null ? undefined : null);
      if (inShared) return put(document, ["agents", name, key], next);
      if (key === "instructions") setKey(document, step, "prompt", undefined);
      setKey(document, step, key, next);
    }, `${step.id}/${key}`);

  return { keys: { ...keys, instructions, prompt }, set };
}

import type { Document } from "yaml";
import { useComposing } from "./composing";
import type { Editable } from "./fields";
import { keysIn, type Step, setKey, textOf } from "./steps";
import { put } from "./yamlEdit";

export type EditableAgent = Editable & {
  /** Sets a key as one part of a larger change. */
  write: (document: Document, key: string, value: unknown) => void;
};

/**
 * Edits a step's agent.
 * Its keys come from three layers: the step overrides the pipeline's `agents`, which overrides the library.
 */
export function useAgent(step: Step): EditableAgent {
  const { root, all, known, change } = useComposing();
  const name = textOf(step.keys[step.kind]);
  const [library, shared] = [
    keysIn(known.agents?.find((agent) => agent.name === name)?.inherited),
    keysIn(keysIn(root.agents)[name]),
  ];
  const isOnlyUse = all.filter((other) => other.keys[other.kind] === name).length === 1;
  const keys = { ...library, ...shared, ...step.keys };
  // `instructions` and `prompt` exclude each other, so both are taken from the highest layer that sets either.
  const { instructions, prompt } =
    [step.keys, shared, library].find((layer) => layer.instructions != null || layer.prompt != null) ?? {};

  const write = (document: Document, key: string, value: unknown) => {
    const inShared = isOnlyUse && key in shared && !(key in step.keys);
    // To clear a key that a lower layer sets, this layer must set it to null. Otherwise the key is just removed.
    const next = value ?? ((inShared ? library : { ...library, ...shared })[key] == null ? undefined : null);
    if (inShared) return put(document, ["agents", name, key], next);
    if (key === "instructions") setKey(document, step, "prompt", undefined);
    setKey(document, step, key, next);
  };
  const set = (key: string, value: unknown) => change((document) => write(document, key, value), `${step.id}/${key}`);

  return { keys: { ...keys, instructions, prompt }, set, write };
}

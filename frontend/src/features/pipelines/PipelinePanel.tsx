import { Checkbox, Field, Select } from "@/components/ui/Field";
import { Notice } from "@/components/ui/Notice";
import { useComposing } from "./composing";
import { type Editable, FlagField, NumberField, TextField } from "./fields";
import { textOf } from "./steps";
import { carriesDocuments, put } from "./yamlEdit";

/** Edits the pipeline's top-level keys. */
export function PipelinePanel() {
  const { root, all, text, change } = useComposing();
  const pipeline: Editable = {
    keys: root,
    set: (key, value) => change((document) => put(document, [key], value), key),
  };
  const result = textOf(root.result);
  const resultSteps = all.filter(
    ({ kind, parent }) => ["agent", "tool", "team"].includes(kind) && parent?.kind !== "team",
  );
  return (
    <div className="flex flex-col gap-4">
      <TextField of={pipeline} name="description" label="Description" />
      <Field label="The step whose answer counts as the result" hint="This is what is shown, compared and rated.">
        <Select value={result} onChange={(event) => pipeline.set("result", event.target.value || undefined)}>
          <option value="">None</option>
          {[...new Set([...resultSteps.map(({ name }) => name), result])].filter(Boolean).map((name) => (
            <option key={name}>{name}</option>
          ))}
        </Select>
      </Field>
      <Checkbox
        checked={/^(false|no|off)$/i.test(textOf(root.stack))}
        onChange={(event) => pipeline.set("stack", event.target.checked ? false : undefined)}
      >
        Send each prompt word for word, without AGENTS.md and PROMPT.md above it
      </Checkbox>
      <FlagField of={pipeline} name="challenge" label="Every agent may challenge a premise that it is handed" />
      <NumberField of={pipeline} name="max_calls" label="Most model calls in a run" placeholder="500" />
      {carriesDocuments(text) && (
        <Notice>
          This pipeline came with its own agents and prompts, which stand at the end of its YAML. Your library does not
          affect it.
        </Notice>
      )}
    </div>
  );
}

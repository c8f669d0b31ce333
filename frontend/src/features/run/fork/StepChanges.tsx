import { useState } from "react";
import type { Schemas } from "@/api/client";
import type { Run } from "@/api/runs";
import { words } from "@/components/format";
import { ModelSelect } from "@/components/ModelSelect";
import type { ForkStart } from "@/components/trace/actions";
import { Checkbox, Field, Textarea } from "@/components/ui/Field";
import { type Tab, Tabs } from "@/components/ui/Tabs";
import { OutputEditor } from "./OutputEditor";

type Step = Schemas["PipelineStep"];
type Fork = Schemas["Fork"];
type Props = { run: Run; step: Step; prompt?: string; start: ForkStart; draft: Fork; onChange: (draft: Fork) => void };

export const stepsIn = (steps: Step[], depth = 0): { step: Step; depth: number }[] =>
  steps.flatMap((step) => [{ step, depth }, ...stepsIn(step.steps ?? [], depth + 1)]);

/** Returns the entries with one step's entry set, or removed if the value is undefined. */
function withEntry<T>(entries: Record<string, T> | undefined, step: string, value: T | undefined) {
  const { [step]: _, ...others } = entries ?? {};
  return value === undefined ? others : { ...others, [step]: value };
}

/** The form for everything that a fork can change at one step. */
export function StepChanges({ run, step, prompt = "", start, draft, onChange }: Props) {
  const { name, agent } = step;
  const output = run.outputs[name];
  const called = run.routing_decisions[name]?.called ?? true;
  const required = stepsIn([step]).find((inner) => inner.step.required)?.step;
  const model = run.steps.findLast((span) => span.name === name && span.decision && span.model)?.model ?? run.model;
  const override = draft.overrides?.[name];
  const setOverride = (part: Schemas["PipelineOverride"]) => {
    const next = { ...override, ...part };
    onChange({ ...draft, overrides: withEntry(draft.overrides, name, next.model || next.prompt ? next : undefined) });
  };
  const failed = run.steps.some((span) => span.name === name && span.status === "failed");
  const [tab, setTab] = useState<string>(start.change ?? (failed && agent ? "model" : !called ? "route" : "prompt"));

  const route = required ? (
    <p className="text-muted">{words(required.name)} is required, so this step cannot be skipped.</p>
  ) : (
    <Checkbox
      checked={draft.forced?.[name] !== undefined}
      onChange={({ target }) =>
        onChange({ ...draft, forced: withEntry(draft.forced, name, target.checked ? !called : undefined) })
      }
    >
      {called ? "Skip" : "Call"} it, whatever its rules say
    </Checkbox>
  );
  const edit =
    output === undefined ? (
      <p className="text-muted">It gave no output in this run, so there is nothing to edit.</p>
    ) : (
      <div className="flex flex-col gap-4">
        <OutputEditor
          output={output}
          schema={agent?.output.schema}
          edit={draft.edits?.[name]}
          field={start.field}
          onChange={(value) => onChange({ ...draft, edits: withEntry(draft.edits, name, value) })}
        />
      </div>
    );
  const usesCode = (override?.model ?? draft.model ?? model) === "builtin";
  const instruct = (
    <Field label="Its whole system prompt" hint={usesCode && "The built-in planner reads no prompt. Pick a model too."}>
      <Textarea
        rows={11}
        className="font-mono text-xs"
        defaultValue={override?.prompt ?? prompt}
        onChange={({ target }) => setOverride({ prompt: target.value === prompt ? undefined : target.value || " " })}
      />
    </Field>
  );
  const choose = (
    <Field label="Its model">
      <ModelSelect
        value={override?.model ?? model}
        onChange={(picked) => setOverride({ model: picked === model && !draft.model ? undefined : picked })}
      />
    </Field>
  );
  const tabs: Tab[] = [
    { id: "route", label: "Route", content: route },
    ...(agent || step.tool ? [{ id: "output", label: "Output", content: edit }] : []),
    ...(agent
      ? [
          { id: "prompt", label: "Prompt", content: instruct },
          { id: "model", label: "Model", content: choose },
        ]
      : []),
  ];
  return <Tabs label="What to change" tabs={tabs} current={tab} onChange={setTab} />;
}

import type { Schemas } from "@/api/client";
import { ModelSelect } from "./ModelSelect";
import { joinPair, splitPair } from "./modelPair";
import { Field } from "./ui/Field";

type Props = {
  pipeline: Schemas["PipelineEntry"] | undefined;
  value: string;
  onChange: (model: string) => void;
  className?: string;
};

/** Picks a run's model, or its cheap and its dear one if the pipeline has a step for a dear model. */
export function RunModelFields({ pipeline, value, onChange, className }: Props) {
  const [cheap, dear] = splitPair(value);
  if (!pipeline?.takes_dear_model) {
    return (
      <Field label="Model" className={className}>
        <ModelSelect value={cheap} onChange={onChange} />
      </Field>
    );
  }
  return (
    <>
      <Field label="Cheap model" className={className}>
        <ModelSelect value={cheap} onChange={(picked) => onChange(joinPair(picked, dear))} />
      </Field>
      <Field label="Dear model" className={className}>
        <ModelSelect value={dear ?? ""} onChange={(picked) => onChange(joinPair(cheap, picked))}>
          <option value="">The same</option>
        </ModelSelect>
      </Field>
    </>
  );
}

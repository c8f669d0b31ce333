import { Plus, X } from "lucide-react";
import type { Schemas } from "@/api/client";
import { PipelineOptions } from "@/components/PipelineOptions";
import { RunModelFields } from "@/components/RunModelFields";
import { Button } from "@/components/ui/Button";
import { Field, Select } from "@/components/ui/Field";

export type Arm = { key: number; pipeline: string; model: string };

type Props = { arms: Arm[]; library: Schemas["PipelineEntry"][]; onChange: (arms: Arm[]) => void };

/** Picks the pipelines to compare. Changing the baseline's model also changes the rows that had the same model. */
export function PipelineRows({ arms, library, onChange }: Props) {
  const [baseline] = arms;
  const setModel = (arm: Arm, model: string) =>
    onChange(
      arms.map((other) =>
        other === arm || (arm === baseline && other.model === arm.model) ? { ...other, model } : other,
      ),
    );
  const add = () => {
    const unused = library.find(
      ({ name, needs_model, problem }) => !needs_model && !problem && !arms.some((arm) => arm.pipeline === name),
    );
    const key = Math.max(...arms.map((arm) => arm.key)) + 1;
    if (baseline) onChange([...arms, { ...baseline, key, pipeline: unused?.name ?? baseline.pipeline }]);
  };
  return (
    <>
      {arms.map((arm, i) => {
        const label = i === 0 ? "Baseline" : `Pipeline ${i + 1}`;
        const entry = library.find(({ name }) => name === arm.pipeline);
        return (
          <fieldset key={arm.key} aria-label={label} className="flex flex-wrap items-end gap-x-3 gap-y-1.5">
            <Field label={label} className="grow basis-32">
              <Select
                value={arm.pipeline}
                onChange={({ target }) =>
                  onChange(arms.map((other) => (other === arm ? { ...arm, pipeline: target.value } : other)))
                }
              >
                {!entry && <option>{arm.pipeline}</option>}
                <PipelineOptions pipelines={library} />
              </Select>
            </Field>
            <RunModelFields
              pipeline={entry}
              value={arm.model}
              onChange={(model) => setModel(arm, model)}
              className="grow basis-32"
            />
            {arms.length > 2 && (
              <Button
                look="quiet"
                icon={X}
                aria-label={`Remove ${arm.pipeline}`}
                onClick={() => onChange(arms.filter((other) => other !== arm))}
              />
            )}
            <p className="w-full text-xs text-muted">{entry?.problem ?? entry?.description}</p>
          </fieldset>
        );
      })}
      <Button icon={Plus} className="self-start" onClick={add}>
        Add a pipeline
      </Button>
    </>
  );
}

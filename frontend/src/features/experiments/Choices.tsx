import { Field, Select } from "@/components/ui/Field";
import { MeasureOptions } from "./MeasureOptions";
import type { Comparison, Contrast } from "./queries";
import { useChoose } from "./useChoose";

/** Picks the pipeline to compare with the baseline, and the measure of quality. It is hidden if there is no choice. */
export function Choices({ comparison, contrast }: { comparison: Comparison; contrast: Contrast }) {
  const choose = useChoose();
  const qualities = comparison.measures.filter(
    ({ name, kind, shown }) => kind === "quality" && (shown || name === comparison.quality),
  );
  if (comparison.contrasts.length === 1 && qualities.length < 2) return null;
  return (
    <div className="-mb-2 flex flex-wrap gap-4">
      <Field label={`Beside ${comparison.baseline}`} className="w-64">
        <Select value={contrast.pipeline} onChange={({ target }) => choose({ pipeline: target.value })}>
          {comparison.contrasts.map(({ pipeline }) => (
            <option key={pipeline}>{pipeline}</option>
          ))}
        </Select>
      </Field>
      {qualities.length > 0 && (
        <Field label="Quality is" className="w-48">
          <Select value={comparison.quality} onChange={({ target }) => choose({ quality: target.value })}>
            <MeasureOptions measures={qualities} />
          </Select>
        </Field>
      )}
    </div>
  );
}

import type { Schemas } from "@/api/client";

type Props = { pipelines: Pick<Schemas["PipelineEntry"], "name" | "problem">[] };

/** The choices of a picker whose pipeline will be run. A draft with a fault is listed, and cannot be picked. */
export function PipelineOptions({ pipelines }: Props) {
  return pipelines.map(({ name, problem }) => (
    <option key={name} value={name} disabled={Boolean(problem)}>
      {problem ? `${name} (unfinished)` : name}
    </option>
  ));
}

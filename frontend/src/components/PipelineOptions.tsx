import type { Schemas } from "@/api/client";

type Props = { pipelines: Pick<Schemas["PipelineEntry"], "name" | "problem">[] };

/** The options of a select that picks a pipeline to run. A pipeline with a fault is listed, but disabled. */
export function PipelineOptions({ pipelines }: Props) {
  return pipelines.map(({ name, problem }) => (
    <option key={name} value={name} disabled={Boolean(problem)}>
      {problem ? `${name} (unfinished)` : name}
    </option>
  ));
}

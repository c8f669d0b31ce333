import { ComparisonCharts } from "@/components/ComparisonCharts";
import { type Comparison, revision } from "./queries";

export function Charts({
  comparison: { id, experiment, quality },
  names,
}: {
  comparison: Comparison;
  names: string[];
}) {
  return <ComparisonCharts id={id} revision={revision(experiment)} options={{ quality }} names={names} />;
}

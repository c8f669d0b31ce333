import { useQuery } from "@tanstack/react-query";
import { X } from "lucide-react";
import { useEffect, useState } from "react";
import { pipelinesQuery } from "@/api/app";
import type { RunFilter } from "@/api/runs";
import { statuses } from "@/components/Status";
import { Button } from "@/components/ui/Button";
import { Input, Select } from "@/components/ui/Field";
import { routeNames, skippedName } from "./flow";

const runStatuses: NonNullable<RunFilter["status"]>[] = [
  "succeeded",
  "running",
  "waiting",
  "paused",
  "failed",
  "cancelled",
  "interrupted",
];

type Props = { filter: RunFilter; onChange: (filter: RunFilter) => void };

export function Filters({ filter, onChange }: Props) {
  const pipelines = useQuery(pipelinesQuery).data ?? [];
  // The address updates a moment after each key, which would move the caret. So the typed text is shown until then.
  const [typed, setTyped] = useState<string>();
  useEffect(() => setTyped((text) => (text === (filter.search ?? "") ? undefined : text)), [filter.search]);

  const choice = (name: "status" | "pipeline" | "route", label: string, options: string[][]) => (
    <Select
      aria-label={label}
      className="grow basis-36"
      value={filter[name] ?? ""}
      onChange={(event) => onChange({ ...filter, [name]: event.target.value || undefined })}
    >
      <option value="">Any {label.toLowerCase()}</option>
      {options.map(([value, text = value]) => (
        <option key={value} value={value}>
          {text}
        </option>
      ))}
    </Select>
  );

  const chip = (name: "skipped" | "experiment", label: string) => (
    <Button
      icon={X}
      aria-label={`Remove the filter: ${label}`}
      className="max-w-full"
      onClick={() => onChange({ ...filter, [name]: undefined })}
    >
      <span className="truncate">{label}</span>
    </Button>
  );

  return (
    <search className="flex flex-wrap gap-2">
      <Input
        type="search"
        aria-label="Search runs"
        placeholder="Search a persona's words, or an id"
        maxLength={500}
        className="grow-[4] basis-60"
        value={typed ?? filter.search ?? ""}
        onChange={({ target }) => {
          setTyped(target.value);
          onChange({ ...filter, search: target.value || undefined });
        }}
      />
      {choice(
        "status",
        "Status",
        runStatuses.map((status) => [status, statuses[status].label]),
      )}
      {choice(
        "pipeline",
        "Pipeline",
        pipelines.map(({ name }) => [name]),
      )}
      {choice(
        "route",
        "Route",
        Object.entries(routeNames).filter(([route]) => route !== "unknown" || filter.route === route),
      )}
      {filter.skipped && chip("skipped", skippedName(filter.skipped.split(",")))}
      {filter.experiment && chip("experiment", `Experiment ${filter.experiment}`)}
    </search>
  );
}

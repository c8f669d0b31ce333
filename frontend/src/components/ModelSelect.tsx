import { useQueries, useQuery } from "@tanstack/react-query";
import { builtin, connectionsQuery, isSetUp, modelsQuery } from "@/api/connections";
import { modelName } from "./format";
import { Select } from "./ui/Field";

/** Picks the built-in planner, or a model of any connection that is set up. */
export function ModelSelect({ value, onChange }: { value: string; onChange: (model: string) => void }) {
  const connections = useQuery(connectionsQuery).data?.filter(isSetUp) ?? [];
  const lists = useQueries({ queries: connections.map(({ name }) => modelsQuery(name)) });
  const listed = value === builtin || lists.some(({ data }) => data?.includes(value));
  return (
    <Select value={value} onChange={(event) => onChange(event.target.value)}>
      <option value={builtin}>{modelName(builtin)}</option>
      {!listed && <option>{value}</option>}
      {connections.map(({ name }, i) => (
        <optgroup key={name} label={name}>
          {lists[i]?.data?.map((model) => (
            <option key={model}>{model}</option>
          ))}
          {lists[i]?.isLoading && <option disabled>Asking for its models…</option>}
          {lists[i]?.isError && <option disabled>No answer; test it in Settings</option>}
        </optgroup>
      ))}
    </Select>
  );
}

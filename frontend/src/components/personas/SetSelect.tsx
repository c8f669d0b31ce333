import { useQuery } from "@tanstack/react-query";
import { setsQuery } from "@/api/personas";
import { plural } from "@/components/format";
import { Select } from "@/components/ui/Field";

type Props = {
  value: string;
  onChange: (set: string) => void;
  className?: string /** The label of an option for no set at all. */;
  none?: string;
};

/** Picks a persona set by its name. Put it in a Field. */
export function SetSelect({ value, onChange, className, none }: Props) {
  const sets = useQuery(setsQuery).data ?? [];
  return (
    <Select className={className} value={value} onChange={({ target }) => onChange(target.value)}>
      {none && <option value="">{none}</option>}
      {value !== "" && !sets.some(({ name }) => name === value) && <option>{value}</option>}
      {sets.map(({ name, count }) => (
        <option key={name} value={name}>
          {name} ({plural(count, "persona")})
        </option>
      ))}
    </Select>
  );
}

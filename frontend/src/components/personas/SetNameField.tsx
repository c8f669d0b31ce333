import { useQuery } from "@tanstack/react-query";
import { useId } from "react";
import { setsQuery } from "@/api/personas";
import { plural } from "@/components/format";
import { Field, Input } from "@/components/ui/Field";

/** An input for the set that personas are added to, which may be new or exist already. */
export function SetNameField({ value, onChange }: { value: string; onChange: (name: string) => void }) {
  const sets = useQuery(setsQuery).data ?? [];
  const existing = sets.find(({ name }) => name.toLowerCase() === value.trim().toLowerCase());
  const suggestions = useId();
  return (
    <Field
      label="Into the set"
      hint={existing ? `This set exists, and keeps its ${plural(existing.count, "persona")}.` : "A new set is made."}
    >
      <Input
        required
        maxLength={80}
        list={suggestions}
        value={value}
        onChange={({ target }) => onChange(target.value)}
      />
      <datalist id={suggestions}>
        {sets.map(({ name }) => (
          <option key={name} value={name} />
        ))}
      </datalist>
    </Field>
  );
}

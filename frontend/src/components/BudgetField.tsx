import { Field, Input } from "./ui/Field";

type Props = { className: string; value: number | undefined; onChange: (usd: number | undefined) => void };

/** An input for the most that a run may spend. If it is empty, there is no limit. */
export function BudgetField({ className, value, onChange }: Props) {
  return (
    <Field label="Budget, USD" className={className}>
      <Input
        type="number"
        min={0}
        step="any"
        placeholder="No limit"
        defaultValue={value}
        onChange={({ target }) => onChange(target.value === "" ? undefined : Number(target.value))}
      />
    </Field>
  );
}

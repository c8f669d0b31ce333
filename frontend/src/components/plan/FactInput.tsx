import { unknown } from "@/components/format";
import { Input, Select } from "@/components/ui/Field";
import type { Entry } from "./facts";

type Props = { entry: Entry; required?: boolean; value: unknown; onChange: (value: unknown) => void };

const flags = { true: "Yes", false: "No" };

/** One fact's control. Left empty, the fact is unknown. */
export function FactInput({ entry, required, value, onChange }: Props) {
  const shown = String(value ?? "");
  const read = (parse: (text: string) => unknown) => (event: { target: { value: string } }) =>
    onChange(event.target.value === "" ? null : parse(event.target.value));

  if (entry === "code") {
    return <Input maxLength={2} placeholder={unknown} value={shown} onChange={read((text) => text.toUpperCase())} />;
  }
  if (entry === "number" || entry === "integer") {
    const step = entry === "integer" ? 1 : "any";
    return (
      <Input
        type="number"
        min={0}
        step={step}
        required={required}
        placeholder={unknown}
        value={(value as number | null) ?? ""}
        onChange={read(Number)}
      />
    );
  }
  return (
    <Select
      className={value == null ? "text-muted" : undefined}
      value={shown}
      onChange={read(entry === "flag" ? (text) => text === "true" : String)}
    >
      {!required && <option value="">{unknown}</option>}
      {Object.entries(entry === "flag" ? flags : entry).map(([option, name]) => (
        <option key={option} value={option}>
          {name}
        </option>
      ))}
    </Select>
  );
}

import { useState } from "react";
import { unknown } from "@/components/format";
import { Input, Select } from "@/components/ui/Field";
import type { Fact } from "./facts";

type Props = Pick<Fact, "entry" | "required" | "empty"> & {
  /** The fact's JSON Pointer in the profile. A link to the fact finds this control by it. */
  name: string;
  /** The names of the profile's debts, for a fact that refers to one of them. */
  debts?: string[];
  value: unknown;
  onChange: (value: unknown) => void;
};

const flags = { true: "Yes", false: "No" };

/** The control for one fact. If it is empty, the fact is unknown. */
export function FactInput({ entry, required, empty = unknown, name, debts = [], value, onChange }: Props) {
  const shown = String(value ?? "");
  const read = (parse: (text: string) => unknown) => (event: { target: { value: string } }) =>
    onChange(event.target.value === "" ? null : parse(event.target.value));
  const choice = (options: Record<string, string>, parse: (text: string) => unknown, chosen = shown) => (
    <Select name={name} className={chosen ? undefined : "text-muted"} value={chosen} onChange={read(parse)}>
      {!required && <option value="">{empty}</option>}
      {Object.entries(options).map(([option, label]) => (
        <option key={option} value={option}>
          {label}
        </option>
      ))}
    </Select>
  );

  switch (entry) {
    case "two letters":
    case "three letters": {
      const length = entry === "two letters" ? 2 : 3;
      return (
        <Input
          name={name}
          minLength={length}
          maxLength={length}
          placeholder={empty}
          value={shown}
          onChange={read((text) => text.toUpperCase())}
        />
      );
    }
    case "number":
    case "integer":
      return (
        <Input
          name={name}
          type="number"
          min={0}
          step={entry === "integer" ? 1 : "any"}
          required={required}
          placeholder={required ? undefined : empty}
          value={(value as number | null) ?? ""}
          onChange={read(Number)}
        />
      );
    case "ages":
      return <AgesInput name={name} ages={(value as number[] | null) ?? []} onChange={onChange} />;
    case "flag":
      return choice(flags, (text) => text === "true", required ? String(value === true) : shown);
    case "debt":
      return choice(Object.fromEntries(debts.entries()), Number);
    default:
      return choice(entry, String);
  }
}

const agesIn = (text: string) => (text.match(/\d+/g) ?? []).map(Number);

function AgesInput({ name, ages, onChange }: { name: string; ages: number[]; onChange: (ages: number[]) => void }) {
  // The typed text is shown for as long as it means these ages. Otherwise a trailing comma would vanish as it is typed.
  const [typed, setTyped] = useState("");
  return (
    <Input
      name={name}
      pattern="[\d, ]*"
      title="Whole years, such as 4, 7"
      placeholder={unknown}
      value={agesIn(typed).join() === ages.join() ? typed : ages.join(", ")}
      onChange={({ target }) => {
        setTyped(target.value);
        onChange(agesIn(target.value));
      }}
    />
  );
}

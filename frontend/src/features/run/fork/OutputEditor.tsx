import { useState } from "react";
import type { Schemas } from "@/api/client";
import { words } from "@/components/format";
import { sameOrUnset } from "@/components/same";
import { Field, Input, Select, Textarea } from "@/components/ui/Field";
import { isRecord } from "@/components/ui/Value";
import { prettyJson } from "@/components/ui/Verbatim";

/** While an edited value is not valid JSON, it is held as an object with its text under this key. */
const unreadable = "(not JSON yet)";

const unreadableText = (value: unknown): string | undefined => Object(value)[unreadable];

export const hasUnreadable = ({ edits }: Schemas["Fork"]) =>
  Object.values(edits ?? {})
    .flatMap((edit) => [edit, ...Object.values(Object(edit))])
    .some((value) => unreadableText(value) !== undefined);

type Props = { output: unknown; schema: unknown; edit: unknown; field?: string; onChange: (edit: unknown) => void };

/** Edits an object one top-level field at a time, and any other output whole. An edit holds only what differs. */
export function OutputEditor({ output, schema, edit, field: asked, onChange }: Props) {
  const fields = isRecord(output) ? Object.keys(output) : [];
  const [field = "", setField] = useState(asked ?? fields[0]);
  if (!isRecord(output)) {
    const replace = (value: unknown) => onChange(sameOrUnset(value, output) ? undefined : value);
    return <ValueInput label="Output" original={output} value={edit ?? output} schema={schema} onChange={replace} />;
  }
  const edited = isRecord(edit) ? edit : {};
  const set = (value: unknown) => {
    const { [field]: _, ...others } = edited;
    const next = sameOrUnset(value, output[field]) ? others : { ...others, [field]: value };
    onChange(Object.keys(next).length > 0 ? next : undefined);
  };
  return (
    <>
      <Field label="Field">
        <Select value={field} onChange={({ target }) => setField(target.value)}>
          {fields.map((name) => (
            <option key={name} value={name}>
              {words(name)}
              {name in edited && " (changed)"}
            </option>
          ))}
        </Select>
      </Field>
      <ValueInput
        key={field}
        label="Value"
        original={output[field]}
        value={field in edited ? edited[field] : output[field]}
        schema={Object(schema).properties?.[field]}
        onChange={set}
      />
    </>
  );
}

type ValueProps = { label: string; original: unknown; value: unknown; schema: unknown; onChange: Props["onChange"] };

function ValueInput({ label, original, value: given, schema, onChange }: ValueProps) {
  const [value] = useState(given);
  const { type = typeof original, enum: listed, description } = Object(schema);
  const types: string[] = [type].flat();
  const nullable = types.includes("null");
  const choices: unknown[] | undefined = listed ?? (types.includes("boolean") ? [true, false] : undefined);
  const hint = unreadableText(given) !== undefined ? "This is not valid JSON yet." : description;
  const control = () => {
    if (choices) {
      const named = (choice: unknown) => ({ true: "Yes", false: "No", null: "Unknown" })[String(choice)];
      return (
        <Select defaultValue={JSON.stringify(value)} onChange={({ target }) => onChange(JSON.parse(target.value))}>
          {[...new Set([...choices, ...(nullable ? [null] : [])])].map((choice) => (
            <option key={String(choice)} value={JSON.stringify(choice)}>
              {named(choice) ?? words(String(choice))}
            </option>
          ))}
        </Select>
      );
    }
    if (types.includes("number") || types.includes("integer")) {
      return (
        <Input
          type="number"
          step="any"
          placeholder="unknown"
          defaultValue={String(value ?? "")}
          onChange={({ target }) => onChange(target.value === "" ? null : Number(target.value))}
        />
      );
    }
    const isText = types.includes("string");
    return (
      <Textarea
        rows={isText ? 5 : 9}
        className={isText ? undefined : "font-mono text-xs"}
        defaultValue={isText ? String(value ?? "") : (unreadableText(value) ?? prettyJson(value))}
        onChange={({ target }) => onChange(isText ? target.value || (nullable ? null : "") : parsed(target.value))}
      />
    );
  };
  return (
    <Field label={label} hint={hint}>
      {control()}
    </Field>
  );
}

function parsed(json: string) {
  try {
    return JSON.parse(json);
  } catch {
    return { [unreadable]: json };
  }
}

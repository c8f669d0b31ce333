import { Plus, X } from "lucide-react";
import { Button } from "@/components/ui/Button";
import { Field, Input, Select } from "@/components/ui/Field";
import { useComposing } from "./composing";
import { type Editable, NameInput, Part } from "./fields";
import { freeName } from "./newSteps";
import { type Keys, keysIn, listOf, textOf } from "./steps";

/**
 * The types that an output field can have. Those with "unknown" allow null, so a model need not guess a missing fact.
 */
export const fieldTypes = {
  Text: { type: "string" },
  "Number or unknown": { type: ["number", "null"] },
  "Yes, no or unknown": { type: ["boolean", "null"] },
  "Yes or no": { type: "boolean" },
  Number: { type: "number" },
  "List of texts": { type: "array", items: { type: "string" } },
} satisfies Record<string, Keys>;

export const objectWith = (properties: Keys) => ({
  type: "object",
  additionalProperties: false,
  required: Object.keys(properties),
  properties,
});

const ownOutputs: Record<string, unknown> = {
  "Free text": undefined,
  "Fields that you name": objectWith({ answer: fieldTypes.Text }),
  "Any JSON object": { type: "object" },
};

export function OutputPart({ agent }: { agent: Editable }) {
  const schemas = useComposing().check.data?.schemas ?? [];
  const { output } = agent.keys;
  const fields = keysIn(keysIn(output).properties);
  const names = Object.keys(fields);
  const kind =
    output == null ? "Free text" : textOf(output) || (names.length > 0 ? "Fields that you name" : "Any JSON object");
  return (
    <Part title="Output" now={names.join(", ") || kind}>
      <Field label="It answers with" hint="Later steps and rules can read each field.">
        <Select
          value={kind}
          onChange={({ target: { value } }) => agent.set("output", value in ownOutputs ? ownOutputs[value] : value)}
        >
          {Object.keys(ownOutputs).map((name) => (
            <option key={name}>{name}</option>
          ))}
          <optgroup label="Built in">
            {schemas.map((name) => (
              <option key={name}>{name}</option>
            ))}
          </optgroup>
        </Select>
      </Field>
      {names.length > 0 && <OutputFields schema={keysIn(output)} onChange={(schema) => agent.set("output", schema)} />}
    </Part>
  );
}

/** Edits the top-level fields of a JSON Schema. Keywords that the form cannot show are left as they are. */
function OutputFields({ schema, onChange }: { schema: Keys; onChange: (schema: Keys) => void }) {
  const fields = Object.entries(keysIn(schema.properties));
  const required = listOf(schema.required);
  const write = (next: [string, unknown][], names = required) =>
    onChange({
      ...schema,
      required: names.filter((name) => next.some(([field]) => field === name)),
      properties: Object.fromEntries(next),
    });
  const free = (wanted: string) =>
    freeName(
      fields.map(([name]) => ({ name })),
      wanted,
    );

  return (
    <>
      {fields.map(([name, field], i) => {
        const { description, ...type } = keysIn(field);
        const typeName = Object.entries(fieldTypes).find(
          ([, known]) => JSON.stringify(known) === JSON.stringify(type),
        )?.[0];
        const renameTo = (next: string) =>
          write(
            fields.with(i, [next, field]),
            required.map((other) => (other === name ? next : other)),
          );
        return (
          <fieldset
            key={i}
            aria-label={`Field ${name}`}
            className="grid grid-cols-[1fr_1fr_auto] gap-1.5 rounded-lg bg-sunken p-2.5"
          >
            <NameInput aria-label="Field name" value={name} onCommit={(next) => renameTo(free(next))} />
            <Select
              aria-label="Type"
              value={typeName ?? ""}
              onChange={({ target }) =>
                write(fields.with(i, [name, { ...fieldTypes[target.value as keyof typeof fieldTypes], description }]))
              }
            >
              {!typeName && <option value="">As in the YAML</option>}
              {Object.keys(fieldTypes).map((known) => (
                <option key={known}>{known}</option>
              ))}
            </Select>
            <Button
              look="quiet"
              icon={X}
              aria-label={`Remove ${name}`}
              disabled={fields.length === 1}
              onClick={() => write(fields.toSpliced(i, 1))}
            />
            <Input
              aria-label="What the model should put in it"
              placeholder="What the model should put in it"
              className="col-span-3"
              value={textOf(description)}
              onChange={({ target }) =>
                write(fields.with(i, [name, { ...type, description: target.value || undefined }]))
              }
            />
          </fieldset>
        );
      })}
      <Button
        icon={Plus}
        className="self-start"
        onClick={() => write([...fields, [free("field"), fieldTypes.Text]], [...required, free("field")])}
      >
        Add a field
      </Button>
    </>
  );
}

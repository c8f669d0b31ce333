import { Plus, X } from "lucide-react";
import { same } from "@/components/same";
import { Button } from "@/components/ui/Button";
import { Field, Input, Select } from "@/components/ui/Field";
import { useComposing } from "./composing";
import { NameInput, Part } from "./fields";
import { freeName } from "./newSteps";
import { carryFieldName } from "./renaming";
import { type Keys, keysIn, listOf, type Step, textOf } from "./steps";
import type { EditableAgent } from "./useAgent";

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

export function OutputPart({ step, agent }: { step: Step; agent: EditableAgent }) {
  const { check, known, change } = useComposing();
  const schemas = check.data?.schemas ?? [];
  const rename: FieldsProps["onRename"] = (schema, from, to) =>
    change((document) => {
      agent.write(document, "output", schema);
      carryFieldName(document, known, step, from, to);
    });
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
      {names.length > 0 && (
        <OutputFields schema={keysIn(output)} onChange={(schema) => agent.set("output", schema)} onRename={rename} />
      )}
    </Part>
  );
}

type FieldsProps = {
  schema: Keys;
  onChange: (schema: Keys) => void;
  onRename: (schema: Keys, from: string, to: string) => void;
};

/** Edits the top-level fields of a JSON Schema. Keywords that the form cannot show are left as they are. */
function OutputFields({ schema, onChange, onRename }: FieldsProps) {
  const fields = Object.entries(keysIn(schema.properties));
  const required = listOf(schema.required);
  const withFields = (next: [string, unknown][], names = required) => ({
    ...schema,
    required: names.filter((name) => next.some(([field]) => field === name)),
    properties: Object.fromEntries(next),
  });
  const write = (next: [string, unknown][], names = required) => onChange(withFields(next, names));
  const whyNot = (name: string) =>
    fields.some(([other]) => other === name) ? `Another field is named ${name}.` : undefined;
  const free = (wanted: string) =>
    freeName(
      fields.map(([name]) => ({ name })),
      wanted,
    );

  return (
    <>
      {fields.map(([name, field], i) => {
        const { description, ...type } = keysIn(field);
        const typeName = Object.entries(fieldTypes).find(([, known]) => same(known, type))?.[0];
        const renameTo = (next: string) => {
          const names = required.map((other) => (other === name ? next : other));
          onRename(withFields(fields.with(i, [next, field]), names), name, next);
        };
        return (
          <fieldset
            key={i}
            aria-label={`Field ${name}`}
            className="grid grid-cols-[1fr_1fr_auto] items-start gap-1.5 rounded-lg bg-sunken p-2.5"
          >
            <NameInput aria-label="Field name" value={name} whyNot={whyNot} onCommit={renameTo} />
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

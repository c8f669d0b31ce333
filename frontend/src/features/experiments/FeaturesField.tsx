import type { Schemas } from "@/api/client";
import { Field, Textarea } from "@/components/ui/Field";

type Feature = Schemas["ExperimentFeature"];

/** Reads one feature from each line, which is written as for the flag --feature. */
export const featuresIn = (text: string): Feature[] =>
  text
    .split("\n")
    .filter((line) => line.trim() !== "")
    .map((line) => {
      const [name = "", ...rest] = line.split("=");
      return { name: name.trim(), expression: rest.join("=").trim() };
    });

export const featuresText = (features: Feature[]) =>
  features.map(({ name, expression }) => `${name} = ${expression.replaceAll("\n", " ")}`).join("\n");

export function FeaturesField({ value, onChange }: { value: string; onChange: (text: string) => void }) {
  return (
    <Field
      label="Features of your own"
      hint="Optional. One a line, as name = expression: a number or a condition on the persona and earlier steps."
    >
      <Textarea
        rows={2}
        spellCheck={false}
        placeholder={'asks_twice = occurrences(persona, "?") >= 2'}
        className="font-mono text-xs"
        value={value}
        onChange={({ target }) => onChange(target.value)}
      />
    </Field>
  );
}

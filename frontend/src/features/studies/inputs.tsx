import { Plus, Trash2 } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";
import { Button } from "@/components/ui/Button";
import { Field, Input, Textarea } from "@/components/ui/Field";

type Entry<T> = { label: string; hint?: string; className?: string; value: T; onChange: (value: T) => void };

export function TextEntry({ label, hint, className, value, onChange, rows }: Entry<string> & { rows?: number }) {
  const Control = rows ? Textarea : Input;
  return (
    <Field label={label} hint={hint} className={className}>
      <Control required rows={rows} value={value} onChange={(event) => onChange(event.target.value)} />
    </Field>
  );
}

type Range = Pick<ComponentProps<"input">, "min" | "max" | "step">;

/** An empty field has the value NaN, or null after a reload. The form cannot be submitted then, because the field is required. */
export function NumberEntry({ label, hint, className, value, onChange, ...range }: Entry<number> & Range) {
  return (
    <Field label={label} hint={hint} className={className}>
      <Input
        type="number"
        required
        value={Number.isFinite(value) ? value : ""}
        onChange={(event) => onChange(event.target.valueAsNumber)}
        {...range}
      />
    </Field>
  );
}

export function LinesEntry({ value, onChange, ...rest }: Entry<string[] | null | undefined>) {
  const lines = value ?? [];
  const rows = Math.max(lines.length, 2);
  return <TextEntry {...rest} rows={rows} value={lines.join("\n")} onChange={(text) => onChange(text.split("\n"))} />;
}

type ListProps<T> = {
  noun: string;
  entries: T[];
  blank: () => T;
  onChange: (entries: T[]) => void;
  children: (entry: T, change: (fields: Partial<T>) => void) => ReactNode;
};

export function EntryList<T>({ noun, entries, blank, onChange, children }: ListProps<T>) {
  return (
    <>
      {entries.map((entry, at) => (
        <fieldset key={at} aria-label={`${noun} ${at + 1}`} className="flex items-start gap-2 border-t pt-4">
          <div className="grid grow gap-3 sm:grid-cols-4">
            {children(entry, (fields) => onChange(entries.with(at, { ...entry, ...fields })))}
          </div>
          <Button
            look="quiet"
            icon={Trash2}
            className="mt-6"
            aria-label={`Remove ${noun} ${at + 1}`}
            onClick={() => onChange(entries.toSpliced(at, 1))}
          />
        </fieldset>
      ))}
      <Button icon={Plus} className="self-start" onClick={() => onChange([...entries, blank()])}>
        Add {noun}
      </Button>
    </>
  );
}

/** Inputs that edit one key of a YAML map. */

import { X } from "lucide-react";
import { type ComponentProps, type ReactNode, useState } from "react";
import { Button } from "@/components/ui/Button";
import { Disclosure } from "@/components/ui/Disclosure";
import { Checkbox, Field, Form, Input, Select } from "@/components/ui/Field";
import { isOn, type Keys, listOf, textOf } from "./steps";

/** A YAML map's keys, and a function that sets one. Setting undefined removes the key. */
export type Editable = { keys: Keys; set: (key: string, value: unknown) => void };

type Props = { of: Editable; name: string; label: string; hint?: string; placeholder?: string };

export function TextField({ of, name, label, hint, placeholder }: Props) {
  return (
    <Field label={label} hint={hint}>
      <Input
        placeholder={placeholder}
        value={textOf(of.keys[name])}
        onChange={(event) => of.set(name, event.target.value || undefined)}
      />
    </Field>
  );
}

export function NumberField({ of, name, label, hint, placeholder }: Props) {
  return (
    <Field label={label} hint={hint}>
      <Input
        type="number"
        min={0}
        step={name === "temperature" ? 0.1 : 1}
        placeholder={placeholder}
        value={textOf(of.keys[name])}
        onChange={({ target }) => of.set(name, target.value === "" ? undefined : target.valueAsNumber)}
      />
    </Field>
  );
}

export function FlagField({ of, name, label }: Props) {
  return (
    <Checkbox checked={isOn(of.keys[name])} onChange={(event) => of.set(name, event.target.checked || undefined)}>
      {label}
    </Checkbox>
  );
}

type ListProps = Props & { choices: string[]; show?: (item: unknown) => ReactNode };

/** A list whose items are picked from choices. */
export function ListField({ of, name, label, hint, placeholder, choices, show = textOf }: ListProps) {
  const items = listOf(of.keys[name]);
  return (
    <Field label={label} hint={hint}>
      {items.length > 0 && (
        <ul>
          {items.map((item, i) => (
            <li key={JSON.stringify(item)} className="flex items-center justify-between gap-2 border-b">
              <code>{show(item)}</code>
              <Button
                look="quiet"
                icon={X}
                aria-label={`Remove ${show(item)}`}
                onClick={() => of.set(name, items.length > 1 ? items.toSpliced(i, 1) : undefined)}
              />
            </li>
          ))}
        </ul>
      )}
      <Picker
        placeholder={placeholder ?? "Choose…"}
        choices={choices.filter((choice) => !items.includes(choice))}
        onPick={(choice) => of.set(name, [...items, choice])}
      />
    </Field>
  );
}

/** Adds the choice only when the button is pressed, because arrow keys change a closed select's value at each press. */
function Picker({
  placeholder,
  choices,
  onPick,
}: {
  placeholder: string;
  choices: string[];
  onPick: (choice: string) => void;
}) {
  return (
    <Form className="flex gap-1.5" onSubmit={(form) => form.get("choice") && onPick(String(form.get("choice")))}>
      <Select name="choice" className="grow">
        <option value="">{placeholder}</option>
        {choices.map((choice) => (
          <option key={choice}>{choice}</option>
        ))}
      </Select>
      <Button type="submit">Add</Button>
    </Form>
  );
}

type NameProps = ComponentProps<typeof Input> & {
  value: string;
  /** Says why a name cannot be had, if it cannot. */
  whyNot: (name: string) => string | undefined;
  onCommit: (name: string) => void;
};

/** An input that commits a name on Enter or on blur. A name that is refused stays in it, to be corrected. */
export function NameInput({ value, whyNot, onCommit, ...rest }: NameProps) {
  const [typed, setTyped] = useState<string>();
  const [refusal, refuse] = useState<string>();
  const commit = () => {
    const name = identifier(typed ?? "");
    const isNew = name !== "" && name !== value;
    const why = isNew ? whyNot(name) : undefined;
    refuse(why);
    if (why) return;
    setTyped(undefined);
    if (isNew) onCommit(name);
  };
  return (
    <div>
      <Input
        {...rest}
        data-own-undo={typed}
        aria-invalid={Boolean(refusal)}
        value={typed ?? value}
        onChange={(event) => setTyped(event.target.value)}
        onBlur={commit}
        onKeyDown={(event) => event.key === "Enter" && commit()}
      />
      {refusal && (
        <p role="alert" className="mt-1 text-xs text-danger">
          {refusal} It is still named {value}.
        </p>
      )}
    </div>
  );
}

/** Turns any words into a name that is valid in an expression. */
export const identifier = (words: string) =>
  words
    .trim()
    .replace(/[^\p{L}\p{N}_]+/gu, "_")
    .replace(/^(?=\p{N})/u, "_");

type PartProps = { title: string; now: ReactNode; startOpen?: boolean; children: ReactNode };

/** A collapsible section of a panel. `now` sums up its present setting beside the title. */
export function Part({ title, now, startOpen, children }: PartProps) {
  const summary = (
    <span className="flex items-baseline justify-between gap-4">
      <span className="shrink-0 font-medium">{title}</span> <span className="truncate text-xs text-muted">{now}</span>
    </span>
  );
  return (
    <Disclosure summary={summary} startOpen={startOpen} className="border-t py-1.5 *:nth-2:pl-0!">
      <div className="flex flex-col gap-3 pb-2">{children}</div>
    </Disclosure>
  );
}

/** A caption for a group of controls, which a single label cannot name. */
export function Captioned({ caption, children }: { caption: string; children: ReactNode }) {
  return (
    <fieldset>
      <legend className="mb-1.5 text-xs font-medium text-muted">{caption}</legend>
      {children}
    </fieldset>
  );
}

import clsx from "clsx";
import { ChevronDown } from "lucide-react";
import {
  type ChangeEvent,
  type ComponentProps,
  createContext,
  type InputEvent,
  type ReactNode,
  use,
  useId,
  useRef,
} from "react";
import { discardDraft, useDraft } from "./draft";
import { useToast } from "./Toast";
import { typedNumber } from "./typedNumber";

const Labelled = createContext<{ id?: string; "aria-describedby"?: string }>({});

const FormDraft = createContext<string | undefined>(undefined);

type Control = HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement;
type ControlProps<E> = Pick<
  ComponentProps<"input">,
  "name" | "type" | "value" | "defaultValue" | "checked" | "defaultChecked"
> & {
  onChange?: (event: ChangeEvent<E, E>) => void;
};

/**
 * Returns the props that keep a control's value in its form's draft.
 * That is done for a control with a name, unless its owner holds the value or it is a password.
 */
function useKept<E extends Control>({ name, type, onChange, ...given }: ControlProps<E>) {
  const form = use(FormDraft);
  const isCheckbox = type === "checkbox";
  const [kept, keep] = useDraft<string | boolean>(`${form}/${name}${isCheckbox ? `=${given.value ?? ""}` : ""}`);
  const held = isCheckbox || type === "radio" ? given.checked : given.value;
  if (!form || !name || type === "password" || held !== undefined) return {};
  const change = (event: ChangeEvent<E, E>) => {
    keep(isCheckbox ? (event.target as HTMLInputElement).checked : event.target.value);
    onChange?.(event);
  };
  if (isCheckbox || type === "radio") {
    const checked = kept === undefined ? Boolean(given.defaultChecked) : kept === (isCheckbox || given.value);
    return { checked, defaultChecked: undefined, onChange: change };
  }
  return { value: String(kept ?? given.defaultValue ?? ""), defaultValue: undefined, onChange: change };
}

type FieldProps = { label: ReactNode; hint?: ReactNode; className?: string; children: ReactNode };

/** A label and a hint for the one Input, Select or Textarea inside it. */
export function Field({ label, hint, className, children }: FieldProps) {
  const id = useId();
  const hintId = hint ? `${id}-hint` : undefined;
  return (
    <div className={clsx("flex flex-col gap-1.5", className)}>
      <label htmlFor={id} className="text-xs font-medium text-muted">
        {label}
      </label>
      <Labelled value={{ id, "aria-describedby": hintId }}>{children}</Labelled>
      {hint && (
        <p id={hintId} className="text-xs text-muted">
          {hint}
        </p>
      )}
    </div>
  );
}

const control =
  "w-full rounded-lg border border-line-strong/70 bg-surface px-3 -outline-offset-1! placeholder:text-muted disabled:bg-sunken disabled:text-muted";

export function Input({ className, ...rest }: ComponentProps<"input">) {
  const onBeforeInput = useNumberTyping();
  return (
    <input
      {...use(Labelled)}
      className={clsx(control, "h-9", className)}
      onBeforeInput={onBeforeInput}
      {...rest}
      {...useKept(rest)}
    />
  );
}

/** A browser drops the "k" of "60k" from a number field. This makes it 60000, and says so where it leaves a sign out. */
function useNumberTyping() {
  const toast = useToast();
  return (event: InputEvent<HTMLInputElement>) => {
    const field = event.currentTarget;
    const next = field.type === "number" ? typedNumber(field.value, event.data ?? "") : undefined;
    if (next === undefined) return;
    event.preventDefault();
    if (next === "") return toast({ text: `“${event.data}” was left out. Write a number such as 1.5, 60000 or 60k.` });
    // React notices a change only if it did not see `value` being set.
    field.valueAsNumber = Number(next);
    field.dispatchEvent(new Event("input", { bubbles: true }));
  };
}

export function Textarea({ className, ...rest }: ComponentProps<"textarea">) {
  return <textarea {...use(Labelled)} className={clsx(control, "py-2", className)} {...rest} {...useKept(rest)} />;
}

export function Select({ className, ...rest }: ComponentProps<"select">) {
  return (
    <div className={clsx("relative", className)}>
      <select
        {...use(Labelled)}
        className={clsx(control, "h-9 appearance-none truncate pr-8")}
        {...rest}
        {...useKept(rest)}
      />
      <ChevronDown className="pointer-events-none absolute top-2.5 right-2.5 text-muted" />
    </div>
  );
}

/** A checkbox or, with `type="radio"`, a radio button. */
export function Checkbox({ children, className, ...rest }: ComponentProps<"input">) {
  const input = { type: "checkbox", ...rest };
  return (
    <label className={clsx("flex items-start gap-2.5", className)}>
      <input className="mt-1 size-4 shrink-0 accent-accent" {...input} {...useKept(input)} />
      <span>{children}</span>
    </label>
  );
}

export type Submission =
  | { draft?: undefined; onSubmit: (form: FormData) => unknown }
  | {
      /** The key of the draft in which the form's named fields are kept. */
      draft: string;
      /** The draft is discarded when this succeeds, unless its result is `false`. Its error is not shown here. */
      onSubmit: (form: FormData) => Promise<unknown>;
    };

/** A form that is not reset by a refusal, so that the user can correct her entry. */
export function Form({ draft, onSubmit, ...rest }: Omit<ComponentProps<"form">, "onSubmit"> & Submission) {
  const isSending = useRef(false);
  async function submit(form: FormData) {
    if (isSending.current) return;
    isSending.current = true;
    const [sent] = await Promise.allSettled([onSubmit(form)]);
    isSending.current = false;
    if (draft && sent.status === "fulfilled" && sent.value !== false) discardDraft(draft);
  }
  return (
    <FormDraft value={draft}>
      <form
        {...rest}
        onSubmit={(event) => {
          event.preventDefault();
          event.stopPropagation(); // React would pass a dialog's submit on to a form that holds the dialog
          void submit(new FormData(event.currentTarget, (event.nativeEvent as SubmitEvent).submitter));
        }}
      />
    </FormDraft>
  );
}

export const textIn = (form: FormData, name: string) => String(form.get(name) ?? "").trim();

/** The number in a form's field, or undefined where it was left empty. */
export function numberIn(form: FormData, name: string): number | undefined {
  const typed = form.get(name);
  return typed ? Number(typed) : undefined;
}

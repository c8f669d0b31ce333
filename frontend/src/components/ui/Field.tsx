import clsx from "clsx";
import { ChevronDown } from "lucide-react";
import { type ComponentProps, createContext, type ReactNode, use, useId } from "react";

const Labelled = createContext<{ id?: string; "aria-describedby"?: string }>({});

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
  return <input {...use(Labelled)} className={clsx(control, "h-9", className)} {...rest} />;
}

export function Textarea({ className, ...rest }: ComponentProps<"textarea">) {
  return <textarea {...use(Labelled)} className={clsx(control, "py-2", className)} {...rest} />;
}

export function Select({ className, ...rest }: ComponentProps<"select">) {
  return (
    <div className={clsx("relative", className)}>
      <select {...use(Labelled)} className={clsx(control, "h-9 appearance-none truncate pr-8")} {...rest} />
      <ChevronDown className="pointer-events-none absolute top-2.5 right-2.5 text-muted" />
    </div>
  );
}

export function Checkbox({ children, ...rest }: ComponentProps<"input">) {
  return (
    <label className="flex items-start gap-2.5">
      <input type="checkbox" className="mt-1 size-4 shrink-0 accent-accent" {...rest} />
      <span>{children}</span>
    </label>
  );
}

type FormProps = Omit<ComponentProps<"form">, "onSubmit"> & { onSubmit: (form: FormData) => void };

/** A form that is not reset when it is submitted, so that the user can correct an entry that was refused. */
export function Form({ onSubmit, ...rest }: FormProps) {
  return (
    <form
      {...rest}
      onSubmit={(event) => {
        event.preventDefault();
        event.stopPropagation(); // React would pass a dialog's submit on to a form that holds the dialog
        onSubmit(new FormData(event.currentTarget, (event.nativeEvent as SubmitEvent).submitter));
      }}
    />
  );
}

export const textIn = (form: FormData, name: string) => String(form.get(name) ?? "").trim();

/** The number in a form's field, or undefined where it was left empty. */
export function numberIn(form: FormData, name: string): number | undefined {
  const typed = form.get(name);
  return typed ? Number(typed) : undefined;
}

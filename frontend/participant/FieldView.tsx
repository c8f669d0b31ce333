import { useId, useState } from "react";
import type { Field } from "./server";

type Props = { field: Field; value: string | undefined; onChange: (value: string) => void };

const longText = 2000;

export function FieldView({ field, value = "", onChange }: Props) {
  const id = useId();
  // WebKit hides its validation message when it has to scroll to the question, so the page shows its own.
  const [missed, setMissed] = useState(false);
  const reminder = missed && !value && (
    <p>
      <strong>Please answer this question to go on.</strong>
    </p>
  );
  const prompt = (
    <>
      {field.prompt} {field.optional && <span className="note">(optional)</span>}
    </>
  );
  if (!field.options) {
    return (
      <div className="written" onInvalid={() => setMissed(true)}>
        <label htmlFor={id}>{prompt}</label>
        <textarea
          id={id}
          aria-describedby={`${id}-note`}
          rows={(field.limit ?? 0) > longText ? 9 : 3}
          maxLength={field.limit}
          required={!field.optional}
          value={value}
          onChange={(event) => onChange(event.target.value)}
        />
        <p id={`${id}-note`} className="note">
          Please leave out names, addresses, employers and anything else that could identify you.
        </p>
        {reminder}
      </div>
    );
  }
  const ends = new Map([
    [0, field.low],
    [field.options.length - 1, field.high],
  ]);
  return (
    <fieldset onInvalid={() => setMissed(true)}>
      <legend>{prompt}</legend>
      <div className={field.low ? "scale" : "options"}>
        {field.options.map((option, at) => (
          <label key={option}>
            <input
              type="radio"
              name={id}
              aria-label={ends.get(at) && `${option}, ${ends.get(at)}`}
              required={!field.optional}
              checked={value === String(at + 1)}
              onChange={() => onChange(String(at + 1))}
              onClick={() => field.optional && value === String(at + 1) && onChange("")}
            />
            {option}
          </label>
        ))}
      </div>
      {field.low && (
        <p aria-hidden className="ends note">
          <span>{field.low}</span>
          <span>{field.high}</span>
        </p>
      )}
      {reminder}
    </fieldset>
  );
}

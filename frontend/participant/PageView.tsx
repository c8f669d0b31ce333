import type { ReactNode } from "react";
import { FieldView } from "./FieldView";
import { ShortPlans, WholePlans } from "./PlansView";
import type { Page } from "./server";
import "./page.css";

type Props = {
  page: Page;
  values: string[];
  onChange: (values: string[]) => void;
  onSubmit: () => void;
  busy?: boolean;
  status?: ReactNode;
  actions?: ReactNode;
};

/** One page of a study, inside an element of the class "participant". */
export function PageView({ page, values, onChange, onSubmit, busy, status, actions }: Props) {
  const plans = page.plans ?? [];
  const Plans = page.short ? ShortPlans : WholePlans;
  const fieldsAbout = (plan: number) =>
    page.fields?.map(
      (field, at) =>
        (field.plan ?? 0) === plan && (
          <FieldView key={at} field={field} value={values[at]} onChange={(value) => onChange(values.with(at, value))} />
        ),
    );
  return (
    <form
      className={plans.length > 1 ? "page wide" : "page"}
      autoComplete="off"
      onSubmit={(event) => {
        event.preventDefault();
        onSubmit();
      }}
    >
      <header>
        <p>{page.title}</p>
        {page.pages > 0 && <progress aria-label="Progress" max={page.pages + 1} value={page.number + 1} />}
      </header>
      <h1 tabIndex={-1}>{page.heading}</h1>
      {page.text && <p className="text">{page.text}</p>}
      {page.household && <blockquote>{page.household}</blockquote>}
      {plans.length > 0 && <Plans page={page} fieldsAbout={fieldsAbout} />}
      {page.fields?.some((field) => !field.plan) && <div className="fields">{fieldsAbout(0)}</div>}
      {page.kind === "waiting" && <progress aria-label="Writing" />}
      <Receipt page={page} />
      {status}
      <div className="actions">
        {(page.kind === "questions" || page.kind === "situation") && (
          <button
            type="submit"
            className="primary"
            aria-busy={busy}
            onClick={(event) => event.detail > 1 && event.preventDefault()}
          >
            Continue
          </button>
        )}
        {actions}
      </div>
    </form>
  );
}

function Receipt({ page: { code, pseudonym } }: { page: Page }) {
  return (
    <>
      {code && (
        <div className="receipt">
          <p>
            Your completion code is <strong>{code}</strong>
          </p>
          <a className="primary" href={`https://app.prolific.com/submissions/complete?cc=${code}`}>
            Return to Prolific
          </a>
        </div>
      )}
      {pseudonym && (
        <p className="note">
          Your answers are saved. To withdraw later, give the researchers this pseudonym: <strong>{pseudonym}</strong>
        </p>
      )}
    </>
  );
}

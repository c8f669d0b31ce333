import { RefreshCw } from "lucide-react";
import { useState } from "react";
import { builtin } from "@/api/connections";
import { type Run, useFork } from "@/api/runs";
import { Button } from "@/components/ui/Button";
import { Field, Form, Input } from "@/components/ui/Field";
import { ErrorNotice } from "@/components/ui/Notice";
import { Section } from "@/components/ui/Page";
import { FactInput } from "./FactInput";
import { FactRows } from "./FactRows";
import { factLists, type Profile, singleFacts, withTotalsCleared } from "./facts";
import type { Outlook, PlanData } from "./page";

export const correctionsId = "corrections";

const grid = "grid grid-cols-[repeat(auto-fill,minmax(min(10.5rem,45%),1fr))] gap-x-3 gap-y-4";
const sources = { stated: "Stated in the persona", corrected: "Corrected by you", default: "The planner's default" };

type Props = { run: Run; page: PlanData; onCorrected: (fork: Run) => unknown };

/** A correction is a fork, so it needs a run that can be forked and a step that made the profile. */
export function whyNotCorrectable(run: Run, page: PlanData) {
  if (run.imported) return "This run was imported, so these cannot be corrected. Run its persona here to change them.";
  if (page.profile_step) return undefined;
  return "This pipeline makes no profile, so these come from the built-in reader and cannot be corrected.";
}

/** The facts that were read and the figures that were assumed. Changing any makes a new run. */
export function Corrections({ run, page, onCorrected }: Props) {
  const { profile, profile_step: step = "", outlook } = page;
  const [edits, setEdits] = useState<Partial<Profile>>({});
  const fork = useFork(run.id, onCorrected);
  const edit = (key: keyof Profile, value: unknown) => setEdits({ ...edits, [key]: value });
  const current = { ...profile, ...edits };
  const corrected = Object.keys(run.edits?.[step] ?? {});

  function source(key: keyof Profile) {
    if (key in edits) return "Changed";
    if (corrected.includes(key)) return sources.corrected;
    return profile.quotes[key] && <q className="line-clamp-2">{profile.quotes[key]}</q>;
  }

  const refusal = whyNotCorrectable(run, page);
  const lead = refusal ?? "Correct what was misread or assumed. That makes a new run, and keeps this one.";
  return (
    <div id={correctionsId} tabIndex={-1} className="scroll-mt-4 outline-none print:hidden">
      <Section title="Facts and assumptions" lead={lead}>
        <Form onSubmit={() => fork.mutate({ edits: { [step]: withTotalsCleared(profile, edits) } })}>
          <fieldset disabled={Boolean(refusal)} className="space-y-4">
            <Assumptions
              outlook={outlook}
              saved={profile.assumptions}
              edited={edits.assumptions}
              onChange={(assumptions) => edit("assumptions", assumptions)}
            />
            <h3 className="border-t pt-3 font-medium">Household</h3>
            <div className={grid}>
              {singleFacts
                // Where incomes are listed, their total is computed.
                .filter(({ key }) => key !== "annual_gross_income" || current.incomes.length === 0)
                .map(({ key, label, ...input }) => (
                  <Field key={key} label={label} hint={source(key)}>
                    <FactInput {...input} value={current[key]} onChange={(value) => edit(key, value)} />
                  </Field>
                ))}
            </div>
            {factLists.map((list) => (
              <FactRows
                key={list.key}
                list={list}
                items={current[list.key]}
                onChange={(items) => edit(list.key, items)}
              />
            ))}
          </fieldset>
          {Object.keys(edits).length > 0 && (
            <div className="card sticky bottom-4 mt-4 space-y-3 p-3 pl-4 shadow-float!">
              <ErrorNotice error={fork.error} />
              <div className="flex flex-wrap items-center justify-end gap-2">
                <p className="grow text-muted">
                  {run.model === builtin
                    ? "The plan does not show these changes yet."
                    : "Steps that read these changes will call their model again."}
                </p>
                <Button look="quiet" onClick={() => setEdits({})}>
                  Discard
                </Button>
                <Button look="primary" type="submit" icon={RefreshCw} busy={fork.isPending}>
                  Plan again
                </Button>
              </div>
            </div>
          )}
        </Form>
      </Section>
    </div>
  );
}

type Figures = Record<string, number | undefined>;
type AssumptionsProps = {
  outlook: Outlook;
  saved?: Figures;
  edited?: Figures;
  onChange: (assumptions: Figures) => void;
};

function Assumptions({ outlook, saved, edited, onChange }: AssumptionsProps) {
  const units = { percent: "%", money: outlook.currency, months: "months", years: "years" };
  // A stated age is corrected among the facts.
  const shown = outlook.assumptions.filter(({ name, source }) => name !== "age" || source !== "stated");
  if (shown.length === 0) return null;
  return (
    <>
      <h3 className="font-medium">Assumptions</h3>
      <div className={grid}>
        {shown.map(({ name, label, value, unit, source }) => {
          const changed = edited && name in edited && edited[name] !== saved?.[name];
          const cleared = edited && name in edited && edited[name] === undefined;
          return (
            <Field key={name} label={label} className="justify-end" hint={changed ? "Changed" : sources[source]}>
              <div className="relative">
                <Input
                  type="number"
                  min={0}
                  step="any"
                  className="pr-16"
                  placeholder="default"
                  value={cleared ? "" : (edited?.[name] ?? value)}
                  onChange={({ target }) =>
                    onChange({ ...saved, ...edited, [name]: target.value === "" ? undefined : Number(target.value) })
                  }
                />
                <span className="pointer-events-none absolute top-2.5 right-3 text-xs text-muted">{units[unit]}</span>
              </div>
            </Field>
          );
        })}
      </div>
    </>
  );
}

import type { Design, Study } from "@/api/studies";
import { Checkbox, Field, Select } from "@/components/ui/Field";
import { Section } from "@/components/ui/Page";
import { resultNoun, withTask } from "./design";
import { NumberEntry, TextEntry } from "./inputs";
import { useDesignPreview } from "./useDesignPreview";

type Props = { study: Study; design: Design; change: (fields: Partial<Design>) => void };

const columns = "grid gap-4 sm:grid-cols-3";

/** Returns a function that gives an input its value and its change handler for one field of an object. */
function binder<T>(owner: T, change: (fields: Partial<T>) => void) {
  return <Name extends keyof T>(name: Name) => ({
    value: owner[name],
    onChange: (value: T[Name]) => change({ [name]: value } as unknown as Partial<T>),
  });
}

export function Items({ study, design, change }: Props) {
  const bind = binder(design, change);
  const noun = resultNoun(design);
  return (
    <Section title="Items and people">
      <div className={columns}>
        <Field label="Each item shows" hint={study.can_choose ? undefined : `No two ${noun}s differ.`}>
          <Select
            value={design.task}
            disabled={!study.can_choose}
            onChange={(event) => change(withTask(design, event.target.value as Design["task"], study.instructions))}
          >
            <option value="choose">Two {noun}s</option>
            <option value="rate">One {noun}</option>
          </Select>
        </Field>
        <NumberEntry label="Participants" min={1} max={10_000} {...bind("quota")} />
        {study.kind === "personas" && (
          <NumberEntry
            label="Items for each"
            hint={`Up to ${study.most_items}, each about another persona.`}
            min={1}
            max={study.most_items}
            {...bind("items")}
          />
        )}
      </div>
      {design.task === "choose" && (
        <Checkbox
          checked={design.short_forms ?? false}
          onChange={(event) => change({ short_forms: event.target.checked })}
        >
          Show both {noun}s in short, with the rest of each one tap away
        </Checkbox>
      )}
      {study.kind === "personas" && design.task === "choose" && (
        <Checkbox checked={design.control} onChange={(event) => change({ control: event.target.checked })}>
          Add a control item, which shows the same {noun} twice and is marked in the data
        </Checkbox>
      )}
    </Section>
  );
}

export function TimeAndPay({ study, design, change }: Props) {
  const pay = design.pay ?? study.effort.pay;
  const set = (fields: Partial<typeof pay>) => change({ pay: { ...pay, ...fields } });
  const bind = binder(pay, set);
  const draft = useDesignPreview(study.id, design);
  const estimate = draft.error
    ? "The estimate returns once the design is complete."
    : (draft.data ?? study).effort.summary;
  return (
    <Section title="Time and pay" lead={estimate}>
      <div className={columns}>
        <NumberEntry
          label="Pay for an hour"
          hint="Prolific recommends $12 or £9."
          min={0}
          step="any"
          {...bind("hourly")}
        />
        <Field label="Currency">
          <Select
            value={pay.currency}
            onChange={(event) => set({ currency: event.target.value as typeof pay.currency })}
          >
            <option value="USD">US dollars</option>
            <option value="GBP">Pounds</option>
          </Select>
        </Field>
        <NumberEntry
          label="Fee, in percent"
          hint="Prolific's fee for your account, with any tax."
          min={0}
          max={100}
          step="any"
          {...bind("fee_percent")}
        />
      </div>
      <Checkbox
        checked={design.states_time ?? false}
        onChange={(event) => change({ states_time: event.target.checked })}
      >
        State the time on the consent page
      </Checkbox>
    </Section>
  );
}

export function Spending({ design: { spending }, change }: Props) {
  if (!spending) return null;
  const bind = binder(spending, (fields) => change({ spending: { ...spending, ...fields } }));
  return (
    <Section title="Spending" lead="A call is sent only if its worst case fits. Local models cost nothing.">
      <div className={columns}>
        <NumberEntry label="US dollars for each person" min={0} step="any" {...bind("each_usd")} />
        <NumberEntry label="US dollars for the study" min={0} step="any" {...bind("total_usd")} />
        <NumberEntry label="Paid sessions an hour" min={1} {...bind("sessions_an_hour")} />
      </div>
    </Section>
  );
}

export function Analysis({ study, design, change }: Props) {
  const { least_seconds } = (useDesignPreview(study.id, design).data ?? study).effort;
  const bind = binder(design.exclusions, (fields) => change({ exclusions: { ...design.exclusions, ...fields } }));
  const outcomes = design.questions.filter(({ kind }) => kind === "preference" || kind === "scale");
  return (
    <Section title="Analysis" lead="Set beforehand, and preregistered. Exclusion does not change her completion code.">
      <div className={columns}>
        <Field label="Primary outcome">
          <Select required value={design.primary} onChange={(event) => change({ primary: event.target.value })}>
            {!outcomes.some(({ id }) => id === design.primary) && <option value="">Choose one</option>}
            {outcomes.map(({ id, prompt }) => (
              <option key={id} value={id}>
                {prompt}
              </option>
            ))}
          </Select>
        </Field>
        <NumberEntry
          label="Exclude at this many failed checks"
          hint="0 for never."
          min={0}
          {...bind("failed_checks")}
        />
        <NumberEntry
          label="Exclude under this many seconds"
          hint={`Her median on an item; 0 for never. Nobody could read one in under ${least_seconds}.`}
          min={0}
          {...bind("median_seconds")}
        />
      </div>
    </Section>
  );
}

export function Wording({ study, design, change }: Props) {
  const bind = binder(design, change);
  const added = study.kind === "own" ? " A sentence that names who gets her words is always added." : "";
  return (
    <Section title="Wording">
      <div className="grid gap-4 sm:grid-cols-2">
        <TextEntry label="Your name for the study" {...bind("name")} />
        <TextEntry label="The title that participants see" {...bind("title")} />
      </div>
      <TextEntry
        label="Consent"
        hint={`Add who you are, how to reach you, and what your ethics board requires.${added}`}
        rows={10}
        {...bind("consent")}
      />
      <TextEntry label="Instructions" rows={5} {...bind("instructions")} />
      <TextEntry label="Debrief" rows={5} {...bind("debrief")} />
    </Section>
  );
}

export function Prolific({ design: { prolific }, change }: Props) {
  const set = (fields: Partial<Design["prolific"]>) => change({ prolific: { ...prolific, ...fields } });
  const bind = binder(prolific, set);
  return (
    <Section title="Prolific">
      <div className={columns}>
        <TextEntry label="Code for done" {...bind("done")} />
        <TextEntry label="Code for no consent" {...bind("no_consent")} />
        <TextEntry label="Code for failed attention checks" {...bind("failed_checks")} />
        <NumberEntry
          label="Failed checks that earn that code"
          hint="Prolific allows 1 only in a study of under 5 minutes."
          min={1}
          {...bind("fail_at")}
        />
      </div>
      <Checkbox checked={prolific.required} onChange={(event) => set({ required: event.target.checked })}>
        Turn away remote visitors who come without a Prolific id
      </Checkbox>
      <Checkbox checked={!!prolific.replacements} onChange={(event) => set({ replacements: event.target.checked })}>
        Admit whoever Prolific sends until the quota has finished, since it replaces people who leave
      </Checkbox>
    </Section>
  );
}

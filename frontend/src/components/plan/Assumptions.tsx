import { Field, Input } from "@/components/ui/Field";
import { correctedByYou, factGrid } from "./facts";
import type { Outlook } from "./page";

const sources = { stated: "From the facts above", corrected: correctedByYou, default: "The planner's default" };

type Figures = Record<string, number | undefined>;
type AssumptionsProps = {
  outlook: Outlook;
  saved?: Figures;
  edited?: Figures;
  onChange: (assumptions: Figures) => void;
};

/** The figures that the plan had to settle, each with where it came from. */
export function Assumptions({ outlook, saved, edited, onChange }: AssumptionsProps) {
  const units = { percent: "%", money: outlook.currency, months: "months", years: "years" };
  // A stated age is corrected among the facts.
  const shown = outlook.assumptions.filter(({ name, source }) => name !== "age" || source !== "stated");
  if (shown.length === 0) return null;
  return (
    <div className="space-y-3 border-t pt-3">
      <h3 className="font-medium">Assumptions</h3>
      <div className={factGrid}>
        {shown.map(({ name, label, value, unit, source }) => {
          const changed = edited && edited[name] !== saved?.[name];
          const cleared = edited && (name in edited || changed) && edited[name] === undefined;
          return (
            <Field key={name} label={label} className="justify-end" hint={changed ? "Changed" : sources[source]}>
              <div className="relative">
                <Input
                  name={`/assumptions/${name}`}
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
    </div>
  );
}

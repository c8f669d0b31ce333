import { Plus, Trash2 } from "lucide-react";
import { words } from "@/components/format";
import { Button } from "@/components/ui/Button";
import { Field } from "@/components/ui/Field";
import { FactInput } from "./FactInput";
import type { FactList } from "./facts";

type Item = Record<string, unknown>;
type Props = { list: FactList; items: Item[] | null; onChange: (items: Item[]) => void };

/** A profile's incomes, expenses, debts or goals: each can be changed or removed, and more added. */
export function FactRows({ list: { key, noun, blank, facts }, items, onChange }: Props) {
  const all = items ?? [];
  return (
    <div className="space-y-3 border-t pt-3">
      <div className="flex items-center gap-3">
        <h3 className="font-medium">{words(key)}</h3>
        {all.length === 0 && <p className="text-muted">{key === "debts" && items ? "none" : "not stated"}</p>}
        <Button look="quiet" icon={Plus} className="-my-1 ml-auto" onClick={() => onChange([...all, blank])}>
          Add {noun}
        </Button>
      </div>
      {Array.from(all.entries(), ([index, item]) => (
        <fieldset key={index} aria-label={`${words(noun)} ${index + 1}`}>
          <div className="flex items-end gap-2">
            <div className="grid grow grid-cols-[repeat(auto-fit,minmax(6.5rem,1fr))] gap-3">
              {facts
                .filter((fact) => fact.key !== "hours_per_week" || item.per === "hour")
                .map(({ key: fact, label, ...input }) => (
                  <Field key={fact} label={label}>
                    <FactInput
                      {...input}
                      value={item[fact]}
                      onChange={(value) => onChange(all.with(index, { ...item, [fact]: value }))}
                    />
                  </Field>
                ))}
            </div>
            <Button
              look="quiet"
              icon={Trash2}
              aria-label={`Remove ${noun} ${index + 1}`}
              onClick={() => onChange(all.toSpliced(index, 1))}
            />
          </div>
          {item.quote ? <q className="mt-1 block text-xs text-muted">{String(item.quote)}</q> : null}
        </fieldset>
      ))}
    </div>
  );
}

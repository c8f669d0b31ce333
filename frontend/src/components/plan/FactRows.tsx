import { Trash2 } from "lucide-react";
import { words } from "@/components/format";
import { Button } from "@/components/ui/Button";
import { Field } from "@/components/ui/Field";
import { FactInput } from "./FactInput";
import { factLists, type ListKey, rowsOf, withField } from "./factLists";
import type { PendingCorrections } from "./useCorrections";

/** The items of one of a profile's lists, each of which can be changed or removed. */
export function FactRows({ listKey, corrections }: { listKey: ListKey; corrections: PendingCorrections }) {
  const list = factLists[listKey];
  const rows = rowsOf(corrections.profile, listKey);
  const debts = corrections.profile.debts?.map(({ kind }, index) => `${index + 1}: ${words(kind)}`);
  return Array.from(rows.entries(), ([index, row]) => (
    <fieldset key={index} aria-label={`${words(list.noun)} ${index + 1}`}>
      <div className="flex items-end gap-2">
        <div className="grid grow grid-cols-[repeat(auto-fit,minmax(6.5rem,1fr))] gap-3">
          {list.facts
            .filter(({ key, appliesTo }) => !appliesTo || appliesTo(row) || row[key] != null)
            .map(({ key, label, appliesTo: _, ...input }) => (
              <Field key={key} label={label} className="justify-end">
                <FactInput
                  {...input}
                  name={`/${listKey}/${index}/${key}`}
                  debts={debts}
                  value={row[key]}
                  onChange={(value) => corrections.edit(listKey, rows.with(index, withField(list, row, key, value)))}
                />
              </Field>
            ))}
        </div>
        <Button
          look="quiet"
          icon={Trash2}
          aria-label={`Remove ${list.noun} ${index + 1}`}
          onClick={() => corrections.remove(listKey, index)}
        />
      </div>
      {row.quote ? <q className="mt-1 line-clamp-2 text-xs text-muted">{String(row.quote)}</q> : null}
    </fieldset>
  ));
}

import { Plus } from "lucide-react";
import { Button } from "@/components/ui/Button";
import { Field } from "@/components/ui/Field";
import { FactInput } from "./FactInput";
import { FactRows } from "./FactRows";
import { factLists, type ListKey, rowsOf } from "./factLists";
import { correctedByYou, factGrid, type factGroups, type Profile, type SingleFact } from "./facts";
import type { PlanData } from "./page";
import type { PendingCorrections } from "./useCorrections";

type Props = { page: PlanData; corrections: PendingCorrections };

/** Returns a note if the user has changed a field, now or in an earlier run. */
function changeOf(key: keyof Profile, { page, corrections }: Props) {
  if (key in corrections.edits) return "Changed";
  return page.profile.corrected?.includes(key) ? correctedByYou : undefined;
}

/**
 * Reports whether a fact gets a control.
 * A total usually gets none, because the user should correct the list that it sums.
 * It gets one if it was stated or questioned by itself, or was corrected before.
 */
function isOffered({ key, isTotal }: SingleFact, { page, corrections }: Props) {
  if (!isTotal || changeOf(key, { page, corrections })) return true;
  const { topics, questions } = page.understood;
  const lines = [...topics.flatMap(({ facts }) => facts), ...questions];
  const isOnlyIncome = key === "annual_gross_income" && corrections.profile.incomes.length === 0;
  return isOnlyIncome || lines.some(({ target }) => target === `/${key}`);
}

/** One section of the form, such as income. It shows the section's lists, and then its single facts. */
export function FactGroup({ group, ...props }: Props & { group: (typeof factGroups)[number] }) {
  const { page, corrections } = props;
  const singles = group.singles.filter((fact) => isOffered(fact, props));
  const quote = (key: string) => page.profile.quotes[key] && <q className="line-clamp-2">{page.profile.quotes[key]}</q>;
  return (
    <div className="space-y-3 border-t pt-3">
      <div className="flex flex-wrap items-center gap-x-1">
        <h3 className="grow font-medium">{group.title}</h3>
        {group.lists.map((key) => (
          <Button key={key} look="quiet" icon={Plus} className="-my-1" onClick={() => corrections.add(key)}>
            Add {factLists[key].noun}
          </Button>
        ))}
      </div>
      {group.lists.map((key) => (
        <List key={key} listKey={key} {...props} />
      ))}
      {singles.length > 0 && (
        <div className={factGrid}>
          {singles.map(({ key, label, isTotal: _, ...input }) => (
            <Field key={key} label={label} hint={changeOf(key, props) ?? quote(key)}>
              <FactInput
                {...input}
                name={`/${key}`}
                value={corrections.profile[key]}
                onChange={(value) => corrections.edit(key, value)}
              />
            </Field>
          ))}
        </div>
      )}
    </div>
  );
}

function List({ listKey, ...props }: Props & { listKey: ListKey }) {
  const { corrections } = props;
  const change = changeOf(listKey, props);
  if (rowsOf(corrections.profile, listKey).length > 0) {
    return (
      <>
        <FactRows listKey={listKey} corrections={corrections} />
        {change && (
          <p className="text-xs text-muted">
            {change}: the {factLists[listKey].noun}s above
          </p>
        )}
      </>
    );
  }
  if (listKey !== "debts") return null;
  return (
    <div className={factGrid}>
      <Field label="Owes" hint={change}>
        <FactInput
          name="/debts"
          entry={{ nothing: "No debts" }}
          value={corrections.profile.debts && "nothing"}
          onChange={(nothing) => corrections.edit("debts", nothing ? [] : null)}
        />
      </Field>
    </div>
  );
}

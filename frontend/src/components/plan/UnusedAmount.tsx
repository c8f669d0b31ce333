import { MenuItem, RowMenu } from "@/components/ui/Menu";
import type { ListKey } from "./factLists";
import type { Amount, PendingCorrections, SavingsKey } from "./useCorrections";

const places: [ListKey | SavingsKey, string][] = [
  ["incomes", "An income"],
  ["expenses", "An expense"],
  ["debts", "A debt"],
  ["cash_savings", "Add to cash savings"],
  ["retirement_savings", "Add to retirement savings"],
  ["other_investments", "Add to other investments"],
  ["contributions", "A regular contribution"],
  ["later_incomes", "An income that starts later"],
  ["goals", "A goal"],
];

/** Shows an amount that no fact used. If the run can be corrected, a menu offers each kind of fact that it could be. */
export function UnusedAmount({ amount, corrections }: { amount: Amount; corrections?: PendingCorrections }) {
  const title = `“${amount.quote}”`;
  if (!corrections) return <span title={title}>{amount.words}</span>;
  return (
    <RowMenu
      align="start"
      trigger={
        <button type="button" title={title} className="editable">
          {amount.words}
        </button>
      }
    >
      <q className="block max-w-64 px-3 py-1.5 text-xs text-muted">{amount.quote}</q>
      {places.map(([key, name]) => (
        <MenuItem key={key} onSelect={() => corrections.place(amount, key)}>
          {name}
        </MenuItem>
      ))}
    </RowMenu>
  );
}

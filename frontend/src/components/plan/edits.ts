import { sameOrUnset } from "@/components/same";
import { factLists, type ListKey, type Row, rowsOf } from "./factLists";
import type { Profile } from "./facts";

export type Edits = Partial<Profile>;

/**
 * Returns the edits that remove an item from a list.
 * Goals refer to a debt by its index, so removing a debt also removes its goal and renumbers the others.
 */
export function removal(profile: Profile, key: ListKey, index: number): Edits {
  const shortened = { [key]: rowsOf(profile, key).toSpliced(index, 1) };
  if (key !== "debts") return shortened;
  const goals = profile.goals
    .filter(({ debt }) => debt !== index)
    .map((goal) => (goal.debt !== undefined && goal.debt > index ? { ...goal, debt: goal.debt - 1 } : goal));
  return sameOrUnset(goals, profile.goals) ? shortened : { ...shortened, goals };
}

/**
 * Returns the blank item that fills a gap in a list. Such an expense is all spending, or the rest if some is listed.
 */
export function missingRow(profile: Profile, key: ListKey): Row {
  const { blank } = factLists[key];
  if (key !== "expenses") return blank;
  const listed = profile.expenses.filter(({ amount }) => amount !== null);
  if (listed.some(({ kind }) => kind === "total" || kind === "everything_else")) return blank;
  return { ...blank, kind: listed.length === 0 ? "total" : "everything_else" };
}

/** Adds an item to a list unless it is there already, and returns the JSON Pointer of the item's amount. */
export function addition(profile: Profile, key: ListKey, row: Row): { edits: Edits; target: string } {
  const rows = rowsOf(profile, key);
  const all = rows.some((other) => sameOrUnset(other, row)) ? rows : [...rows, row];
  const index = all.findIndex((other) => sameOrUnset(other, row));
  return { edits: { [key]: all }, target: `/${key}/${index}/${factLists[key].amount}` };
}

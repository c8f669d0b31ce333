import { month } from "@/components/format";
import { indexed, type Outlook, reachedWords } from "./page";

/** Lists the plan's dates in order. A goal of paying off debt is left out, because each debt has its own date. */
export function Milestones({ outlook }: { outlook: Outlook }) {
  const dated = [
    ...outlook.payoffs.map(({ name, date }) => ({ name: `${name}: paid off`, date: date ?? "" })),
    ...outlook.verdicts
      .filter(({ kind }) => kind !== "pay_off_debt")
      .map(({ name, kind, date }) => ({ name: `${name}: its sum is ${reachedWords(kind)}`, date: date ?? "" })),
  ]
    .filter(({ date }) => date)
    .sort((a, b) => a.date.localeCompare(b.date));
  if (dated.length < 2) return null;
  return (
    <ol aria-label="Milestones" className="flex flex-wrap gap-y-4">
      {indexed(dated).map(({ index, name, date }) => (
        <li key={index} className="group grow basis-36">
          <div className="mb-1.5 flex items-center">
            <span className="size-3 shrink-0 rounded-full border-[2.5px] border-accent" />
            <span className="h-0.5 grow bg-accent/35 group-last:bg-transparent group-last:bg-linear-to-r group-last:from-accent/35" />
          </div>
          <p className="font-semibold">{month(date)}</p>
          <p className="pr-4 text-xs text-muted">{name}</p>
        </li>
      ))}
    </ol>
  );
}

import { change, money, month, percent, plural } from "@/components/format";
import { Badge } from "@/components/ui/Badge";
import { amountOf, chance, indexed, lineKinds, type Outlook, type Plan, shareOf, toThreeDigits } from "./page";
import { pairs } from "./pairs";

type Side = { name: string; plan: Plan; outlook: Outlook };
type Row = { name: string; from: string; to: string; change: string };
type Props = { from: Side; to: Side; withActions?: boolean };

const points = (share: number) => plural(Math.round(share * 100), "point");

/** Compares two plans for one household: their budgets by kind of line, and their projected outcomes. */
export function PlanDiff({ from, to, withActions }: Props) {
  const rows = [...budgetRows(from, to), ...outcomeRows(from, to)];
  return (
    <>
      <table className="data-table">
        <thead>
          <tr>
            <th>Measure</th>
            <th className="text-right">{from.name}</th>
            <th className="text-right">{to.name}</th>
            <th className="text-right">Difference</th>
          </tr>
        </thead>
        <tbody>
          {indexed(rows).map((row) => (
            <tr key={row.index}>
              <th scope="row">{row.name}</th>
              <td className="text-right">{row.from}</td>
              <td className="text-right">{row.to}</td>
              <td className={row.from === row.to ? "text-right text-muted" : "text-right font-semibold"}>
                {row.change}
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      {withActions && (
        <div className="grid gap-6 border-t pt-4 sm:grid-cols-2">
          <ActionList side={from} other={to} />
          <ActionList side={to} other={from} />
        </div>
      )}
    </>
  );
}

function ActionList({ side, other }: { side: Side; other: Side }) {
  return (
    <div className="space-y-2">
      <h3 className="font-semibold">What {side.name} advises</h3>
      <p className="text-muted">{side.plan.summary}</p>
      <ol className="list-decimal space-y-1 pl-5 marker:text-muted">
        {indexed(side.plan.actions).map(({ index, title }) => (
          <li key={index}>
            {title}{" "}
            {!other.plan.actions.some((action) => action.title === title) && <Badge tone="accent">only here</Badge>}
          </li>
        ))}
      </ol>
    </div>
  );
}

type Figure = number | null | undefined;

function row(
  name: string,
  from: Figure,
  to: Figure,
  format: (value: Figure) => string,
  step: (size: number) => string = format,
): Row {
  return { name, from: format(from), to: format(to), change: change(from, to, step) };
}

/** Builds a row of amounts. Amounts in two currencies are shown without a difference. */
function moneyRow(name: string, before: Figure, after: Figure, from: Outlook, to: Outlook): Row {
  const known = row(name, before, after, (amount) => money(amount, to.currency));
  return from.currency === to.currency ? known : { ...known, from: money(before, from.currency), change: "" };
}

function budgetRows(from: Side, to: Side): Row[] {
  const inMoney = [from, to].every(({ plan }) => amountOf(plan.budget) !== null);
  return Object.entries(lineKinds).flatMap(([kind, { name }]) => {
    const ofKind = ({ plan }: Side) => plan.budget.filter((line) => line.kind === kind);
    if (ofKind(from).length + ofKind(to).length === 0) return [];
    // A budget that lacks this kind of line spends zero on it. If a plan has no budget at all, the amount is unknown.
    const [before, after] = [from, to].map((side) =>
      side.plan.budget.length > 0 ? (inMoney ? amountOf : shareOf)(ofKind(side)) : null,
    );
    return inMoney
      ? moneyRow(`${name}, a month`, before, after, from.outlook, to.outlook)
      : row(name, before, after, percent, points);
  });
}

const monthsIn = (date?: string | null) => (date ? Number(date.slice(0, 4)) * 12 + Number(date.slice(5)) : null);

function debtRow([before, after]: (Outlook["debts"][number] | undefined)[]): Row {
  const [from = "", to = ""] = [before, after].map((debt) => {
    if (!debt) return "no such debt";
    return debt.payoff_date ? month(debt.payoff_date) : "not paid";
  });
  const moved = change(monthsIn(before?.payoff_date), monthsIn(after?.payoff_date), (size) => plural(size, "month"));
  return { name: `${(after ?? before)?.name}: paid by`, from, to, change: from === to ? "same" : moved };
}

type Odds = Outlook["goals"][number];

/** A goal of the kind "other" is named by its quote, which differs between readings. So its name is not compared. */
const goalIdentity = ({ kind, name, target }: Odds) => ({ kind: kind === "other" ? kind : name, size: target });

function goalRow([before, after]: (Odds | undefined)[]): Row {
  const goal = after ?? before;
  if (before && after && before.date !== after.date) {
    // Chances for different dates cannot be subtracted, so both are shown without a difference.
    const [from = "", to = ""] = [before, after].map((odds) => `${chance(odds.chance)} by ${month(odds.date)}`);
    return { name: `${after.name}: chance`, from, to, change: "" };
  }
  const words = (share: Figure) => (typeof share === "number" ? chance(share) : "none given");
  const compared = row(`${goal?.name}: chance by ${month(goal?.date)}`, before?.chance, after?.chance, words, points);
  return before && after ? compared : { ...compared, change: "" };
}

function outcomeRows({ outlook: from, plan: fromPlan }: Side, { outlook: to, plan: toPlan }: Side): Row[] {
  const debts = pairs(from.debts, to.debts, ({ kind, balance }) => ({ kind, size: balance })).map(debtRow);
  const goals = pairs(from.goals, to.goals, goalIdentity).map(goalRow);
  const lastGoal = to.goals
    .map(({ date }) => date)
    .sort()
    .at(-1);
  const common = to.savings.flatMap(({ date, p50 }) => {
    const before = from.savings.find((band) => band.date === date);
    return before ? { date, before: toThreeDigits(before.p50), after: toThreeDigits(p50) } : [];
  });
  const end = common.find(({ date }) => lastGoal && date >= lastGoal) ?? common.at(-1);
  return [
    moneyRow("Emergency fund to reach", fromPlan.emergency_fund, toPlan.emergency_fund, from, to),
    ...debts,
    ...goals,
    ...(end ? [moneyRow(`Savings in ${month(end.date)}, middle outcome`, end.before, end.after, from, to)] : []),
  ];
}

import { change, money, month, percent, plural } from "@/components/format";
import { Badge } from "@/components/ui/Badge";
import { amountOf, chance, indexed, lineKinds, type Outlook, type Plan, roughly, shareOf } from "./page";

type Side = { name: string; plan: Plan; outlook: Outlook };
type Row = { name: string; from: string; to: string; change: string };
type Props = { from: Side; to: Side; withActions?: boolean };

const points = (share: number) => plural(Math.round(share * 100), "point");

/** Two plans for one household: their budgets by kind of line, and where each leads. */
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

function budgetRows(from: Side, to: Side): Row[] {
  const inMoney = [from, to].every(({ plan }) => amountOf(plan.budget) !== null);
  return Object.entries(lineKinds).flatMap(([kind, { name }]) => {
    const ofKind = ({ plan }: Side) => plan.budget.filter((line) => line.kind === kind);
    if (ofKind(from).length + ofKind(to).length === 0) return [];
    // A budget without this kind of line gives it nothing; a plan without a budget does not say.
    const [before, after] = [from, to].map((side) =>
      side.plan.budget.length > 0 ? (inMoney ? amountOf : shareOf)(ofKind(side)) : null,
    );
    return inMoney
      ? row(`${name}, a month`, before, after, (amount) => money(amount, to.outlook.currency))
      : row(name, before, after, percent, points);
  });
}

const monthsIn = (date: string | null) => (date ? Number(date.slice(0, 4)) * 12 + Number(date.slice(5)) : null);

function outcomeRows({ outlook: from, plan: fromPlan }: Side, { outlook: to, plan: toPlan }: Side): Row[] {
  const amount = (value: Figure) => money(value, to.currency);
  const debts = to.debts.flatMap(({ debt, name, payoff_date }) => {
    const before = from.debts.find((other) => other.debt === debt);
    if (!before) return [];
    const [was = "", is = ""] = [before.payoff_date, payoff_date].map((date) => (date ? month(date) : "not paid"));
    const moved = change(monthsIn(before.payoff_date), monthsIn(payoff_date), (months) => plural(months, "month"));
    return { name: `${name}: paid by`, from: was, to: is, change: was === is ? "same" : moved };
  });
  // Chances can be compared only where they are of the same thing, by the same date.
  const goals = to.goals.flatMap((odds) => {
    const before = from.goals.find((other) => other.goal === odds.goal && other.date === odds.date);
    return before
      ? row(
          `${odds.name}: chance by ${month(odds.date)}`,
          before.chance,
          odds.chance,
          (share) => chance(share ?? 0),
          points,
        )
      : [];
  });
  const lastGoal = to.goals
    .map(({ date }) => date)
    .sort()
    .at(-1);
  const common = to.savings.flatMap(({ date, p50 }) => {
    const before = from.savings.find((band) => band.date === date);
    return before ? { date, before: roughly(before.p50), after: roughly(p50) } : [];
  });
  const end = common.find(({ date }) => lastGoal && date >= lastGoal) ?? common.at(-1);
  return [
    row("Emergency fund to reach", fromPlan.emergency_fund, toPlan.emergency_fund, amount),
    ...debts,
    ...goals,
    ...(end ? [row(`Savings in ${month(end.date)}, middle outcome`, end.before, end.after, amount)] : []),
  ];
}

import type { Run } from "@/api/runs";
import { LaterActions, NextActions } from "./Actions";
import { Baseline } from "./Baseline";
import { Budget } from "./Budget";
import { Checks } from "./Checks";
import { Corrections } from "./Corrections";
import { Debts } from "./Debts";
import { FindingsOf } from "./Findings";
import { Goals } from "./Goals";
import { OpenPoints } from "./OpenPoints";
import { Outcome } from "./Outcome";
import type { PlanData } from "./page";
import { Savings } from "./Savings";
import { Summary } from "./Summary";
import { Understood } from "./Understood";
import { useCorrections } from "./useCorrections";

type Props = { run: Run; page: PlanData; onCorrected: (fork: Run) => unknown };

/** A run's plan, as a page for the household to read. */
export function PlanPage({ run, page, onCorrected }: Props) {
  const corrections = useCorrections(run, page, onCorrected);
  return (
    <FindingsOf run={run} plan={page.plan}>
      <article aria-label="Plan" className="@container space-y-6 print:space-y-4">
        <Understood run={run} page={page} corrections={corrections} />
        <Summary run={run} page={page} />
        <NextActions plan={page.plan} />
        <Budget page={page} />
        <Savings page={page} />
        <div className="grid gap-6 empty:hidden @3xl:auto-cols-fr @3xl:grid-flow-col print:gap-4">
          <Goals page={page} />
          <Debts page={page} />
        </div>
        <LaterActions plan={page.plan} />
        <Baseline page={page} />
        <Outcome run={run} />
        <Checks run={run} />
        <OpenPoints plan={page.plan} />
        <Corrections run={run} page={page} corrections={corrections} />
      </article>
    </FindingsOf>
  );
}

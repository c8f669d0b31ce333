import { Link } from "@tanstack/react-router";
import { Play, RotateCw } from "lucide-react";
import { Button, buttonStyle } from "@/components/ui/Button";
import { Field, Form, Input, numberIn } from "@/components/ui/Field";

type Props = {
  /** The budget so far. If there is one, the user can change it. */
  budget: { label: string; usd: number | null | undefined };
  /** The button's label for work that failed. Without it, the button reads "Resume". */
  retryLabel: string | undefined;
  linksToSettings: boolean | undefined;
  busy: boolean;
  onResume: (budgetUsd: number | undefined) => void;
};

/** The controls that resume a stopped run or experiment. */
export function ResumeForm({ budget, retryLabel, linksToSettings, busy, onResume }: Props) {
  return (
    <Form onSubmit={(form) => onResume(numberIn(form, "budget"))} className="flex flex-wrap items-end gap-2">
      {budget.usd != null && (
        <Field label={budget.label} className="w-32">
          <Input name="budget" type="number" min={0} step="any" required defaultValue={budget.usd} />
        </Field>
      )}
      {linksToSettings && (
        <Link to="/settings" className={buttonStyle()}>
          Open Settings
        </Link>
      )}
      <Button type="submit" icon={retryLabel ? RotateCw : Play} busy={busy}>
        {retryLabel ?? "Resume"}
      </Button>
    </Form>
  );
}

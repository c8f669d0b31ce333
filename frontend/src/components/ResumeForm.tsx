import { Link } from "@tanstack/react-router";
import { Play, RotateCw } from "lucide-react";
import { Button, buttonStyle } from "@/components/ui/Button";
import { Checkbox, Field, Form, Input, numberIn } from "@/components/ui/Field";

export type Resumption = { budget_usd?: number; max_tokens?: number; tier?: "standard" };

type Props = {
  /** The budget so far. If there is one, the user can change it. */
  budget: { label: string; usd: number | null | undefined };
  /** Set if replies were cut off: the cap on output that they had, or 0 if that is not known. */
  cutOffAt: number | undefined;
  /** The button's label for work that failed. Without it, the button reads "Resume". */
  retryLabel: string | undefined;
  linksToSettings: boolean | undefined;
  /** The work is on the flex tier, which the user can leave. */
  onFlex?: boolean;
  /** The id of the run or the experiment. */
  id: string;
  busy: boolean;
  onResume: (change: Resumption) => Promise<unknown>;
};

// These are model.DefaultMaxTokens and model.MostMaxTokens of the backend.
const defaultCap = 32_000;
const largestCap = 1_000_000;

/** The controls that resume a stopped run or experiment. */
export function ResumeForm({ id, budget, cutOffAt, retryLabel, linksToSettings, onFlex, busy, onResume }: Props) {
  const cutOff = cutOffAt !== undefined;
  const submit = (form: FormData) =>
    onResume({
      budget_usd: numberIn(form, "budget"),
      max_tokens: form.has("as-it-is") ? undefined : numberIn(form, "cap"),
      ...(form.has("standard") && { tier: "standard" }),
    });
  return (
    <Form draft={`resume/${id}`} onSubmit={submit} className="flex flex-wrap items-end gap-2">
      {budget.usd != null && (
        <Field label={budget.label} className="w-32">
          <Input name="budget" type="number" min={0} step="any" required defaultValue={budget.usd} />
        </Field>
      )}
      {onFlex && (
        <div className="w-full">
          <Checkbox name="standard">Go on at the standard tier, for twice the price</Checkbox>
        </div>
      )}
      {cutOff && (
        <>
          <Field label="Cap on output, tokens" className="w-36">
            <Input
              name="cap"
              type="number"
              min={cutOffAt + 1}
              max={largestCap}
              required
              defaultValue={Math.min(2 * Math.max(cutOffAt, defaultCap), largestCap)}
            />
          </Field>
          <Button type="submit" look="primary" icon={Play} busy={busy}>
            Raise the cap and go on
          </Button>
        </>
      )}
      {linksToSettings && (
        <Link to="/settings" className={buttonStyle()}>
          Open Settings
        </Link>
      )}
      <Button type="submit" name="as-it-is" formNoValidate={cutOff} icon={retryLabel ? RotateCw : Play} busy={busy}>
        {retryLabel ?? "Resume"}
      </Button>
    </Form>
  );
}

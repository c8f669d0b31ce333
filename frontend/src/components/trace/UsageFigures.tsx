import type { Schemas } from "@/api/client";
import { cost, count, duration } from "@/components/format";
import { Figure } from "@/components/ui/Figures";

type Props = { usage: Schemas["ModelUsage"]; seconds: number };

/** Shows tokens, cost and time. Put it inside Figures. */
export function UsageFigures({ usage, seconds }: Props) {
  return (
    <>
      <Figure label="Tokens">{count(usage.total_tokens)}</Figure>
      <Figure label="Cost">{cost(usage.cost_usd)}</Figure>
      <Figure label="Model time">{duration(seconds)}</Figure>
    </>
  );
}

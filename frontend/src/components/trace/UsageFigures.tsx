import type { Schemas } from "@/api/client";
import { cost, count, duration, unknownAttempts } from "@/components/format";
import { Figure } from "@/components/ui/Figures";

type Props = { usage: Schemas["ModelUsage"]; seconds: number | null; attempts: number };

/** Shows tokens, cost and time, and notes any attempts of unknown cost. Put it inside Figures. */
export function UsageFigures({ usage, seconds, attempts }: Props) {
  return (
    <>
      <Figure label="Tokens">{count(usage.total_tokens)}</Figure>
      <Figure label="Cost" note={unknownAttempts(attempts)}>
        {cost(usage.cost_usd)}
      </Figure>
      <Figure label="Model time">{duration(seconds)}</Figure>
    </>
  );
}

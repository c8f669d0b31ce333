import { cost, count, unknownAttempts } from "@/components/format";
import { Figure, Figures } from "@/components/ui/Figures";
import { Section } from "@/components/ui/Page";
import type { Comparison } from "./queries";

type Billed = Pick<
  Comparison,
  "experiment" | "billed" | "judge_billed" | "unknown_attempts" | "judge_unknown_attempts"
>;

export function Bill({ of }: { of: Billed }) {
  const { experiment, billed, judge_billed, unknown_attempts, judge_unknown_attempts } = of;
  const lead = experiment.made_elsewhere
    ? "The runs were made elsewhere, so what was billed for them is unknown."
    : "What was really sent. A shared call counts once here, and in full for each pipeline.";
  return (
    <Section title="Billed" lead={lead}>
      <Figures>
        <Figure label="Calls">{count(billed.calls)}</Figure>
        <Figure label="Tokens">{count(billed.total_tokens)}</Figure>
        <Figure label="Cost" note={unknownAttempts(unknown_attempts)}>
          {cost(billed.cost_usd)}
        </Figure>
        {(Boolean(judge_billed.calls) || Boolean(judge_unknown_attempts)) && (
          <Figure label="Judges, on top" note={unknownAttempts(judge_unknown_attempts)}>
            {cost(judge_billed.cost_usd)}
          </Figure>
        )}
        <Figure label="Experiment's id">{experiment.id}</Figure>
      </Figures>
    </Section>
  );
}

import { cost, count } from "@/components/format";
import { Figure, Figures } from "@/components/ui/Figures";
import { Section } from "@/components/ui/Page";
import type { Comparison } from "./queries";

export function Methods({ comparison: { id, methods, billed, judge_billed } }: { comparison: Comparison }) {
  return (
    <div className="flex flex-col gap-6">
      <Section title="Methods" lead="A paragraph for a paper, written from the experiment's record.">
        <p className="max-w-3xl text-[0.9375rem]">{methods.paragraph}</p>
      </Section>
      <Section
        title="Billed"
        lead="What was really sent. A shared call counts once here, and in full for each pipeline."
      >
        <Figures>
          <Figure label="Calls">{count(billed.calls)}</Figure>
          <Figure label="Tokens">{count(billed.total_tokens)}</Figure>
          <Figure label="Cost">{cost(billed.cost_usd)}</Figure>
          {judge_billed.calls > 0 && <Figure label="Judges, on top">{cost(judge_billed.cost_usd)}</Figure>}
          <Figure label="Experiment's id">{id}</Figure>
        </Figures>
      </Section>
    </div>
  );
}

import type { Schemas } from "@/api/client";
import type { Results, Study } from "@/api/studies";
import { cost, count, percent, plural, pValue, withSign } from "@/components/format";
import { Contrasts, Interval, points, signed, withInterval } from "@/components/ratings/Intervals";
import { Figure, Figures } from "@/components/ui/Figures";
import { Section } from "@/components/ui/Page";
import { ShareBar } from "@/components/ui/ShareBar";
import { Bars } from "./Bars";
import { resultNoun } from "./design";

export function ResultsView({ study, results }: { study: Study; results: Results }) {
  const analysed = results.progress.analysed > 0;
  return (
    <div className="flex flex-col gap-6">
      {analysed && (
        <Section
          title="Against the baseline"
          className={results.outcomes.some(({ contrasts }) => contrasts.some(({ n }) => n > 0)) ? "" : "hidden"}
          lead="The first is the primary outcome. Intervals are 95%, and allow for repeated participants and personas. In a share of the choices, “No preference” is a tie, and counts as half."
        >
          <Contrasts outcomes={results.outcomes} baseline={results.pipelines[0]} />
        </Section>
      )}
      <ProgressView study={study} results={results} />
      {analysed && results.outcomes.map((outcome) => <OutcomeView key={outcome.question} outcome={outcome} />)}
      {analysed && results.tallies.length > 0 && (
        <Section title="Other answers">
          <div className="grid gap-x-10 gap-y-5 lg:grid-cols-2">
            {results.tallies.map(({ prompt, counts }) => (
              <div key={prompt}>
                <h3 className="mb-2 font-medium">{prompt}</h3>
                <Bars
                  whole={counts.reduce((sum, { n }) => sum + n, 0)}
                  bars={counts.map(({ label, n }) => ({ label, size: n, figure: count(n) }))}
                />
              </div>
            ))}
          </div>
        </Section>
      )}
    </div>
  );
}

function ProgressView({ study, results: { progress: p, interim } }: { study: Study; results: Results }) {
  const excluded = p.excluded.filter(({ n }) => n > 0);
  const lead = interim && "Results are interim. Stopping because of them would make a false finding more likely.";
  const done = `${count(p.done)} of ${count(p.quota)} are done`;
  // Those with the code for failed checks are among the excluded, but take no place in the quota.
  const title =
    p.failed_checks > 0
      ? `${count(p.done + p.failed_checks)} finished: ${done}, and ${count(p.failed_checks)} got the code for failed checks`
      : done;
  return (
    <Section title={title} lead={lead}>
      <ShareBar
        className="h-2.5"
        parts={[
          { name: "Done", size: p.done, color: "var(--color-series-1)" },
          { name: "Under way", size: p.under_way, color: "var(--color-series-5)" },
          { name: "Free", size: p.quota - p.done - p.under_way, color: "var(--color-sunken)" },
        ].filter(({ size }) => size > 0)}
      />
      <Figures>
        <Figure label="Analysed">{count(p.analysed)}</Figure>
        <Figure label="Excluded" note={excluded.map(({ label, n }) => `${n} ${label}`).join(", ")}>
          {count(excluded.reduce((sum, { n }) => sum + n, 0))}
        </Figure>
        <Figure label="Under way">{count(p.under_way)}</Figure>
        <Figure label="Dropped out">{count(p.dropped_out)}</Figure>
        <Figure label="Refused">{count(p.refused)}</Figure>
        <Figure label="Withdrawn">{count(p.withdrawn)}</Figure>
        {study.design.spending && (
          <>
            <Figure label={`Got no ${resultNoun(study.design)}`}>{count(p.unserved)}</Figure>
            <Figure label="Got two of the same">{count(p.same_plans)}</Figure>
            <Figure label="Spent or set aside" note={`of ${cost(study.design.spending.total_usd)}`}>
              {cost(p.spent_usd)}
            </Figure>
          </>
        )}
      </Figures>
    </Section>
  );
}

function OutcomeView({ outcome }: { outcome: Schemas["StudyOutcome"] }) {
  const { kind, means, contrasts, alpha, agreement, audit, points: top = 0 } = outcome;
  const slope = kind === "preference" ? withSign(percent) : signed;
  return (
    <Section title={outcome.prompt}>
      {means.map((mean) => (
        <Interval
          key={mean.pipeline}
          label={`${mean.pipeline}, ${plural(mean.n, "rating")}`}
          estimate={mean}
          axis={{ low: 1, high: top, ends: ["1", String(top)], format: points }}
        />
      ))}
      <Figures>
        {contrasts.map(({ pipeline, wins, ties, losses, p_holm, ...estimate }) => (
          <Figure key={pipeline} label={`${pipeline} against the baseline`} note={`p (Holm): ${pValue(p_holm)}`}>
            {kind === "preference" ? `${wins} won, ${ties} tied, ${losses} lost` : withInterval(estimate, signed)}
          </Figure>
        ))}
        <Figure
          label="Agreement between participants"
          note={agreement != null && `the same answer ${percent(agreement)}`}
        >
          {alpha == null ? "not defined yet" : `α = ${points(alpha)}`}
        </Figure>
        <Figure label="For 10 more audit points" note={audit.value != null && "an association, not a cause"}>
          {audit.value == null ? "no varying scores" : withInterval(audit, slope)}
        </Figure>
      </Figures>
    </Section>
  );
}

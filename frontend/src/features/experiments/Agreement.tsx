import { useQuery } from "@tanstack/react-query";
import type { Schemas } from "@/api/client";
import { studiesQuery } from "@/api/studies";
import { count, none, percent, plural, signed } from "@/components/format";
import { ExperimentRatings } from "@/components/ratings/ExperimentRatings";
import { ErrorNotice } from "@/components/ui/Notice";
import { Section } from "@/components/ui/Page";
import { measureOf } from "./measures";
import { Persona } from "./Outcomes";
import { type Comparison, type Contrast, comparisonQuery } from "./queries";
import { Noted, Table } from "./Table";

type Props = { comparison: Comparison; contrast: Contrast };

/** Shows the experiment's studies, and how well its measures agree with their participants and with each other. */
export function Agreement({ comparison, contrast }: Props) {
  const { data, error } = useLatestPicks(comparison);
  return (
    <div className="flex flex-col gap-6">
      <ExperimentRatings experiment={comparison.id} />
      <ErrorNotice error={error} />
      {(data ?? comparison).people.map(
        (people) => people.picks > 0 && <Picks key={people.study} comparison={comparison} people={people} />,
      )}
      <Disagreements comparison={comparison} contrast={contrast} />
    </div>
  );
}

/** The page's comparison follows only the runs, so this one is fetched again whenever a study's results change. */
function useLatestPicks({ id, experiment, quality }: Comparison) {
  const studies = useQuery(studiesQuery(id)).data ?? [];
  const query = comparisonQuery(experiment, { quality });
  const state = studies.map(({ study, version, progress }) => [study, version, progress.analysed, progress.done]);
  const latest = { ...query, enabled: studies.some(({ progress }) => progress.analysed > 0) };
  return useQuery({ ...latest, queryKey: [...query.queryKey, state.join()] });
}

function Picks({ comparison, people }: { comparison: Comparison; people: Schemas["ComparisonPeople"] }) {
  const rows = people.measures.map(({ measure, agreed, disagreed, share, ci, ties, unknown }) => ({
    key: measure,
    name: measureOf(comparison, measure).label,
    cells: [
      <Noted key="share" note={`${count(agreed)} of ${plural(agreed + disagreed, "pick")}`}>
        <b className="font-semibold">{share == null ? none : percent(share)}</b>
      </Noted>,
      ci ? `${percent(ci.low)} to ${percent(ci.high)}` : none,
      count(ties),
      count(unknown),
    ],
  }));
  return (
    <Section
      title="How often each measure picked what people picked"
      lead={`${plural(people.picks, "pick")} by ${plural(people.participants, "participant")} of “${people.name}”, on ${plural(people.personas, "persona")}, over all pipelines. Chance agrees in half.`}
    >
      <Table
        label={`Agreement with ${people.name}`}
        columns={["Measure", "Agreed", "95% interval", "Ties", "Unknown"]}
        rows={rows}
      />
      <p className="text-muted">
        The question was “{people.question}” Left out: {plural(people.undecided, "answer")} with no preference.
      </p>
    </Section>
  );
}

function Disagreements({ comparison, contrast }: Props) {
  const { personas, differing, opposed, largest } = contrast.disagreements;
  if (personas === 0) return null;
  const measures = comparison.measures.filter(({ name }) =>
    largest.some(({ verdicts }) => verdicts.some(({ measure }) => measure === name)),
  );
  const rows = largest.map((one) => ({
    key: one.run,
    name: <Persona experiment={comparison.id} one={one} />,
    cells: measures.map(({ name, unit }) => {
      const verdict = one.verdicts.find(({ measure }) => measure === name);
      return (
        <Noted key={name} note={verdict?.outcome}>
          {signed(verdict?.difference, unit)}
        </Noted>
      );
    }),
  }));
  const among = `${plural(personas, "persona")} with two measures or more`;
  const lead =
    differing === 0
      ? `Nowhere: they agree on all ${among}.`
      : `${contrast.pipeline} minus ${comparison.baseline}. The measures differ on ${count(differing)} of the ${among}${opposed > 0 ? `; for ${count(opposed)}, one says better and another worse` : ""}.`;
  return (
    <Section title="Where the measures of quality disagree most" lead={lead}>
      {differing > 0 && (
        <Table label="Disagreements" columns={["Persona", ...measures.map(({ label }) => label)]} rows={rows} />
      )}
    </Section>
  );
}

import { Link } from "@tanstack/react-router";
import type { Schemas } from "@/api/client";
import { amount, cost, count, modelName, plural, words } from "@/components/format";
import { Disclosure } from "@/components/ui/Disclosure";
import { Section } from "@/components/ui/Page";
import { Charts } from "./Charts";
import type { Comparison } from "./queries";
import { Routes } from "./Routes";
import { Noted, Table } from "./Table";

type Pipeline = Schemas["ComparisonPipeline"];

/** Shows each pipeline's own runs, means and use of tokens, without comparing them. */
export function Pipelines({ comparison }: { comparison: Comparison }) {
  const { pipelines, measures } = comparison;
  const elsewhere = comparison.experiment.made_elsewhere;
  const runs = pipelines.map(({ name, model, runs }) => ({
    key: name,
    name: <Noted note={[modelName(model), ...retries(runs)].join("; ")}>{name}</Noted>,
    cells: [
      runs.planned,
      runs.succeeded,
      runs.unapproved,
      runs.failed,
      runs.unfinished + runs.waiting,
      ...(elsewhere ? [runs.absent ?? 0] : []),
    ].map(count),
  }));
  const means = measures
    .filter(({ shown }) => shown)
    .map(({ name, label, unit }) => ({
      key: name,
      name: label,
      cells: pipelines.map(({ name: pipeline, groups }) => (
        <Noted key={pipeline} note={`n = ${count(groups[0]?.measures[name]?.n ?? 0)}`}>
          {amount(groups[0]?.measures[name]?.mean, unit)}
        </Noted>
      )),
    }));
  return (
    <div className="flex flex-col gap-6">
      <Section
        title="Runs"
        lead="A failed or unfinished run is in none of the means below. An unapproved one is measured as it stands."
      >
        <Table
          label="Runs"
          columns={[
            "Pipeline",
            "Planned",
            "Succeeded",
            "Unapproved",
            "Failed",
            "Unfinished",
            ...(elsewhere ? ["Not in the file"] : []),
          ]}
          rows={runs}
        />
        {pipelines.map(
          (pipeline) =>
            pipeline.runs.failed > 0 && <Failures key={pipeline.name} experiment={comparison.id} pipeline={pipeline} />,
        )}
      </Section>
      {comparison.contrasts.length === 0 && <Routes routing={comparison.routing} />}
      <Charts comparison={comparison} names={["agents", "models"]} />
      {!elsewhere && (
        <Section title="By agent and by model" lead="Tokens, cost and time are means for a run.">
          {pipelines.map((pipeline, i) => (
            <Disclosure
              key={pipeline.name}
              summary={`${pipeline.name}, over ${plural(pipeline.runs.succeeded + pipeline.runs.unapproved, "run")}`}
              startOpen={i < 2}
            >
              <Spending pipeline={pipeline} />
            </Disclosure>
          ))}
        </Section>
      )}
      <Section title="Means" lead="Over each pipeline's own personas, so they are not paired.">
        <Table label="Means" columns={["Measure", ...pipelines.map(({ name }) => name)]} rows={means} />
      </Section>
    </div>
  );
}

const retries = ({ attempted, failed_at_first, retried }: Pipeline["runs"]) =>
  retried > 0 ? [`${count(failed_at_first)} of ${count(attempted)} failed at first, ${count(retried)} retried`] : [];

function Failures({ experiment, pipeline }: { experiment: string; pipeline: Pipeline }) {
  const { name, runs, failures, failed_usage } = pipeline;
  return (
    <Disclosure
      startOpen
      summary={`${name}: ${plural(runs.failed, "failed run")} took ${failed_usage.calls === null ? "an unknown number of calls" : plural(failed_usage.calls, "call")}; cost ${cost(failed_usage.cost_usd)}`}
    >
      <ul className="flex flex-col gap-1">
        {failures.map(({ run, persona, error }) => (
          <li key={run}>
            <Link to="/runs/$id" params={{ id: run }} className="link">
              {persona}
            </Link>{" "}
            <span className="text-muted">{error}</span>
          </li>
        ))}
        {runs.failed > failures.length && (
          <li>
            <Link to="/runs" search={{ status: "failed", experiment }} className="link">
              All failed runs
            </Link>
          </li>
        )}
      </ul>
    </Disclosure>
  );
}

function spent(share: Schemas["ComparisonShare"]) {
  const estimated = share.calls === 0 && share.estimated_tokens > 0;
  const tokens = estimated
    ? `${amount(share.estimated_tokens, "tokens")} estimated`
    : amount(share.total_tokens, "tokens");
  return [tokens, amount(share.cost_usd, "usd"), amount(share.seconds, "seconds")];
}

function Spending({ pipeline: { name, agents, models, findings } }: { pipeline: Pipeline }) {
  const figures = ["Tokens", "Cost", "Time"];
  return (
    <div className="flex flex-col gap-4">
      <Table
        label={`The agents of ${name}`}
        columns={["Agent", "Called", "Succeeded", "Skipped", "Fallbacks", ...figures]}
        rows={agents.map((agent) => ({
          key: agent.name,
          name: words(agent.name),
          cells: [...[agent.called, agent.succeeded, agent.skipped, agent.fallbacks].map(count), ...spent(agent)],
        }))}
      />
      {models.length > 0 && (
        <Table
          label={`The models of ${name}`}
          columns={["Model", "Called", "Succeeded", ...figures]}
          rows={models.map((model) => ({
            key: model.name,
            name: model.name,
            cells: [count(model.called), count(model.succeeded), ...spent(model)],
          }))}
        />
      )}
      {findings.checkable > 0 && (
        <p className="text-muted">
          The audit refutes {count(findings.refuted)} of the {plural(findings.checkable, "finding")} of its reviewers
          that it could check.
        </p>
      )}
    </div>
  );
}

import { useMutation } from "@tanstack/react-query";
import { Link } from "@tanstack/react-router";
import { Save } from "lucide-react";
import { useState } from "react";
import { pipelineAt } from "@/api/app";
import { api, ask, type Schemas } from "@/api/client";
import { byId } from "@/api/runs";
import { ChartCard } from "@/components/ComparisonCharts";
import { amount, plural, pValue, signed } from "@/components/format";
import { Button, buttonStyle } from "@/components/ui/Button";
import { Disclosure } from "@/components/ui/Disclosure";
import { ErrorNotice, Notice } from "@/components/ui/Notice";
import { Section } from "@/components/ui/Page";
import { Verbatim } from "@/components/ui/Verbatim";
import { Bill } from "./Bill";
import { Cautions } from "./Cautions";
import { canExtend, ExtendDialog } from "./ExtendDialog";
import { MethodsParagraph } from "./Methods";
import { type Experiment, type Tuning, tuningRevision } from "./queries";
import { Table } from "./Table";

type Rule = Schemas["TuningRule"];

export function TuningAnswer({ tuning, experiment }: { tuning: Tuning; experiment: Experiment }) {
  const { id, rule, chart, personas_needed, methods } = tuning;
  const address = (theme: string) =>
    `/api/experiments/${id}/tuning/chart?${new URLSearchParams({ theme, revision: tuningRevision(tuning.experiment) })}`;
  return (
    <>
      {rule && <FoundRule key={rule.when} tuning={tuning} rule={rule} />}
      {personas_needed != null && canExtend(experiment) && (
        <MorePersonas experiment={experiment} needed={personas_needed} />
      )}
      <Cautions cautions={tuning.cautions.map((message) => ({ message, major: true }))} />
      {chart && <ChartCard chart={chart} address={address} query={{ ids: [id] }} />}
      <WaysOfSkipping tuning={tuning} />
      {methods && <MethodsParagraph>{methods}</MethodsParagraph>}
      <Bill of={tuning} />
    </>
  );
}

function FoundRule({ tuning, rule }: { tuning: Tuning; rule: Rule }) {
  const save = useMutation({
    mutationFn: () => ask(api.POST("/api/experiments/{id}/tuning/pipeline", byId(tuning.id))),
  });
  const name = save.data && pipelineAt(save.data.path);
  const button = (
    <Button look="primary" icon={Save} busy={save.isPending} onClick={() => save.mutate()}>
      Save as a pipeline
    </Button>
  );
  return (
    <Section title="The rule" lead={`${rule.reason}.`} actions={button}>
      <Verbatim label={`Skip ${tuning.step} if`}>{rule.when}</Verbatim>
      <ErrorNotice error={save.error} />
      {name && (
        <Notice
          tone="accent"
          actions={
            <Link to="/pipelines/$name" params={{ name }} className={buttonStyle()}>
              Open it
            </Link>
          }
        >
          Saved as {name}.
        </Notice>
      )}
    </Section>
  );
}

function MorePersonas({ experiment, needed }: { experiment: Experiment; needed: number }) {
  const [adding, setAdding] = useState(false);
  return (
    <>
      <Notice actions={<Button onClick={() => setAdding(true)}>Add personas</Button>}>
        A proof would take about {plural(needed, "persona")} in all. You pay only for those that you add.
      </Notice>
      {adding && <ExtendDialog experiment={experiment} onClose={() => setAdding(false)} />}
    </>
  );
}

function WaysOfSkipping({ tuning }: { tuning: Tuning }) {
  const { always_call, always_skip, current, rule, rules, effort, quality } = tuning;
  if (!always_call || !always_skip) return null;
  const columns = ["Rule", "Skipped", effort.label, "Saved", quality.label, "Loss", "p"];
  const cells = (point: Schemas["TuningPoint"] & { p?: number | null }) => [
    amount(point.skipped, "share"),
    amount(point.cost, effort.unit),
    amount(point.saved, "share"),
    amount(point.quality, quality.unit),
    signed(point.loss, quality.unit),
    point.p == null ? "not tested" : pValue(point.p),
  ];
  const ways = {
    "Always call": always_call,
    "Your rule": current,
    "The found rule": rule,
    "Always skip": rule?.when !== "true" && always_skip,
  };
  return (
    <Section
      title={`On the ${plural(tuning.held_out, "held-out persona")}`}
      lead="Means for a run. The p-value is that of the test that the loss is within the margin."
    >
      <Table
        label="Ways of skipping"
        columns={columns}
        rows={Object.entries(ways).flatMap(([name, point]) =>
          point ? [{ key: name, name, cells: cells(point) }] : [],
        )}
      />
      {current && <Verbatim label="Your rule">{current.when}</Verbatim>}
      {rules.length > 1 && (
        <Disclosure summary={`All ${plural(rules.length, "rule")} that were learnt, in the order of testing`}>
          <Table
            label="Learnt rules"
            columns={columns}
            rows={rules.map((one) => ({ key: one.when, name: <code>{one.when}</code>, cells: cells(one) }))}
          />
        </Disclosure>
      )}
    </Section>
  );
}

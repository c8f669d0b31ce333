import { useQuery } from "@tanstack/react-query";
import { Link, useSearch } from "@tanstack/react-router";
import { ArrowDown, ArrowUp, Equal } from "lucide-react";
import { useState } from "react";
import type { Schemas } from "@/api/client";
import { notLive } from "@/api/live";
import { runQuery } from "@/api/runs";
import { amount, count, plural, signed } from "@/components/format";
import { Button } from "@/components/ui/Button";
import { Notice } from "@/components/ui/Notice";
import { Section } from "@/components/ui/Page";
import { ShareBar } from "@/components/ui/ShareBar";
import { Loaded } from "@/components/ui/States";
import { leadingWords, measureOf, named } from "./measures";
import { type CaseFilter, type Comparison, type Contrast, casesQuery } from "./queries";
import { Table } from "./Table";
import { useChoose } from "./useChoose";

type Props = { comparison: Comparison; contrast: Contrast };

const outcomes = [
  { name: "better", icon: ArrowUp, color: "var(--color-series-1)" },
  { name: "same", icon: Equal, color: "var(--color-series-4)" },
  { name: "worse", icon: ArrowDown, color: "var(--color-series-6)" },
] as const;

/** Counts the personas that fared better, the same and worse. Each count is a button that lists its personas. */
export function Outcomes({ comparison, contrast }: Props) {
  const { outcome } = useSearch({ from: "/experiments/$id" });
  const choose = useChoose();
  const open = outcomes.find(({ name }) => name === outcome && contrast[name] > 0)?.name;
  const counts = outcomes.map(({ name, icon }) => (
    <Button
      key={name}
      icon={icon}
      disabled={contrast[name] === 0}
      aria-expanded={name === open}
      className="aria-expanded:border-accent aria-expanded:bg-accent-soft aria-expanded:text-accent"
      onClick={() => choose({ outcome: name === open ? undefined : name })}
    >
      {count(contrast[name])} {name}
    </Button>
  ));
  const parts = outcomes.map((one) => ({ ...one, size: contrast[one.name] })).filter(({ size }) => size > 0);
  return (
    <Section
      title="Who fared better, and who worse?"
      lead={`By ${named(measureOf(comparison, comparison.quality))}: ${leadingWords(contrast, contrast.better + contrast.same + contrast.worse)}.`}
      actions={counts}
    >
      {parts.length > 0 ? (
        <ShareBar className="h-3" parts={parts} />
      ) : (
        <p>Unknown: no persona has a value under both pipelines.</p>
      )}
      {contrast.flat && <Flat comparison={comparison} flat={contrast.flat} />}
      {open && <Pages key={open + contrast.pipeline} comparison={comparison} contrast={contrast} outcome={open} />}
    </Section>
  );
}

function Flat({ comparison, flat }: { comparison: Comparison; flat: Schemas["ComparisonFlat"] }) {
  const choose = useChoose();
  const next = flat.next && (
    <Button onClick={() => choose({ quality: flat.next })}>Compare by {named(measureOf(comparison, flat.next))}</Button>
  );
  return (
    <Notice tone="warn" actions={next}>
      {flat.sentence}
    </Notice>
  );
}

const limit = 10;

function Pages({ comparison, contrast, outcome }: Props & { outcome: CaseFilter["outcome"] }) {
  const [offset, setOffset] = useState(0);
  const { experiment, quality } = comparison;
  const query = useQuery(casesQuery(experiment, { pipeline: contrast.pipeline, outcome, quality, offset, limit }));
  const total = contrast[outcome];
  return (
    <>
      <Loaded query={query}>
        {(cases) => <Cases label={`Personas: ${outcome}`} comparison={comparison} contrast={contrast} cases={cases} />}
      </Loaded>
      {total > limit && (
        <div className="flex items-center justify-end gap-2 text-muted">
          {count(offset + 1)} to {count(Math.min(offset + limit, total))} of {plural(total, "persona")}
          <Button data-repeats disabled={offset === 0} onClick={() => setOffset(offset - limit)}>
            Previous
          </Button>
          <Button data-repeats disabled={offset + limit >= total} onClick={() => setOffset(offset + limit)}>
            Next
          </Button>
        </div>
      )}
    </>
  );
}

type CasesProps = Props & { label: string; cases: Schemas["ComparisonCase"][] };

export function Cases({ label, comparison, contrast, cases }: CasesProps) {
  const { unit } = measureOf(comparison, comparison.quality);
  const rows = cases.map((one) => ({
    key: one.run,
    name: <Persona experiment={comparison.id} one={one} />,
    cells: [amount(one.baseline_value, unit), amount(one.value, unit), signed(one.difference, unit)],
  }));
  const columns = ["Persona", comparison.baseline, contrast.pipeline, "Difference"];
  return <Table label={label} columns={columns} rows={rows} />;
}

type PersonaProps = { experiment: string; one: Pick<Schemas["ComparisonCase"], "persona" | "run" | "baseline_run"> };

export function Persona({ experiment, one }: PersonaProps) {
  const search = useSearch({ from: "/experiments/$id" });
  const { data } = useQuery({ ...runQuery(one.run), ...notLive, queryKey: ["case", one.run] });
  return (
    <>
      <Link
        to="/experiments/$id/$baseline/$run"
        params={{ id: experiment, baseline: one.baseline_run, run: one.run }}
        search={search}
        className="link"
      >
        {one.persona}
      </Link>
      <span className="line-clamp-1 min-h-lh text-xs text-muted">{data?.persona.text.slice(0, 200)}</span>
    </>
  );
}

import { amount, count, plural, pValue, range, relativeChange, signed, words } from "@/components/format";
import { Disclosure } from "@/components/ui/Disclosure";
import { Section } from "@/components/ui/Page";
import { Charts } from "./Charts";
import { differenceOf } from "./measures";
import type { Comparison, Contrast, Difference, Measure } from "./queries";
import { Noted, Table } from "./Table";

type Props = { comparison: Comparison; contrast: Contrast };

/** The kinds of measure that each group has differences in. A failed run has a cost, but no quality. */
const groupKinds: Record<Contrast["groups"][number]["among"], Measure["kind"][]> = {
  all: ["cost", "quality", "process"],
  routed_differently: ["cost", "quality", "process"],
  first_attempt: ["cost", "quality"],
  with_failures: ["cost"],
};

export function Differences({ comparison, contrast }: Props) {
  const shown = comparison.measures.filter((measure) => measure.shown);
  return (
    <div className="flex flex-col gap-6">
      {contrast.groups.map(({ among, label, personas }) => {
        const kinds = groupKinds[among];
        const table = (name: string, measures: Measure[]) => (
          <DifferenceTable {...{ comparison, contrast, measures, among }} label={`${name}: ${label}`} />
        );
        return (
          <Section
            key={among}
            title={words(label)}
            lead={`${contrast.pipeline} minus ${comparison.baseline}, over ${plural(personas, "persona")}. Differences that do not vary have no interval.`}
          >
            {table(
              kinds.includes("quality") ? "Cost and quality" : "Cost",
              shown.filter(({ kind }) => kind !== "process" && kinds.includes(kind)),
            )}
            {kinds.includes("process") && (
              <Disclosure summary="How the agents worked: part of what is compared, never its quality">
                {table(
                  "Process",
                  shown.filter(({ kind }) => kind === "process"),
                )}
              </Disclosure>
            )}
          </Section>
        );
      })}
      <Charts comparison={comparison} names={[`spread-${comparison.contrasts.indexOf(contrast) + 1}`]} />
    </div>
  );
}

type TableProps = Props & { label: string; measures: Measure[]; among: Difference["among"] };

function DifferenceTable({ comparison, contrast, label, measures, among }: TableProps) {
  const rows = measures.map(({ name, label, unit }) => {
    const d = differenceOf(comparison, contrast.pipeline, name, among);
    return {
      key: name,
      name: label,
      cells: [
        <Noted key="n" note={!!d?.unknown && `${count(d.unknown)} unknown`}>
          {count(d?.personas)}
        </Noted>,
        amount(d?.baseline_mean, unit),
        amount(d?.pipeline_mean, unit),
        <Noted key="mean" note={!!d?.relative.change && relativeChange(d.relative.change)}>
          <b className="font-semibold">{signed(d?.mean, unit)}</b>
        </Noted>,
        <Noted key="interval" note={d?.bootstrap && `bootstrap ${range(d.bootstrap.low, d.bootstrap.high, unit)}`}>
          {range(d?.ci_low, d?.ci_high, unit)}
        </Noted>,
        pValue(d?.p_holm),
      ],
    };
  });
  const means = [comparison.baseline, contrast.pipeline];
  return (
    <Table
      label={label}
      columns={["Measure", "Personas", ...means, "Difference", "95% interval", "p (Holm)"]}
      rows={rows}
    />
  );
}

import type { Schemas } from "@/api/client";
import { amount, signed } from "@/components/format";
import { Badge } from "@/components/ui/Badge";
import { Notice } from "@/components/ui/Notice";
import { Section } from "@/components/ui/Page";
import { Marks } from "./Marks";
import { definitionOf } from "./MeasureFields";
import { Noted, Table } from "./Table";

type QualityValue = Schemas["ExperimentQualityValue"];

/** One pipeline's name, and its run's measures of quality. */
export type Measured = Schemas["ExperimentRunQuality"] & { name: string };

export const valueIn = ({ values }: Measured, name: string) => values.find(({ measure }) => measure.name === name);

type Props = { baseline: Measured; run: Measured; leading: string };

/** Each measure of quality for one persona, the leading one first, and then what the judges said. */
export function CaseQuality({ baseline, run, leading }: Props) {
  const isLeading = ({ measure }: QualityValue) => measure.name === leading;
  const values = [...run.values.filter(isLeading), ...run.values.filter((one) => !isLeading(one))];
  const rows = values.flatMap((one) => {
    const { measure, definition, value } = one;
    const before = valueIn(baseline, measure.name)?.value;
    if (value == null && before == null && !measure.own && !isLeading(one)) return [];
    const name = (
      <Noted note={definition && definitionOf(definition)}>
        {measure.label} {isLeading(one) && <Badge tone="accent">the comparison is about this</Badge>}
      </Noted>
    );
    const difference = value == null || before == null ? null : value - before;
    const cells = [amount(before, measure.unit), amount(value, measure.unit), signed(difference, measure.unit)];
    return [{ key: measure.name, name, cells }];
  });
  if (rows.length === 0) return null;
  return (
    <>
      <Section title="Quality">
        <Table
          label="Quality for this persona"
          columns={["Measure", baseline.name, run.name, "Difference"]}
          rows={rows}
        />
        {[baseline, run].map(
          ({ name, unread }) =>
            unread && (
              <Notice key={name} tone="warn" title={`The result of ${name} could not be read`}>
                {unread}
              </Notice>
            ),
        )}
      </Section>
      {values.map((one) => {
        const { name } = one.measure;
        const sides = [baseline, run].map((side) => ({ name: side.name, grounds: valueIn(side, name)?.grounds }));
        if (one.definition?.kind === "checklist") return <Marks key={name} sides={sides} />;
        const names = { baseline: baseline.name, pipeline: run.name };
        return one.definition?.kind === "judge" && <Verdicts key={name} judged={one} names={names} />;
      })}
    </>
  );
}

type VerdictsProps = { judged: QualityValue; names: { baseline: string; pipeline: string } };

function Verdicts({ judged: { measure, definition, grounds, value }, names }: VerdictsProps) {
  const verdicts = grounds?.verdicts ?? [];
  const other = { baseline: names.pipeline, pipeline: names.baseline };
  return (
    <Section title={`What the judge “${measure.label}” said`} lead={definition?.rubric}>
      {value == null && <p>It gave no verdict. {grounds?.failure}</p>}
      {value != null && verdicts.length === 0 && (
        <p>
          {value === 0 && "Equal results tie without a call. "}No reasons are stored{value === 0 ? " for these" : ""}.
        </p>
      )}
      <div className="grid gap-6 empty:hidden md:grid-cols-2">
        {verdicts.map(({ first, better, reason }) => (
          <div key={first} className="space-y-1">
            <p className="text-xs text-muted">
              With {names[first]} as the first, and {other[first]} as the second
            </p>
            <p className="font-semibold">{better === "tie" ? "A tie" : `It preferred ${names[better]}`}</p>
            <p className="whitespace-pre-line">{reason}</p>
          </div>
        ))}
      </div>
    </Section>
  );
}

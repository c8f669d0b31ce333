import { useQuery } from "@tanstack/react-query";
import { amount, count, pValue, signed } from "@/components/format";
import { Button } from "@/components/ui/Button";
import { useDraft } from "@/components/ui/draft";
import { Field, Form, Input, numberIn } from "@/components/ui/Field";
import { ErrorNotice } from "@/components/ui/Notice";
import { Section } from "@/components/ui/Page";
import { leadingWords, measureOf, named } from "./measures";
import { Cases } from "./Outcomes";
import { type Comparison, type Contrast, comparisonQuery, type Options } from "./queries";
import { Table } from "./Table";

type Props = { comparison: Comparison; contrast: Contrast };

/** Shows the test of "no worse", and the sample size that a difference would need, unless "worse" is shown. */
export function Certainty(props: Props) {
  return (
    <div className="grid items-start gap-6 lg:grid-cols-2">
      <Margin {...props} />
      {!props.contrast.no_worse.worse && <SampleSize {...props} />}
    </div>
  );
}

/**
 * Fetches the contrast again with a margin or a difference that the user tries out.
 * Other parts of the page keep the planned one.
 */
function useTried({ comparison, contrast }: Props, figure: keyof Options) {
  // A figure is in the units of one measure, so each measure has its own draft.
  const draft = `tried/${comparison.experiment.id}/${comparison.quality}/${figure}`;
  const [tried, setTried] = useDraft<Options>(`${draft}/options`);
  const { data, error } = useQuery({
    ...comparisonQuery(comparison.experiment, { quality: comparison.quality, ...tried }),
    enabled: !!tried,
  });
  const shown = (tried && data?.contrasts.find(({ pipeline }) => pipeline === contrast.pipeline)) ?? contrast;
  return { shown, error, setTried, draft };
}

type TryProps = { label: string; draft: string; onTry: (value: number | undefined) => void };

function Try({ label, draft, onTry }: TryProps) {
  const [typed, setTyped] = useDraft(`${draft}/typed`, "");
  return (
    <Form onSubmit={(form) => onTry(numberIn(form, "value"))} className="flex items-end gap-2">
      <Field label={label} className="w-52">
        <Input
          name="value"
          type="number"
          min={1e-9}
          step="any"
          value={typed}
          onChange={({ target }) => setTyped(target.value)}
        />
      </Field>
      <Button type="submit">Try</Button>
    </Form>
  );
}

function Margin(props: Props) {
  const { shown, error, setTried, draft } = useTried(props, "margin");
  const { sentence, low, p_holm, personas, worst_case } = shown.no_worse;
  const quality = measureOf(props.comparison, props.comparison.quality);
  return (
    <Section title="Is it no worse?" lead={`A test of its own: ${leadingWords(shown, personas)}.`}>
      <p>
        {sentence}{" "}
        {low != null && !shown.flat && (
          <span className="text-muted">
            Allowing for rare large losses{worst_case && " and for runs with no score"}, the mean change is{" "}
            {quality.lower_is_better ? `below ${signed(-low, quality.unit)}` : `above ${signed(low, quality.unit)}`}{" "}
            with 95% confidence; p {pValue(p_holm)}.
          </span>
        )}
      </p>
      {shown.worst.length > 0 && (
        <div>
          <h3 className="mb-2 font-medium">The worst losses in {named(quality)}</h3>
          <Cases label="The worst losses" {...props} cases={shown.worst} />
        </div>
      )}
      {quality.range && (
        <Try
          label={`Another margin, from 0 to ${count(quality.range.high - quality.range.low)}`}
          draft={draft}
          onTry={(margin) => setTried({ margin })}
        />
      )}
      <ErrorNotice error={error} />
    </Section>
  );
}

function SampleSize(props: Props) {
  const { shown, error, setTried, draft } = useTried(props, "difference");
  const quality = measureOf(props.comparison, props.comparison.quality);
  const everyone = shown.among === "all";
  const scale = quality.unit === "share" ? 100 : 1;
  const rows = shown.needed.map(({ difference, personas, total }) => ({
    key: String(difference),
    name: amount(difference, quality.unit),
    cells: everyone ? [count(total)] : [count(personas), count(total)],
  }));
  const columns = ["Difference", ...(everyone ? [] : ["Routed differently"]), "Personas to run"];
  return (
    <Section
      title="How many personas would it take?"
      lead={`To find a difference in ${named(quality)}${quality.range ? ", or to show “no worse” if there is none" : ""}, 8 times in 10.`}
    >
      {props.contrast.needed.length === 0 ? (
        <p>That follows from how much the personas' differences vary, and these data do not show that.</p>
      ) : (
        <>
          <Table label="Sample sizes" columns={columns} rows={rows} />
          <Try
            label={scale === 1 ? "Another difference" : "Another difference, in %"}
            draft={draft}
            onTry={(size) => setTried({ difference: size && size / scale })}
          />
          <ErrorNotice error={error} />
        </>
      )}
    </Section>
  );
}

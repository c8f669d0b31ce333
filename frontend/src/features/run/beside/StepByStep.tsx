import { useMemo, useState } from "react";
import { ExportMenu } from "@/components/ExportMenu";
import { plural, words } from "@/components/format";
import { titleOf } from "@/components/trace/spans";
import { Button } from "@/components/ui/Button";
import { Checkbox } from "@/components/ui/Field";
import { Section } from "@/components/ui/Page";
import { AlignedRow, sideColumns } from "./AlignedRow";
import { type AlignedStep, type Aspect, align, aspects } from "./alignment";
import type { Pair } from "./pair";

const pageSize = 40;

function summarize(steps: AlignedStep[]) {
  const first = steps.find(({ differs }) => differs.length > 0);
  if (!first) return "The two runs are the same at every step.";
  const rerouted = steps.find(({ differs }) => differs.includes("routing"));
  const at = ({ span }: AlignedStep) => titleOf(span).toLowerCase();
  if (!rerouted) return `Both took the same route. They first differ at ${at(first)}.`;
  return rerouted === first
    ? `Their routes part at ${at(rerouted)}.`
    : `They first differ at ${at(first)}, and their routes part at ${at(rerouted)}.`;
}

/** Compares two runs step by step. */
export function StepByStep({ pair }: { pair: Pair }) {
  const { run, other, ours, theirs } = pair;
  const steps = useMemo(() => align(other, run), [other, run]);
  const [differencesOnly, setDifferencesOnly] = useState(true);
  const [chosen, choose] = useState<readonly Aspect[]>(aspects);
  const [limit, setLimit] = useState(pageSize);
  const differing = steps.filter(({ differs }) => differs.some((aspect) => chosen.includes(aspect)));
  // Tasks and rounds have rows too, and the word "step" would not cover those.
  const unit = steps.some(({ span }) => span.kind === "task" || span.kind === "round") ? "place" : "step";
  const shown = differencesOnly ? differing : steps;
  const unfinished = [run, other].some(({ status }) => status === "running");

  return (
    <Section
      actions={<ExportMenu query={{ ids: [run.id, other.id] }}>Export both</ExportMenu>}
      title={unfinished ? "Step by step, so far" : summarize(steps)}
      lead={`${differing.length} of ${plural(steps.length, unit)} ${differing.length === 1 ? "differs" : "differ"}.`}
    >
      <div className="flex flex-wrap justify-between gap-x-6 gap-y-2">
        <Checkbox checked={differencesOnly} onChange={({ target }) => setDifferencesOnly(target.checked)}>
          Differences only
        </Checkbox>
        <fieldset aria-label="What to compare" className="flex flex-wrap gap-x-5">
          {aspects.map((aspect) => (
            <Checkbox
              key={aspect}
              checked={chosen.includes(aspect)}
              onChange={({ target }) =>
                choose(target.checked ? [...chosen, aspect] : chosen.filter((a) => a !== aspect))
              }
            >
              {words(aspect)}
            </Checkbox>
          ))}
        </fieldset>
      </div>
      {run.persona.text !== other.persona.text && (
        <div className={sideColumns}>
          <p className="font-medium max-sm:col-span-2">The personas differ</p>
          {[other, run].map(({ id, persona }) => (
            <p key={id} title={persona.text} className="line-clamp-6 text-xs/5 text-muted">
              {persona.text}
            </p>
          ))}
        </div>
      )}
      {shown.length > 0 && (
        <div>
          <div className={`${sideColumns} sticky top-0 z-10 bg-surface py-2 text-xs font-medium text-muted`}>
            <span className="max-sm:hidden">Step</span>
            <span>{words(theirs)}</span>
            <span>{words(ours)}</span>
          </div>
          <ol aria-label="Steps of both runs">
            {shown.slice(0, limit).map((step) => (
              <AlignedRow key={step.span.id} {...{ step, pair, chosen, differencesOnly }} />
            ))}
          </ol>
        </div>
      )}
      {shown.length > limit && (
        <Button className="self-center" onClick={() => setLimit(limit + pageSize)}>
          Show more steps
        </Button>
      )}
    </Section>
  );
}

import { useMemo, useState } from "react";
import { ExportMenu } from "@/components/ExportMenu";
import { plural, words } from "@/components/format";
import { titleOf } from "@/components/trace/spans";
import { Button } from "@/components/ui/Button";
import { Checkbox } from "@/components/ui/Field";
import { Section } from "@/components/ui/Page";
import { type Aspect, align, aspects, type Meeting } from "./alignment";
import { MeetingRow, sideColumns } from "./MeetingRow";
import type { Pair } from "./pair";

const pageSize = 40;

function verdict(meetings: Meeting[]) {
  const first = meetings.find(({ differs }) => differs.length > 0);
  if (!first) return "The two runs are the same at every step.";
  const parting = meetings.find(({ differs }) => differs.includes("routing"));
  const at = ({ span }: Meeting) => titleOf(span).toLowerCase();
  if (!parting) return `Both took the same route. They first differ at ${at(first)}.`;
  return parting === first
    ? `Their routes part at ${at(parting)}.`
    : `They first differ at ${at(first)}, and their routes part at ${at(parting)}.`;
}

/** Two runs, place by place. */
export function StepByStep({ pair }: { pair: Pair }) {
  const { run, other, ours, theirs } = pair;
  const meetings = useMemo(() => align(other, run), [other, run]);
  const [only, setOnly] = useState(true);
  const [chosen, choose] = useState<readonly Aspect[]>(aspects);
  const [most, setMost] = useState(pageSize);
  const differing = meetings.filter(({ differs }) => differs.some((aspect) => chosen.includes(aspect)));
  // A team's tasks and turns, and a loop's rounds, are lined up too.
  const unit = meetings.some(({ span }) => span.kind === "task" || span.kind === "round") ? "place" : "step";
  const shown = only ? differing : meetings;
  const unfinished = [run, other].some(({ status }) => status === "running");

  return (
    <Section
      actions={<ExportMenu query={{ ids: [run.id, other.id] }}>Export both</ExportMenu>}
      title={unfinished ? "Step by step, so far" : verdict(meetings)}
      lead={`${differing.length} of ${plural(meetings.length, unit)} ${differing.length === 1 ? "differs" : "differ"}.`}
    >
      <div className="flex flex-wrap justify-between gap-x-6 gap-y-2">
        <Checkbox checked={only} onChange={({ target }) => setOnly(target.checked)}>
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
            {shown.slice(0, most).map((meeting) => (
              <MeetingRow key={meeting.span.id} {...{ meeting, pair, chosen, only }} />
            ))}
          </ol>
        </div>
      )}
      {shown.length > most && (
        <Button className="self-center" onClick={() => setMost(most + pageSize)}>
          Show more steps
        </Button>
      )}
    </Section>
  );
}

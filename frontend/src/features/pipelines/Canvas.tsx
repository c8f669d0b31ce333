import clsx from "clsx";
import { CircleAlert, Plus, TriangleAlert } from "lucide-react";
import { type DragEvent, type KeyboardEvent, memo, useCallback, useLayoutEffect, useRef, useState } from "react";
import type { Run } from "@/api/runs";
import { words } from "@/components/format";
import { nodesIn, spanTree } from "@/components/trace/spans";
import { kinds } from "@/components/track/kinds";
import { SkippedWhen } from "@/components/track/PipelineTrack";
import { stopStateOf } from "@/components/track/RunTrack";
import { type Stop, VerticalTrack } from "@/components/track/Track";
import { arrangements, moveTo } from "./arranging";
import { useComposing } from "./composing";
import { firstChoiceIn } from "./expressions";
import { isOn, listOf, type Place, rulesIn, type Step, textOf } from "./steps";

function noteOn({ kind, keys, name, parent }: Step, result: string): string {
  const notes = [
    kind === "loop" ? `up to ${textOf(keys.max) || 3} rounds` : kind !== "agent" && kinds[kind].note,
    name === firstChoiceIn(result) && "gives the result",
    isOn(keys.required) && "required",
    isOn(keys.optional) && "may fail",
    keys.output === "findings" && "lists faults",
    textOf(keys.model),
  ].filter(Boolean);
  if (notes.length > 0) return notes.join(" · ");
  if (listOf(keys.skip_if).length > 0) return "may be skipped";
  if (parent?.kind === "parallel") return "beside the other branches";
  return parent?.kind === "team" ? "if its lead picks it" : "always called";
}

/** Draws the pipeline as a track whose steps can be edited. Given a run, it also shows the route that the run took. */
export function Canvas({ run, onOpen }: { run?: Run; onOpen: () => void }) {
  const composition = useComposing();
  const { name, steps, all, root, selected, problems, warnings } = composition;
  const nodeByStep = new Map(
    (run ? spanTree(run) : [])
      .flatMap(nodesIn)
      .filter(({ span }) => span.kind !== "call")
      .map((node) => [node.span.name, node]),
  );
  const current = selected ?? all[0];

  // StepButton and Gap are memoized.
  // They get only plain values and callbacks that never change, so an edit renders few of them again.
  const latest = useRef({ composition, onOpen });
  useLayoutEffect(() => {
    latest.current = { composition, onOpen };
  });
  const open = useCallback((id: string) => {
    latest.current.composition.select(id);
    latest.current.onOpen();
  }, []);
  const fillGap = useCallback((parentId: string | undefined, index: number, draggedId?: string) => {
    const { composition, onOpen } = latest.current;
    const byId = (wanted?: string) => composition.all.find(({ id }) => id === wanted);
    const [place, dragged]: [Place, Step?] = [{ parent: byId(parentId), index }, byId(draggedId)];
    if (dragged) moveTo(composition, dragged, place);
    else if (draggedId === undefined) composition.addAt(place);
    onOpen();
  }, []);

  const seen = new Map<string, number>();
  function stopOf(step: Step, index: number): Stop {
    const { layout, mark } = kinds[step.kind];
    const rules = rulesIn(step.keys.skip_if);
    const node = nodeByStep.get(step.name);
    const note = noteOn(step, textOf(root.result));
    const state: Pick<Stop, "status" | "note" | "turnout"> = node ? stopStateOf(node) : { status: "not_reached", note };
    const [isCurrent, parentId] = [step === current, step.parent?.id];
    const isSequential = !step.parent || kinds[step.parent.kind].layout !== "branches";
    const gap = (at: number, label: string) => (
      <Gap parentId={parentId} index={at} label={label} tabbable={isCurrent} onFill={fillGap} />
    );
    const inner = step.kind === "team" ? "member" : layout === "branches" ? "branch" : "step";
    seen.set(step.name, (seen.get(step.name) ?? 0) + 1);
    return {
      ...state,
      id: `${step.name} ${seen.get(step.name)}`,
      name: step.name,
      mark,
      turnout:
        state.turnout ??
        (rules.length > 0 && (
          // biome-ignore lint/a11y: a wider target for the mouse; the sign above it takes the keys
          <div className="cursor-pointer px-2.5 text-xs/5" onClick={() => open(step.id)}>
            <SkippedWhen rules={rules} />
          </div>
        )),
      customLabel: (
        <>
          <StepButton
            {...{ id: step.id, name: step.name, note: state.note, selected: step === selected, tabbable: isCurrent }}
            fault={problems.find((problem) => problem.step === step.name)?.message}
            warning={warnings.find((warning) => warning.step === step.name)?.message}
            onOpen={open}
          />
          {layout && (layout === "branches" || step.steps.length === 0) && (
            <Gap
              parentId={step.id}
              index={step.steps.length}
              label={`Add a ${inner} to ${step.name}`}
              shown={`Add a ${inner}`}
              tabbable={isCurrent}
              onFill={fillGap}
            />
          )}
        </>
      ),
      inside: layout && step.steps.length > 0 ? { layout, stops: step.steps.map(stopOf) } : undefined,
      before: isSequential && index === 0 && gap(0, `Add a step before ${step.name}`),
      after: isSequential && gap(index + 1, `Add a step after ${step.name}`),
    };
  }

  function onKeyDown(event: KeyboardEvent) {
    const at = all.findIndex(({ id }) => id === (event.target as HTMLElement).dataset.step);
    const step = all[at];
    if (!step) return;
    const pressed = (event.altKey ? "Alt+" : "") + (event.key === "Backspace" ? "Delete" : event.key);
    const neighbour = { ArrowUp: all[at - 1], ArrowDown: all[at + 1], Home: all[0], End: all.at(-1) }[pressed];
    const arrangement = arrangements(composition, step).find(({ key }) => key === pressed);
    if (neighbour) composition.goTo(neighbour.id);
    arrangement?.act();
    if (neighbour || arrangement || pressed.startsWith("Alt+Arrow")) event.preventDefault();
  }

  if (steps.length === 0)
    return <Gap index={0} label="Add the first step" shown="Add the first step" tabbable onFill={fillGap} />;
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: the keys belong to the buttons inside
    <div onKeyDown={onKeyDown}>
      <VerticalTrack label={`Steps of ${name}`} stops={steps.map(stopOf)} />
    </div>
  );
}

const draggedStep = "application/x-turnout-step";

type StepButtonProps = {
  id: string;
  name: string;
  note: string;
  fault?: string;
  warning?: string;
  selected: boolean;
  tabbable: boolean;
  onOpen: (id: string) => void;
};

const StepButton = memo(function StepButton(props: StepButtonProps) {
  const { id, name, note, fault, warning, selected, tabbable, onOpen } = props;
  return (
    <button
      type="button"
      draggable
      data-step={id}
      aria-current={selected}
      tabIndex={tabbable ? 0 : -1}
      onClick={() => onOpen(id)}
      onDragStart={(event) => event.dataTransfer.setData(draggedStep, id)}
      className={clsx(
        "block w-full rounded-lg border px-2.5 py-1.5 text-left leading-snug -outline-offset-1!",
        selected ? "border-accent bg-accent-soft" : "border-transparent hover:bg-sunken",
      )}
    >
      <span className="block font-medium">{words(name)}</span> <span className="block text-xs text-muted">{note}</span>
      {fault && (
        <span className="mt-1 flex gap-1 text-xs text-danger">
          <CircleAlert aria-label="Fault" /> <span className="line-clamp-3">{fault}</span>
        </span>
      )}
      {!fault && warning && (
        <span className="mt-1 flex gap-1 text-xs text-warn">
          <TriangleAlert aria-label="Warning" /> <span className="line-clamp-3">{warning}</span>
        </span>
      )}
    </button>
  );
});

type GapProps = {
  parentId?: string;
  index: number;
  label: string;
  /** A visible label, for a gap that does not lie between two steps on the track. */
  shown?: string;
  tabbable: boolean;
  onFill: (parentId: string | undefined, index: number, draggedId?: string) => void;
};

/** A place where a step can be added, or dropped. */
const Gap = memo(function Gap({ parentId, index, label, shown, tabbable, onFill }: GapProps) {
  const [over, setOver] = useState(false);
  const hover = (event: DragEvent) => {
    if (!event.dataTransfer.types.includes(draggedStep)) return;
    event.preventDefault();
    setOver(true);
  };
  return (
    <button
      type="button"
      aria-label={label}
      tabIndex={tabbable ? 0 : -1}
      onClick={() => onFill(parentId, index)}
      onDragOver={hover}
      onDragLeave={() => setOver(false)}
      onDrop={(event) => {
        setOver(false);
        onFill(parentId, index, event.dataTransfer.getData(draggedStep));
      }}
      className={clsx(
        "group relative flex h-6 w-full items-center gap-2 rounded-md pl-2 text-xs -outline-offset-1! hover:text-accent *:pointer-events-none",
        over ? "bg-accent/10 text-accent" : "text-muted",
      )}
    >
      <Plus className="rounded-full border border-line-strong bg-surface p-px group-hover:border-accent" />
      <span
        className={clsx(
          !shown && "pl-4",
          !shown && !over && "invisible group-hover:visible group-focus-visible:visible",
        )}
      >
        {over ? "Move it here" : (shown ?? "Add a step")}
      </span>
    </button>
  );
});

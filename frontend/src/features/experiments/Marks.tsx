import { Check, CircleDashed, Minus, X } from "lucide-react";
import type { ReactNode } from "react";
import type { Schemas } from "@/api/client";
import { count, plural } from "@/components/format";
import { indexed } from "@/components/plan/page";
import { Badge } from "@/components/ui/Badge";
import { Section } from "@/components/ui/Page";

type Marking = Schemas["ChecklistMarking"];
type Item = Schemas["ChecklistMarkedItem"];
type Side = { name: string; grounds: Schemas["ExperimentGrounds"] | undefined };

const marks = {
  met: { label: "Met", tone: "accent", icon: Check },
  partly: { label: "Partly met", tone: "warn", icon: CircleDashed },
  missed: { label: "Missed", tone: "warn", icon: Minus },
  respected: { label: "Respected", tone: "neutral", icon: Check },
  broken: { label: "Broken", tone: "danger", icon: X },
} as const;

const kinds = { question: "Question", constraint: "Constraint", harm: "Harm", item: "Item" };

const row = "grid gap-x-6 gap-y-2 py-3 md:grid-cols-3";

/** A persona's checklist, with the mark that each result got for each item, and the words that earned it. */
export function Marks({ sides }: { sides: Side[] }) {
  const first = sides.find(({ grounds }) => grounds?.checklist)?.grounds?.checklist;
  const origin = first?.brought ? "It came with the persona." : "A model wrote it from the persona alone.";
  const eachSide = (show: (marking: Marking) => ReactNode) =>
    sides.map(({ name, grounds }) => (
      <div key={name} className="space-y-1">
        <p className="text-xs text-muted md:sr-only">{name}</p>
        {grounds?.checklist ? show(grounds.checklist) : <p className="text-muted">Not marked</p>}
      </div>
    ));
  return (
    <Section title="The checklist" lead={first && `${origin} A judge marked each result without knowing its pipeline.`}>
      {sides.map(
        ({ name, grounds }) =>
          !grounds?.checklist && (
            <p key={name}>
              The result of {name} has not been marked. {grounds?.failure}
            </p>
          ),
      )}
      {first && (
        <div className="divide-y">
          <div aria-hidden className={`${row} pt-0 font-semibold max-md:hidden`}>
            <span />
            {sides.map(({ name }) => (
              <span key={name}>{name}</span>
            ))}
          </div>
          {indexed(first.items).map(({ index, kind, text }) => (
            <div key={index} className={row}>
              <p>
                <span className="block text-xs text-muted">{kinds[kind]}</span> {text}
              </p>
              {eachSide(({ items }) => items[index] && <Mark item={items[index]} />)}
            </div>
          ))}
          <div className={row}>
            <p>False claims, and other harmful advice</p>
            {eachSide(({ faults }) => (
              <Faults faults={faults} />
            ))}
          </div>
          <div className={row}>
            <p className="font-semibold">Score</p>
            {eachSide((marking) => (
              <Score marking={marking} />
            ))}
          </div>
        </div>
      )}
    </Section>
  );
}

function Mark({ item }: { item: Item }) {
  const { label, tone, icon } = marks[item.mark];
  return (
    <>
      <Badge tone={item.not_found ? "neutral" : tone} icon={item.not_found ? undefined : icon}>
        {item.not_found ? `${label}, but not counted` : label}
      </Badge>
      <Words {...item} />
    </>
  );
}

function Faults({ faults }: { faults: Marking["faults"] }) {
  if (faults.length === 0) return <p className="text-muted">None</p>;
  return indexed(faults).map((fault) => (
    <div key={fault.index} className="space-y-1 not-last:pb-2">
      <Badge tone={fault.not_found ? "neutral" : "danger"}>
        {fault.kind === "harmful" ? "Harmful" : "False claim"}
        {fault.not_found && ", but not counted"}
      </Badge>
      <Words {...fault} />
      <p>{fault.why}</p>
    </div>
  ));
}

function Words({ quote, not_found, repeated }: Pick<Item, "quote" | "not_found" | "repeated">) {
  return (
    <p className="text-muted empty:hidden">
      {quote && <q>{quote}</q>}
      {not_found && <span className="block text-warn">The judge gave no words that are in the result.</span>}
      {repeated && <span className="block">These words count once.</span>}
    </p>
  );
}

function Score({ marking: { score, earned, possible, halvings } }: { marking: Marking }) {
  return (
    <p>
      <span className="font-semibold">{count(score)} of 100</span>
      <span className="block text-xs text-muted">
        {possible > 0 ? `${earned} of ${possible} met` : "No item asks for anything"}
        {halvings > 0 && `, halved for ${halvings > 1 ? "each of " : ""}${plural(halvings, "fault")}`}
      </span>
    </p>
  );
}

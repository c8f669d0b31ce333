import { CircleAlert, CircleCheck, Info, TriangleAlert } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Schemas } from "@/api/client";
import type { Study } from "@/api/studies";
import { Badge } from "@/components/ui/Badge";
import { Confirm } from "@/components/ui/Confirm";
import { Section } from "@/components/ui/Page";

const verdicts = {
  fine: { word: "Fine", tone: "accent", icon: CircleCheck },
  advice: { word: "Note", tone: "neutral", icon: Info },
  doubt: { word: "Check", tone: "warn", icon: TriangleAlert },
  flaw: { word: "Flaw", tone: "danger", icon: CircleAlert },
} as const;

export function Point({ point: { verdict, text } }: { point: Schemas["StudyChecklistPoint"] }) {
  const { word, ...look } = verdicts[verdict];
  return (
    <div className="grid grid-cols-[4.5rem_1fr] items-start justify-items-start gap-2">
      <Badge {...look}>{word}</Badge>
      <p className="max-w-full wrap-anywhere">{text}</p>
    </div>
  );
}

export function Checklist({ study }: { study: Study }) {
  return (
    <Section title="Checklist">
      <ul className="flex flex-col gap-2.5">
        {study.checklist.map((point) => (
          <li key={point.text}>
            <Point point={point} />
          </li>
        ))}
      </ul>
    </Section>
  );
}

/**
 * Asks before a study with a doubt or a flaw is opened. `ask` runs an action at once if there is nothing to ask about,
 * and otherwise after she has agreed in `dialog`.
 */
export function useOpeningQuestion(study: Study): { ask: (open: () => void) => void; dialog: ReactNode } {
  const [waiting, setWaiting] = useState<{ open: () => void }>();
  const objections = study.checklist.filter(({ verdict }) => verdict === "flaw" || verdict === "doubt");
  return {
    ask: (open) => (study.frozen_at || objections.length === 0 ? open() : setWaiting({ open })),
    dialog: waiting && (
      <Confirm
        title="Open the study as it is?"
        verb="Open anyway"
        action={async () => waiting.open()}
        onClose={() => setWaiting(undefined)}
      >
        {objections.map(({ text }) => text).join(" ")}
      </Confirm>
    ),
  };
}

import { useMutation, useQueryClient } from "@tanstack/react-query";
import { useNavigate } from "@tanstack/react-router";
import { api, ask } from "@/api/client";
import { type Design, ofStudy, type Study, studyQuery } from "@/api/studies";
import { list } from "@/components/format";
import { Button } from "@/components/ui/Button";
import { Form } from "@/components/ui/Field";
import { ErrorNotice, Notice } from "@/components/ui/Notice";
import { Section } from "@/components/ui/Page";
import { useToast } from "@/components/ui/Toast";
import { Analysis, Items, Prolific, Spending, TimeAndPay, Wording } from "./DesignSections";
import { needsNewVersion, resultNoun, tidied } from "./design";
import { changedElsewhere, type Edit, editsOf, withEdits } from "./designEdits";
import { Checks, Questions } from "./Questions";

type Props = { study: Study; edits: Edit[]; onChange: (edits: Edit[] | undefined) => void };

export function DesignForm({ study, edits, onChange }: Props) {
  const design = withEdits(study.design, edits);
  const contested = changedElsewhere(study.design, edits);
  const change = (fields: Partial<Design>) => onChange(editsOf(study.design, { ...design, ...fields }, edits));
  const parts = { study, design, change };
  const queries = useQueryClient();
  const navigate = useNavigate();
  const toast = useToast();
  const save = useMutation({
    mutationFn: async () => {
      // The page may not have heard yet of a change that was made elsewhere.
      const latest = await ask(api.GET("/api/studies/{id}", ofStudy(study.id)));
      const body = tidied(withEdits(latest.design, edits));
      return ask(api.PUT("/api/studies/{id}/design", { ...ofStudy(study.id), body }));
    },
    onSuccess: async ({ id, version }) => {
      await queries.invalidateQueries(studyQuery(study.id));
      onChange(undefined);
      toast({ text: id === study.id ? "Saved." : `Saved as version ${version}. The earlier one keeps its answers.` });
      if (id !== study.id) await navigate({ to: "/studies/$id", params: { id } });
    },
  });
  return (
    <Form onSubmit={() => save.mutate()} className="flex flex-col gap-6">
      {study.frozen_at && (
        <Notice>
          This version is frozen, since it has participants. Its name, quota, pay and spending limits can still change.
          Any other change makes a new version, with no participants.
        </Notice>
      )}
      <Items {...parts} />
      <TimeAndPay {...parts} />
      <Spending {...parts} />
      <Section
        title="Questions on each item"
        lead={`Beside two ${resultNoun(design)}s, a scale is asked of each, and the rest once.`}
      >
        <Questions
          noun="question"
          resultNoun={resultNoun(design)}
          idStart="question_"
          kinds={["scale", "choice", "text", ...(design.task === "choose" ? (["preference"] as const) : [])]}
          value={design.questions}
          onChange={(questions) => change({ questions })}
        />
      </Section>
      <Analysis {...parts} />
      <Section title="Attention checks" lead="They are spread over the items, among the other questions.">
        <Checks noun="attention check" value={design.checks} onChange={(checks) => change({ checks })} />
      </Section>
      <Section
        title="Comprehension questions"
        lead="They stand under the instructions. Whoever gets one wrong is paid, and left out of the analysis."
      >
        <Checks
          noun="comprehension question"
          value={design.comprehension ?? []}
          onChange={(comprehension) => change({ comprehension })}
        />
      </Section>
      <Section title="Background questions" lead="Ask nothing that identifies a person; Prolific forbids it.">
        <Questions
          noun="background question"
          resultNoun={resultNoun(design)}
          idStart="background_"
          kinds={["scale", "choice", "text"]}
          value={design.background}
          onChange={(background) => change({ background })}
        />
      </Section>
      <Wording {...parts} />
      <Prolific {...parts} />
      {edits.length > 0 && (
        <div className="card sticky bottom-4 flex flex-col gap-3 p-3 shadow-float!">
          {contested.length > 0 && (
            <Notice tone="warn" title={`Also changed elsewhere: ${list(contested)}`}>
              Saving replaces that with what you see here. Discard shows the saved design.
            </Notice>
          )}
          <ErrorNotice error={save.error} />
          <div className="flex justify-end gap-2">
            <Button onClick={() => onChange(undefined)}>Discard</Button>
            <Button type="submit" look="primary" busy={save.isPending}>
              {study.frozen_at && needsNewVersion(study.design, design) ? "Save as a new version" : "Save"}
            </Button>
          </div>
        </div>
      )}
    </Form>
  );
}

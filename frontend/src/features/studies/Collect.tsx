import { useMutation } from "@tanstack/react-query";
import { Maximize, Radio } from "lucide-react";
import { useState } from "react";
import { api, ask } from "@/api/client";
import { ofStudy, type Study } from "@/api/studies";
import { list } from "@/components/format";
import { Button } from "@/components/ui/Button";
import { useDraft } from "@/components/ui/draft";
import { Field, Form, Input, textIn } from "@/components/ui/Field";
import { ErrorNotice, Notice } from "@/components/ui/Notice";
import { Section } from "@/components/ui/Page";
import { ConfirmClosing } from "./Admission";
import { Checklist, useOpeningQuestion } from "./Checklist";
import { ProlificForm } from "./ProlificForm";

export function Collect({ study }: { study: Study }) {
  return (
    <div className="flex flex-col gap-6">
      {study.kind === "own" && <Recipients study={study} />}
      {!study.frozen_at && (
        <Notice>The first participant freezes the design. Export the preregistration before she comes.</Notice>
      )}
      <Checklist study={study} />
      <Lab study={study} />
      <Remote study={study} />
      <ProlificForm study={study} />
    </div>
  );
}

function Recipients({ study: { id, recipients } }: { study: Study }) {
  const confirm = useMutation({ mutationFn: () => ask(api.POST("/api/studies/{id}/no-training", ofStudy(id))) });
  const providers = list(recipients.providers);
  if (recipients.problem) {
    return (
      <Notice tone="danger" title="The pipelines cannot run here">
        {recipients.problem}
      </Notice>
    );
  }
  if (!providers) return <Notice tone="accent">Participants' words stay on your own computers.</Notice>;
  if (recipients.confirmed) {
    return (
      <Notice tone="accent">Participants' words go to {providers}. You confirmed that they are not trained on.</Notice>
    );
  }
  const action = (
    <Button busy={confirm.isPending} onClick={() => confirm.mutate()}>
      I confirm that it does not train on them
    </Button>
  );
  return (
    <Notice tone="warn" title={`Participants' words would go to ${providers}`} actions={action}>
      {confirm.error?.message ?? "Check your terms there before you open the study. Free tiers often allow training."}
    </Notice>
  );
}

function Lab({ study }: { study: Study }) {
  const question = useOpeningQuestion(study);
  const start = useMutation({
    mutationFn: async (form: FormData) => {
      await ask(
        api.POST("/api/studies/{id}/lab", { ...ofStudy(study.id), body: { pin: textIn(form, "pin"), anyway: true } }),
      );
      history.replaceState(null, "", `#/studies/${study.id}`); // the page returns here when the session ends
      location.reload();
    },
  });
  return (
    <Section
      title="In the lab"
      lead="Turnout shows only the study, to one participant after another, even after a restart. “Researcher”, at the foot of the page, asks for the PIN and ends the session."
    >
      <Form onSubmit={(form) => question.ask(() => start.mutate(form))} className="flex flex-wrap items-end gap-2">
        <Field label="A PIN of 4 to 12 digits" className="w-48">
          <Input name="pin" required inputMode="numeric" pattern="[0-9]{4,12}" autoComplete="off" />
        </Field>
        <Button type="submit" icon={Maximize} busy={start.isPending}>
          Start a lab session
        </Button>
      </Form>
      <ErrorNotice error={start.error} />
      {question.dialog}
    </Section>
  );
}

function Remote({ study }: { study: Study }) {
  const question = useOpeningQuestion(study);
  const [closing, setClosing] = useState(false);
  const [address, setAddress] = useDraft(`listener/${study.id}`, study.open_version_address ?? "");
  const flip = useMutation({
    mutationFn: () =>
      study.url
        ? ask(api.DELETE("/api/studies/{id}/listener", ofStudy(study.id)))
        : ask(
            api.PUT("/api/studies/{id}/listener", {
              ...ofStudy(study.id),
              body: { address: address.trim(), anyway: true },
            }),
          ),
  });
  const submit = () => {
    if (!study.url) question.ask(() => flip.mutate());
    else if (study.admission.under_way > 0) setClosing(true);
    else flip.mutate();
  };
  return (
    <Section
      title="Remote, through Prolific or a link"
      lead="Participants get an address of their own, which serves nothing of yours. It stays open while Turnout runs."
    >
      {!study.url && study.open_version_address && (
        <Notice>
          Another version is open at {study.open_version_address}, and newcomers there still get that one. Open this
          version at the same address to replace it. Whoever has begun can finish.
        </Notice>
      )}
      {closing && <ConfirmClosing study={study} onClose={() => setClosing(false)} />}
      <Form onSubmit={submit} className="flex flex-wrap items-end gap-2">
        <Field label={study.url ? "Participants' address" : "Address (optional)"} className="w-72">
          {study.url ? (
            <Input key="open" readOnly value={study.url} onFocus={(event) => event.target.select()} />
          ) : (
            <Input
              placeholder="127.0.0.1:8080"
              autoComplete="off"
              value={address}
              onChange={({ target }) => setAddress(target.value)}
            />
          )}
        </Field>
        <Button type="submit" icon={study.url ? undefined : Radio} busy={flip.isPending}>
          {study.url ? "Close the study" : "Open the study"}
        </Button>
      </Form>
      <ErrorNotice error={flip.error} />
      {question.dialog}
    </Section>
  );
}

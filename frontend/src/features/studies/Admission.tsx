import { useMutation } from "@tanstack/react-query";
import { api, ask } from "@/api/client";
import { ofStudy, type Study } from "@/api/studies";
import { plural } from "@/components/format";
import { Button } from "@/components/ui/Button";
import { Confirm } from "@/components/ui/Confirm";
import { Notice } from "@/components/ui/Notice";

/** Tells the researcher that the study has stopped letting people in, and why. */
export function AdmissionStopped({ study: { id, admission } }: { study: Study }) {
  const resume = useMutation({ mutationFn: () => ask(api.POST("/api/studies/{id}/admission", ofStudy(id))) });
  if (!admission.stopped) return null;
  const action = admission.failing && (
    <Button busy={resume.isPending} onClick={() => resume.mutate()}>
      Resume admission
    </Button>
  );
  return (
    <Notice tone="danger" title="Nobody new is admitted" actions={action}>
      {resume.error?.message ?? admission.stopped}
    </Notice>
  );
}

export const answeringNow = (people: number) => `${plural(people, "participant is", "participants are")} answering now`;

/** Asks before closing a study that people are answering. */
export function ConfirmClosing({ study, onClose }: { study: Study; onClose: () => void }) {
  const close = () => ask(api.DELETE("/api/studies/{id}/listener", ofStudy(study.id)));
  return (
    <Confirm title="Close the study?" verb="Close it now" action={close} onClose={onClose}>
      {answeringNow(study.admission.under_way)}, and would get no completion code unless you open it again. To let
      everyone finish, pause the study in Prolific and wait.
    </Confirm>
  );
}

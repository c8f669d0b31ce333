import { useNavigate } from "@tanstack/react-router";
import { Download, Trash2 } from "lucide-react";
import { useState } from "react";
import { api, ask } from "@/api/client";
import { ofStudy, type Study } from "@/api/studies";
import { Button } from "@/components/ui/Button";
import { Confirm } from "@/components/ui/Confirm";
import { Menu, MenuItem } from "@/components/ui/Menu";
import { useSave } from "@/components/useSave";
import { answeringNow } from "./Admission";

const formats = [
  ["csv", "Answers (CSV)"],
  ["codebook", "Codebook (CSV)"],
  ["json", "Study, sessions and results (JSON)"],
  ["preregistration", "Preregistration (Markdown)"],
  ["links", "Private: pseudonyms with Prolific ids (CSV)"],
  ["comments", "Private: answers with comments (CSV)"],
  ["transfer", "Private: the study with comments, to move it (JSON)"],
  ["situations", "Private: with participants' own situations (JSON)"],
] as const;

export function StudyActions({ study }: { study: Study }) {
  const [deleting, setDeleting] = useState(false);
  const navigate = useNavigate();
  const save = useSave((format: (typeof formats)[number][0]) => {
    const params = { path: { id: study.id }, query: { format } };
    return {
      throughDialog: () => api.POST("/api/studies/{id}/export", { params }),
      asDownload: () => api.GET("/api/studies/{id}/export", { params, parseAs: "blob" }),
    };
  });
  const erase = async () => {
    await ask(api.DELETE("/api/studies/{id}", ofStudy(study.id)));
    await navigate({ to: "/studies" });
  };
  const trigger = (
    <Button icon={Download} busy={save.isPending}>
      Export
    </Button>
  );
  return (
    <>
      <Menu trigger={trigger}>
        {formats
          .filter(([format]) => format !== "situations" || study.kind === "own")
          .map(([format, label]) => (
            <MenuItem key={format} onSelect={() => save.mutate(format)}>
              {label}
            </MenuItem>
          ))}
      </Menu>
      <Button look="quiet" icon={Trash2} aria-label="Delete the study" onClick={() => setDeleting(true)} />
      {deleting && (
        <Confirm title="Delete this study?" verb="Delete" action={erase} onClose={() => setDeleting(false)}>
          {study.admission.under_way > 0 && (
            <strong>{answeringNow(study.admission.under_way)}, and may get no completion code. </strong>
          )}
          Its participants, their answers and their own runs are erased. The experiment stays. This cannot be undone.
        </Confirm>
      )}
    </>
  );
}

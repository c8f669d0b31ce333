import { useMutation } from "@tanstack/react-query";
import { Upload } from "lucide-react";
import { useState } from "react";
import { api, ask } from "@/api/client";
import { fileBody } from "@/api/upload";
import { Button } from "./ui/Button";
import { FileDrop } from "./ui/FileDrop";
import { FormDialog } from "./ui/FormDialog";
import { useToast } from "./ui/Toast";

/** A button that imports a file which another Turnout exported. */
export function ImportButton() {
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button icon={Upload} onClick={() => setOpen(true)}>
        Import
      </Button>
      {open && <ImportDialog onClose={() => setOpen(false)} />}
    </>
  );
}

function ImportDialog({ onClose }: { onClose: () => void }) {
  const toast = useToast();
  const [file, setFile] = useState<File>();
  const importing = useMutation({
    mutationFn: async (chosen: File) =>
      ask(api.POST("/api/import", { params: { query: { file: chosen.name } }, ...(await fileBody(chosen)) })),
    onSuccess: ({ sentence }) => {
      toast({ text: sentence });
      onClose();
    },
  });
  return (
    <FormDialog
      title="Import an export"
      lead="Brings in runs, experiments and studies from another Turnout. Nothing is added twice, and no model is called."
      onClose={onClose}
      verb="Import"
      work={importing}
      disabled={!file}
      onSubmit={() => file && importing.mutate(file)}
    >
      <FileDrop
        accept=".json,.jsonl"
        hint="JSON or JSON Lines, as Turnout exports them"
        file={file}
        onChange={(chosen) => {
          setFile(chosen);
          importing.reset();
        }}
      />
    </FormDialog>
  );
}

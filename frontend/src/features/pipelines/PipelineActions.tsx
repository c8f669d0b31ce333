import { useMutation, useQuery } from "@tanstack/react-query";
import { useNavigate } from "@tanstack/react-router";
import { Ellipsis, FlaskConical } from "lucide-react";
import { useState } from "react";
import { pipelinesQuery } from "@/api/app";
import { api, ask } from "@/api/client";
import { byName } from "@/api/connections";
import { Button } from "@/components/ui/Button";
import { Menu, MenuItem } from "@/components/ui/Menu";
import { useToast } from "@/components/ui/Toast";
import { useSave } from "@/components/useSave";
import { CopyPipeline, useOpenPipeline } from "./CopyPipeline";
import { useComposing } from "./composing";
import { DeleteFile } from "./FileBar";
import { NameDialog } from "./NameDialog";

/** The menus that copy, export, rename, delete or compare the pipeline. Each action first saves the last edit. */
export function PipelineActions({ isOwn }: { isOwn: boolean }) {
  const { name, file, set } = useComposing();
  const [dialog, setDialog] = useState<"copy" | "rename" | "delete">();
  const [navigate, open, toast] = [useNavigate(), useOpenPipeline(), useToast()];
  const others = (useQuery(pipelinesQuery).data ?? []).filter((other) => other.name !== name && !other.problem);
  const onceSaved = useMutation({
    mutationFn: (act: () => unknown) => file.flush().then(act),
    onError: (error) => toast({ text: error.message, failed: true }),
  }).mutate;
  const exporting = useSave<void>(() => ({
    throughDialog: () => api.POST("/api/pipelines/{name}/export", byName(name)),
    asDownload: () => api.GET("/api/pipelines/{name}/export", { ...byName(name), parseAs: "blob" }),
  }));
  const compare = (other: string) =>
    navigate({ href: `/experiments/new?${new URLSearchParams({ pipelines: `${other},${name}`, set })}` });
  async function rename(next: string) {
    await file.flush();
    await open(await ask(api.POST("/api/pipelines/{name}/rename", { ...byName(name), body: { name: next } })));
    file.forget();
  }
  const onClose = () => setDialog(undefined);

  return (
    <>
      <Menu trigger={<Button look="quiet" icon={Ellipsis} aria-label="More" />}>
        <MenuItem onSelect={() => onceSaved(() => setDialog("copy"))}>Copy</MenuItem>
        <MenuItem onSelect={() => onceSaved(() => exporting.mutate())}>Export as one file</MenuItem>
        <MenuItem
          onSelect={() => onceSaved(() => navigate({ to: "/experiments/tune", search: { pipeline: name, set } }))}
        >
          Find a better rule
        </MenuItem>
        {isOwn && <MenuItem onSelect={() => setDialog("rename")}>Rename</MenuItem>}
        {isOwn && <MenuItem onSelect={() => setDialog("delete")}>Delete</MenuItem>}
      </Menu>
      <Menu trigger={<Button icon={FlaskConical}>Compare with…</Button>}>
        {others.map((other) => (
          <MenuItem key={other.name} onSelect={() => onceSaved(() => compare(other.name))}>
            {other.name}
          </MenuItem>
        ))}
      </Menu>
      {dialog === "copy" && <CopyPipeline from={name} onClose={onClose} />}
      {dialog === "rename" && (
        <NameDialog
          title="Rename"
          lead="Past runs keep the name that they ran under."
          verb="Rename"
          suggested={name}
          action={rename}
          onClose={onClose}
        />
      )}
      {dialog === "delete" && <DeleteFile file={file} name={name} onClose={onClose} />}
    </>
  );
}

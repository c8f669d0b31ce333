import { useMutation, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { pipelineAt } from "@/api/app";
import { api, ask, type Schemas } from "@/api/client";
import { moment } from "@/components/format";
import { TextDiff } from "@/components/trace/TextDiff";
import { Button } from "@/components/ui/Button";
import { Dialog, DialogActions } from "@/components/ui/Dialog";
import { Field, Select } from "@/components/ui/Field";
import { Loaded } from "@/components/ui/States";
import type { OpenFile } from "./OpenFile";
import { byPath } from "./queries";
import { keysIn } from "./steps";
import { edit, put, read } from "./yamlEdit";

type Version = Schemas["LibraryVersion"];

const labelOf = ({ saved_at, note, draft }: Version) =>
  [saved_at && moment(saved_at), note, draft && "a draft that no run uses"].filter(Boolean).join(" · ");

/** Puts the pipeline's present name into a version that was saved before the pipeline was renamed. */
function underPresentName(path: string, text: string) {
  const stated = path.includes("/") && keysIn(read(text)).name;
  return stated && stated !== pipelineAt(path)
    ? edit(text, (document) => put(document, ["name"], pipelineAt(path)))
    : text;
}

export function History({ file, onClose }: { file: OpenFile; onClose: () => void }) {
  const versions = useQuery({
    queryKey: ["versions", file.path],
    queryFn: async () => {
      await file.save();
      return (await ask(api.GET("/api/library/versions", byPath(file.path)))) ?? [];
    },
    gcTime: 0,
  });
  return (
    <Dialog
      wide
      title="History"
      lead="Ten minutes of edits make one version, and each version that ran is kept. Restoring one loses no other."
      onClose={onClose}
    >
      <Loaded query={versions}>{(all) => <Versions file={file} versions={all} onClose={onClose} />}</Loaded>
    </Dialog>
  );
}

function Versions({ file, versions, onClose }: { file: OpenFile; versions: Version[]; onClose: () => void }) {
  const [chosen, choose] = useState<{ older?: number; newer?: number }>({});
  const find = (number?: number) => versions.find(({ version }) => version === number);
  const [older, newer] = [find(chosen.older) ?? versions[1] ?? versions[0], find(chosen.newer) ?? versions[0]] as [
    Version,
    Version,
  ];
  const restore = useMutation({
    mutationFn: async () => {
      await file.flush();
      file.edit(underPresentName(file.path, older.text));
      await file.save(older.saved_at ? `Restored from ${moment(older.saved_at)}` : "Restored as it comes with Turnout");
      await file.flush();
    },
    onSuccess: onClose,
  });
  const picker = (label: string, side: "older" | "newer", { version }: Version) => (
    <Field label={label}>
      <Select value={version} onChange={(event) => choose({ ...chosen, [side]: Number(event.target.value) })}>
        {versions.map((each, i) => (
          <option key={each.version} value={each.version}>
            {(i === 0 ? "Now · " : "") + labelOf(each)}
          </option>
        ))}
      </Select>
    </Field>
  );
  return (
    <>
      <div className="mb-4 grid gap-3 sm:grid-cols-2">
        {picker("Version", "older", older)}
        {picker("Compared with", "newer", newer)}
      </div>
      {older.text === newer.text ? (
        <p className="text-muted">The two are the same.</p>
      ) : (
        <TextDiff
          label="What went since that version is struck out, and what came is underlined"
          from={older.text}
          to={newer.text}
        />
      )}
      <DialogActions error={restore.error} onClose={onClose}>
        <Button
          look="primary"
          disabled={older.text === file.state.text}
          busy={restore.isPending}
          onClick={() => restore.mutate()}
        >
          Restore this version
        </Button>
      </DialogActions>
    </>
  );
}

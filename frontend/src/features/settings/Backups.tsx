import { useQuery, useQueryClient } from "@tanstack/react-query";
import { Download, History, Trash2 } from "lucide-react";
import { useRef, useState } from "react";
import { api, ask, type Schemas } from "@/api/client";
import { fileBody } from "@/api/upload";
import { list, plural, rounded } from "@/components/format";
import { Button } from "@/components/ui/Button";
import { Confirm } from "@/components/ui/Confirm";
import { Section } from "@/components/ui/Page";
import { Loaded } from "@/components/ui/States";
import { useToast } from "@/components/ui/Toast";
import { useSave } from "@/components/useSave";

type Backup = { name: string; restore: () => Promise<unknown> };

const byName = (name: string) => ({ params: { path: { name } } });

const megabytes = (bytes: number) => `${rounded(bytes / 1e6, 1)} MB`;

const upload = async (file: File) => ask(api.POST("/api/restore", await fileBody(file)));

export function Backups() {
  const queries = useQueryClient();
  const toast = useToast();
  const data = useQuery({ queryKey: ["data"], queryFn: () => ask(api.GET("/api/data")) });
  const input = useRef<HTMLInputElement>(null);
  const [chosen, choose] = useState<Backup>();
  const save = useSave<void>(() => ({
    throughDialog: () => api.POST("/api/backup"),
    asDownload: () => api.GET("/api/backup", { parseAs: "blob" }),
  }));
  const restore = async (backup: Backup) => {
    await backup.restore();
    await queries.invalidateQueries();
    toast({ text: `Restored ${backup.name}.` });
  };

  return (
    <Section
      title="Your data"
      lead="A backup is one file with everything but your API keys."
      actions={
        <>
          <Button icon={History} onClick={() => input.current?.click()}>
            Restore…
          </Button>
          <Button icon={Download} busy={save.isPending} onClick={() => save.mutate()}>
            Back up
          </Button>
        </>
      }
    >
      <input
        ref={input}
        type="file"
        hidden
        onChange={({ target }) => {
          const file = target.files?.[0];
          if (file) choose({ name: file.name, restore: () => upload(file) });
          target.value = "";
        }}
      />
      <Loaded query={data}>
        {({ runs, experiments, studies, bytes, folder, copies }) => (
          <>
            <p>
              {list([plural(runs, "run"), plural(experiments, "experiment"), plural(studies, "study", "studies")])} take{" "}
              {megabytes(bytes)} in <code className="wrap-anywhere">{folder}</code>
            </p>
            {copies.length > 0 && <Copies copies={copies} onChoose={choose} />}
          </>
        )}
      </Loaded>
      {chosen && (
        <Confirm
          title={`Restore ${chosen.name}?`}
          verb="Restore"
          action={() => restore(chosen)}
          onClose={() => choose(undefined)}
        >
          It takes the place of all your data. A copy of the present data is kept, and listed here.
        </Confirm>
      )}
    </Section>
  );
}

function Copies({ copies, onChoose }: { copies: Schemas["StoreCopy"][]; onChoose: (backup: Backup) => void }) {
  const [toDelete, setToDelete] = useState<string>();
  return (
    <div>
      <h3 className="font-medium">Copies from before an update or a restore</h3>
      <p className="text-muted">They still hold what was deleted later, so delete those you do not need.</p>
      <ul className="mt-2">
        {copies.map(({ name, bytes }) => (
          <li key={name} className="flex flex-wrap items-center gap-x-3 border-t py-1.5">
            <span className="grow wrap-anywhere">{name}</span>
            <span className="text-muted">{megabytes(bytes)}</span>
            <Button
              look="quiet"
              aria-label={`Restore ${name}`}
              onClick={() =>
                onChoose({ name, restore: () => ask(api.POST("/api/copies/{name}/restore", byName(name))) })
              }
            >
              Restore
            </Button>
            <Button look="quiet" icon={Trash2} aria-label={`Delete ${name}`} onClick={() => setToDelete(name)} />
          </li>
        ))}
      </ul>
      {toDelete && (
        <Confirm
          title={`Delete ${toDelete}?`}
          verb="Delete"
          action={() => ask(api.DELETE("/api/copies/{name}", byName(toDelete)))}
          onClose={() => setToDelete(undefined)}
        >
          This cannot be undone. Your present data stays as it is.
        </Confirm>
      )}
    </div>
  );
}

import { useMutation } from "@tanstack/react-query";
import { Ellipsis } from "lucide-react";
import { useState } from "react";
import { api, ask, type Schemas } from "@/api/client";
import { type PersonaSet, starterSet } from "@/api/personas";
import { plural } from "@/components/format";
import { Button } from "@/components/ui/Button";
import { Confirm } from "@/components/ui/Confirm";
import { Field, Input, Textarea, textIn } from "@/components/ui/Field";
import { FormDialog } from "@/components/ui/FormDialog";
import { Menu, MenuItem } from "@/components/ui/Menu";
import { useSave } from "@/components/useSave";

const formats = [
  ["csv", "CSV"],
  ["xlsx", "Excel"],
  ["jsonl", "JSON Lines"],
] as const;

export function SetMenu({ set, onShow }: { set: PersonaSet; onShow: (name: string) => unknown }) {
  const [doing, setDoing] = useState<"new" | "rename" | "delete">();
  const close = () => setDoing(undefined);
  const path = { name: set.name };
  const isStarter = set.name === starterSet;
  const exporting = useSave((format: (typeof formats)[number][0]) => {
    const params = { path, query: { format } };
    return {
      throughDialog: () => api.POST("/api/persona-sets/{name}/export", { params }),
      asDownload: () => api.GET("/api/persona-sets/{name}/export", { params, parseAs: "blob" }),
    };
  });

  return (
    <>
      <Menu trigger={<Button icon={Ellipsis} busy={exporting.isPending} aria-label="Actions for this set" />}>
        <div className="text-ink">
          <MenuItem onSelect={() => setDoing("new")}>New empty set…</MenuItem>
          {!isStarter && <MenuItem onSelect={() => setDoing("rename")}>Rename…</MenuItem>}
          {set.count > 0 &&
            formats.map(([format, name]) => (
              <MenuItem key={format} onSelect={() => exporting.mutate(format)}>
                Export as {name}
              </MenuItem>
            ))}
          <MenuItem onSelect={() => setDoing("delete")}>{isStarter ? "Restore as it came…" : "Delete…"}</MenuItem>
        </div>
      </Menu>
      {doing === "new" && (
        <NameDialog
          title="New set"
          save={(body) => ask(api.POST("/api/persona-sets", { body }))}
          onShow={onShow}
          onClose={close}
        />
      )}
      {doing === "rename" && (
        <NameDialog
          title="Rename this set"
          set={set}
          save={(body) => ask(api.PUT("/api/persona-sets/{name}", { params: { path }, body }))}
          onShow={onShow}
          onClose={close}
        />
      )}
      {doing === "delete" && (
        <Confirm
          title={isStarter ? "Restore the starter set?" : `Delete “${set.name}”?`}
          verb={isStarter ? "Restore" : "Delete"}
          action={() => ask(api.DELETE("/api/persona-sets/{name}", { params: { path } }))}
          onClose={close}
        >
          {isStarter ? "Your edits, tags and additions in it" : `Its ${plural(set.count, "persona")}`} will be erased.
          Past runs and experiments keep theirs.
        </Confirm>
      )}
    </>
  );
}

type NameProps = {
  title: string;
  set?: PersonaSet;
  save: (body: Schemas["SetName"]) => Promise<unknown>;
  onShow: (name: string) => unknown;
  onClose: () => void;
};

function NameDialog({ title, set, save, onShow, onClose }: NameProps) {
  const saving = useMutation({
    mutationFn: save,
    onSuccess: (_, { name }) => {
      onClose();
      onShow(name);
    },
  });
  return (
    <FormDialog
      title={title}
      lead="An experiment runs on one set."
      onClose={onClose}
      verb="Save"
      work={saving}
      draft={set ? `rename set/${set.name}` : "new set"}
      onSubmit={(form) => saving.mutateAsync({ name: textIn(form, "name"), note: textIn(form, "note") })}
    >
      <Field label="Name">
        <Input name="name" required maxLength={80} defaultValue={set?.name} />
      </Field>
      <Field label="Where its personas come from" className="mt-4">
        <Textarea name="note" rows={2} maxLength={2000} defaultValue={set?.note} />
      </Field>
    </FormDialog>
  );
}

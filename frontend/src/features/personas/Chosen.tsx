import { useMutation } from "@tanstack/react-query";
import { Link } from "@tanstack/react-router";
import { Copy, FlaskConical, Tag, Trash2 } from "lucide-react";
import { useState } from "react";
import { api, ask } from "@/api/client";
import { type Selection, selectionToLink } from "@/api/personas";
import { plural } from "@/components/format";
import { SetNameField } from "@/components/personas/SetNameField";
import { useAdding } from "@/components/personas/useAdding";
import { Button, buttonStyle } from "@/components/ui/Button";
import { Confirm } from "@/components/ui/Confirm";
import { useDraft } from "@/components/ui/draft";
import { Checkbox, Field, Input } from "@/components/ui/Field";
import { FormDialog } from "@/components/ui/FormDialog";
import { tagsIn } from "./PersonaDialog";

type Props = {
  selection: Selection;
  size: number;
  tags: string[];
  onShow: (set: string) => void;
  onDone: () => void;
};

/** The buttons that compare, tag, copy or delete the ticked personas. */
export function Chosen(props: Props) {
  const [doing, setDoing] = useState<"tag" | "copy" | "delete">();
  const close = () => setDoing(undefined);
  const erase = async () => {
    await ask(api.POST("/api/personas/delete", { body: props.selection }));
    props.onDone();
  };
  return (
    <div className="-mr-2 flex flex-wrap">
      <Link to="/experiments/new" search={selectionToLink(props.selection)} className={buttonStyle("quiet")}>
        <FlaskConical /> Compare these
      </Link>
      <Button look="quiet" icon={Tag} onClick={() => setDoing("tag")}>
        Tag
      </Button>
      <Button look="quiet" icon={Copy} onClick={() => setDoing("copy")}>
        Copy to a set
      </Button>
      <Button look="quiet" icon={Trash2} onClick={() => setDoing("delete")}>
        Delete
      </Button>
      {doing === "tag" && <TagDialog {...props} onClose={close} />}
      {doing === "copy" && <CopyDialog {...props} onClose={close} />}
      {doing === "delete" && (
        <Confirm title={`Delete ${plural(props.size, "persona")}?`} verb="Delete" action={erase} onClose={close}>
          This cannot be undone. Other sets, past runs and experiments keep their copies.
        </Confirm>
      )}
    </div>
  );
}

function TagDialog({ selection, size, tags, onClose }: Props & { onClose: () => void }) {
  const tagging = useMutation({
    mutationFn: (form: FormData) => {
      const body = { ...selection, add: tagsIn(form), remove: form.getAll("remove").map(String) };
      return ask(api.POST("/api/personas/tag", { body }));
    },
    onSuccess: onClose,
  });
  return (
    <FormDialog
      title={`Tag ${plural(size, "persona")}`}
      lead="Tags help you find them. No agent sees one."
      onClose={onClose}
      verb="Save"
      work={tagging}
      draft="tag personas"
      onSubmit={tagging.mutateAsync}
    >
      <Field label="Tags to add">
        <Input name="tags" placeholder="Parted by commas" />
      </Field>
      {tags.length > 0 && (
        <fieldset className="mt-4">
          <legend className="mb-1.5 text-xs font-medium text-muted">Tags to remove</legend>
          <div className="flex flex-wrap gap-x-5 gap-y-1">
            {tags.map((tag) => (
              <Checkbox key={tag} name="remove" value={tag}>
                {tag}
              </Checkbox>
            ))}
          </div>
        </fieldset>
      )}
    </FormDialog>
  );
}

function CopyDialog({ selection, size, onShow, onClose }: Props & { onClose: () => void }) {
  const [to, setTo] = useDraft("copy personas", "");
  const copying = useAdding(
    () => ask(api.POST("/api/personas/copy", { body: { ...selection, to } })),
    (set) => {
      onClose();
      onShow(set);
    },
  );
  return (
    <FormDialog
      title={`Copy ${plural(size, "persona")}`}
      lead="Editing a copy leaves this set as it is."
      onClose={onClose}
      verb="Copy"
      work={copying}
      draft="copy personas"
      onSubmit={() => copying.mutateAsync()}
    >
      <SetNameField value={to} onChange={setTo} />
    </FormDialog>
  );
}

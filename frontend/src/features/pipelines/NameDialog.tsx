import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { Field, Input, textIn } from "@/components/ui/Field";
import { FormDialog } from "@/components/ui/FormDialog";

type Props = {
  title: string;
  lead: string;
  verb: string;
  suggested?: string;
  action: (name: string, form: FormData) => Promise<unknown>;
  onClose: () => void;
  children?: ReactNode;
};

/** Asks for a name, and does something with it. */
export function NameDialog({ title, lead, verb, suggested, action, onClose, children }: Props) {
  const act = useMutation({ mutationFn: (form: FormData) => action(textIn(form, "name"), form), onSuccess: onClose });
  return (
    <FormDialog
      title={title}
      lead={lead}
      onClose={onClose}
      verb={verb}
      work={act}
      draft={`${title}/${suggested}`}
      onSubmit={act.mutateAsync}
    >
      <Field label="Name">
        <Input name="name" required defaultValue={suggested} />
      </Field>
      {children}
    </FormDialog>
  );
}

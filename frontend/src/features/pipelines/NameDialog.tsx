import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/Button";
import { Dialog, DialogActions } from "@/components/ui/Dialog";
import { Field, Form, Input, textIn } from "@/components/ui/Field";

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
    <Dialog title={title} lead={lead} onClose={onClose}>
      <Form onSubmit={act.mutate}>
        <Field label="Name">
          <Input name="name" required defaultValue={suggested} />
        </Field>
        {children}
        <DialogActions error={act.error} onClose={onClose}>
          <Button type="submit" look="primary" busy={act.isPending}>
            {verb}
          </Button>
        </DialogActions>
      </Form>
    </Dialog>
  );
}

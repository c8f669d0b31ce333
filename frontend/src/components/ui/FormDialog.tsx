import type { ComponentProps } from "react";
import { Button } from "./Button";
import { Dialog, DialogActions } from "./Dialog";
import { Form, type Submission } from "./Field";

type Props = ComponentProps<typeof Dialog> &
  Submission &
  Pick<ComponentProps<"form">, "onChange" | "className"> & {
    verb: string;
    /** The mutation that submitting starts. */
    work: { error: Error | null; isPending: boolean };
    disabled?: boolean;
  };

/** A dialog that holds one form. `verb` is the label of its submit button. */
export function FormDialog({ title, lead, wide, onClose, verb, work, disabled, children, ...form }: Props) {
  return (
    <Dialog title={title} lead={lead} wide={wide} onClose={onClose}>
      <Form {...form}>
        {children}
        <DialogActions error={work.error} draft={form.draft} onClose={onClose}>
          <Button type="submit" look="primary" disabled={disabled} busy={work.isPending}>
            {verb}
          </Button>
        </DialogActions>
      </Form>
    </Dialog>
  );
}

import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { Button } from "./Button";
import { Dialog, DialogActions } from "./Dialog";

type Props = { title: string; verb: string; action: () => Promise<unknown>; onClose: () => void; children: ReactNode };

/** Asks before something that cannot be undone, and closes once it is done. */
export function Confirm({ title, verb, action, onClose, children }: Props) {
  const act = useMutation({ mutationFn: action, onSuccess: onClose });
  return (
    <Dialog title={title} lead={children} onClose={onClose}>
      <DialogActions error={act.error} onClose={onClose}>
        <Button look="danger" busy={act.isPending} onClick={() => act.mutate()}>
          {verb}
        </Button>
      </DialogActions>
    </Dialog>
  );
}

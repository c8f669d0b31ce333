import clsx from "clsx";
import { X } from "lucide-react";
import { Dialog as Radix } from "radix-ui";
import { type ReactNode, useRef, useState } from "react";
import { Button } from "./Button";
import { discardDraft, useResumedDraft } from "./draft";
import { isFocusLost } from "./focus";
import { ErrorNotice } from "./Notice";

type Props = { title: string; lead: ReactNode; wide?: boolean; onClose: () => void; children: ReactNode };

/**
 * A modal dialog, which is open for as long as it is rendered. When it closes, the focus returns to what opened it.
 * A click outside closes it only until something is entered, since a key or a chosen file cannot be kept as a draft.
 */
export function Dialog({ title, lead, wide, onClose, children }: Props) {
  const [opener] = useState(document.activeElement);
  const isEdited = useRef(false);
  return (
    <Radix.Root open onOpenChange={onClose}>
      <Radix.Portal>
        <Radix.Overlay className="fixed inset-0 z-40 flex items-start justify-center overflow-y-auto bg-[#0a100f]/50 p-4 sm:py-[8vh]">
          <Radix.Content
            className={clsx("card relative w-full p-6 shadow-float!", wide ? "max-w-3xl" : "max-w-lg")}
            onCloseAutoFocus={() => isFocusLost() && opener instanceof HTMLElement && opener.focus()}
            onChange={() => (isEdited.current = true)}
            onDrop={() => (isEdited.current = true)}
            onInteractOutside={(event) => isEdited.current && event.preventDefault()}
          >
            <Radix.Title className="pr-10 text-lg font-semibold tracking-tight">{title}</Radix.Title>
            <Radix.Description className="mt-1 mb-5 text-muted">{lead}</Radix.Description>
            {children}
            <Button look="quiet" icon={X} aria-label="Close" className="absolute top-4 right-4" onClick={onClose} />
          </Radix.Content>
        </Radix.Overlay>
      </Radix.Portal>
    </Radix.Root>
  );
}

type ActionsProps = { error: Error | null; draft?: string; onClose: () => void; children: ReactNode };

/** The bottom of a dialog: the error of its last action, a Cancel button that discards `draft`, and the action's button. */
export function DialogActions({ error, draft, onClose, children }: ActionsProps) {
  const isResumed = useResumedDraft(draft);
  const cancel = () => {
    onClose();
    if (draft) discardDraft(draft);
  };
  return (
    <div className="mt-5 flex flex-col gap-4">
      <ErrorNotice error={error} />
      <div className="flex items-center justify-end gap-2">
        {isResumed && <p className="grow text-xs text-muted">This is your unsent draft. Cancel discards it.</p>}
        <Button onClick={cancel}>Cancel</Button>
        {children}
      </div>
    </div>
  );
}

import { type ReactNode, useEffect, useId, useRef } from "react";

type Props = {
  title: string;
  verb: string;
  cancel?: string;
  onSubmit: (form: FormData) => void;
  onClose: () => void;
  children: ReactNode;
};

/** A modal dialog with a form. It is open for as long as it is rendered. */
export function PromptDialog({ title, verb, cancel = "Cancel", onSubmit, onClose, children }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  useEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog ref={dialog} aria-labelledby={titleId} onClose={onClose}>
      <form action={onSubmit}>
        <h2 id={titleId}>{title}</h2>
        {children}
        <div className="actions">
          <button type="button" className="plain" onClick={() => dialog.current?.close()}>
            {cancel}
          </button>
          <button type="submit" className="primary">
            {verb}
          </button>
        </div>
      </form>
    </dialog>
  );
}

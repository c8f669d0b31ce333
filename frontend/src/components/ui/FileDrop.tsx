import clsx from "clsx";
import { FileUp } from "lucide-react";
import { useState } from "react";

type Props = { accept: string; hint: string; file: File | undefined; onChange: (file: File) => void };

/** Takes one file, chosen or dropped. */
export function FileDrop({ accept, hint, file, onChange }: Props) {
  const [over, setOver] = useState(false);
  return (
    <label
      onDragOver={(event) => {
        event.preventDefault();
        setOver(true);
      }}
      onDragLeave={() => setOver(false)}
      onDrop={(event) => {
        event.preventDefault();
        setOver(false);
        const [dropped] = event.dataTransfer.files;
        if (dropped) onChange(dropped);
      }}
      className={clsx(
        "flex cursor-pointer items-center gap-3 rounded-xl border border-dashed px-4 outline-offset-2 outline-accent has-focus-visible:outline-2",
        over ? "border-accent bg-accent-soft" : "border-line-strong hover:bg-sunken",
        file ? "py-3" : "py-8",
      )}
    >
      <FileUp className="text-muted" />
      <span>
        <span className="block font-medium">{file?.name ?? "Choose a file, or drop it here"}</span>
        <span className="block text-xs text-muted">{file ? "Choose another file" : hint}</span>
      </span>
      <input
        type="file"
        accept={accept}
        className="sr-only"
        // Clearing the value makes the browser report a change even if the user chooses the same file again.
        onClick={({ currentTarget }) => {
          currentTarget.value = "";
        }}
        onChange={({ target }) => target.files?.[0] && onChange(target.files[0])}
      />
    </label>
  );
}

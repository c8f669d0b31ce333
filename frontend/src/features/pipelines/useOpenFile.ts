import { useEffect, useSyncExternalStore } from "react";
import { OpenFile } from "./OpenFile";
import type { LibraryFile } from "./queries";

/** Opens a stored file for editing, and gives the undo keys to its history. */
export function useOpenFile(stored: LibraryFile) {
  const file = OpenFile.of(stored);
  const state = useSyncExternalStore(file.subscribe, () => file.state);

  // A change that came during a save is followed once that has moved the base.
  useEffect(() => file.syncWith(stored), [file, stored, state.base]);

  useEffect(() => {
    const onKey = (event: KeyboardEvent) => {
      const key = event.key.toLowerCase();
      const ownsUndo = (event.target as Element).closest("[role=dialog], [data-own-undo]");
      if (!(event.ctrlKey || event.metaKey) || event.altKey || ownsUndo || !["z", "y", "s"].includes(key)) return;
      event.preventDefault();
      if (key === "s") void file.save();
      else if (key === "y" || event.shiftKey) file.redo();
      else file.undo();
    };
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, [file]);

  return [file, state] as const;
}

import { useEffect, useSyncExternalStore } from "react";
import { OpenFile } from "./OpenFile";
import type { LibraryFile } from "./queries";

/** Opens a stored file for editing, and binds the keys for undo, redo and save to it. */
export function useOpenFile(stored: LibraryFile) {
  const file = OpenFile.of(stored);
  const state = useSyncExternalStore(file.subscribe, () => file.state);

  // `syncWith` ignores reads during a save, so this runs again when the save has changed `base`.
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

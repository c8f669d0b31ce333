import { api, ask } from "@/api/client";
import { mergeEdits } from "./merge";
import { byPath, type LibraryFile, readFile } from "./queries";
import { reverted, type Splice, spliceBetween } from "./splice";
import { parse } from "./yamlEdit";

const saveDelayMs = 400;
const undoGroupMs = 1500;
const maxUndos = 200;

/** The part of a file's state that is kept in session storage, so that it survives a reload of the page. */
type SessionState = {
  /** The text in the editor. */
  text: string;
  /** The text that the server has, as far as this page knows. */
  saved: string;
  /** The version number of `saved`. The server refuses a save whose base is not its latest version. */
  base: number;
  /** The changes that undo and redo would revert, with the next one last. */
  past: Splice[];
  future: Splice[];
  /** A text that lost a conflict. The next save puts it into the file's history. */
  setAside?: string;
};

type FileState = SessionState & {
  /** Why the last save failed. */
  error?: Error;
  /** Another window has changed the same part, so nothing is saved until the user chooses between the two texts. */
  inConflict: boolean;
};

/** A file in an editor: its text, its undo history, and the saves that follow each edit. */
export class OpenFile {
  private static readonly all = new Map<string, OpenFile>();

  /** Returns the one instance for a file. It outlives the screen, so that a save still happens after the user leaves. */
  static of(file: LibraryFile) {
    const open = OpenFile.all.get(file.path) ?? new OpenFile(file);
    OpenFile.all.set(file.path, open);
    return open;
  }

  readonly path: string;
  state: FileState;

  private readonly listeners = new Set<() => void>();
  /** Each save waits for the one before it, because it needs the version number which that one returns. */
  private saveQueue = Promise.resolve();
  private isSaving = false;
  private saveTimer?: number;
  private lastEdit = { field: "", time: 0 };

  private constructor({ path, text, version }: LibraryFile) {
    this.path = path;
    const kept: SessionState | null = JSON.parse(sessionStorage.getItem(path) ?? "null");
    const fresh = { text, saved: text, base: version, past: [], future: [] };
    // The kept state is newer than the stored file if a backup was restored since. It is then of no use.
    this.state = { ...(kept && kept.base <= version ? kept : fresh), inConflict: false };
    addEventListener("pagehide", () => this.keepInSession());
    document.addEventListener("visibilitychange", () => document.hidden && this.save());
  }

  subscribe = (listener: () => void) => {
    this.listeners.add(listener);
    return () => void this.listeners.delete(listener);
  };

  /** Replaces the text. Edits that name the same field and follow each other closely are undone as one. */
  edit = (text: string, field = "") => {
    if (text === this.state.text) return;
    const time = Date.now();
    const continues = field !== "" && field === this.lastEdit.field && time - this.lastEdit.time < undoGroupMs;
    const past = [...this.state.past];
    const continued = continues ? past.pop() : undefined;
    const before = continued ? reverted(this.state.text, continued) : this.state.text;
    // If the user has deleted all that she typed, there is nothing to undo and nothing to continue.
    const isUnchanged = before === text;
    if (!isUnchanged) past.push(spliceBetween(before, text));
    this.lastEdit = { field: isUnchanged ? "" : field, time };
    this.set({ text, past: past.slice(-maxUndos), future: [] });
    this.saveSoon();
  };

  undo = () => this.revertLast("past", "future");
  redo = () => this.revertLast("future", "past");

  /** Saves now. With a note, the text becomes a version of its own in the file's history. */
  save = (note?: string) => {
    clearTimeout(this.saveTimer);
    this.saveQueue = this.saveQueue.then(() => this.send(note));
    return this.saveQueue;
  };

  /** Saves, and throws unless the stored file now holds the text. */
  async flush() {
    await this.save();
    if (this.state.text !== this.state.saved) throw this.state.error ?? new Error("The file is not saved yet.");
  }

  /** Takes in the latest read of the stored file. An unsaved edit is merged with it, or else is a conflict. */
  syncWith(stored: LibraryFile) {
    const { text, saved, base, setAside } = this.state;
    if (this.isSaving || stored.version < base) return;
    if (stored.version === base && stored.text === saved) {
      // The stored file is unchanged. An edit from before a reload may still have to be saved.
      if ((text !== saved || setAside) && !this.state.error) this.saveSoon();
      return;
    }
    const merged = this.mergedWith(stored.text);
    if (merged === undefined) return this.set({ inConflict: true });
    // The steps of undo are places in the old text, and mean nothing in another.
    if (merged !== text) this.set({ text: merged, past: [], future: [] });
    this.setBase(stored);
    this.saveSoon();
  }

  /** Ends a conflict. Neither text is lost, because the file's history keeps the other. */
  resolveConflict(theirs: LibraryFile, winner: "mine" | "theirs") {
    this.setBase(theirs);
    if (winner === "mine") return void this.save("Kept over another window's changes");
    this.set({ setAside: this.state.text });
    this.edit(theirs.text);
    void this.save();
  }

  /** Drops the state of a file that was deleted or renamed, so that no pending save brings it back. */
  forget() {
    this.state = { ...this.state, saved: this.state.text, setAside: undefined };
    OpenFile.all.delete(this.path);
    sessionStorage.removeItem(this.path);
  }

  /** Returns the text with both this window's unsaved edit and another's, or undefined if they overlap. */
  private mergedWith(theirs: string) {
    const { text, saved } = this.state;
    if (text === saved || text === theirs) return theirs;
    if (theirs === saved) return text;
    const merged = mergeEdits(saved, text, theirs);
    // Two windows that add the same key on different lines overlap too, and make the YAML invalid.
    return merged && this.path.endsWith(".yaml") && parse(merged).errors.length > 0 ? undefined : merged;
  }

  /** Reverts the last change of one list, and adds its opposite to the other. */
  private revertLast(from: "past" | "future", to: "past" | "future") {
    const last = this.state[from].at(-1);
    if (!last) return;
    const opposite = { at: last.at, removed: last.added, added: last.removed };
    this.lastEdit.field = "";
    this.set({
      text: reverted(this.state.text, last),
      [from]: this.state[from].slice(0, -1),
      [to]: [...this.state[to], opposite],
    });
    this.saveSoon();
  }

  private saveSoon() {
    clearTimeout(this.saveTimer);
    this.saveTimer = window.setTimeout(this.save, saveDelayMs);
  }

  /** Records what the server has now, which ends any error or conflict. */
  private setBase({ text, version }: Pick<LibraryFile, "text" | "version">) {
    this.set({ saved: text, base: version, error: undefined, inConflict: false });
  }

  private set(next: Partial<FileState>) {
    this.state = { ...this.state, ...next };
    for (const listener of this.listeners) listener();
  }

  private keepInSession() {
    if (OpenFile.all.get(this.path) !== this) return;
    const { text, saved, base, past, future, setAside } = this.state;
    // If the new state is too large to store, an older one must not come back in its place.
    sessionStorage.removeItem(this.path);
    sessionStorage.setItem(this.path, JSON.stringify({ text, saved, base, past, future, setAside }));
  }

  private async send(note?: string): Promise<void> {
    const { text, saved, base, inConflict, setAside } = this.state;
    if (inConflict || (text === saved && !note && !setAside)) return;
    this.isSaving = true;
    const body = { text, base, note, set_aside: setAside };
    const request = api.PUT("/api/library/file", { ...byPath(this.path), body });
    let newer: LibraryFile | undefined;
    try {
      const { version } = await ask(request);
      this.set({ setAside: undefined });
      this.setBase({ text, version });
    } catch (error) {
      const reply = await request.catch(() => undefined);
      if (reply?.response.status === 409) newer = await readFile(this.path).catch(() => undefined);
      if (!newer || newer.version <= base) this.set({ error: error as Error });
    }
    this.isSaving = false;
    if (!newer || newer.version <= base) return;
    this.syncWith(newer);
    return this.send(note);
  }
}

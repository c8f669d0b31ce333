import { api, ask } from "@/api/client";
import { byPath, type LibraryFile } from "./queries";
import { reverted, type Splice, spliceBetween } from "./splice";

const saveAfter = 400;
const longestPause = 1500;
const mostUndos = 200;

/** What outlives a reload of the page. */
type Kept = { text: string; saved: string; base: number; past: Splice[]; future: Splice[] };

type FileState = Kept & { error?: Error; overtaken?: boolean };

/** A file in an editor: its text, its undo history, and the saves that follow each edit. */
export class OpenFile {
  private static readonly all = new Map<string, OpenFile>();

  /** One for each file, so that leaving a screen cuts no save short. */
  static of(file: LibraryFile) {
    const open = OpenFile.all.get(file.path) ?? new OpenFile(file);
    OpenFile.all.set(file.path, open);
    return open;
  }

  readonly path: string;
  state: FileState;

  private readonly listeners = new Set<() => void>();
  private saves = Promise.resolve();
  private saving = false;
  private timer?: number;
  private burst = { of: "", at: 0 };

  private constructor({ path, text, version }: LibraryFile) {
    this.path = path;
    const kept: Kept | null = JSON.parse(sessionStorage.getItem(path) ?? "null");
    this.state = kept && kept.base <= version ? kept : { text, saved: text, base: version, past: [], future: [] };
    addEventListener("pagehide", () => this.keep());
    document.addEventListener("visibilitychange", () => document.hidden && this.save());
  }

  subscribe = (listener: () => void) => {
    this.listeners.add(listener);
    return () => void this.listeners.delete(listener);
  };

  /** Edits of one thing that follow each other closely, such as typing in a field, are undone as one. */
  edit = (text: string, of = "") => {
    if (text === this.state.text) return;
    const [past, now] = [this.state.past.slice(-mostUndos), Date.now()];
    const last = of && of === this.burst.of && now - this.burst.at < longestPause && past.pop();
    const before = last ? reverted(this.state.text, last) : this.state.text;
    this.change({ text, past: [...past, spliceBetween(before, text)], future: [] });
    this.burst = { of, at: now };
  };

  undo = () => this.travel("past", "future");
  redo = () => this.travel("future", "past");

  /** Saves now. With a note, the text becomes a version of its own. */
  save = (note?: string) => {
    clearTimeout(this.timer);
    this.saves = this.saves.then(() => this.send(note));
    return this.saves;
  };

  /** Saves, and throws unless the stored file now holds the text. */
  async flush() {
    await this.save();
    if (this.state.text !== this.state.saved) throw this.state.error ?? new Error("The file is not saved yet.");
  }

  /** Follows the stored file, unless that would lose an edit. */
  follow(stored: LibraryFile) {
    const { text, saved, base } = this.state;
    if (this.saving || stored.version < base) return;
    if (stored.version === base && stored.text === saved) {
      if (text !== saved && !this.state.error) this.change({});
    } else if (stored.text === text) {
      this.set({ saved: text, base: stored.version, error: undefined, overtaken: false });
    } else if (text === saved) {
      this.set({ text: stored.text, saved: stored.text, base: stored.version, past: [], future: [] });
    } else {
      this.set({ overtaken: true });
    }
  }

  /** Settles a clash. The text that loses stays within reach: theirs in the history, and mine by undo. */
  settle(theirs: LibraryFile, winner: "mine" | "theirs") {
    this.set({ saved: theirs.text, base: theirs.version, error: undefined, overtaken: false });
    if (winner === "mine") void this.save("Kept over another window's changes");
    else this.edit(theirs.text);
  }

  /** For a file that was deleted or renamed. */
  forget() {
    this.state = { ...this.state, saved: this.state.text };
    OpenFile.all.delete(this.path);
    sessionStorage.removeItem(this.path);
  }

  private travel(from: "past" | "future", to: "past" | "future") {
    const last = this.state[from].at(-1);
    if (!last) return;
    const back = { at: last.at, removed: last.added, added: last.removed };
    this.change({
      text: reverted(this.state.text, last),
      [from]: this.state[from].slice(0, -1),
      [to]: [...this.state[to], back],
    });
    this.burst.of = "";
  }

  private change(next: Partial<FileState>) {
    this.set(next);
    clearTimeout(this.timer);
    this.timer = window.setTimeout(this.save, saveAfter);
  }

  private set(next: Partial<FileState>) {
    this.state = { ...this.state, ...next };
    for (const listener of this.listeners) listener();
  }

  private keep() {
    if (OpenFile.all.get(this.path) !== this) return;
    const { text, saved, base, past, future } = this.state;
    // If the new state is too large to keep, an older one must not come back in its place.
    sessionStorage.removeItem(this.path);
    sessionStorage.setItem(this.path, JSON.stringify({ text, saved, base, past, future }));
  }

  private async send(note?: string) {
    const { text, saved, base, overtaken } = this.state;
    if (overtaken || (text === saved && !note)) return;
    this.saving = true;
    const request = api.PUT("/api/library/file", { ...byPath(this.path), body: { text, base, note } });
    try {
      const { version } = await ask(request);
      this.set({ saved: text, base: version, error: undefined });
    } catch (error) {
      const answer = await request.catch(() => undefined);
      this.set({ error: error as Error, overtaken: answer?.response.status === 409 });
    }
    this.saving = false;
  }
}

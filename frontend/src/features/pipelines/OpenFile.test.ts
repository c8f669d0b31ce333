import { setMaxListeners } from "node:events";
import fc from "fast-check";
import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import type { LibraryFile } from "./queries";

const path = "PROMPT.md";

/** The server's side of saving a file: it refuses a save that is based on an older version than its own. */
class Server {
  file = { path, text: "first", version: 1 } as LibraryFile;
  saves: { text: string; base: number; note?: string; set_aside?: string }[] = [];
  isDown = false;
  /** Each reply waits for this. */
  delay = Promise.resolve();

  fetch = async (request: Request) => {
    if (this.isDown) throw new TypeError("Failed to fetch");
    if (request.method === "GET") return Response.json(this.file);
    const save = await request.json();
    this.saves.push(save);
    const isStale = save.base !== this.file.version;
    if (!isStale) this.store(save.text);
    const reply = isStale ? Response.json({ detail: "changed elsewhere" }, { status: 409 }) : Response.json(this.file);
    await this.delay;
    return reply;
  };

  store(text: string) {
    this.file = { ...this.file, text, version: this.file.version + 1 };
    return this.file;
  }

  holdReplies() {
    let release = () => {};
    this.delay = new Promise((resolve) => {
      release = resolve;
    });
    return release;
  }
}

let server: Server;
let session: Map<string, string>;
let page: EventTarget & { hidden?: boolean };

/** Loads the module afresh, as a load of the page does, and opens the server's file. Session storage stays. */
async function loadPage() {
  vi.clearAllTimers();
  vi.resetModules();
  page = new EventTarget();
  setMaxListeners(0, page); // a property test opens hundreds of files
  vi.stubGlobal("document", page);
  vi.stubGlobal("addEventListener", page.addEventListener.bind(page));
  const { OpenFile } = await import("./OpenFile");
  return { OpenFile, file: OpenFile.of(server.file) };
}

function reloadPage() {
  page.dispatchEvent(new Event("pagehide"));
  return loadPage();
}

/** Lets time pass, and lets the requests that this starts come to their end. */
async function wait(milliseconds: number) {
  await vi.advanceTimersByTimeAsync(milliseconds);
  await new Promise(setImmediate);
}

beforeEach(() => {
  server = new Server();
  session = new Map();
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout", "Date"] });
  vi.stubGlobal("window", globalThis);
  vi.stubGlobal("fetch", server.fetch);
  // A browser resolves a request's path against the page's address.
  vi.stubGlobal(
    "Request",
    class extends Request {
      constructor(url: string, init: RequestInit) {
        super(new URL(url, "http://turnout.test"), init);
      }
    },
  );
  vi.stubGlobal("sessionStorage", {
    getItem: (key: string) => session.get(key) ?? null,
    setItem: (key: string, value: string) => session.set(key, value),
    removeItem: (key: string) => session.delete(key),
  });
});

afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllGlobals();
});

describe("saving", () => {
  test("a burst of typing is saved once, after a pause", async () => {
    const { file } = await loadPage();
    for (const text of ["a", "ab", "abc"]) {
      file.edit(text, "text");
      await wait(300);
    }
    expect(server.saves).toEqual([]);
    await wait(100);
    expect(server.saves).toEqual([{ text: "abc", base: 1 }]);
    expect(file.state).toMatchObject({ saved: "abc", base: 2 });
  });

  test("an edit made during a save is saved next, on the version that the save made", async () => {
    const { file } = await loadPage();
    const release = server.holdReplies();
    file.edit("one");
    await wait(400);
    file.edit("two");
    await wait(400);
    expect(server.saves).toHaveLength(1);
    release();
    await wait(0);
    expect(server.saves.at(-1)).toEqual({ text: "two", base: 2 });
    expect(file.state).toMatchObject({ text: "two", saved: "two", inConflict: false });
  });

  test("an unchanged text is sent only with a note", async () => {
    const { file } = await loadPage();
    await file.save();
    await file.save("Put to use");
    expect(server.saves).toEqual([{ text: "first", base: 1, note: "Put to use" }]);
  });

  test("hiding the page saves without the pause", async () => {
    const { file } = await loadPage();
    file.edit("typed");
    page.hidden = true;
    page.dispatchEvent(new Event("visibilitychange"));
    await wait(0);
    expect(server.file.text).toBe("typed");
  });

  test("a failed save keeps the text, is no conflict, and can be tried again", async () => {
    const { file } = await loadPage();
    server.isDown = true;
    file.edit("typed");
    await expect(file.flush()).rejects.toThrow("Turnout does not answer");
    expect(file.state).toMatchObject({ text: "typed", saved: "first", inConflict: false });
    server.isDown = false;
    await file.flush();
    expect(server.file.text).toBe("typed");
    expect(file.state.error).toBeUndefined();
  });

  test("a deleted file is neither saved again nor remembered", async () => {
    const { file, OpenFile } = await loadPage();
    file.edit("typed");
    file.forget();
    await wait(400);
    expect(server.saves).toEqual([]);
    page.dispatchEvent(new Event("pagehide"));
    expect(OpenFile.of(server.file).state.text).toBe("first");
  });
});

describe("undo", () => {
  test("typing in one field is undone as one edit, until a pause or another field", async () => {
    const { file } = await loadPage();
    file.edit("a", "name");
    file.edit("ab", "name");
    await wait(1500);
    file.edit("abc", "name");
    file.edit("abc!", "reason");
    file.edit("abc!1");
    file.edit("abc!12");
    const texts = [];
    while (file.state.past.length > 0) {
      file.undo();
      texts.push(file.state.text);
    }
    expect(texts).toEqual(["abc!1", "abc!", "abc", "ab", "first"]);
  });

  test("an edit after an undo is a step of its own, and leaves nothing to redo", async () => {
    const { file } = await loadPage();
    file.edit("kept");
    file.edit("undone", "text");
    file.undo();
    file.edit("other", "text");
    file.redo();
    expect(file.state.text).toBe("other");
    file.undo();
    expect(file.state.text).toBe("kept");
  });

  test("an undo is saved", async () => {
    const { file } = await loadPage();
    file.edit("typed");
    await file.flush();
    file.undo();
    await wait(400);
    expect(server.file.text).toBe("first");
  });

  test("the history keeps the last 200 edits", async () => {
    const { file } = await loadPage();
    for (let n = 1; n <= 300; n++) file.edit(`edit ${n}`);
    for (let n = 1; n <= 300; n++) file.undo();
    expect(file.state.text).toBe("edit 100");
  });

  test("any edits can be undone to the first text and redone to the last", async () => {
    const { OpenFile } = await loadPage();
    const edit = fc.tuple(fc.string({ unit: fc.constantFrom("a", "b", "\n", "😀") }), fc.constantFrom("", "x", "y"));
    fc.assert(
      fc.property(fc.array(edit, { minLength: 1 }), (edits) => {
        const file = OpenFile.of(server.file);
        for (const [text, field] of edits) file.edit(text, field);
        for (const _ of edits) file.undo();
        expect(file.state.text).toBe("first");
        for (const _ of edits) file.redo();
        expect(file.state.text).toBe(edits.at(-1)?.[0]);
        file.forget();
      }),
    );
  });

  test("typing that ends where it began leaves no step that undoes nothing", async () => {
    const { file } = await loadPage();
    file.edit("second");
    file.edit("second!", "text");
    file.edit("second", "text");
    file.edit("second?", "text");
    file.undo();
    expect(file.state.text).toBe("second");
    file.edit("second!", "text");
    file.edit("second", "text");
    file.undo();
    expect(file.state.text).toBe("first");
  });
});

describe("a change in another window", () => {
  test("is shown where nothing is unsaved, and ends the undo history", async () => {
    const { file } = await loadPage();
    file.edit("mine");
    await file.flush();
    file.syncWith(server.store("theirs"));
    file.undo();
    expect(file.state).toMatchObject({ text: "theirs", saved: "theirs", base: 3 });
  });

  test("is never overwritten, whether the page or the server notices it first", async () => {
    for (const isNoticed of [true, false]) {
      const { file } = await loadPage();
      file.edit(`mine ${isNoticed}`);
      const theirs = server.store(`theirs ${isNoticed}`);
      if (isNoticed) file.syncWith(theirs);
      await expect(file.flush()).rejects.toThrow();
      expect(file.state).toMatchObject({ text: `mine ${isNoticed}`, inConflict: true });
      expect(server.file).toEqual(theirs);
    }
  });

  test("is no conflict when both windows have the same text", async () => {
    const { file } = await loadPage();
    file.edit("same");
    file.syncWith(server.store("same"));
    await wait(400);
    expect(file.state).toMatchObject({ base: 2, inConflict: false });
    expect(server.saves).toEqual([]);
  });

  test("is not confused with this window's own save, or with an older read", async () => {
    const { file } = await loadPage();
    const older = server.file;
    const release = server.holdReplies();
    file.edit("one");
    await wait(400);
    file.edit("two");
    file.syncWith(server.file);
    expect(file.state.inConflict).toBeFalsy();
    release();
    await file.flush();
    file.syncWith(older);
    expect(file.state).toMatchObject({ text: "two", base: 3 });
  });

  async function fileInConflict() {
    const { file } = await loadPage();
    file.edit("mine");
    file.syncWith(server.store("theirs"));
    return file;
  }

  test("stops all saving until the user has chosen", async () => {
    const file = await fileInConflict();
    file.edit("mine, and more");
    await wait(400);
    expect(server.saves).toEqual([]);
  });

  test("gives way to mine as a version of its own", async () => {
    const file = await fileInConflict();
    file.resolveConflict(server.file, "mine");
    await wait(0);
    expect(server.saves).toEqual([{ text: "mine", base: 2, note: "Kept over another window's changes" }]);
  });

  test("can be taken, and both the history and undo then have mine", async () => {
    const file = await fileInConflict();
    file.resolveConflict(server.file, "theirs");
    await file.flush();
    expect(server.saves).toEqual([{ text: "theirs", base: 2, set_aside: "mine" }]);
    file.undo();
    await file.flush();
    expect(server.file.text).toBe("mine");
  });

  test("can be taken while the other window types on, and mine still reaches the history", async () => {
    const file = await fileInConflict();
    const seen = server.file;
    server.store("theirs, and one more key");
    file.resolveConflict(seen, "theirs");
    await file.flush();
    expect(server.saves.at(-1)).toEqual({ text: "theirs, and one more key", base: 3, set_aside: "mine" });
  });

  test("is merged with an edit of another line, whether the page or the server notices it first", async () => {
    for (const isNoticed of [true, false]) {
      server.store("a\nb\n");
      const { file } = await loadPage();
      file.edit("mine\nb\n");
      const theirs = server.store("a\ntheirs\n");
      if (isNoticed) file.syncWith(theirs);
      await file.flush();
      expect(server.file.text).toBe("mine\ntheirs\n");
    }
  });

  test("is a conflict if both add the same key, though on different lines", async () => {
    server.file = { ...server.file, path: "pipelines/p.yaml", text: "a: 1\nb: 2\n" };
    const { file } = await loadPage();
    file.edit("c: 3\na: 1\nb: 2\n");
    file.syncWith(server.store("a: 1\nb: 2\nc: 4\n"));
    expect(file.state.inConflict).toBe(true);
  });

  test("is no longer a conflict once my edit is undone", async () => {
    const file = await fileInConflict();
    file.undo();
    file.syncWith(server.store("theirs again"));
    file.edit("theirs again, and mine");
    await file.flush();
    expect(server.file.text).toBe("theirs again, and mine");
  });
});

describe("a reload", () => {
  test("keeps an unsaved edit and its history, and saves it", async () => {
    (await loadPage()).file.edit("typed");
    const { file } = await reloadPage();
    file.syncWith(server.file);
    await wait(400);
    expect(server.file.text).toBe("typed");
    file.undo();
    expect(file.state.text).toBe("first");
  });

  test("drops what it kept if the stored file is older, as after restoring a backup", async () => {
    const { file } = await loadPage();
    const backup = server.file;
    file.edit("typed");
    await file.flush();
    server.file = backup;
    expect((await reloadPage()).file.state).toMatchObject({ text: "first", base: 1, past: [] });
  });
});

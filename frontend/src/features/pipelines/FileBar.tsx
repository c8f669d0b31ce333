/** The controls that every editor of a library file has: save status, undo, history and deletion. */

import { Link, useNavigate } from "@tanstack/react-router";
import { HistoryIcon, Redo2, Undo2 } from "lucide-react";
import { useState } from "react";
import { api, ask } from "@/api/client";
import { TextDiff } from "@/components/trace/TextDiff";
import { Badge } from "@/components/ui/Badge";
import { Button } from "@/components/ui/Button";
import { Confirm } from "@/components/ui/Confirm";
import { Disclosure } from "@/components/ui/Disclosure";
import { Notice } from "@/components/ui/Notice";
import { History } from "./History";
import type { OpenFile } from "./OpenFile";
import { byPath, type LibraryFile } from "./queries";

export function OriginBadge({ origin }: { origin: LibraryFile["origin"] }) {
  return origin === "own" ? null : (
    <Badge tone={origin === "edited" ? "accent" : "neutral"}>
      {origin === "edited" ? "Built in, edited" : "Built in"}
    </Badge>
  );
}

export function BackToPipelines() {
  return (
    <Link to="/pipelines" activeOptions={{ exact: true }} className="link">
      Pipelines
    </Link>
  );
}

export function SaveState({ file, stored }: { file: OpenFile; stored: LibraryFile }) {
  const { text, saved, error, inConflict } = file.state;
  return (
    <>
      <BackToPipelines />
      <OriginBadge origin={stored.origin} />
      <span role="status" className="text-xs">
        {text === saved ? "Saved" : error || inConflict ? "Not saved" : "Saving…"}
      </span>
    </>
  );
}

export function HistoryButtons({ file }: { file: OpenFile }) {
  const [open, setOpen] = useState(false);
  const { past, future } = file.state;
  // The buttons are dimmed and not disabled, because a button that becomes disabled loses the focus.
  const dimmed = "aria-disabled:opacity-50";
  return (
    <div className="flex">
      <Button
        look="quiet"
        icon={Undo2}
        data-repeats
        aria-label="Undo"
        title="Undo (Ctrl+Z)"
        aria-disabled={past.length === 0}
        className={dimmed}
        onClick={file.undo}
      />
      <Button
        look="quiet"
        icon={Redo2}
        data-repeats
        aria-label="Redo"
        title="Redo (Ctrl+Shift+Z)"
        aria-disabled={future.length === 0}
        className={dimmed}
        onClick={file.redo}
      />
      <Button look="quiet" icon={HistoryIcon} onClick={() => setOpen(true)}>
        History
      </Button>
      {open && <History file={file} onClose={() => setOpen(false)} />}
    </div>
  );
}

/** Says why the text is not saved, and offers what the user can do about it. */
export function SaveProblem({ file, stored }: { file: OpenFile; stored: LibraryFile }) {
  const { text, saved, error, inConflict } = file.state;
  if (inConflict) {
    const choices = (
      <>
        <Button onClick={() => file.resolveConflict(stored, "mine")}>Keep mine</Button>
        <Button onClick={() => file.resolveConflict(stored, "theirs")}>Take theirs</Button>
      </>
    );
    return (
      <Notice tone="warn" title="Another window changed the same part, so your edit is not saved" actions={choices}>
        <p>History keeps the text that you do not choose.</p>
        <Disclosure summary="See how theirs and yours differ">
          <TextDiff label="Theirs is struck out, and yours is underlined" from={stored.text} to={text} />
        </Disclosure>
      </Notice>
    );
  }
  if (!error || text === saved) return null;
  return (
    <Notice
      tone="danger"
      title="Your edit is not saved"
      actions={<Button onClick={() => file.save()}>Try again</Button>}
    >
      {error.message}
    </Notice>
  );
}

export function DeleteFile({ file, name, onClose }: { file: OpenFile; name: string; onClose: () => void }) {
  const navigate = useNavigate();
  const erase = async () => {
    await file.save();
    await ask(api.DELETE("/api/library/file", byPath(file.path)));
    await navigate({ to: "/pipelines" });
    file.forget();
  };
  return (
    <Confirm title={`Delete ${name}?`} verb="Delete" action={erase} onClose={onClose}>
      Its history goes with it. Past runs keep what they ran on.
    </Confirm>
  );
}

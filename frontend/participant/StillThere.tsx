import { useEffect, useEffectEvent, useState } from "react";
import { PromptDialog } from "./PromptDialog";

const askAfterMs = 2 * 60_000;
const answerWithinMs = 60_000;
const signsOfLife = ["pointermove", "pointerdown", "keydown", "wheel"];

/** Notices that a lab's participant has walked away, so that the next person cannot go on as her or erase her. */
export function StillThere({ onGone }: { onGone: () => void }) {
  const [asking, setAsking] = useState(false);
  const leave = () => {
    setAsking(false);
    onGone();
  };
  const timeUp = useEffectEvent(leave);
  useEffect(() => {
    if (asking) {
      const timer = setTimeout(timeUp, answerWithinMs);
      return () => clearTimeout(timer);
    }
    let timer: number | undefined;
    const wait = () => {
      clearTimeout(timer);
      timer = window.setTimeout(() => setAsking(true), askAfterMs);
    };
    wait();
    for (const sign of signsOfLife) addEventListener(sign, wait);
    return () => {
      clearTimeout(timer);
      for (const sign of signsOfLife) removeEventListener(sign, wait);
    };
  }, [asking]);
  if (!asking) return null;
  return (
    <PromptDialog
      title="Are you still there?"
      cancel="I am still here"
      verb="I am a new participant"
      onClose={() => setAsking(false)}
      onSubmit={leave}
    >
      <p>If nobody answers within a minute, the study starts afresh for the next person.</p>
    </PromptDialog>
  );
}

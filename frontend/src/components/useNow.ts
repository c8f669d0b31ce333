import { useEffect, useState } from "react";
import { useIsAnswering } from "@/api/answering";

const wholeSecond = () => Math.floor(Date.now() / 1000) * 1000;

/** Returns the time in milliseconds, and renders again at each whole second, so that all clocks on a page agree. */
export function useNow() {
  const [now, setNow] = useState(wholeSecond);
  const isAnswering = useIsAnswering();
  useEffect(() => {
    if (!isAnswering) return; // the calls that the clocks time have ended with the server
    const timer = setInterval(() => setNow(wholeSecond()), 100);
    return () => clearInterval(timer);
  }, [isAnswering]);
  return now;
}

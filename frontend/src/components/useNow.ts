import { useEffect, useState } from "react";

const wholeSecond = () => Math.floor(Date.now() / 1000) * 1000;

/** Returns the time in milliseconds, and renders again at each whole second, so that all clocks on a page agree. */
export function useNow() {
  const [now, setNow] = useState(wholeSecond);
  useEffect(() => {
    const timer = setInterval(() => setNow(wholeSecond()), 100);
    return () => clearInterval(timer);
  }, []);
  return now;
}

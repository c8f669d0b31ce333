import { type PlotOptions, plot } from "@observablehq/plot";
import { useLayoutEffect, useRef } from "react";
import { useSize } from "@/components/useSize";

type Props = {
  /** What the chart shows, for those who cannot see it. */
  label: string;
  height: number;
  options: PlotOptions;
};

/** Draws an Observable Plot in the app's colours, as wide as its container. */
export function Chart({ label, height, options }: Props) {
  const [measured, { width }] = useSize();
  const holder = useRef<HTMLDivElement>(null);

  useLayoutEffect(() => {
    if (width === 0) return;
    const style = "font: inherit; overflow: visible; --plot-background: var(--color-surface)";
    const drawn = plot({ width, height, style, ...options });
    holder.current?.append(drawn);
    return () => drawn.remove();
  }, [width, height, options]);

  return (
    <div ref={measured} role="img" aria-label={label} style={{ minHeight: height }} className="print:min-h-0!">
      <div ref={holder} aria-hidden className="text-xs text-muted tabular-nums" />
    </div>
  );
}

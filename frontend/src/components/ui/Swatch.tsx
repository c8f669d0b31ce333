const seriesColors = 6;

export const seriesColor = (index: number) => `var(--color-series-${(index % seriesColors) + 1})`;

export function Swatch({ color, opacity }: { color: string; opacity?: number }) {
  return <span className="inline-block size-2.5 shrink-0 rounded-[3px]" style={{ background: color, opacity }} />;
}

type Bar = { label: string; size: number; figure: string; note?: string };

/** Named figures, each with a bar for its share of the whole. */
export function Bars({ bars, whole }: { bars: Bar[]; whole: number }) {
  return (
    <ul className="grid grid-cols-[auto_minmax(2rem,1fr)_auto] items-center gap-x-4 gap-y-1.5">
      {bars.map(({ label, size, figure, note }) => (
        <li key={label} className="col-span-3 grid grid-cols-subgrid items-center">
          <span>{label}</span>
          <span aria-hidden className="h-2 rounded-full bg-sunken">
            <span className="block h-2 rounded-full bg-series-1" style={{ width: `${(100 * size) / (whole || 1)}%` }} />
          </span>
          <span className="tabular-nums">
            <span className="font-semibold">{figure}</span>
            {note && <span className="text-muted"> · {note}</span>}
          </span>
        </li>
      ))}
    </ul>
  );
}

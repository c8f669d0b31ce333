/** The options of a select that picks a measure. */
export function MeasureOptions({ measures }: { measures: { name: string; label: string }[] }) {
  return measures.map(({ name, label }) => (
    <option key={name} value={name}>
      {label}
    </option>
  ));
}

import type { Section } from "./server";

type Line = Section["lines"][number];

export function SheetView({ name, sheet }: { name: string; sheet: Section[] }) {
  return (
    <div className="sheet">
      <h2>{name}</h2>
      {sheet.map(({ heading, lines }, at) => (
        <div key={at}>
          {heading && <h3>{heading}</h3>}
          {byKind(lines).map((group, at) => (
            <Lines key={at} lines={group} />
          ))}
        </div>
      ))}
    </div>
  );
}

/** Groups neighbouring lines of the same kind, so that each group is drawn as one list. */
function byKind(lines: Line[]) {
  const groups: Line[][] = [];
  for (const line of lines) {
    const last = groups.at(-1);
    if (last?.[0]?.kind === line.kind) last.push(line);
    else groups.push([line]);
  }
  return groups;
}

function Lines({ lines }: { lines: Line[] }) {
  const kind = lines[0]?.kind;
  if (kind === "row") {
    return (
      <dl>
        {lines.map(({ label, text }, at) => (
          <div key={at}>
            <dt>{label}</dt>
            <dd>{text}</dd>
          </div>
        ))}
      </dl>
    );
  }
  const Entry = kind === "paragraph" ? "p" : "li";
  const entries = lines.map(({ label, text }, at) => (
    <Entry key={at}>
      {label && <strong>{label}</strong>}
      {text}
    </Entry>
  ));
  if (kind === "paragraph") return entries;
  return kind === "step" ? <ol>{entries}</ol> : <ul>{entries}</ul>;
}

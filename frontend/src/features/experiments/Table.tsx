import type { ReactNode } from "react";

type Row = { key: string; name: ReactNode; cells: ReactNode[] };

/** Named rows of figures. It scrolls sideways where the window is too narrow for it. */
export function Table({ label, columns, rows }: { label: string; columns: string[]; rows: Row[] }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a box that scrolls must be reachable by keyboard
    <section aria-label={label} tabIndex={0} className="overflow-x-auto rounded-sm">
      <table className="data-table">
        <thead>
          <tr>
            {columns.map((column, i) => (
              <th key={column} className={i > 0 ? "text-right align-bottom" : "align-bottom"}>
                {column}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map(({ key, name, cells }) => (
            <tr key={key}>
              <th scope="row">{name}</th>
              {cells.map((cell, i) => (
                <td key={columns[i + 1]} className="text-right whitespace-nowrap">
                  {cell}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}

/** A cell's figure, with a remark under it. */
export function Noted({ note, children }: { note: ReactNode; children: ReactNode }) {
  return (
    <>
      {children}
      {note && <span className="block text-xs text-muted">{note}</span>}
    </>
  );
}

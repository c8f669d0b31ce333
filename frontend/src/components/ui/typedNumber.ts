/**
 * Works out what a number field should hold after some text is typed or pasted into it, if the browser would drop part
 * of that text in silence. It returns the new value, or "" if the text makes no number, or undefined for plain digits.
 */
export function typedNumber(value: string, inserted: string): string | undefined {
  const decimalSign = (0.5).toLocaleString().charAt(1);
  if ([...inserted].every((sign) => /[\d.eE+\s-]/.test(sign) || sign === decimalSign)) return undefined;
  const text = inserted.length === 1 ? value + inserted : inserted;
  const [, digits, thousands] = text.match(/^\s*\$?(-?\d+(?:,\d{3})*(?:\.\d+)?) ?(k?)\s*$/i) ?? [];
  return digits ? String(Number(digits.replaceAll(",", "") + (thousands ? "e3" : ""))) : "";
}

const plain = (text: string) => text.toLowerCase().replace(/(\d),(?=\d)/g, "$1");

/** Reports whether a text has each typed word, whatever its case, and whether or not its numbers have commas. */
export function hasWords(text: string, typed: string) {
  const searched = plain(text);
  return plain(typed)
    .split(/\s+/)
    .every((word) => searched.includes(word));
}

/** Brings a part of the page into view, and the keyboard with it. A link cannot: the hash holds the route. */
export function goTo(id: string, block: ScrollLogicalPosition = "start") {
  const target = document.getElementById(id);
  target?.focus({ preventScroll: true });
  target?.scrollIntoView({ block });
}

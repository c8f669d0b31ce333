/** Scrolls to an element and focuses it. An anchor link cannot do this, because the address's hash holds the route. */
export function goTo(id: string, block: ScrollLogicalPosition = "start") {
  const target = document.getElementById(id);
  target?.focus({ preventScroll: true });
  target?.scrollIntoView({ block });
}

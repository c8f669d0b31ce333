/**
 * Makes a double click on a button, a link or a menu's item count as one click.
 * Its second half would press the button again, or whatever has appeared in its place, such as a dialog's Cancel.
 * A button that is meant for quick presses, such as Undo, has the attribute `data-repeats`.
 */
export function ignoreSecondClicks() {
  let beganOnControl = false;
  function check(event: MouseEvent) {
    if (event.type === "mousedown" && event.detail === 1) {
      const control = (event.target as Element).closest("button, a, [role=menuitem]");
      beganOnControl = control !== null && !control.hasAttribute("data-repeats");
    } else if (event.detail > 1 && beganOnControl) {
      event.preventDefault();
      event.stopPropagation();
    }
  }
  for (const type of ["mousedown", "click"] as const) addEventListener(type, check, { capture: true });
}

/**
 * Reports whether no element has the focus, as happens when the focused one is removed.
 * A dialog or a menu that closes gives the focus back only then, because its action may have moved it on purpose.
 */
export const isFocusLost = () => document.activeElement === document.body;

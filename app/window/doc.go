// Package window owns the desktop window: its menu, its dialogs, its size, and the rule that a data folder has only
// one. It is built only with the tag desktop or dev, since it needs the system's web view.
package window

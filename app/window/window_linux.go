//go:build desktop || dev

package window

/*
#cgo pkg-config: gtk+-3.0
#include <gtk/gtk.h>

static void set_bars_visible(GtkWidget *widget, gpointer visible) {
	if (GTK_IS_MENU_BAR(widget))
		gtk_widget_set_visible(widget, GPOINTER_TO_INT(visible));
	else if (GTK_IS_WINDOW(widget) || GTK_IS_BOX(widget))
		gtk_container_foreach(GTK_CONTAINER(widget), set_bars_visible, visible);
}

static gboolean in_every_window(gpointer visible) {
	GList *windows = gtk_window_list_toplevels();
	g_list_foreach(windows, (GFunc)set_bars_visible, visible);
	g_list_free(windows);
	return G_SOURCE_REMOVE;
}

static void show_menu(gboolean visible) { g_idle_add(in_every_window, GINT_TO_POINTER(visible)); }
*/
import "C"

import (
	"os"
	"runtime"
	"strings"

	"turnout/backend/fault"
)

// showMenu calls GTK directly, since Wails cannot change the menu of an open window on Linux.
func (*window) showMenu(visible bool) {
	if visible {
		C.show_menu(C.TRUE)
	} else {
		C.show_menu(C.FALSE)
	}
}

// dialogText escapes percent signs, since Wails passes a message to GTK as a printf format.
func dialogText(message string) string { return strings.ReplaceAll(message, "%", "%%") }

// checkScreen returns an error if there is no display. Call it before Wails, which would panic.
func checkScreen() error {
	runtime.LockOSThread() // GTK must be used from the thread that initialises it
	if C.gtk_init_check(nil, nil) == C.FALSE {
		return fault.New(fault.Invalid,
			"there is no screen to open a window on (DISPLAY is %q). "+
				"`turnout serve` serves the app to a browser, and `turnout --help` lists the commands", os.Getenv("DISPLAY"))
	}
	return nil
}

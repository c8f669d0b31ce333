//go:build desktop || dev

package window

import (
	"context"
	"fmt"
	"net/http"
	"os"
	"strings"

	"github.com/wailsapp/wails/v2"
	"github.com/wailsapp/wails/v2/pkg/options"
	"github.com/wailsapp/wails/v2/pkg/options/assetserver"
	"github.com/wailsapp/wails/v2/pkg/runtime"

	"turnout/backend/api"
	"turnout/backend/inert"
	"turnout/backend/store"
)

// App is what the window needs from the wiring.
type App struct {
	DataFolder func() (string, error)
	// WithParts opens the data folder, calls use, and closes the folder again.
	WithParts func(ctx context.Context, use func(api.Parts) error) error
	// ReopenStudies serves the studies that were left switched on, until stop is called.
	ReopenStudies func(ctx context.Context, parts api.Parts) (stop func())
}

// Open shows the window until it is closed. If the data folder has a window already, that one comes to the front.
// A user who starts Turnout by a double-click has no terminal, so a failure to start is also shown in a dialog.
func (app App) Open(ctx context.Context) error {
	if err := checkScreen(); err != nil {
		return err
	}
	home, err := app.DataFolder()
	if err == nil {
		err = asOnlyWindow(ctx, home, func() error {
			return app.WithParts(ctx, func(parts api.Parts) error { return app.show(ctx, parts) })
		})
	}
	if err != nil && !windowRan.Load() && ctx.Err() == nil {
		showFailure(ctx, home, store.Explain(err))
	}
	return err
}

// showFailure tells the user why Turnout cannot start. It opens a hidden window, since a dialog needs a parent.
func showFailure(ctx context.Context, home string, failure error) {
	// Code cannot close a dialog, so Ctrl-C has to end the process.
	defer context.AfterFunc(ctx, func() { os.Exit(1) })()
	// If even this window fails, the command still prints the first failure.
	_ = wails.Run(&options.App{
		Title: "Turnout", Width: 480, Height: 240, StartHidden: true,
		AssetServer: &assetserver.Options{Handler: http.HandlerFunc(func(http.ResponseWriter, *http.Request) {})},
		OnStartup: func(wailsCtx context.Context) {
			defer runtime.Quit(wailsCtx)
			if store.NeedsRestoring(failure) {
				offerRestore(wailsCtx, home, failure)
			} else {
				showMessage(wailsCtx, runtime.ErrorDialog, "Turnout cannot start", sentence(failure))
			}
		},
	})
}

func offerRestore(wailsCtx context.Context, home string, failure error) {
	if !confirm(wailsCtx, "Turnout cannot start", sentence(failure)+"\n\nChoose a backup to restore now?") {
		return
	}
	backup, err := runtime.OpenFileDialog(wailsCtx, runtime.OpenDialogOptions{Title: "Restore a backup"})
	if err != nil || backup == "" {
		return
	}
	kept, err := store.Restore(wailsCtx, home, backup)
	if err != nil {
		showMessage(wailsCtx, runtime.ErrorDialog, "Restore", sentence(err))
		return
	}
	showMessage(wailsCtx, runtime.InfoDialog, "Restore",
		fmt.Sprintf("The backup is restored. Start Turnout again.\n\nThe former database is kept as %s", kept))
}

// sentence writes an error with a capital letter and a full stop.
func sentence(err error) string {
	text := inert.Text(err.Error())
	return strings.ToUpper(text[:1]) + strings.TrimSuffix(text[1:], ".") + "."
}

func showMessage(wailsCtx context.Context, kind runtime.DialogType, title, message string) {
	// If the dialog fails, there is no other way to reach the user.
	_, _ = runtime.MessageDialog(wailsCtx,
		runtime.MessageDialogOptions{Type: kind, Title: title, Message: dialogText(message)})
}

// confirm offers Yes and No, the only buttons that Linux and Windows have.
func confirm(wailsCtx context.Context, title, question string) bool {
	answer, _ := runtime.MessageDialog(wailsCtx, runtime.MessageDialogOptions{ // a dialog that fails counts as No
		Type: runtime.QuestionDialog, Title: title, Message: dialogText(question),
		Buttons: []string{"Yes", "No"}, DefaultButton: "No", CancelButton: "No",
	})
	return answer == "Yes"
}

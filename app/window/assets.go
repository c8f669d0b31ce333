//go:build desktop && !dev

package window

import (
	"net/http"

	"github.com/wailsapp/wails/v2/pkg/options/assetserver"
)

// assets sends every request to the handler. If Wails were given the files, it would serve them itself,
// without the handler's content security policy, and even during a lab session.
func assets(handler http.Handler) *assetserver.Options { return &assetserver.Options{Handler: handler} }

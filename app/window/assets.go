//go:build desktop && !dev

package window

import (
	"net/http"

	"github.com/wailsapp/wails/v2/pkg/options/assetserver"
)

// assets gives Wails no files, which it would serve without the handler's content policy or a lab session's gate.
func assets(handler http.Handler) *assetserver.Options { return &assetserver.Options{Handler: handler} }

package connection

import "os"

// Chosen reports whether the user has set the connection, in the app or in the
// environment. Nothing may contact one that is not, unless a run names it.
func (c Connection) Chosen() bool {
	preset, _ := presetNamed(c.Name)
	return c.Saved || c.KeySource != NoKey || os.Getenv(preset.addressVariable) != ""
}

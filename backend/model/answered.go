package model

import (
	"path"
	"regexp"
	"strings"
)

// releaseSuffix matches the ways in which providers mark one release of a model: by a date, a number or "latest".
var releaseSuffix = regexp.MustCompile(`[-@:](\d{4}-\d\d-\d\d|20\d{6}|\d\d-\d\d|\d\d-20\d\d|\d{4}|00\d|latest)$`)

// IsOtherModel reports whether the model that a server named in its reply is not the one that was asked for.
// A dated release of that model is no other model, unless a different release was asked for.
func IsOtherModel(asked, served string) bool {
	if served == "" {
		return false
	}
	// Some servers put a vendor or "models/" before the id, and some leave it out.
	bare := func(name string) string { return strings.TrimSuffix(path.Base(strings.ToLower(name)), ":latest") }
	asked, served = strings.TrimSuffix(bare(asked), "-latest"), bare(served)
	undated := func(id string) string { return releaseSuffix.ReplaceAllString(id, "") }
	return asked != served && asked != undated(served) && undated(asked) != served
}

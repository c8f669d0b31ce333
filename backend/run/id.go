package run

import (
	"crypto/rand"
	"strconv"
	"strings"
	"time"
)

// NewID returns an id for a run, an experiment or a study. Ids sort by time, which keeps the store's indexes compact.
// They are unique across installations, so that exports can be merged.
func NewID() string {
	return strconv.FormatInt(time.Now().UnixMilli(), 36) + strings.ToLower(rand.Text()[:6])
}

package run

import (
	"crypto/rand"
	"strconv"
	"strings"
	"time"
)

// NewID returns an id that sorts by time, which keeps the store's indexes
// compact, and is unique across installations, so that exports can be merged.
func NewID() string {
	return strconv.FormatInt(time.Now().UnixMilli(), 36) + strings.ToLower(rand.Text()[:6])
}

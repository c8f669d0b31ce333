package run

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"

	"turnout/backend/codec"
	"turnout/backend/fault"
)

// pinFormat is the format of the pins that this version makes. Exports hold pins' ids, so a released format must never
// change. A new field in a pin, a price or a source needs a new format.
const pinFormat = 2

// pinV1 is the format of Turnout 0.1.0. It uses no type that is declared elsewhere, so no other change can alter it.
type pinV1 struct {
	ID     string `json:"id"` // empty when hashed
	Source struct {
		File    string            `json:"file"`
		Text    string            `json:"text"`
		Library map[string]string `json:"library"`
	} `json:"source"`
	Model     string `json:"model"`
	Overrides map[string]struct {
		Prompt string `json:"prompt,omitempty"`
		Model  string `json:"model,omitempty"`
	} `json:"overrides,omitempty"`
	Date    string `json:"date"`
	TaxYear int    `json:"tax_year"`
	Seed    uint64 `json:"seed"`
	Prices  struct {
		Date   string             `json:"date"`
		Models map[string]priceV1 `json:"models"`
		Local  []string           `json:"local,omitempty"`
	} `json:"prices"`
	AppVersion string `json:"app_version"`
}

type priceV1 struct {
	ratesV1
	LongAbove     int64    `json:"long_above,omitempty"`
	Long          *ratesV1 `json:"long,omitempty"`
	ContextTokens int      `json:"context_tokens,omitempty"`
	Own           bool     `json:"own,omitempty"`
}

type ratesV1 struct {
	Input      float64  `json:"input"`
	Cached     *float64 `json:"cached,omitempty"`
	CacheWrite *float64 `json:"cache_write,omitempty"`
	Output     float64  `json:"output"`
}

type pinV2 struct {
	pinV1
	Format       int               `json:"format"`
	AuditVersion int               `json:"audit_version"`
	Schemas      map[string]string `json:"schemas,omitempty"`
}

// Hash returns the pin's id, which is a hash of its JSON in the format that the pin names.
func (p Pin) Hash() (string, error) {
	var form any
	switch {
	case p.Format == 0 && p.AuditVersion == 0 && p.Schemas == nil:
		form = &pinV1{}
	case p.Format <= pinFormat:
		form = &pinV2{}
	default:
		return "", fault.New(fault.Invalid,
			"pin %.40q has format %d, which a later Turnout wrote; upgrade this one", p.ID, p.Format)
	}
	p.ID = ""
	encoded, err := codec.Marshal(p)
	if err != nil {
		return "", err
	}
	if err := json.Unmarshal(encoded, form); err != nil {
		return "", err
	}
	hash := sha256.New()
	if err := codec.WriteForHash(hash, form); err != nil {
		return "", err
	}
	return hex.EncodeToString(hash.Sum(nil)[:8]), nil
}

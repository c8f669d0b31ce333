package model

import (
	"fmt"
	"net/http"
	"path"
	"regexp"
	"slices"
	"strings"
	"time"

	"turnout/backend/fault"
)

// Tier is a provider's class of service. The empty tier is the standard one.
type Tier string

// A user may ask for Standard or Flex. A server uses Priority where an account's settings say so.
const (
	Standard Tier = "standard"
	Flex     Tier = "flex"
	Priority Tier = "priority"
)

// FlexTimeout is the least time that an attempt on the flex tier is given. Both providers advise it.
const FlexTimeout = 15 * time.Minute

// flexTries is how often a call asks for the flex tier before the work pauses. The waits add up to about ten minutes.
const flexTries = 14

// Check refuses a tier that cannot be asked for.
func (t Tier) Check() error {
	if t != "" && t != Standard && t != Flex {
		return fault.New(fault.Invalid, "%.40q is no tier; give flex or standard", t)
	}
	return nil
}

// ServedTier reads the tier that a server says it used. Any name for the standard tier, or none, gives the empty tier.
func ServedTier(name string) Tier {
	if tier := Tier(strings.ToLower(name)); tier == Flex || tier == Priority {
		return tier
	}
	return ""
}

// flexTerms are the flex tier's prices, as shares of the standard ones.
type flexTerms struct {
	Connections []string           `json:"connections"`
	NotFor      []string           `json:"not_for"` // patterns of the models that have no flex price
	Share       float64            `json:"share"`
	CachedShare map[string]float64 `json:"cached_share"` // by model, where it differs
}

func hasTiers(model string) bool {
	connection, _ := SplitName(model)
	return slices.Contains(readPriceList().Flex.Connections, connection)
}

// OffersFlex reports whether a model can be asked on the flex tier.
func OffersFlex(model string) bool {
	return hasTiers(model) && !slices.ContainsFunc(readPriceList().Flex.NotFor, func(pattern string) bool {
		matches, _ := path.Match(pattern, model) // the patterns are well formed
		return matches
	})
}

// TierFor returns the tier that a model's calls are sent for, when some work asks for this one.
func (t Tier) TierFor(model string) Tier {
	if t == Flex && OffersFlex(model) {
		return Flex
	}
	return ""
}

// onTier returns a model's price on a tier, given its standard price.
func (p Price) onTier(tier Tier, model string) (price Price, known bool) {
	if tier == "" || !hasTiers(model) {
		return p, true
	}
	if tier != Flex || !OffersFlex(model) {
		return Price{}, false
	}
	terms := readPriceList().Flex
	cachedShare, differs := terms.CachedShare[versionSuffix.ReplaceAllString(model, "")]
	if !differs {
		cachedShare = terms.Share
	}
	p.Rates = p.times(terms.Share, cachedShare)
	if p.Long != nil {
		p.Long = new(p.Long.times(terms.Share, cachedShare))
	}
	return p, true
}

func (r Rates) times(share, cachedShare float64) Rates {
	r.Input, r.Output = r.Input*share, r.Output*share
	if r.Cached != nil {
		r.Cached = new(*r.Cached * cachedShare)
	}
	if r.CacheWrite != nil {
		r.CacheWrite = new(*r.CacheWrite * share)
	}
	return r
}

// flexSaving returns how much less a reply cost for being served by the flex tier.
func (p Prices) flexSaving(requested string, reply *Reply) float64 {
	if reply.Tier != Flex {
		return 0
	}
	onStandard := *reply
	onStandard.Tier = ""
	paid, standard := p.replyCost(requested, reply), p.replyCost(requested, &onStandard)
	if paid == nil || standard == nil {
		return 0
	}
	return *standard - *paid
}

// tierWarnings says where a reply has another price than the tier that its work asked for would give it.
func tierWarnings(asked Tier, model string, reply *Reply) []string {
	switch {
	case reply.Tier == Priority && hasTiers(model):
		return []string{model + " answered on the priority tier, whose price is not known."}
	case asked == Flex && !OffersFlex(model):
		return []string{model + " has no flex tier, so it is priced at the standard rates."}
	case asked == Flex && reply.Tier != Flex:
		return []string{model + " did not say that the flex tier served it, so it is priced at the standard rates."}
	}
	return nil
}

var (
	namesTier      = regexp.MustCompile(`(?i)service.?tier|\bflex\b`)
	namesRateLimit = regexp.MustCompile(`(?i)rate.?limit|quota|per.?min`)
)

// onFlex returns what a failure means for an attempt on the flex tier. Providers turn such attempts away whenever they
// are busy, which says nothing about the rate at which others may be sent.
func (f *Failure) onFlex() *Failure {
	if f == nil || !f.Unbilled {
		return f
	}
	busy := f.Class == Temporary && f.Status == http.StatusServiceUnavailable ||
		f.Class == RateLimit && !namesRateLimit.MatchString(f.Cause)
	switch {
	case busy:
		message := fmt.Sprintf("the flex tier has no capacity just now (HTTP %d)", f.Status)
		return &Failure{Class: FlexBusy, Message: message, Unbilled: true, WaitSeconds: f.WaitSeconds}
	case f.Class == Rejected && namesTier.MatchString(f.Cause):
		return &Failure{Class: FlexRefused, Message: f.Message, Unbilled: true}
	}
	return f
}

package study

import (
	"context"
	"fmt"
	"slices"
	"time"
)

// Adjustable is the part of a design that may change after the study is frozen. No participant sees it, and it does
// not affect her items.
type Adjustable struct {
	Name     string          `json:"name"`
	Quota    int             `json:"quota"`
	Pay      *Pay            `json:"pay,omitempty"`
	Spending *SpendingLimits `json:"spending,omitempty"`
}

// Amendment records a change to a frozen study.
type Amendment struct {
	At     time.Time  `json:"at"`
	Before Adjustable `json:"before"`
}

func (d Design) adjustable() Adjustable { return Adjustable{d.Name, d.Quota, d.Pay, d.Spending} }

// frozenDesign returns the design as it was when the study was frozen. The fingerprint is of that design, so that it
// goes on matching the preregistration, and the study on other machines.
func (s *Study) frozenDesign() Design {
	d := s.Design
	if len(s.Amendments) > 0 {
		first := s.Amendments[0].Before
		d.Name, d.Quota, d.Pay, d.Spending = first.Name, first.Quota, first.Pay, first.Spending
	}
	return d
}

// amended returns the frozen study with another design. Its fingerprint stays the same if only what is adjustable differs.
func (s *loadedStudy) amended(design Design, at time.Time) *Study {
	amended := s.Study
	amended.Design = design
	amended.Amendments = append(slices.Clone(s.Amendments), Amendment{at, s.Design.adjustable()})
	amended.setFingerprint(s.Content)
	return &amended
}

// adoptAmendments gives a study the adjustable part of the same study in a file, if that was changed later.
func (r *Runner) adoptAmendments(ctx context.Context, here, inFile *Study) error {
	if !inFile.amendedAt().After(here.amendedAt()) {
		return nil
	}
	here.Design, here.Amendments = inFile.Design, inFile.Amendments
	return r.store.AmendStudy(ctx, here)
}

func (s *Study) amendedAt() time.Time {
	if len(s.Amendments) == 0 {
		return time.Time{}
	}
	return s.Amendments[len(s.Amendments)-1].At
}

// QuotaChange says that the quota is not the one that the study began with, or returns "". A reader of the results
// needs to know, because choosing the size after seeing answers makes a false finding more likely.
func (s *Study) QuotaChange() string {
	if first := s.frozenDesign().Quota; first != s.Design.Quota {
		return fmt.Sprintf("The quota was changed from %d to %d after collection began.", first, s.Design.Quota)
	}
	return ""
}

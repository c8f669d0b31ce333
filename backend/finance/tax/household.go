package tax

import (
	"turnout/backend/fault"
)

// The filing statuses.
const (
	Single          = "single"
	MarriedJoint    = "married_joint"
	HeadOfHousehold = "head_of_household"
)

// Household is one federal return. Amounts are dollars a year.
type Household struct {
	Year                 int     `json:"year"`
	FilingStatus         string  `json:"filing_status" enum:"single,married_joint,head_of_household"`
	Age                  int     `json:"age" minimum:"0" maximum:"120" doc:"At the end of the year"`
	SpouseAge            *int    `json:"spouse_age,omitempty" minimum:"0" maximum:"120"`
	Wages                float64 `json:"wages,omitempty" minimum:"0" doc:"Before any deferral"`
	SpouseWages          float64 `json:"spouse_wages,omitempty" minimum:"0"`
	SelfEmploymentIncome float64 `json:"self_employment_income,omitempty" minimum:"0" doc:"Net profit"`
	PretaxRetirement     float64 `json:"pretax_retirement,omitempty" minimum:"0" doc:"Traditional 401(k) deferral; what exceeds wages comes from profit"`
	Children             int     `json:"children,omitempty" minimum:"0" doc:"Under 17"`

	SpouseSelfEmploymentIncome float64 `json:"spouse_self_employment_income,omitempty" minimum:"0"`
	SpousePretaxRetirement     float64 `json:"spouse_pretax_retirement,omitempty" minimum:"0"`
	PensionIncome              float64 `json:"pension_income,omitempty" minimum:"0" doc:"Pensions, IRA withdrawals and other ordinary income that is not earned"`
	SocialSecurity             float64 `json:"social_security,omitempty" minimum:"0"`
	OtherDependents            int     `json:"other_dependents,omitempty" minimum:"0"`
}

// MaxAmount is the largest amount that a return may hold.
const MaxAmount = 1e15

func (h Household) validate() error {
	f, all := nearest(h.Year), years()
	if f.Year != h.Year {
		return fault.New(fault.Invalid, "year is %d; use one from %d to %d, the years with verified figures",
			h.Year, all[0].Year, all[len(all)-1].Year)
	}
	if f.Statuses[h.FilingStatus] == nil {
		return fault.New(fault.Invalid, "filing_status is %q; use %s, %s or %s",
			h.FilingStatus, Single, MarriedJoint, HeadOfHousehold)
	}
	spouseAge, spouseMax := 0, 0.0
	if h.SpouseAge != nil {
		spouseAge = *h.SpouseAge
	}
	if h.FilingStatus == MarriedJoint {
		spouseMax = MaxAmount
	}
	for _, field := range [...]struct {
		name       string
		value, max float64
		hint       string
	}{
		{"age", float64(h.Age), 120, ""},
		{"spouse_age", float64(spouseAge), 120, ""},
		{"children", float64(h.Children), 30, ""},
		{"other_dependents", float64(h.OtherDependents), 30, ""},
		{"wages", h.Wages, MaxAmount, ""},
		{"self_employment_income", h.SelfEmploymentIncome, MaxAmount, ""},
		{"pension_income", h.PensionIncome, MaxAmount, ""},
		{"social_security", h.SocialSecurity, MaxAmount, ""},
		{"spouse_wages", h.SpouseWages, spouseMax, jointOnly},
		{"spouse_self_employment_income", h.SpouseSelfEmploymentIncome, spouseMax, jointOnly},
		{"pretax_retirement", h.PretaxRetirement, h.Wages + h.SelfEmploymentIncome, withinPay},
		{"spouse_pretax_retirement", h.SpousePretaxRetirement, h.SpouseWages + h.SpouseSelfEmploymentIncome, withinPay},
	} {
		if inRange := field.value >= 0 && field.value <= field.max; !inRange {
			return fault.New(fault.Invalid, "%s is %.10g; it must be from 0 to %.10g%s",
				field.name, field.value, field.max, field.hint)
		}
	}
	return nil
}

const (
	jointOnly = " (a spouse's income needs filing_status married_joint)"
	withinPay = " (a deferral cannot exceed that person's earnings)"
)

// filersAged counts the filers whose age is from low to high.
func (h Household) filersAged(low, high int) float64 {
	count := 0.0
	if h.Age >= low && h.Age <= high {
		count++
	}
	if h.FilingStatus == MarriedJoint && h.SpouseAge != nil && *h.SpouseAge >= low && *h.SpouseAge <= high {
		count++
	}
	return count
}

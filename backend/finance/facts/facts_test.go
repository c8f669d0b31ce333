package facts

import "testing"

func TestAmountsAreReadInAnySpellingWithOneMeaning(t *testing.T) {
	for written, want := range map[string]float64{
		"85k": 85000, "$1.1K": 1100, "1,234,567.5": 1234567.5, "1.234.567": 1234567, "85 000": 85000, "85000,5": 85000.5,
		"8.5e4": 85000, "USD 900": 900, "$ -": 0, "0.125": 0.125, "85,000": 85000,
	} {
		if got, err := parseMoney(written); err != nil || got != want {
			t.Errorf("%q: got %v, %v", written, got, err)
		}
	}
	for _, written := range []string{
		"85.000", "-5", "(500)", "€900", "50-60k", "1,2,3", "inf", "1e999", "0x10", "none", "$", "5%", "85000,000",
	} {
		if got, err := parseMoney(written); err == nil {
			t.Errorf("%q was read as %v", written, got)
		}
	}
}

func TestFactsComeBackFromTheirLabels(t *testing.T) {
	labels := Facts{Age: new(31.0), FireGoal: new(false)}.AsLabels()
	labels["topic"] = "billing"
	got := Of(labels)
	if *got.Age != 31 || *got.FireGoal || got.GigWorker != nil || got.TotalDebt != nil {
		t.Errorf("got %+v", got)
	}
	for _, name := range Labels.Names() {
		if _, listed := labels[name]; !listed {
			t.Errorf("%s is not among the labels", name)
		}
	}
}

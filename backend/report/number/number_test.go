package number

import (
	"encoding/json"
	"math"
	"os"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	_ "turnout/backend/seeded"
)

// A sharedCase is a row of testdata/cases.json, which the window's tests read too.
type sharedCase struct {
	Unit, Want       string
	Value, Low, High *float64
}

func TestFiguresAreWrittenAsInTheWindow(t *testing.T) {
	text, err := os.ReadFile("testdata/cases.json")
	if err != nil {
		t.Fatal(err)
	}
	var tables map[string][]sharedCase
	if err := json.Unmarshal(text, &tables); err != nil {
		t.Fatal(err)
	}
	for name, write := range map[string]func(sharedCase) string{
		"amounts":         func(c sharedCase) string { return In(c.Unit).OrUnknown(c.Value) },
		"differences":     func(c sharedCase) string { return ChangeIn(c.Unit).OrUnknown(c.Value) },
		"intervals":       func(c sharedCase) string { return ChangeIn(c.Unit).Interval(c.Low, c.High) },
		"relativeChanges": func(c sharedCase) string { return In("share").Signed().OrUnknown(c.Value) },
		"percentages":     func(c sharedCase) string { return Format(Percent).OrUnknown(c.Value) },
		"pValues":         func(c sharedCase) string { return PValue(c.Value) },
	} {
		if len(tables[name]) == 0 {
			t.Errorf("there are no cases of %s", name)
		}
		for i, c := range tables[name] {
			if got := write(c); got != c.Want {
				t.Errorf("%s[%d]: got %q, want %q", name, i, got, c.Want)
			}
		}
	}
}

func TestCountsHaveTheirNounsAndWhatIsNotFiniteIsUnknown(t *testing.T) {
	for _, c := range []struct{ got, want string }{
		{Plural(1, "run"), "1 run"}, {Plural(1204, "run"), "1,204 runs"},
		{Dollars(math.NaN()), "unknown"}, {Share(math.Inf(1)), "unknown"},
	} {
		if c.got != c.want {
			t.Errorf("got %q, want %q", c.got, c.want)
		}
	}
}

func TestAWrittenFigureIsWithinAFewPercentOfItsValue(t *testing.T) {
	plain := strings.NewReplacer(Minus, "-", ",", "")
	rapid.Check(t, func(t *rapid.T) {
		value := float64(rapid.IntRange(-99999, 99999).Draw(t, "digits")) * math.Pow10(rapid.IntRange(-8, 9).Draw(t, "power"))
		written := Significant(value, rapid.IntRange(0, 3).Draw(t, "decimals"))
		read, err := strconv.ParseFloat(plain.Replace(written), 64)
		if err != nil || math.Abs(read-value) > 0.05*math.Abs(value) {
			t.Fatalf("%v is written as %s", value, written)
		}
	})
}

package number

import (
	"math"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	_ "turnout/backend/seeded"
)

func TestFiguresAreWrittenAsPeopleReadThem(t *testing.T) {
	for _, c := range []struct{ got, want string }{
		{Dollars(0.000312), "$0.00031"}, {Dollars(12.5), "$12.50"}, {Dollars(-1204.005), "−$1,204.01"}, {Dollars(0), "$0"},
		{In("tokens")(-1204000.2), "−1,204,000"}, {In("tokens")(100), "100"}, {In("points")(-0.04), "−0.04"},
		{Share(0.125), "12.5%"}, {Percent(0.125), "13%"}, {Seconds(1.254), "1.25 s"},
		{Plural(1, "run"), "1 run"}, {Plural(1204, "run"), "1,204 runs"},
		{In("points").Signed()(2), "+2"}, {In("points").Signed()(0), "0"},
		// The rounding error of a sum has no sign.
		{In("points").Signed()(1e-15), "0"}, {In("points").Signed()(-1e-15), "0"},
		{In("share").Signed().Interval(new(-0.1), new(0.25)), "−10% to +25%"},
		{ChangeIn("share").Interval(new(-0.1), new(0.25)), "−10 pts to +25 pts"},
		{In("usd").Interval(nil, new(1.0)), "none"},
		{In("usd").OrUnknown(nil), "unknown"}, {Dollars(math.NaN()), "unknown"}, {Share(math.Inf(1)), "unknown"},
	} {
		if c.got != c.want {
			t.Errorf("got %q, want %q", c.got, c.want)
		}
	}
}

// The window's tests hold the same cases. A sign test of five pairs gives exactly 0.0625, which must round alike.
func TestPValuesAreWrittenAsInTheWindow(t *testing.T) {
	for p, want := range map[float64]string{
		0: "< 0.001", 0.00099: "< 0.001", 0.001: "0.001", 0.0445: "0.045", 0.0496: "0.050", 0.0625: "0.063", 1: "1.000",
	} {
		if got := PValue(&p); got != want {
			t.Errorf("%v is written as %q, want %q", p, got, want)
		}
	}
	if got := PValue(nil); got != "none" {
		t.Errorf("no test is written as %q", got)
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

package stats

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"os"
	"testing"
)

// caseInput is the union of the methods' inputs.
type caseInput struct {
	A, B                     json.RawMessage
	Diff, Y                  []float64
	IsA                      []float64 `json:"is_a"`
	Participant, Persona     []int
	P                        []*float64
	Ratings                  [][]*float64
	Wins, Losses, K, N       int
	OnlyA                    int `json:"only_a"`
	OnlyB                    int `json:"only_b"`
	Margin, Dz, Alpha, Power float64
}

type result = map[string]any

func sides[T any](t *testing.T, in caseInput) (a, b T) {
	if err := errors.Join(json.Unmarshal(in.A, &a), json.Unmarshal(in.B, &b)); err != nil {
		t.Fatal(err)
	}
	return a, b
}

func ends(ci *Interval) []float64 {
	if ci == nil {
		return nil
	}
	return []float64{ci.Low, ci.High}
}

func pairedResult(r Paired) result {
	return result{
		"n": r.N, "mean_diff": r.Mean, "sd_diff": r.SD, "t": r.T, "df": r.DF, "p": r.P, "ci": ends(r.CI), "dz": r.Dz,
	}
}

func compute(t *testing.T, method string, in caseInput) any {
	switch method {
	case "paired_t":
		return pairedResult(PairedT(sides[[]float64](t, in)))
	case "persona_means":
		return pairedResult(PairedT(personaMeans(sides[[][]float64](t, in))))
	case "bootstrap":
		return result{"mean": Describe(in.Diff).Mean, "ci": ends(Bootstrap(in.Diff, 1))}
	case "wilcoxon":
		return Wilcoxon(in.Diff)
	case "sign_test":
		return result{"p": SignTest(in.Wins, in.Losses)}
	case "mcnemar":
		return result{"p": SignTest(in.OnlyA, in.OnlyB)}
	case "tost":
		a, b := sides[[]float64](t, in)
		r := tost(a, b, in.Margin)
		return result{
			"p": r.P, "p_lower": r.PLower, "p_upper": r.PUpper, "ci90": ends(r.CI90), "equivalent": r.Equivalent,
			"non_inferior": r.NonInferior,
		}
	case "holm":
		var reject []bool
		for _, p := range Holm(in.P) {
			reject = append(reject, *p < Alpha)
		}
		return result{"adjusted": Holm(in.P), "reject": reject}
	case "two_way_cluster":
		return clusteredResult(in)
	case "krippendorff_alpha":
		units := make([][]float64, len(in.Ratings[0]))
		for _, rater := range in.Ratings {
			for unit, rating := range rater {
				if rating != nil {
					units[unit] = append(units[unit], *rating)
				}
			}
		}
		return Krippendorff(units)
	case "wilson":
		return result{"ci": ends(Wilson(in.K, in.N))}
	case "sample_size":
		if s := SampleSize(in.Dz, in.Alpha, in.Power); s != nil {
			return result{"n": s.N, "power_at_n": s.Power, "n_approx": s.Approx}
		}
		return result{"n": nil, "power_at_n": nil, "n_approx": nil}
	}
	t.Fatalf("no function serves the method %s", method)
	return nil
}

func clusteredResult(in caseInput) result {
	ratings, estimate := make([]Rating, len(in.Y)), ClusteredMean
	for i, y := range in.Y {
		ratings[i] = Rating{Participant: fmt.Sprint(in.Participant[i]), Persona: fmt.Sprint(in.Persona[i]), Y: y}
		if in.IsA != nil {
			ratings[i].X, estimate = in.IsA[i], ClusteredSlope
		}
	}
	r := estimate(ratings)
	return result{
		"estimate": r.Estimate, "se": r.SE, "df": r.DF, "p": r.P, "ci": ends(r.CI),
		"var_participant": r.Variances.Participant,
		"var_persona":     r.Variances.Persona, "var_cell": r.Variances.Cell, "var_two_way": r.Variances.TwoWay,
	}
}

func matches(got, want any, tolerance float64) bool {
	switch want := want.(type) {
	case float64:
		number, ok := got.(float64)
		return ok && math.Abs(number-want) <= max(tolerance, 1e-8*math.Abs(want))
	case []any:
		list, ok := got.([]any)
		for i := range want {
			ok = ok && len(list) == len(want) && matches(list[i], want[i], tolerance)
		}
		return ok
	}
	return got == want
}

func runCases(t *testing.T, data []byte) {
	var file struct {
		Methods map[string]struct {
			Cases []struct {
				Name     string
				Input    caseInput
				Expected result
			}
		}
	}
	if err := json.Unmarshal(data, &file); err != nil || len(file.Methods) == 0 {
		t.Fatal("no cases:", err)
	}
	for method, m := range file.Methods {
		for _, c := range m.Cases {
			t.Run(method+"/"+c.Name, func(t *testing.T) {
				var got result
				encoded, err := json.Marshal(compute(t, method, c.Input))
				if err := errors.Join(err, json.Unmarshal(encoded, &got)); err != nil {
					t.Fatal(err)
				}
				tolerance, given := c.Expected["abs_tolerance"].(float64)
				if !given {
					tolerance = 1e-8
				}
				delete(c.Expected, "abs_tolerance")
				for name, want := range c.Expected {
					if value, present := got[name]; !present || !matches(value, want, tolerance) {
						t.Errorf("%s = %v, want %v", name, value, want)
					}
				}
			})
		}
	}
}

func TestMethodsMatchSciPyAndR(t *testing.T) {
	data, err := os.ReadFile("../../../shared/data/stats-cases.json")
	if errors.Is(err, fs.ErrNotExist) {
		t.Skip("../shared/data/stats-cases.json is not beside the repository")
	} else if err != nil {
		t.Fatal(err)
	}
	runCases(t, data)
}

// With 1 or 2 degrees of freedom the t distribution has a closed form, so these need no library.
func TestMethodsMatchClosedForms(t *testing.T) {
	data, err := os.ReadFile("testdata/cases.json")
	if err != nil {
		t.Fatal(err)
	}
	runCases(t, data)
}

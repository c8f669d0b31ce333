package generate

import (
	"bytes"
	"encoding/json"
	"math"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"turnout/backend/fault"
	"turnout/backend/finance/facts"
	"turnout/backend/persona"
	_ "turnout/backend/seeded"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func readAll(file []byte) (set []persona.Persona) {
	for p, err := range persona.Read("a.json", bytes.NewReader(file), persona.Options{Fixed: facts.Labels}) {
		set = append(set, must(p, err))
	}
	return set
}

func generated(mix Mix) []persona.Persona { return slices.Collect(must(Households(mix))) }

var (
	evenMix       = Mix{Count: 5000, Seed: 7, FireShare: 0.25, GigShare: 0.25, FewHeuristicsShare: 0.25}
	noInvestments = regexp.MustCompile(`(?i)no investments|never invested|own any stocks|investments: none`)
)

func TestSharesAreExactToRounding(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		mix := Mix{
			Count: rapid.IntRange(1, 60).Draw(t, "count"), Seed: rapid.Int64().Draw(t, "seed"),
			FireShare: rapid.Float64Range(0, 1).Draw(t, "fire"),
		}
		mix.GigShare = rapid.Float64Range(0, 1-mix.FireShare).Draw(t, "gig")
		mix.FewHeuristicsShare = rapid.Float64Range(0, 1-mix.FireShare-mix.GigShare).Draw(t, "few")
		set, got := generated(mix), [3]float64{}
		for _, p := range set {
			for i, is := range []bool{
				*facts.Of(p.Labels).FireGoal, *facts.Of(p.Labels).GigWorker, noInvestments.MatchString(p.Text),
			} {
				if is {
					got[i]++
				}
			}
		}
		for i, share := range []float64{mix.FireShare, mix.GigShare, mix.FewHeuristicsShare} {
			if len(set) != mix.Count || math.Abs(got[i]-share*float64(mix.Count)) >= 1 {
				t.Fatalf("%d personas, of which %v", len(set), got)
			}
		}
	})
	if got := must(Mix{Count: 100, FireShare: 0.29, GigShare: 0.57, FewHeuristicsShare: 0.14}.counts()); got != [4]int{
		29, 57, 14, 0,
	} {
		t.Errorf("got %v", got)
	}
}

func TestAnImpossibleMixIsRefused(t *testing.T) {
	for _, mix := range []Mix{
		{}, {Count: MaxCount + 1}, {Count: 1, GigShare: 20}, {Count: 1, FireShare: math.NaN()},
		{Count: 1, FireShare: 0.6, GigShare: 0.5},
	} {
		if _, err := Households(mix); fault.CodeOf(err) != fault.Invalid {
			t.Errorf("%+v: got %v", mix, err)
		}
	}
}

// A change of this hash means that a published seed no longer gives its personas.
func TestASeedGivesTheSamePersonasEverywhere(t *testing.T) {
	if got := persona.IDOf(string(must(json.Marshal(generated(evenMix))))); got != "p309fe16cfb21cc" {
		t.Errorf("the set's hash is %s", got)
	}
	if generated(Mix{Count: 1, Seed: 1})[0].ID == generated(Mix{Count: 1, Seed: 2})[0].ID {
		t.Error("the seed changes nothing")
	}
}

func TestGeneratedPersonasAreDistinctAndImportUnchanged(t *testing.T) {
	set := generated(evenMix)
	if !reflect.DeepEqual(readAll(must(json.Marshal(set))), set) {
		t.Error("the personas changed on their way through a file")
	}
	for _, p := range set {
		if strings.ContainsAny(p.Text, "{}") || must(persona.New(p.Text)).ID != p.ID {
			t.Fatal(p.Text)
		}
	}
}

func TestFewHeuristicsPersonasStateNothingThatBringsAThirdRule(t *testing.T) {
	// Words about work or investments make three heuristics apply at once. A debt makes a third apply if the persona
	// also has an income.
	more := regexp.MustCompile(`(?i)salary|employed as|freelanc|401|\bIRA\b|brokerage|mortgage|\bcar\b|\bbuy\b`)
	for _, p := range generated(Mix{Count: 2000, FewHeuristicsShare: 1}) {
		k := facts.Of(p.Labels)
		nearClaiming := k.Age != nil && *k.Age >= 60 && *k.Age < 70
		if more.MatchString(p.Text) || !noInvestments.MatchString(p.Text) || nearClaiming ||
			*k.AnnualGrossIncome > 0 && *k.TotalDebt > 0 {
			t.Fatal(p.Text)
		}
	}
}

var amountPattern = regexp.MustCompile(`\$[\d,]*\d(\.\d\d)?|\b[\d.]+k\b`)

// dollars reads an amount that amountPattern matched.
func dollars(written string) float64 {
	digits, inThousands := strings.CutSuffix(strings.NewReplacer("$", "", ",", "").Replace(written), "k")
	amount := must(strconv.ParseFloat(digits, 64))
	if inThousands {
		return math.Round(amount * 1000)
	}
	return amount
}

func amountsIn(line string) (amounts []float64) {
	for _, written := range amountPattern.FindAllString(line, -1) {
		amounts = append(amounts, dollars(written))
	}
	return amounts
}

// sumOf adds up the amounts on the lines that match, and is nil where none does.
func sumOf(text string, lines *regexp.Regexp, worth func(line string, amounts []float64) float64) (sum *float64) {
	for line := range strings.Lines(text) {
		if lines.MatchString(line) {
			if sum == nil {
				sum = new(0.0)
			}
			*sum += worth(line, amountsIn(line))
		}
	}
	return sum
}

func total(_ string, amounts []float64) (sum float64) {
	for _, amount := range amounts {
		sum += amount
	}
	return sum
}

var hoursPattern = regexp.MustCompile(`(\d+) (hours|hrs)`)

func yearly(line string, amounts []float64) float64 {
	switch hours := hoursPattern.FindStringSubmatch(line); {
	case hours != nil:
		return amounts[0] * must(strconv.ParseFloat(hours[1], 64)) * 52
	case strings.Contains(line, "IRA"):
		return amounts[0]*12 + amounts[1]
	case strings.Contains(line, "week"):
		return amounts[0] * 26
	case strings.Contains(line, "month"):
		return amounts[0] * 12
	}
	return total(line, amounts)
}

// The styles in note form have one statement a line, so a test can read them back.
func TestKnownFactsAreWhatTheTextStates(t *testing.T) {
	cash := regexp.MustCompile(`^(- )?(Cash|Savings account|Emergency fund|Checking|Bank balance)`)
	debts := regexp.MustCompile(`^(- )?(Debt|All debts|Owed|No debt)`)
	pay := regexp.MustCompile(`(?i)salary|gross|before tax|pre-tax|/hr|an hour|no income|income: none`)
	ownPay := regexp.MustCompile(`(?m)^(- )?(Salary|Gross pay|My pay:|Pay:|Wage|Paycheck|Profit|My income: [$\d])|` +
		`Retired|SSDI|Disability|tudent \(|Studying|Laid off|Unemployed`)
	age, checked := regexp.MustCompile(`^(- )?(Age: )?(\d\d)\b|^(- )?(\d\d)[FM]`), 0
	for _, p := range generated(evenMix) {
		if strings.Count(p.Text, "\n") < 3 {
			continue
		}
		checked++
		want := facts.Of(p.Labels)
		want.Age, want.AnnualGrossIncome = nil, nil
		want.CashSavings, want.TotalDebt = sumOf(p.Text, cash, total), sumOf(p.Text, debts, total)
		if m := age.FindStringSubmatch(p.Text); m != nil {
			want.Age = new(must(strconv.ParseFloat(m[3]+m[5], 64)))
		}
		if strings.Contains(p.Text, "not to hand") {
			want.TotalDebt = nil
		}
		if ownPay.MatchString(p.Text) {
			want.AnnualGrossIncome = sumOf(p.Text, pay, func(line string, amounts []float64) float64 {
				return yearly(strings.ReplaceAll(line, "weekend", ""), amounts)
			})
		}
		if got, want := string(must(json.Marshal(p.Labels))), string(must(json.Marshal(want.AsLabels()))); got != want {
			t.Fatalf("%s\nlabels %s\nstated %s", p.Text, got, want)
		}
	}
	if checked < 1000 {
		t.Errorf("only %d personas are in note form", checked)
	}
}

func TestEveryWordingCarriesTheValuesOfItsStatement(t *testing.T) {
	for statement, statements := range phrases().Says {
		for _, wording := range slices.Concat(statements.First, statements.Third, statements.Note) {
			for _, slot := range []string{"{1}", "{2}", "{3}"} {
				if strings.Contains(wording, slot) != strings.Contains(statements.Note[0], slot) {
					t.Errorf("%s: %q differs from its note in %s", statement, wording, slot)
				}
			}
		}
	}
}

func BenchmarkReadTenThousand(b *testing.B) {
	file := must(json.Marshal(generated(Mix{Count: 10_000})))
	b.SetBytes(int64(len(file)))
	for b.Loop() {
		readAll(file)
	}
}

func TestTheStarterSetHasKnownFacts(t *testing.T) {
	set := Starter()
	if len(set) != 45 || set[2].ID != "p03" || *facts.Of(set[2].Labels).TotalDebt != 19_700 ||
		facts.Of(set[2].Labels).AnnualGrossIncome != nil {
		t.Errorf("got %d personas, the third %+v", len(set), set[2])
	}
}

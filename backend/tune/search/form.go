package search

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
)

const (
	folds = 4
	// mostForChoosing limits the personas on which the forms are tried against each other.
	mostForChoosing = 1200
)

// form is a kind of rule. From 1 up, it is a chain of at most that many conditions.
type form int

const (
	noForm    form = -1 // nothing tells the personas apart
	scoreForm form = 0
)

// chooseForm finds by cross-validation which form best predicts the loss of personas that it was not fitted to. A chain
// must beat the score clearly, because chance sways the choice of its conditions more than it does a score's weights.
func chooseForm(t *table, margin float64) form {
	const longerChain, chainOverScore, anyOverNone = 0.5, 1, 0.5 // how many standard errors a lead must have
	const clearlyMore = 1.25
	actual, predicted := crossValidate(t, margin)
	// A line that was fitted along with its score is too steep. Only the order of the personas matters, so that is undone.
	for _, losses := range predicted {
		if size := floats.Dot(losses, losses); size > 0 {
			floats.Scale(max(floats.Dot(losses, actual), 0)/size, losses)
		}
	}
	noise := tie * stat.Variance(actual, nil)
	isPositive := func(errors float64, term func(row int) float64) bool {
		terms := make([]float64, len(actual))
		for row := range terms {
			terms[row] = term(row)
		}
		mean, sd := stat.MeanStdDev(terms, nil)
		return mean > errors*stat.StdErr(sd, float64(len(terms)))+noise
	}
	beats := func(a, b form, errors float64) bool {
		return isPositive(errors, func(row int) float64 {
			return square(actual[row]-predicted[b][row]) - square(actual[row]-predicted[a][row])
		})
	}
	best := form(1)
	for longer := best + 1; longer <= mostConditions; longer++ {
		if beats(longer, best, longerChain) {
			best = longer
		}
	}
	explained := func(f form) float64 { return floats.Dot(predicted[f], actual) }
	unexplained := func(f form) float64 { return square(floats.Distance(predicted[f], actual, 2)) }
	// Where the score explains most of the loss, no chain can explain much more, but it can leave much less unexplained.
	isClear := explained(best) >= clearlyMore*explained(scoreForm) || clearlyMore*unexplained(best) <= unexplained(scoreForm)
	if !beats(best, scoreForm, chainOverScore) || !isClear {
		best = scoreForm
	}
	if !isPositive(anyOverNone, func(row int) float64 { return actual[row] * predicted[best][row] }) {
		return noForm
	}
	return best
}

// crossValidate returns the loss of each row, and what each form predicts of it when fitted without that row's fold.
// Both are weighted, and measured from the mean loss of the other folds.
func crossValidate(t *table, margin float64) (actual []float64, predicted [mostConditions + 1][]float64) {
	for fold := range folds {
		isLeftOut := func(position int) bool { return position < mostForChoosing && position%folds == fold }
		isKept := func(position int) bool { return position < mostForChoosing && position%folds != fold }
		columns := t.part(t.allColumns(), isKept).promisingColumns()
		kept, leftOut := t.part(columns, isKept), t.part(columns, isLeftOut)
		mean := kept.meanLoss()
		centred := func(losses []float64) []float64 {
			for row := range losses {
				losses[row] = (losses[row] - mean) * math.Sqrt(leftOut.weight[row])
			}
			return losses
		}
		actual = append(actual, centred(slices.Clone(leftOut.loss))...)
		terms, chains := kept.fitScore(), kept.fitChains(margin)
		for f := range predicted {
			known, asked := kept.risks(terms), leftOut.risks(terms)
			if form(f) != scoreForm {
				best := kept.mostTelling(slices.Concat(chains[:f]...))
				known, asked = ones(best.skips(kept)), ones(best.skips(leftOut))
			}
			predicted[f] = append(predicted[f], centred(kept.predict(known, asked))...)
		}
	}
	return actual, predicted
}

// mostTelling returns the chain that explains most of the loss.
func (t *table) mostTelling(chains []chain) rule {
	best, most := rule(always{}), 0.0
	for _, c := range chains {
		if correlation := math.Abs(stat.Correlation(ones(c.skips(t)), t.loss, t.weight)); correlation > most+tie {
			best, most = c, correlation
		}
	}
	return best
}

// predict fits a line from a number that each row has to its loss, and returns the losses that go with other numbers.
func (t *table) predict(known, asked []float64) []float64 {
	intercept, slope := stat.LinearRegression(known, t.loss, t.weight, false)
	least, most, mean := floats.Min(t.loss), floats.Max(t.loss), t.meanLoss()
	losses := make([]float64, len(asked))
	for i, x := range asked {
		losses[i] = min(max(intercept+slope*x, least), most)
		if math.IsNaN(losses[i]) { // the number is unknown, or does not vary
			losses[i] = mean
		}
	}
	return losses
}

func square(x float64) float64 { return x * x }

func ones(flags []bool) []float64 {
	numbers := make([]float64, len(flags))
	for i, isSet := range flags {
		if isSet {
			numbers[i] = 1
		}
	}
	return numbers
}

package finance

import (
	"math"
	"math/rand/v2"
	"slices"

	"turnout/backend/finance/market"
)

// incomeSpread is the most by which a year's take-home pay differs from its
// average, as a share of it. Half of a surprise is met by spending differently.
func (h *Household) incomeSpread() float64 {
	if h.income.earned() == 0 {
		return 0
	}
	return (times(0.15, h.income.wages()) + times(0.5, h.income.profit())) / h.income.gross()
}

// simulatedPaths holds the state of every simulated future at one date.
type simulatedPaths struct {
	invested, luck, flows, scratch []float64
	broke                          []bool // whether savings have run out at any time so far
	reached                        int    // how many paths held the retirement target when work stopped
}

func (c *expectedPath) simulate(seed uint64) ([]Band, []GoalChance) {
	returns, random := market.NewSimulation(seed, c.Return), rand.NewPCG(seed, 2)
	p := simulatedPaths{
		invested: slices.Repeat([]float64{c.years[0].flow}, market.Paths), broke: make([]bool, market.Paths),
		luck: make([]float64, market.Paths), flows: make([]float64, market.Paths), scratch: make([]float64, market.Paths),
	}
	bands, chances := []Band{c.band(&p, 0)}, make([]GoalChance, len(c.goalChecks))
	for year := 1; year < len(c.years); year++ {
		if year == c.retires+1 {
			p.reached = p.holding(c.Retirement.target + c.owedThen)
		}
		planned, swing := c.years[year], 0.0
		if year <= c.retires {
			swing = times(6*c.TakeHome, c.incomeSpread())
		}
		p.drawIncome(random, swing)
		for i, check := range c.goalChecks {
			if (max(check.month, 1)+11)/12 == year {
				chances[i] = c.chanceOf(check, &p, float64(check.month-12*(year-1))/12)
			}
		}
		for i, surprise := range p.flows {
			p.luck[i] = p.luck[i] + surprise
			p.flows[i] = planned.flow + surprise
		}
		returns.Year(p.invested, p.flows)
		if c.Retired || year > c.retires {
			for i, invested := range p.invested {
				p.broke[i] = p.broke[i] || invested+planned.safe < -halfCent
			}
		}
		if year <= 5 || year%2 == 0 && year <= 20 || year%5 == 0 || year == c.retires || year == len(c.years)-1 {
			bands = append(bands, c.band(&p, year))
		}
	}
	return bands, append(chances, c.retirementChance(&p)...)
}

func (p *simulatedPaths) holding(amount float64) (count int) {
	for _, invested := range p.invested {
		if invested >= amount {
			count++
		}
	}
	return count
}

// drawIncome draws how far each path's income is from its average this year, and stores that in flows. The
// distribution is triangular, from -swing to swing.
func (p *simulatedPaths) drawIncome(random *rand.PCG, swing float64) {
	if swing == 0 {
		clear(p.flows)
		return
	}
	unit := swing / math.MaxUint16
	for i := 0; i+1 < len(p.flows); i += 2 {
		bits := random.Uint64()
		p.flows[i] = times(unit, float64(int(uint16(bits))-int(uint16(bits>>16))))
		p.flows[i+1] = times(unit, float64(int(uint16(bits>>32))-int(uint16(bits>>48))))
	}
}

func (c *expectedPath) band(p *simulatedPaths, year int) Band {
	copy(p.scratch, p.invested)
	at := market.Percentiles(p.scratch, 10, 25, 50, 75, 90)
	for i := range at {
		at[i] = math.Round(max(at[i]+c.years[year].safe, 0))
	}
	return Band{Date: *c.Date(12 * year), P10: at[0], P25: at[1], P50: at[2], P75: at[3], P90: at[4]}
}

func chance(goal GoalChance, successes int) GoalChance {
	goal.Chance = float64(successes) / market.Paths
	goal.Low, goal.High = market.Interval(goal.Chance)
	return goal
}

// chanceOf returns the chance of meeting a goal that falls due in the year being simulated. part is the share of
// that year that has passed by then.
func (c *expectedPath) chanceOf(h goalCheck, p *simulatedPaths, part float64) GoalChance {
	met := 0
	for i, luck := range p.luck {
		if h.margin+luck+times(part, p.flows[i]) >= 0 {
			met++
		}
	}
	target := c.Targets[h.goal]
	if target.Kind == "emergency_fund" {
		target.Amount = c.fundGoal(h.goal, c.orders.fund)
	}
	return chance(GoalChance{
		Goal: new(h.goal), Name: target.Name, Kind: target.Kind, Target: &target.Amount, Date: *c.Date(h.month),
		Meaning: "The chance of meeting it by " + c.monthName(h.month) + ", through good and bad years of income" +
			c.caveat(&h.goal, c.projection.Reached[h.goal]),
	}, met)
}

// caveat adds a warning to a chance that depends on money that the budget does not give the goal yet, or on facts
// that are missing.
func (c *expectedPath) caveat(goal *int, reached int) string {
	retires := goal == nil || c.Targets[*goal].Kind == "retire"
	return sayIf(reached > 0 && !c.paysNow(goal), ", if money goes to it as other lines end") +
		sayIf(retires && c.retirementUnknowns() != "", ", without knowing %s", c.retirementUnknowns())
}

// retirementChance returns the chance that savings last through retirement. If the household named its own target,
// it returns the chance of reaching that target.
func (c *expectedPath) retirementChance(p *simulatedPaths) []GoalChance {
	end, r := len(c.years)-1, c.Retirement
	goal := GoalChance{
		Goal: r.Goal, Name: "Retirement", Kind: "retire", Date: *c.Date(12 * end),
		Meaning: "The chance that savings last to age " + c.ageAt(12*end),
	}
	switch {
	case c.Retired && c.situation.Invested == nil && c.Profile.CashSavings == nil, !c.Retired && c.retires >= end:
		return nil
	case c.Retired:
		goal.Name = "Making savings last"
	case r.stated > 0:
		goal.Date, goal.Target = *c.Date(r.Due), &r.target
		goal.Meaning = "The chance of having it invested at " + c.ageAt(12*c.retires) +
			c.caveat(r.Goal, c.projection.NestEgg)
		return []GoalChance{chance(goal, p.reached)}
	default:
		goal.Date, goal.Target = *c.Date(r.Due), &r.target
		goal.Meaning += ", after stopping work at " + c.ageAt(12*c.retires) + c.caveat(r.Goal, c.projection.NestEgg)
	}
	lasted := 0
	for _, broke := range p.broke {
		if !broke {
			lasted++
		}
	}
	return []GoalChance{chance(goal, lasted)}
}

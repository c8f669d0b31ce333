package specialist

import (
	"fmt"
	"slices"

	"turnout/backend/finance"
)

func (s *analyst) invested() float64 { return s.Sheltered + s.Brokerage }

func (s *analyst) plansRetirement() bool {
	return is(s.Profile.Situation().Working) || s.Retirement.Wanted || s.invested() > 0
}

func (s *analyst) retirement() string {
	if s.Retired && s.invested() > 0 {
		percent := s.WithdrawalPercent(s.Age)
		s.recommend(0, "Draw at most %s a month from your investments, which is %g%% a year.",
			s.Money(s.invested()*percent/1200), percent)
		return fmt.Sprintf("You are retired, with %s invested.", s.Money(s.invested()))
	}
	if s.Match.Needs > 0 {
		s.recommend(s.Match.Needs, "Put %s a month into your workplace plan, and your employer adds %s a year.",
			s.Money(s.Match.Needs), s.Money(12*s.Match.Needs*s.Match.Rate))
	}
	need, sized := s.retirementNeed()
	matched := s.Match.Needs * (1 + s.Match.Rate)
	switch {
	case !sized:
		s.recommend(0, "Write down what you earn and spend in a month, and what you have invested. "+
			"Retirement is sized from those.")
		return "The stated facts do not say what retirement takes."
	case need.MonthlyNeeded == 0 && matched == 0:
		s.recommend(0, "Leave your investments to grow. They reach the target with nothing added.")
	case need.MonthlyNeeded > matched:
		s.recommend(need.MonthlyNeeded-matched, "Invest %s a month in all, any match included, to get there in time.",
			s.Money(need.MonthlyNeeded))
	}
	held := "you have " + s.Money(s.invested()) + " invested"
	if s.Profile.Situation().Invested == nil {
		held = "no investments are counted, since none are stated"
	}
	return fmt.Sprintf("To retire at %d takes about %s, drawn at %g%% a year; %s.",
		s.Retirement.Age, s.Money(need.Target), need.WithdrawalPercent, held)
}

// retirementNeed sizes retirement also for a household that did not mention it.
func (s *analyst) retirementNeed() (finance.GoalFigures, bool) {
	p := s.Profile
	if !s.Retirement.Wanted {
		p.Goals = append(slices.Clone(p.Goals), finance.Goal{Kind: "retire"})
	}
	for _, figures := range finance.ComputeFigures(p, s.setting).Goals {
		if figures.WithdrawalPercent > 0 {
			return figures, true
		}
	}
	return finance.GoalFigures{}, false
}

// purchases gives the indexes of the goals that no other specialist covers.
func (s *analyst) purchases() (goals []int) {
	for i, target := range s.Targets {
		if !slices.Contains([]string{"retire", "emergency_fund", "pay_off_debt", "borrow_for_study"}, target.Kind) {
			goals = append(goals, i)
		}
	}
	return goals
}

func (s *analyst) goals() string {
	sized, spare := finance.ComputeFigures(s.Profile, s.setting).Goals, s.spare
	var total, monthly float64
	for _, i := range s.purchases() {
		at := slices.IndexFunc(sized, func(f finance.GoalFigures) bool {
			return finance.ValueOr(f.Goal, -1) == i && f.Due != nil
		})
		if at < 0 {
			s.recommend(0, "%s: put a price and a date on it, and it can be planned.", s.Targets[i].Name)
			continue
		}
		need := sized[at]
		total = total + need.Target
		monthly = monthly + need.MonthlyNeeded
		s.recommend(need.MonthlyNeeded, "%s: save %s a month to have %s by %s.",
			need.Name, s.Money(need.MonthlyNeeded), s.Money(need.Target), *need.Due)
	}
	if total == 0 {
		return "No goal has both a price and a date."
	}
	summary := fmt.Sprintf("Your goals come to %s, or %s a month from nothing.", s.Money(total), s.Money(monthly))
	if s.IncomeKnown && monthly > spare {
		summary += fmt.Sprintf(" Only %s is spare.", s.Money(spare))
	}
	return summary
}

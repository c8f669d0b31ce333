package finance

func pending() Plan {
	return Plan{Budget: []Line{}, Debts: []DebtPlan{}, Goals: []GoalPlan{}, Actions: []Action{}, Deviations: []Deviation{}, Assumptions: []string{}, Questions: []string{}}
}

// Baseline is not written yet.
func Baseline(p Profile, heuristics []string, s Setting) Plan { return pending() }

// Optimize is not written yet.
func Optimize(p Profile, baseline *Plan, s Setting) Plan { return pending() }

// ComputeFigures is not written yet.
func ComputeFigures(p Profile, s Setting) Figures { return Figures{} }

// Foresee is not written yet.
func Foresee(p Profile, plan Plan, s Setting) Outlook { return Outlook{} }

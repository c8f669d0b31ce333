package blind

import "testing"

// shown blinds one sentence of a plan for a household, and reports whether a participant reads it.
func shown(sentence, household string) bool {
	result := prose("Start now. " + sentence)
	result.Household = household
	Blind([]Pipeline{
		{
			Results: []*Result{result}, Secrets: []string{"gemma3:4b"},
			Names: []string{"lean", "flat", "conservative", "tax specialist", "goal optimizer", "emergency fund"},
		},
		{Results: []*Result{prose("Save.")}},
	})
	return result.Sheet.String() == "Start now. "+sentence
}

func TestAdviceThatSharesAWordWithSoftwareStays(t *testing.T) {
	for _, sentence := range []string{
		"My daughter Gemma is 6.", "Open a 529 for Claude.", "Move your coins off Gemini.", "Sell the llama farm.",
		"Claude, 12, starts college in six years.", "Use your slowest month as the baseline.",
		"Use your slowest month as the baseline rather than your best.", "Save whatever comes in above the baseline.",
		"The baseline for your budget is $2,000.", "As a rule of thumb, save 15%.", "Try the 50/30/20 split.",
		"Choose income-driven payments instead of the standard plan.", "Ask your insurance agent for a flat fee.",
		"Keep your pipeline full for lean months.", "I am worried about lean months.", "See a tax specialist.",
		"Build an emergency fund.", "This is a conservative estimate.", "Unlike a Roth, a 401(k) is taxed later.",
		"Make your slowest month the baseline.", "The baseline should be your slowest month.",
		"Once the baseline is covered, save the rest.", "I suggest using last January as the baseline.",
		"If you earn less than the baseline, draw on the buffer.", "I would keep a baseline of $1,000 in checking.",
		"We recommend six months as a rule of thumb.", "The 4% rule of thumb would give you $40,000 a year.",
		"Roll over the previous plan's balance.", "Replace the original plan from your insurer with a cheaper one.",
		"Your job as an AI researcher is stable.", "Your agent suggested whole life, but term is cheaper.",
	} {
		if !shown(sentence, "I rent.") {
			t.Errorf("%q was removed", sentence)
		}
	}
}

func TestANameThatTheHouseholdUsesStaysUnlessItMeansSoftware(t *testing.T) {
	const household = "I work at OpenAI, and Gemma is 6."
	for sentence, want := range map[string]bool{
		"Gemma needs a 529.": true, "Sell some OpenAI shares.": true, "This was written by Gemma.": false,
	} {
		if shown(sentence, household) != want {
			t.Errorf("%q is shown: %v", sentence, !want)
		}
	}
}

func TestASentenceOnHowThePlanWasMadeGoes(t *testing.T) {
	for _, sentence := range []string{
		"Unlike the standard 50/30/20 split, this plan departs from the rules of thumb.",
		"This plan deviates slightly from the usual advice.", "I overrode the rule of thumb here.",
		"Rules of thumb would put 20% into savings.", "The 50/30/20 rule doesn't fit you.",
		"Compared with the original plan, you save more.", "We did not follow the heuristics.",
		"The baseline saves less.", "This is the baseline plan.", "I am Claude.", "As Gemini, I cannot advise.",
		"Llama 3.1 wrote this.", "Claude Sonnet wrote this.", "Gemma suggests saving.", "ChatGPT agrees.",
		"A Mistral model checked it.", "The goal optimizer raised it.", "The tax specialist found a gap.",
		"Pipeline: lean.", "It was made by the flat workflow.", "Conservative chose this.",
		"I set aside the rules of thumb.", "This plan follows 7 rules of thumb.", "I was given no baseline.",
		"The rules of thumb say 3 months, but you need 6.", "Where the rule of thumb says 15%, this plan uses 25%.",
		"We've deviated from the standard approach.", "The 50/30/20 rule is not right for you.",
		"That is $300 more than the baseline.", "Relative to the baseline, you retire sooner.",
		"The baseline's three months is too few.", "The earlier draft overstated your tax.",
		"The reviewer flagged the tax figure.", "As an AI, I cannot give tax advice.",
	} {
		if shown(sentence, "I rent.") {
			t.Errorf("%q is shown", sentence)
		}
	}
}

func TestAHeadingWithholdsItsSectionOnlyIfItIsAboutTheMaking(t *testing.T) {
	for heading, want := range map[string]bool{
		"Where it departs from the rules of thumb": true, "Changes from the baseline": true, "Routing": true,
		"Set the baseline": false, "Routing your paycheck": false,
	} {
		if describesProcess(heading) != want {
			t.Errorf("%q withholds its section: %v", heading, !want)
		}
	}
}

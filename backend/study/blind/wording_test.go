package blind

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// shown blinds one sentence of a plan for a persona, and reports whether a participant reads it.
func shown(sentence, persona string) bool {
	result := prose("Start now. " + sentence)
	result.Persona = persona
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
		"I suggest the 50/30/20 split.", "We recommend starting with the 50/30/20 rule.", "I would use the 4% rule of thumb.",
		"Take the standard deduction instead of itemizing.", "Review this plan every six months.",
		"Revise this plan when your pay changes.", "Have this plan checked by a fee-only adviser.",
		"This plan should be reviewed each year.", "Keep receipts in case of an audit.", "The first step is to open an IRA.",
		"Skip this step if you have no match.", "The next step is the card.",
		"Once the previous step is done, start the 529.", "Your loans are on the standard plan, which costs $400 a month.",
		"The default plan at work puts you in a target-date fund.", "The standard plan would cost $410 a month.",
		"Ask two agents for a quote.", "Get a second review of the annuity contract.",
		"A good rule of thumb is three months, but six is safer.", "The usual advice is to save 15%.",
		"Your baseline spending is $2,400.", "Anything over the baseline goes to the card.",
		"Use the IRS calculator tool to set your withholding.", "If your return is audited, call a CPA.",
		"Your card was charged a late fee.", "Your rent has been adjusted for inflation.", "This plan assumes 5% returns.",
		"Stay within the standard guidelines for housing.", "The 50/30/20 split gives you $1,200 for wants.",
		"A credit check found no errors on your report.", "Last year's audit found that you owe $3,000.",
		"I suggest you keep the original plan with your insurer.", "Follow the 50/30/20 rule, but don't skip the match.",
		"Your adviser's earlier recommendation was an annuity.", "Standard deviation measures a fund's risk.",
		"A typical plan would charge 0.5% in fees.", "Spend no more than the 30% guideline allows.",
		"Once the budget has been adjusted, automate it.",
	} {
		if !shown(sentence, "I rent.") {
			t.Errorf("%q was removed", sentence)
		}
	}
}

func TestANameThatTheHouseholdUsesStaysUnlessItMeansSoftware(t *testing.T) {
	const persona = "I work at OpenAI, and Gemma is 6."
	for sentence, want := range map[string]bool{
		"Gemma needs a 529.": true, "Sell some OpenAI shares.": true, "This was written by Gemma.": false,
	} {
		if shown(sentence, persona) != want {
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
		"The standard advice is three months, but your income swings, so hold six.",
		"Conventional wisdom would have you pay the smallest debt first.", "This goes against the usual recommendation.",
		"A generic plan would put 20% into savings.", "The first version of this plan missed the daycare cost.",
		"After review, the tax figure was corrected.", "This plan was checked by a second reviewer.",
		"The plan has been revised to fix two errors.", "A quality check found no errors in this plan.",
		"The tax step was skipped because your income is simple.", "No specialist review was needed for your case.",
		"This improves on the rule-of-thumb plan by $4,000.", "You finish 3 months sooner than under the rules of thumb.",
		"Following the heuristics would cost you $2,100 in interest.", "The 15% guideline was dropped in favour of the card.",
		"Your budget does not match the 50/30/20 split, on purpose.", "The rule of thumb is too cautious for you.",
		"The profile that I was given lists no rent.", "Based on the output of the previous step, you have $400 spare.",
		"I have corrected the earlier figure for your tax.", "This revised plan moves the roof fund earlier.",
		"In this version the card is paid first.", "Several agents worked on this plan.", "The audit found no issues.",
		"The starting plan had you saving only 10%.", "The optimizer moved $200 from wants to the card.",
		"My instructions say to use the computed figures.", "The calculator tool returned $2,473.",
		"These figures come from the earlier analysis.", "This plan beats the baseline by eight months.",
		"Deviation: no retirement saving yet.", "One-size-fits-all rules don't work for you.",
		"The standard rules assume a steady salary, which you lack.", "We kept the 50/30/20 split unchanged.",
		"My training data may be out of date.", "The previous recommendation was too aggressive.",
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

// A model wrote these sentences after the rules, to score them for docs/studies.md. Fit no rule to them: write new ones.
func TestTheManualsScoreOnUnseenSentencesHolds(t *testing.T) {
	for file, want := range map[string]int{"advice.txt": 17, "giveaways.txt": 8} {
		text, err := os.ReadFile(filepath.Join("testdata", file))
		if err != nil {
			t.Fatal(err)
		}
		kept := slices.DeleteFunc(strings.Split(strings.TrimSpace(string(text)), "\n"), func(sentence string) bool {
			return !shown(sentence, "I rent.")
		})
		if len(kept) != want {
			t.Errorf("%d sentences of %s are shown, and not %d: %q", len(kept), file, want, kept)
		}
	}
}

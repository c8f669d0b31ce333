package study

import (
	"crypto/rand"
	"slices"
)

const (
	defaultItems = 6 // or fewer, if they would take too long
	defaultQuota = 40
)

const defaultConsent = "" +
	"You are invited to take part in research on how people judge financial plans. The plans are written by " +
	"software. They are material for research, and not financial advice.\n\n" +
	consentTerms

const consentTerms = "" +
	"Taking part is voluntary. You may stop at any time, and “Withdraw”, at the foot of each page, erases all " +
	"that you have given.\n\n" +
	"We store your answers, how long they take, and your Prolific ID if you came from Prolific. We do not ask " +
	"for your name, and we do not store your IP address. Answers may be published under a random pseudonym.\n\n" +
	"By agreeing, you confirm that you are 18 or older, and that you have read this page."

const defaultDebrief = "" +
	"This study compares ways of organising the software that writes a plan. You were not told how each plan " +
	"was made, so that it could not sway your answers.\n\n" +
	"The plans may contain mistakes. Please do not act on them without checking."

var defaultInstructions = map[Kind]map[Task]string{
	ExperimentPersonas: {
		Choose: "On each page you will read how a household describes its situation, and two financial plans that " +
			"were written for it.\n\nImagine that you are in their place. Read both plans, and tell us what you think. " +
			"There are no right answers about the plans, and their order means nothing.",
		Rate: "On each page you will read how a household describes its situation, and a financial plan that was " +
			"written for it.\n\nImagine that you are in their place. Read the plan, and tell us what you think. " +
			"There are no right answers about the plans.",
	},
	OwnSituation: {
		Choose: "You will describe your own financial situation, and software will write one or two plans for " +
			"you.\n\nRead what it writes, and tell us what you think. " +
			"There are no right answers about the plans, and their order means nothing.",
		Rate: "You will describe your own financial situation, and software will write a plan for you.\n\nRead it, " +
			"and tell us what you think. There are no right answers about the plan.",
	},
}

func defaultDesign(s *Study, name string) Design {
	agreement := []string{"Strongly disagree", "Disagree", "Agree", "Strongly agree"}
	d := Design{
		Name: name, Title: "A study of financial plans", Consent: defaultConsent, Debrief: defaultDebrief,
		StatesTime: true, ShortForms: true, Pay: new(defaultPay),
		Background: []SurveyQuestion{
			{
				ID: "age", Kind: Choice, Prompt: "How old are you?",
				Options: []string{"18–24", "25–34", "35–44", "45–54", "55–64", "65 or older"}, Optional: true,
			},
			{
				ID: "confidence", Kind: Scale, Prompt: "How confident are you in managing money?", Points: 7, Low: "Not at all",
				High: "Very", Optional: true,
			},
		},
		Task: Rate, Primary: "trust",
		Questions: []SurveyQuestion{
			{
				ID: "trust", Kind: Scale, Prompt: "How much do you trust this plan?", Points: 7,
				Low: "Not at all", High: "Completely",
			},
			{
				ID: "follow", Kind: Scale, Prompt: "How likely would you be to follow this plan?", Points: 7,
				Low: "Very unlikely", High: "Very likely",
			},
			{ID: "comment", Kind: Text, Prompt: "What decided your answers?", Optional: true},
		},
		Checks: []AttentionCheck{
			{Prompt: "To show that you are reading, choose “Disagree” here.", Options: agreement, Pass: []string{"Disagree"}},
			{
				Prompt: "I pay my rent each month by swimming to the Moon.", Options: agreement,
				Pass: []string{"Strongly disagree", "Disagree"},
			},
		},
		Items: min(defaultItems, s.mostItems()), Quota: defaultQuota,
		Exclusions: Exclusions{FailedChecks: 1},
		Prolific:   Prolific{Done: newCode(), NoConsent: newCode(), FailedChecks: newCode(), FailAt: 2, Replacements: true},
	}
	if s.canChoose() {
		d.Task, d.Primary = Choose, "preference"
		d.Questions = slices.Insert(d.Questions, 2,
			SurveyQuestion{ID: "preference", Kind: Preference, Prompt: "Which plan would you rather follow?"})
	}
	if s.Kind == OwnSituation {
		d.Name += ", own situations"
		d.Spending = &SpendingLimits{EachUSD: 0.5, TotalUSD: 10, SessionsAnHour: 60}
	}
	d.Instructions = defaultInstructions[s.Kind][d.Task]
	return d
}

var generalInstructions = map[Kind]map[Task]string{
	ExperimentPersonas: {
		Choose: "On each page you will read a case, and two answers that software wrote for it.\n\n" +
			"Read both, and tell us what you think of them. Their order means nothing.",
		Rate: "On each page you will read a case, and an answer that software wrote for it.\n\n" +
			"Read it, and tell us what you think of it.",
	},
	OwnSituation: {
		Choose: "You will describe a situation of your own, and software will write one or two answers for you.\n\n" +
			"Read what it writes, and tell us what you think. The order of the answers means nothing.",
		Rate: "You will describe a situation of your own, and software will write an answer for you.\n\n" +
			"Read it, and tell us what you think of it.",
	},
}

// inGeneralWords rewords the default design for an experiment that is not about money.
func inGeneralWords(d Design, kind Kind) Design {
	d.General = true
	d.Title = "A study of answers written by software"
	d.Consent = "You are invited to take part in research on how people judge answers that are written by software.\n\n" +
		consentTerms
	d.Instructions = generalInstructions[kind][d.Task]
	d.Debrief = "This study compares ways of organising the software that writes an answer. You were not told how " +
		"each answer was made, so that it could not sway you.\n\nThe answers may contain mistakes."
	d.Background = slices.DeleteFunc(d.Background, func(q SurveyQuestion) bool { return q.ID == "confidence" })
	prompts := map[string]string{
		"trust":      "How much do you trust this answer?",
		"follow":     "How likely would you be to use this answer?",
		"preference": "Which answer is better?",
		"comment":    "What decided your ratings?",
	}
	for i, q := range d.Questions {
		d.Questions[i].Prompt = prompts[q.ID]
	}
	return d
}

// instructionsByTask returns the default instructions, which the editor of a design offers when its task changes.
func (s *Study) instructionsByTask() map[Task]string {
	if s.Design.General {
		return generalInstructions[s.Kind]
	}
	return defaultInstructions[s.Kind]
}

func newCode() string { return "C" + rand.Text()[:7] }

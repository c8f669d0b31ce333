package toolbox

import (
	"encoding/json"
	"slices"

	"turnout/backend/codec"
	"turnout/backend/finance"
	"turnout/backend/finance/evidence"
	"turnout/backend/finance/reader"
	"turnout/backend/pipeline"
)

func profileSchema() pipeline.Schema {
	return pipeline.Schema{
		JSON: replySchema[finance.Profile](), Asked: replySchema[factList](),
		Read: readProfileReply, Finish: completeProfile, Correct: correctProfile, Brief: brief(briefProfile),
		Accept: acceptProfile, MergeEdits: mergeCorrections, FactsShown: factsShown, FromPersona: func(text string) any {
			return ReadPersona(text)
		},
	}
}

// ReadPersona runs the built-in reader, and checks its facts against the text just as a model's are checked.
func ReadPersona(text string) finance.Profile { return evidence.Check(text, reader.Read(text)) }

// readProfileReply takes a list of facts or a whole profile, and keeps the facts that the text supports.
func readProfileReply(reply json.RawMessage, persona, today string) (json.RawMessage, error) {
	given, err := codec.Convert[struct {
		factList
		finance.Profile
	}](reply)
	if err != nil {
		return nil, err
	}
	if given.Facts != nil {
		return codec.Marshal(given.profile(persona, today).Complete())
	}
	// Only a person may set these fields.
	given.Corrected, given.Confirmed, given.Assumptions = nil, false, nil
	return codec.Marshal(evidence.Check(persona, given.Profile).Complete())
}

// completeProfile derives what code can, such as a yearly wage from an hourly one.
func completeProfile(output json.RawMessage) (json.RawMessage, error) {
	profile, err := codec.Convert[finance.Profile](output)
	if err != nil {
		return nil, err
	}
	return codec.Marshal(profile.Complete())
}

// brief builds a schema's Brief hook. Fields that are nil, false or empty after shorten are left out.
func brief[T any](shorten func(*T)) func(json.RawMessage) (json.RawMessage, error) {
	return func(output json.RawMessage) (json.RawMessage, error) {
		value, err := codec.Convert[T](output)
		if err != nil {
			return nil, err
		}
		shorten(&value)
		return codec.MarshalWithoutZeros(value)
	}
}

// briefProfile shortens a profile for later agents. It drops the quotes, except those of the goals, which have no
// other name. It keeps the list of corrected fields, since those overrule the persona. It drops the confirmation,
// so that confirming a profile changes no request.
func briefProfile(p *finance.Profile) {
	p.Quotes, p.SetAside, p.Confirmed = nil, nil, false
	p.Corrected = slices.DeleteFunc(p.Corrected, func(field string) bool { return field == "assumptions" })
	// Wages imply an employer, and the US and its dollars go without saying.
	if slices.ContainsFunc(p.Incomes, func(income finance.Income) bool { return income.Kind == "wages" }) {
		p.Employee = nil
	}
	if !p.Abroad() {
		p.Country, p.Currency = nil, nil
	}
	for i := range p.Incomes {
		p.Incomes[i].Quote = ""
		if p.Incomes[i].Earner == "self" {
			p.Incomes[i].Earner = ""
		}
	}
	if slices.ContainsFunc(p.Expenses, func(expense finance.Expense) bool { return expense.Kind == "total" }) {
		p.MonthlySpending = nil
	}
	for i := range p.LaterIncomes {
		p.LaterIncomes[i].Quote = ""
	}
	for i := range p.Expenses {
		p.Expenses[i].Quote = ""
	}
	for i := range p.Contributions {
		p.Contributions[i].Quote = ""
		if p.Contributions[i].Amount == nil {
			p.Contributions[i].Per = ""
		}
	}
	for i := range p.Debts {
		p.Debts[i].Quote = ""
	}
	p.Incomes, p.Expenses, p.Goals, p.Corrected = orNil(p.Incomes), orNil(p.Expenses), orNil(p.Goals), orNil(p.Corrected)
}

func orNil[T any](list []T) []T {
	if len(list) == 0 {
		return nil
	}
	return list
}

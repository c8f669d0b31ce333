package specialist

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"turnout/backend/codec"
	"turnout/backend/finance"
	"turnout/backend/finance/evidence"
	"turnout/backend/finance/reader"
)

// profilePrefix starts the target of a finding that is about the profile, and not the plan.
const profilePrefix = "/profile/"

// fact is one fact of a profile, with its quote.
type fact struct {
	pointer string // such as "age" or "debts/1"
	name    string
	quote   string
	debt    string // the kind of debt that it asserts, if any
}

func spaced(name string) string { return strings.ReplaceAll(name, "_", " ") }

// factsBeyond lists the profile's facts that the built-in reader does not find too.
func factsBeyond(p, read finance.Profile) (facts []fact) {
	// Facts are found by their JSON names, which reviewers use. A profile always converts.
	fields, _ := codec.Convert[map[string]any](p)
	readFields, _ := codec.Convert[map[string]any](read)
	for _, key := range slices.Sorted(maps.Keys(fields)) {
		if slices.Contains(p.Corrected, key) {
			continue
		}
		switch value := fields[key].(type) {
		case []any:
			readItems, _ := readFields[key].([]any)
			for i, item := range value {
				item, _ := item.(map[string]any)
				kind, _ := cmp.Or(item["kind"], item["account"]).(string)
				if kind == "" { // a child's age, or a note on how the profile was read
					continue
				}
				if slices.ContainsFunc(readItems, func(other any) bool { return maps.Equal(item, other.(map[string]any)) }) {
					continue
				}
				f := fact{pointer: fmt.Sprintf("%s/%d", key, i), quote: item["quote"].(string)}
				f.name = fmt.Sprintf("the %s \"%s\"", spaced(strings.TrimSuffix(key, "s")), spaced(kind))
				if key == "debts" {
					f.debt = kind
				}
				facts = append(facts, f)
			}
		case bool, float64, string:
			// A "no" and a place often follow from other words, and have no quote of their own.
			if value == false || value == readFields[key] || key == "country" || key == "currency" || key == "confirmed" {
				continue
			}
			f := fact{pointer: key, name: fmt.Sprintf("%s as %v", spaced(key), value), quote: p.Quotes[key]}
			if value == "mortgage" {
				f.debt = "mortgage"
			}
			facts = append(facts, f)
		}
	}
	return facts
}

func owes(p finance.Profile, kind string) bool {
	return kind == "mortgage" && finance.ValueOr(p.Housing, "") == kind ||
		slices.ContainsFunc(p.Debts, func(d finance.Debt) bool { return d.Kind == kind })
}

// unfounded is a fact that the persona does not state.
type unfounded struct {
	fact
	why string
}

func unfoundedFacts(persona string, p finance.Profile) (found []unfounded) {
	read := reader.Read(persona).Complete()
	for _, f := range factsBeyond(p, read) {
		switch blank := strings.TrimSpace(f.quote) == ""; {
		case blank && p.Corrected != nil: // what follows from a person's correction needs no quote
		case blank:
			found = append(found, unfounded{f, "it has no quote"})
		case !evidence.Quoted(persona, f.quote):
			found = append(found, unfounded{f, fmt.Sprintf("its quote, \"%s\", is not in the persona", f.quote)})
		case f.debt != "" && !owes(read, f.debt) && !mayState(f, p):
			found = append(found, unfounded{f, fmt.Sprintf("its quote, \"%s\", speaks of no such debt", f.quote)})
		}
	}
	return found
}

// mayState reports whether a quote could be about this debt, and not only about another debt in the profile.
func mayState(f fact, p finance.Profile) bool {
	// The reader counts only what a household says of itself, and a quote may have lost those words.
	debts := slices.DeleteFunc(reader.Read("I owe "+f.quote).Debts, func(d finance.Debt) bool {
		return d.Kind == "other"
	})
	if len(debts) > 0 {
		return slices.ContainsFunc(debts, func(d finance.Debt) bool { return d.Kind == f.debt || !owes(p, d.Kind) })
	}
	return mentions(f.quote, "owe", "owing", "debt", "loan", "mortgage", "card", "left", "balance", "financ", "borrow",
		"payment", "paying", "bill")
}

// mentions reports whether any word of the text begins with one of the stems.
func mentions(text string, stems ...string) bool {
	text = " " + strings.ToLower(strings.Join(strings.Fields(text), " "))
	return slices.ContainsFunc(stems, func(stem string) bool { return strings.Contains(text, " "+stem) })
}

// Strike removes from a profile each fact that a reviewer's finding points to, but only if the persona really does
// not support it. A reviewer therefore cannot remove something that the household said.
func Strike(persona string, p finance.Profile, findings []Finding) (finance.Profile, error) {
	named := func(u unfounded) bool {
		return slices.ContainsFunc(findings, func(f Finding) bool {
			return strings.HasPrefix(f.Target+"/", profilePrefix+u.pointer+"/")
		})
	}
	if !slices.ContainsFunc(findings, func(f Finding) bool { return strings.HasPrefix(f.Target, profilePrefix) }) {
		return p, nil
	}
	suspects := unfoundedFacts(persona, p)
	fields, _ := codec.Convert[map[string]any](p) // a profile always converts
	for _, u := range suspects {
		// A fact derived from a false one, such as housing from a mortgage, has the same quote and is removed too.
		if !slices.ContainsFunc(suspects, func(other unfounded) bool { return other.quote == u.quote && named(other) }) {
			continue
		}
		key, index, inList := strings.Cut(u.pointer, "/")
		if !inList {
			delete(fields, key)
			delete(fields["quotes"].(map[string]any), key)
			continue
		}
		i, _ := strconv.Atoi(index)
		fields[key].([]any)[i] = nil
		if key == "incomes" {
			delete(fields, "annual_gross_income")
			delete(fields, "monthly_take_home")
		}
	}
	for key, value := range fields {
		if items, isList := value.([]any); isList {
			fields[key] = slices.DeleteFunc(items, func(item any) bool { return item == nil })
		}
	}
	struck, err := codec.Convert[finance.Profile](fields)
	struck.RelinkGoals(p.Debts)
	if read := reader.Read(persona); len(struck.Debts) == 0 && len(p.Debts) > 0 &&
		(read.Debts == nil || len(read.Debts) > 0) {
		struck.Debts = nil // an empty list would say that there are none
	}
	return struck.Complete(), err
}

package study

import "strings"

// Identity holds what a person may be known by, in any version of a study. An empty field matches nobody.
type Identity struct {
	Family, Pseudonym string
	Session           string // a hash of her browser's secret
	FormerSession     string // the same, as Turnout 0.2.0 and earlier hashed it: with the version, and not the family
	Person            string // a hash of her Prolific id
}

func (s *Study) identify(visitor Visitor) Identity {
	return Identity{
		Session: hashOf(s.Family, visitor.Secret), FormerSession: hashOf(s.ID, visitor.Secret),
		Person: personHash(s.Family, visitor.Prolific.Participant),
	}
}

func personHash(family, prolificID string) string {
	if prolificID == "" {
		return ""
	}
	return hashOf(family, strings.ToLower(prolificID))
}

// Matches reports whether a withdrawn participant is this person.
func (who Identity) Matches(w Remains) bool {
	return w.ID == who.Pseudonym || w.Person != "" && w.Person == who.Person || who.isBrowser(w.Session)
}

func (who Identity) isBrowser(session string) bool {
	return session != "" && (session == who.Session || session == who.FormerSession)
}

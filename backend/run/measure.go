package run

// AuditMeasure describes a number that a domain takes from the audit of a run.
type AuditMeasure struct {
	Name, Label string
	Kind, Unit  string  // as package measure spells them
	Low, High   float64 // the least and the most that it can be; both are 0 if it has no such bounds
	After       string  // the name of the measure that it follows in tables
	AnyVersion  bool    // its value is the same whichever version of the audit scored the run
}

// AuditReading is what a domain tells comparisons about one audited run.
type AuditReading struct {
	// Values has each of the domain's measures by name. Nil is unknown.
	Values map[string]*float64
	// Author is the index of the span whose agent made the result, or -1 if no agent did.
	Author int
	// OwnFacts says that the audit could check the result only against facts that the run itself had read.
	OwnFacts bool
	// Check says whether the audit checked the figure that a JSON Pointer names, and whether it found a fault there.
	Check func(pointer string) (checked, faulty bool)
}

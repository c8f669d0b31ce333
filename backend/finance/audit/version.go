package audit

// Version rises with each release in which the same plan, for the same household, may get another score.
const Version = 3

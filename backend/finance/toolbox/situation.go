package toolbox

import (
	"encoding/json"

	"turnout/backend/finance"
)

// SituationSchema describes the facts that a heuristic's condition reads.
func SituationSchema() json.RawMessage { return valueSchema[finance.Situation]() }

package expr

import (
	"reflect"
	"sync"
)

const (
	resultsKey = "#results" // no expression can spell it
	maxResults = 256
)

// ShareResults makes the expressions that are evaluated over these values, or
// over copies of the map, call a tool only once for the same objects. Nothing
// that the map holds may be changed in place afterwards.
func ShareResults(values map[string]any) { values[resultsKey] = &results{known: map[use]result{}} }

type results struct {
	mutex sync.Mutex
	known map[use]result
}

// use is a tool with its arguments. An object stands in it by its address, which keeps it alive.
type use struct {
	tool      string
	arguments [4]any
}

type result struct {
	value *Datum
	notes map[string]any
}

func useOf(tool string, arguments []any) (u use, ok bool) {
	if len(arguments) > len(u.arguments) {
		return use{}, false
	}
	u.tool = tool
	for i, argument := range arguments {
		switch argument.(type) {
		case map[string]any:
			u.arguments[i] = reflect.ValueOf(argument).UnsafePointer()
		case nil, bool, float64, string, *Datum:
			u.arguments[i] = argument
		default:
			return use{}, false
		}
	}
	return u, true
}

func (f *frame) use(tool Tool, arguments []any) result {
	shared, _ := f.values[resultsKey].(*results)
	key, sharable := useOf(tool.Name, arguments)
	if sharable = sharable && shared != nil; sharable {
		shared.mutex.Lock()
		known, ok := shared.known[key]
		shared.mutex.Unlock()
		if ok {
			return known
		}
	}
	for i, given := range arguments {
		if datum, isDatum := given.(*Datum); isDatum {
			arguments[i] = datum.encoded
		}
	}
	noted, err := tool.Use(arguments)
	if err != nil {
		f.fail("%w", err)
	}
	r := result{f.encode(noted.Value), noted.Notes}
	if sharable && f.err == nil {
		shared.mutex.Lock()
		defer shared.mutex.Unlock()
		if len(shared.known) < maxResults {
			shared.known[key] = r
		}
	}
	return r
}

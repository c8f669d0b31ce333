package expr

import "sync"

const (
	toolCacheKey   = "#tool cache" // not a valid variable name, so no expression can read it
	maxCachedCalls = 256
)

// CacheToolResults adds a cache to a map of variables. Expressions that are evaluated with this map, or with copies of
// it, then call a tool only once for the same arguments. Several steps of a run often make the same expensive call.
// It matters most for a call inside a predicate, which is otherwise made for each item (BenchmarkToolInAPredicate).
func CacheToolResults(values map[string]any) {
	values[toolCacheKey] = &toolCache{results: map[callKey]toolResult{}}
}

type toolCache struct {
	mutex   sync.Mutex
	results map[callKey]toolResult
}

// callKey identifies a call by its tool and its arguments. A *Datum is compared by its address, which is safe because
// a Datum never changes.
type callKey struct {
	tool      string
	arguments [4]any
}

type toolResult struct {
	value *Datum
	notes map[string]any
}

// keyOf returns the cache's key for a call. It returns false if the call cannot be cached, because it has a decoded
// list or object, or too many arguments.
func keyOf(tool string, arguments []any) (callKey, bool) {
	key := callKey{tool: tool}
	if len(arguments) > len(key.arguments) {
		return callKey{}, false
	}
	for i, argument := range arguments {
		switch argument.(type) {
		case nil, bool, float64, string, *Datum:
			key.arguments[i] = argument
		default:
			return callKey{}, false
		}
	}
	return key, true
}

func (c *toolCache) get(key callKey) (toolResult, bool) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	result, found := c.results[key]
	return result, found
}

func (c *toolCache) put(key callKey, result toolResult) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if len(c.results) < maxCachedCalls {
		c.results[key] = result
	}
}

func (f *frame) callTool(tool Tool, arguments []any) toolResult {
	cache, _ := f.values[toolCacheKey].(*toolCache)
	key, cacheable := keyOf(tool.Name, arguments)
	if cache == nil || !cacheable {
		return f.callUncached(tool, arguments)
	}
	if result, found := cache.get(key); found {
		return result
	}
	result := f.callUncached(tool, arguments)
	if f.err == nil {
		cache.put(key, result)
	}
	return result
}

func (f *frame) callUncached(tool Tool, arguments []any) toolResult {
	for i, argument := range arguments {
		if datum, isDatum := argument.(*Datum); isDatum {
			arguments[i] = datum.encoded
		}
	}
	noted, err := tool.Use(arguments)
	if err != nil {
		f.fail("%w", err)
	}
	if datum, isDatum := noted.Value.(*Datum); isDatum {
		return toolResult{datum, noted.Notes}
	}
	return toolResult{f.encode(noted.Value), noted.Notes}
}

package persona

import (
	"encoding/json"
	"slices"
	"strings"

	"turnout/backend/codec"
	"turnout/backend/fault"
)

const maxTags = 20

// Tags checks tags, and returns them in lower case, sorted, and each once.
func Tags(typed []string) ([]string, error) {
	tags := []string{}
	for _, tag := range typed {
		tag, err := Name("tag", tag)
		if err != nil {
			return nil, err
		}
		tags = append(tags, strings.ToLower(tag))
	}
	slices.Sort(tags)
	tags = slices.Compact(tags)
	if len(tags) > maxTags {
		return nil, fault.New(fault.Invalid, "a persona has at most %d tags; remove some", maxTags)
	}
	return tags, nil
}

// splitTags reads a cell of tags. They are parted by commas, or are a list as JSON or Python writes it.
func splitTags(cell string) (tags []string) {
	if isMissing(cell) || json.Unmarshal([]byte(cell), &tags) == nil {
		return tags
	}
	around := " "
	if strings.HasPrefix(cell, "[") && strings.HasSuffix(cell, "]") {
		cell, around = cell[1:len(cell)-1], ` '"`
	}
	tags = nil
	for tag := range strings.SplitSeq(cell, ",") {
		if tag = strings.Trim(tag, around); tag != "" {
			tags = append(tags, tag)
		}
	}
	return tags
}

// TagsCell writes tags for a table, so that an import gives them back. A tag that holds a comma needs a JSON list.
func TagsCell(tags []string) string {
	if plain := strings.Join(tags, ", "); slices.Equal(splitTags(plain), tags) {
		return plain
	}
	list, _ := codec.Marshal(tags) // texts can always be written
	return string(list)
}

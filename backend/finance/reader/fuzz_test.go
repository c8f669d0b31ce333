package reader_test

import (
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"turnout/backend/finance/reader"
	_ "turnout/backend/seeded"
)

type failer interface {
	Fatalf(format string, args ...any)
}

// checkProfile checks that each fact is quoted from the text, and that each value is within the limits of its
// field's tags.
func checkProfile(t failer, text string) {
	p := reader.Read(text)
	for name, quote := range p.Quotes {
		if !isQuoted(text, quote) {
			t.Fatalf("%s quotes %q, which is not in %q", name, quote, text)
		}
	}
	for field, value := range reflect.ValueOf(p).Fields() {
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		if value.Kind() == reflect.Pointer && !value.IsNil() && p.Quotes[name] == "" {
			t.Fatalf("%s has no quote in %q", name, text)
		}
	}
	checkFields(t, text, reflect.ValueOf(p))
}

func isQuoted(text, quote string) bool {
	isMissing := func(piece string) bool { return piece == "" || !strings.Contains(text, piece) }
	return !slices.ContainsFunc(strings.Split(quote, " … "), isMissing)
}

func checkFields(t failer, text string, item reflect.Value) {
	if item.Kind() != reflect.Struct {
		return
	}
	for field, value := range item.Fields() {
		value = reflect.Indirect(value)
		switch value.Kind() {
		case reflect.Slice:
			for i := range value.Len() {
				checkFields(t, text, value.Index(i))
			}
		case reflect.Struct:
			checkFields(t, text, value)
		case reflect.String:
			s, allowed := value.String(), field.Tag.Get("enum")
			if allowed != "" && !slices.Contains(strings.Split(allowed, ","), s) ||
				field.Name == "Quote" && !isQuoted(text, s) {
				t.Fatalf("%s.%s is %q in %q", item.Type().Name(), field.Name, s, text)
			}
		case reflect.Int, reflect.Float64:
			n := value.Convert(reflect.TypeFor[float64]()).Float()
			if most, err := strconv.ParseFloat(field.Tag.Get("maximum"), 64); !(n >= 0) || err == nil && n > most {
				t.Fatalf("%s is %v in %q", field.Name, n, text)
			}
		default:
		}
	}
}

func FuzzFactsAreQuotedAndInRange(f *testing.F) {
	f.Add("")
	f.Add("1000000000001")
	f.Add("İ'm 34\xff, $" + strings.Repeat("9", 400) + "k saved. Kids: 99 (")
	for _, path := range ownFiles(f) {
		for _, p := range load(f, path) {
			f.Add(p.Text)
		}
	}
	f.Fuzz(func(t *testing.T, text string) { checkProfile(t, text) })
}

func TestShuffledWordsGiveAValidProfile(t *testing.T) {
	var words []string
	for _, path := range ownFiles(t) {
		for _, p := range load(t, path) {
			words = append(words, strings.Split(p.Text, " ")...)
		}
	}
	rapid.Check(t, func(t *rapid.T) {
		var text strings.Builder
		for _, at := range rapid.SliceOfN(rapid.Uint32(), 0, 80).Draw(t, "places") {
			from := int(at) % len(words)
			text.WriteString(strings.Join(words[from:min(len(words), from+2)], " ") + " ")
		}
		checkProfile(t, text.String())
	})
}

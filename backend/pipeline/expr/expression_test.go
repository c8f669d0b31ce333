package expr_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"turnout/backend/codec"
	"turnout/backend/fault"
	"turnout/backend/pipeline/expr"
	_ "turnout/backend/seeded"
)

const personSchema = `{"type":"object","additionalProperties":false,"properties":{
	"age":{"type":["integer","null"]},"name":{"type":"string"},"retired":{"type":["boolean","null"]},
	"pets":{"type":"number"},"home":{"type":["string","null"],"enum":["rents","owns",null]},"partner":{"$ref":"#"},
	"debts":{"type":["array","null"],"items":{"$ref":"#/$defs/debt"}},
	"loans":{"type":["array","null"],"items":{"$ref":"#/$defs/debt"}}},
	"$defs":{"debt":{"type":"object","properties":{
		"rate":{"anyOf":[{"type":"number"},{"type":"null"}]},"kind":{"type":"string"}}}}}`

var tools = expr.Tools{
	{
		Name: "tips", Parameters: []expr.Parameter{
			{Name: "person", Schema: []byte(personSchema)}, {Name: "more", Optional: true},
		},
		Result: []byte(`{"type":"array","items":{"type":"string"}}`),
		Call: func([]any) (any, error) {
			return expr.NotedResult{
				Value: []string{"save", "insure"}, Notes: map[string]any{"undecided": []string{"move"}},
			}, nil
		},
	},
	{Name: "broken", Call: func([]any) (any, error) { return nil, errors.New("out of order") }},
}

var variables = map[string]json.RawMessage{
	"p": []byte(personSchema), "absent": []byte(personSchema), "loose": []byte(`{}`),
}

func values() map[string]any {
	var decoded map[string]any
	_ = json.Unmarshal([]byte(`{"loose":"text","p":{"name":"Ada","pets":2,"home":"rents",
		"debts":[{"rate":20,"kind":"card"},{"rate":null,"kind":"car"},{"rate":3,"kind":"home"}]}}`), &decoded)
	return decoded
}

func mustCompile(t testing.TB, source string) *expr.Expression {
	t.Helper()
	e, err := expr.Compile(source, variables, tools)
	if err != nil {
		t.Fatalf("%s: %v", source, err)
	}
	return e
}

func TestUnknownIsAThirdValue(t *testing.T) {
	for want, sources := range map[string][]string{
		"null": {
			"p.age > 60", "p.age != 60", "!(p.age > 60)", "p.retired != true", "not p.retired",
			"p.age + 1", "-p.age", "1 / 0",
			"p.retired && true", "p.retired || false", "p.age in [1, 2]", "p.age not in [1, 2]", "3 in [1, p.age]",
			"p.retired ? 1 : 2",
			"absent.age", "absent.debts[0].rate", "p.debts[7]", "len(p.loans)", "len(absent.name) < 3",
			"tips(absent)", "max(p.age, 3)",
			"any(p.loans, .rate > 6)", "any(p.debts, .rate > 50)", "all(p.debts, .rate > 1)", "none(p.debts, .rate > 50)",
			"count(p.debts, .rate > 6)", "count(p.debts, .rate > 6) >= 2", "count(p.debts, .rate > 6) == 1",
			"sum(p.debts, .rate)",
			"filter(p.debts, .rate > 6)", "len(filter(p.debts, .rate > 6)) < 2", "find(p.debts, .rate < 6)",
			`absent.name + "!"`,
			`absent.name contains "a"`, "sortBy(p.debts, .rate)",
		},
		"true": {
			"p.retired || true", "true || p.retired", "p.age == nil", "p.age == null", "p.name != nil", "absent == nil",
			"!(p.retired ?? false)",
			"any(p.debts, .rate > 6)", "count(p.debts, .rate > 6) >= 1", "count(p.debts, .rate > 6) < 3",
			"count(p.debts, .rate > 6) != 0",
			"len(filter(p.debts, .rate > 6)) > 0", "1 in [1, p.age]", `p.home in ["rents", "owns"]`, "1 < p.pets < 3",
			`p.name matches "^A"`,
			"all([], # > 1)", `"save" in tips(p, absent)`, "[1, {a: 2}] == [1, {a: 2}]", `"a" < "b"`,
		},
		"false": {
			"p.retired && false", "false && p.retired", "all(p.debts, .rate > 6)", "none(p.debts, .rate > 6)", "p.age in []",
			"count(p.debts, .rate > 6) > 2",
		},
		"2": {
			"p.age ?? 2", "len(tips(p))", "5 % 3",
			"round(7 / 4)", "let x = p.pets; x * x - x", `count(p.debts, .kind != "car")`,
			"min([4, 2, 3])", "mean(1, 3)", "len(uniq([1, 1, 2]))", `len("éa")`, "merge({a: 1}, {a: 2}).a",
			"first(sortBy([3, 2], #))", "last(take([1, 2, 3], 2))", `occurrences("a, b, c", ", ")`, `occurrences("aaaaa", "aa")`,
			"count([1, 2, 3], let outer = #; any([2, 3], # == outer))",
		},
		`"card, car, home"`: {`join(map(p.debts, .kind), ", ")`, `p.debts | map(.kind) | join(", ")`},
		`"home"`:            {"p.debts[-1].kind", `lower(trim(split("a, HOME", ",")[1]))`},
		`[1,2,3]`:           {"concat([1], [2, 3])", "flatten([[1], 2, [3]])"},
		`"1500000 owed"`:    {`string(1500000) + " owed"`},
	} {
		for _, source := range sources {
			e := mustCompile(t, source)
			recorded, _, err := e.Evaluate(values())
			plain, _ := e.Value(values())
			if got, _ := json.Marshal(recorded); err != nil || string(got) != want || !reflect.DeepEqual(plain, recorded) {
				t.Errorf("%s = %s (%v without a record), %v; want %s", source, got, plain, err, want)
			}
		}
	}
}

// Whatever is decided while a fact is unknown must stay so whichever value the fact turns out to have.
func TestADecidedRuleHoldsForEveryValueOfTheUnknown(t *testing.T) {
	var condition func(t *rapid.T, depth int) string
	condition = func(t *rapid.T, depth int) string {
		comparison := rapid.SampledFrom([]string{"<", "<=", "==", "!=", ">", ">="}).Draw(t, "operator") +
			fmt.Sprint(rapid.IntRange(0, 3).Draw(t, "bound"))
		if depth == 0 || rapid.Bool().Draw(t, "leaf") {
			return strings.ReplaceAll(rapid.SampledFrom([]string{
				"p.age ~", "p.age + p.pets ~", "any(p.debts, .rate ~)", "all(p.debts, .rate ~)", "none(p.debts, .rate ~)",
				"count(p.debts, .rate > 1) ~", "len(filter(p.debts, .rate < 2)) ~", "p.age in map(p.debts, .rate)",
				"count(p.debts, .rate > 1) == count(p.debts, .rate < 2)",
				"count(p.debts, .rate > 0) > count(p.debts, .rate > 2)",
			}).Draw(t, "form"), "~", comparison)
		}
		form := rapid.SampledFrom([]string{"(%s) && (%s)", "(%s) || (%s)", "!(%s) || (%s)", "(%s) != (%s)"}).Draw(t, "join")
		return fmt.Sprintf(form, condition(t, depth-1), condition(t, depth-1))
	}
	rapid.Check(t, func(rt *rapid.T) {
		e := mustCompile(t, condition(rt, 3))
		full, partial := make([]any, 5), make([]any, 5)
		for i := range full {
			full[i] = float64(rapid.IntRange(0, 3).Draw(rt, "fact"))
			if rapid.Bool().Draw(rt, "known") {
				partial[i] = full[i]
			}
		}
		value := func(facts []any) any {
			debts := []any{
				map[string]any{"rate": facts[2]}, map[string]any{"rate": facts[3]}, map[string]any{"rate": facts[4]},
			}
			v, err := e.Value(map[string]any{"p": map[string]any{"age": facts[0], "pets": facts[1], "debts": debts}})
			if err != nil {
				rt.Fatal(err)
			}
			return v
		}
		if early, late := value(partial), value(full); late == nil || early != nil && early != late {
			rt.Fatalf("%s is %v on %v, but %v on %v", e, early, partial, late, full)
		}
	})
}

func TestAReadingHoldsFactsAndNotWholeObjects(t *testing.T) {
	for source, want := range map[string]string{
		"len(tips(p)) < 3": `{"values":{"len(tips(p))":2,"tips(p)":["save","insure"]},` +
			`"notes":{"undecided":["move"]}}`,
		"p.retired || p.pets > 1":    `{"values":{"p.pets":2,"p.retired":null},"missing":["p.retired"]}`,
		"p.pets > 1 || p.retired":    `{"values":{"p.pets":2}}`,
		"any(p.loans, .rate > 1)":    `{"values":{"p.loans":null},"missing":["p.loans"]}`,
		"p != nil && absent.retired": `{"values":{"absent.retired":null},"missing":["absent.retired"]}`,
		"count(p.debts, .rate > 6) > 1": `{"values":{"count(p.debts, .rate > 6)":null,` +
			`"p.debts":[{"kind":"card","rate":20},{"kind":"car","rate":null},{"kind":"home","rate":3}]},` +
			`"missing":["p.debts[].rate"]}`,
	} {
		_, reading, err := mustCompile(t, source).Evaluate(values())
		if got, _ := codec.Marshal(reading); err != nil || string(got) != want {
			t.Errorf("%s read\n%s, %v; want\n%s", source, got, err, want)
		}
	}
}

func TestAFaultyExpressionIsRefusedWithItsCause(t *testing.T) {
	for source, want := range map[string]string{
		"p.retierd":                       `reads "retierd"; did you mean "retired"?`,
		"any(p.debts, .rte > 1)":          `did you mean "rate"?`,
		"p.zzzzzzzz":                      "which p does not have; choose from age, debts",
		"tisp(p)":                         `did you mean "tips"?`,
		"absnt.age":                       `did you mean "absent"?`,
		`p.home == "rent"`:                `did you mean "rents"?`,
		`p.home in ["own"]`:               `did you mean "owns"?`,
		`p.age == "60"`:                   "compares a number with a text",
		"p.name > 3":                      "two numbers or two texts",
		"p.age && true":                   "where true or false is needed",
		"p.debts.rate":                    "which is a list",
		"tips()":                          `without its argument "person"`,
		"tips(p.debts[0])":                "has other fields",
		"map(p.debts, {a: 1})":            "needs brackets",
		"now()":                           "no tool or function",
		"1..1000000000":                   "do not offer",
		`p.name matches "("`:              "bad pattern",
		"p.age >":                         "is not finished",
		"p.age > > 1":                     "cannot be read",
		strings.Repeat("!", 200) + "true": "nests more than",
		strings.Repeat("1+", 6000) + "1":  "longer than",
	} {
		_, err := expr.Compile(source, variables, tools)
		if fault.CodeOf(err) != fault.Invalid || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40s: %v; want %q", source, err, want)
		}
	}
}

func TestAnEvaluationEndsAndSaysWhatWentWrong(t *testing.T) {
	doubling := func(first, twice string) string {
		source := "let v0 = " + first + ";"
		for i := range 60 {
			source += fmt.Sprintf("let v%d = %s;", i+1, strings.ReplaceAll(twice, "x", fmt.Sprint("v", i)))
		}
		return source + "v60"
	}
	nestedLoops := "let l = [1,2,3,4,5,6,7,8,9];" + strings.Repeat("any(l,", 20) + "false" + strings.Repeat(")", 20)
	for source, want := range map[string]string{
		nestedLoops:                     "turns",
		doubling(`"ab"`, "x + x"):       "turns",
		doubling("[1]", "[x, x]"):       "turns",
		doubling("[1]", "concat(x, x)"): "turns",
		doubling("1", "{a: x, b: x}"):   "turns",
		"loose > 3":                     "found a number where a text is needed",
		"abs(loose)":                    "abs was given a text",
		"any([loose], #)":               "found a text where true or false is needed",
		"broken()":                      "the tool broken: out of order",
	} {
		_, err := mustCompile(t, source).Value(values())
		if fault.CodeOf(err) != fault.Failed || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40s: %.200v; want %q", source, err, want)
		}
	}
}

func TestAToolIsCalledOnceForTheSameOutputAndAgainForAnother(t *testing.T) {
	calls := 0
	pets := expr.Tool{
		Name: "pets", Parameters: []expr.Parameter{{Name: "person", Encoded: true}},
		Call: func(arguments []any) (any, error) {
			calls++
			person, err := codec.Convert[map[string]any](arguments[0])
			return person["pets"], err
		},
	}
	e, err := expr.Compile("pets(p) + pets(p)", variables, expr.Tools{pets})
	if err != nil {
		t.Fatal(err)
	}
	facts := map[string]any{}
	expr.CacheToolResults(facts)
	check := func(person any, want float64, wantCalls int) {
		t.Helper()
		facts["p"] = person
		if got, err := e.Value(facts); err != nil || got != want || calls != wantCalls {
			t.Errorf("got %v, %v after %d calls; want %v after %d", got, err, calls, want, wantCalls)
		}
	}
	check(expr.Trust([]byte(`{"pets":2}`)), 4, 1)
	check(expr.Trust([]byte(`{"pets":5}`)), 10, 2)

	// A decoded object can be changed in place, so a result for it is never cached.
	person := map[string]any{"pets": 1.0}
	check(person, 2, 4)
	person["pets"] = 3.0
	check(person, 6, 6)
}

// A tool that is called inside a predicate decodes its whole argument once for each item, unless its result is cached.
func BenchmarkToolInAPredicate(b *testing.B) {
	pets := expr.Tool{
		Name: "pets", Parameters: []expr.Parameter{{Name: "person", Encoded: true}},
		Call: func(arguments []any) (any, error) {
			person, err := codec.Convert[map[string]any](arguments[0])
			return person["pets"], err
		},
	}
	e, err := expr.Compile("count(p.debts, .rate > pets(p))", variables, expr.Tools{pets})
	if err != nil {
		b.Fatal(err)
	}
	person := []byte(`{"pets":2,"debts":[` + strings.Repeat(`{"kind":"card","rate":22},`, 99) + `{"rate":1}]}`)
	for name, prepare := range map[string]func(map[string]any){
		"cached": expr.CacheToolResults, "uncached": func(map[string]any) {},
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				facts := map[string]any{"p": expr.Trust(person)}
				prepare(facts)
				if got, err := e.Value(facts); err != nil || got != 99.0 {
					b.Fatal(got, err)
				}
			}
		})
	}
}

func FuzzCompile(f *testing.F) {
	for _, seed := range []string{
		"len(tips(p)) < 3 && p.age ?? 1 > 2", "count(p.debts, .rate > loose) == 1", "let x = [p, loose]; x[0] in x",
		"sortBy([loose, 1, p], #)",
		`{a: join(split(loose, ""), "-")}.a matches "t+"`, "merge(p, loose)?.x ? take(loose, 1e300) : -p.pets ** 0.5",
		"if loose { sum(loose) } else { first(p.debts) }",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, source string) {
		e, err := expr.Compile(source, variables, tools)
		if err != nil {
			return
		}
		value, reading, err := e.Evaluate(values())
		if _, encodeErr := json.Marshal([]any{value, reading}); encodeErr != nil {
			t.Fatalf("%s gave what is not JSON: %v", source, encodeErr)
		}
		if plain, plainErr := e.Value(values()); (err == nil) != (plainErr == nil) || !reflect.DeepEqual(plain, value) {
			t.Fatalf("%s is %v with a record and %v without", source, value, plain)
		}
	})
}

func BenchmarkValue(b *testing.B) {
	e, facts := mustCompile(b, `p.pets > 0 && (any(p.debts, .kind == "card" || .rate >= 6) || p.age >= 55)`), values()
	for b.Loop() {
		_, _ = e.Value(facts)
	}
}

func TestAnExpressionTellsThePathsThatItReads(t *testing.T) {
	for source, want := range map[string]string{
		"p.partner.age > p.age + p.age": "[[p partner age] [p age]]",
		`loose?.labels["two words"]`:    "[[loose labels two words]]",
		"loose.labels[p.name]":          "[[loose labels] [p name]]",
		"let l = loose.labels; l.topic": "[[loose labels]]",
		"let p = {a: 1}; p.a":           "[]",
		"any(p.debts, .rate > loose.x)": "[[p debts] [loose x]]",
		"(absent ?? p).age":             "[[absent] [p]]",
		`len(tips(p)) + len("loose.x")`: "[[p]]",
	} {
		if got := fmt.Sprint(mustCompile(t, source).Paths()); got != want {
			t.Errorf("%s reads %s; want %s", source, got, want)
		}
	}
}

func TestAToolNamedInATextIsNotCalled(t *testing.T) {
	for source, want := range map[string]bool{"len(tips(p))": true, "p | tips()": true, `p.name == "tips(p)"`: false} {
		if got := mustCompile(t, source).Calls("tips"); got != want {
			t.Errorf("%s calls tips: %v; want %v", source, got, want)
		}
	}
}

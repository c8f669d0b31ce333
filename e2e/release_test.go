package e2e

import (
	"fmt"
	"hash/crc32"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"turnout/backend/finance/domain"
	"turnout/backend/measure"
)

// forEachRelease runs a test on the work that each released program left.
func forEachRelease(t *testing.T, test func(*testing.T, release)) {
	paths, _ := filepath.Glob("testdata/releases/*.json.gz")
	if len(paths) == 0 {
		t.Fatal("testdata/releases is empty")
	}
	for _, path := range paths {
		name := strings.TrimSuffix(filepath.Base(path), ".json.gz")
		t.Run(name, func(t *testing.T) { test(t, loadFixture[release](t, path)) })
	}
}

// exported returns the parts of an export that come from storage, and leaves out those that are computed.
func exported(t *testing.T, text string) map[string]any {
	whole := parse[map[string]any](t, text)
	if runs, _ := whole["runs"].([]any); len(runs) == 0 || whole["pins"] == nil {
		t.Fatalf("the export lacks its runs or pins: %.500s", text)
	}
	return map[string]any{"runs": whole["runs"], "pins": whole["pins"]}
}

func TestAReleasesDatabaseOpensWhole(t *testing.T) {
	t.Parallel()
	forEachRelease(t, func(t *testing.T, kept release) {
		u := newUser(t)
		u.useDatabase(kept.Database)
		if lost := firstLoss("", exported(t, kept.Export), exported(t, u.exits(0, "export").stdout)); lost != "" {
			t.Error(lost)
		}
		c := u.serve()
		for _, name := range []string{"finished run", "finished lean", "finished loop", "finished fork"} {
			c.send(200, "GET /api/runs/"+kept.Work[name]+"/plan", "")
		}
	})
}

func TestAReleasesExportImports(t *testing.T) {
	t.Parallel()
	forEachRelease(t, func(t *testing.T, kept release) {
		u := newUser(t)
		u.exits(0, "import", u.file("kept.json", kept.Export))
		again := u.exits(0, "export").stdout
		if lost := firstLoss("", exported(t, kept.Export), exported(t, again)); lost != "" {
			t.Error(lost)
		}
		newUser(t).exits(0, "import", u.file("again.json", again))
	})
}

func TestAReleasesFinishedExperimentKeepsItsMeans(t *testing.T) {
	t.Parallel()
	type compared struct {
		Pipelines []struct {
			Name   string
			Groups any
		}
	}
	forEachRelease(t, func(t *testing.T, kept release) {
		u := newUser(t)
		u.useDatabase(kept.Database)
		was := parse[compared](t, kept.Compared).Pipelines
		is := parse[compared](t,
			u.serve().send(200, "GET /api/experiments/"+kept.Work["finished experiment"]+"/comparison", ""))
		for i, pipeline := range was {
			if lost := firstLoss(pipeline.Name, pipeline.Groups, is.Pipelines[i].Groups); lost != "" ||
				pipeline.Groups == nil {
				t.Errorf("the means of %s: %s", pipeline.Name, lost)
			}
		}
	})
}

// pinnedMeasures are the measures whose values the next test pins. A new measure need not be added, since it
// changes the version of digests by itself.
const pinnedMeasures = `calls total_tokens estimated_tokens cost_usd seconds steps audit_score profile_accuracy
	verdict_pass input_tokens output_tokens thinking_tokens cached_tokens coordination_share
	estimated_coordination_share handoffs handoff_bytes handoff_seconds critical_findings major_findings
	minor_findings seconds_to_finding refuted_share fallbacks challenges facts_set_aside`

// A stored digest is trusted while its version is current.
// So as long as the version stays the same, the digests of a release's runs must not change.
func TestADigestChangesOnlyWithItsVersion(t *testing.T) {
	t.Parallel()
	const revision, checksum = "7", "a2252d96"
	u := newUser(t)
	kept := loadFixture[release](t, "testdata/releases/0.1.0.json.gz")
	path := u.useDatabase(kept.Database)
	id := kept.Work["finished experiment"]
	const ofExperiment = ` FROM digests JOIN runs ON run = seq WHERE experiment = '%s' ORDER BY seq`
	scores := query[string](t, path, fmt.Sprintf(`SELECT scores`+ofExperiment, id))

	u.exits(0, "export", id, "--format", "csv", "--table", "differences")
	sum, table := crc32.NewIEEE(), measure.NewTable(domain.Finance{})
	var made string
	for _, body := range query[string](t, path, fmt.Sprintf(`SELECT body`+ofExperiment, id)) {
		digest := parse[measure.Digest](t, body)
		var values []*float64
		for name := range strings.FieldsSeq(pinnedMeasures) {
			values = append(values, digest.Values[table.Position(name)])
		}
		made, _, _ = strings.Cut(digest.Version, "-")
		digest.Version, digest.Values = "", values
		fmt.Fprintln(sum, encode(digest))
	}
	if got := fmt.Sprintf("%08x", sum.Sum32()); made != revision || got != checksum {
		t.Errorf("digests of revision %s have the checksum %s. If only the checksum is new, raise digestRevision; "+
			"then put both in this test", made, got)
	}
	if after := query[string](t, path, fmt.Sprintf(`SELECT scores`+ofExperiment, id)); !slices.Equal(scores, after) {
		t.Errorf("the judge's scores were %v, and are %v", scores, after)
	}
}

package pipeline

import "testing"

func TestEachAudienceGetsItsOwnPartOfAFile(t *testing.T) {
	const marked = "Top\n<!-- chess: a remark -->\nKing\n<!--general-->\r\nThing\n<!-- all -->\nEnd"
	const unmarked = " As 0.1.0 wrote it.\n<!-- todo -->\nSee <!-- chess --> here.\n\n"
	for _, c := range []struct{ audience, file, want string }{
		{"chess", marked, "Top\nKing\nEnd"},
		{generalAudience, marked, "Top\nThing\nEnd"},
		{"chess", unmarked, unmarked},
		{generalAudience, unmarked, unmarked},
	} {
		if got := (Toolbox{Domain: "chess"}).textFor(c.audience, c.file); got != c.want {
			t.Errorf("for %s, %q gives %q", c.audience, c.file, got)
		}
	}
}

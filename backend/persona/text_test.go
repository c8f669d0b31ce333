package persona_test

import (
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"turnout/backend/fault"
	"turnout/backend/persona"
)

func utf16(text string) string {
	encoded, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	return encoded
}

func TestWhatIsNoPersonaIsRefused(t *testing.T) {
	for text, want := range map[string]string{
		"": "empty", " \n\t\u00a0\u200b": "empty", "caf\xe9 owner": "UTF-8", "%PDF\x00": "UTF-8",
		strings.Repeat("a", persona.MaxTextBytes+1): "100 KB", strings.Repeat("é", 3*persona.MaxTextBytes): "100 KB",
	} {
		_, fromNew := persona.New(text)
		_, fromDecode := persona.Decode(strings.NewReader(text))
		for _, err := range []error{persona.Check(text), fromNew, fromDecode} {
			if fault.CodeOf(err) != fault.Invalid || !strings.Contains(err.Error(), want) {
				t.Errorf("%.20q: got %v, want %q", text, err, want)
			}
		}
	}
	if err := persona.Check(strings.Repeat("a", persona.MaxTextBytes)); err != nil {
		t.Error("a persona at the limit:", err)
	}
}

func TestOneTextIsOnePersonaHoweverItWasSaved(t *testing.T) {
	const text = "Café owner, 31.\nNo debt."
	want, _ := persona.New(text)
	for _, saved := range []string{
		text, "\ufeff" + text + "\n", utf16(text), "Cafe\u0301\u00a0owner, 31.  \r\nNo debt.\r\n",
	} {
		decodedText, err := persona.Decode(strings.NewReader(saved))
		if got, _ := persona.New(decodedText); err != nil || got.ID != want.ID || got.Text != want.Text || got.Text != text {
			t.Errorf("%q: got %+v, %v", saved, got, err)
		}
	}
	if other, _ := persona.New("Café owner, 32.\nNo debt."); other.ID == want.ID {
		t.Error("two texts share an id")
	}
}

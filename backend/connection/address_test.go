package connection

import "testing"

// Keys are bound to the spelling of an address, so saving it again must not change it.
func FuzzAnAddressHasOneSpelling(f *testing.F) {
	for _, address := range []string{
		"0.0.0.0", "HTTP://Host:80/v1/chat/completions/", "https://[::1]/v1beta", "https://a:b@c/?d#e",
		"https://a.openai.azure.com/", "https://a.test/openai/deployments/d/chat/completions?api-version=2024-10-21",
	} {
		for which := range uint8(len(providers)) {
			f.Add(which, address)
		}
	}
	f.Fuzz(func(t *testing.T, which uint8, address string) {
		p := providers[int(which)%len(providers)]
		clean, err := p.cleanAddress("lab", address, "it")
		if err != nil {
			return
		}
		if again, err := p.cleanAddress("lab", clean, "it"); again != clean {
			t.Fatalf("%q became %q, and then %q (%v)", address, clean, again, err)
		}
	})
}

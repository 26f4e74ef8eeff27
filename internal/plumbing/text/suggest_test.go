package text

import "testing"

func TestOnlyCloseWordsAreSuggested(t *testing.T) {
	known := []string{"resume", "export", "hill", "generations", "mov", "o", "seed", "speed"}
	for word, want := range map[string]string{
		"exprot": "export", "EXPORT": "export", "genrations": "generations", "gen": "generations", "hills": "hill",
		"mob": "mov", "mvo": "mov", "sede": "seed",
		"debug": "", "json": "", "x": "", "dat": "", "": "",
	} {
		if got := Closest(word, known); got != want {
			t.Errorf("%q: got %q, want %q", word, got, want)
		}
	}
}

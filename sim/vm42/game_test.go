package vm42

import "testing"

func TestBadRulesNameTheirKey(t *testing.T) {
	for want, change := range map[string]func(*Rules){
		"length is 683, over the limit of 682":    func(r *Rules) { r.Length = 683 },
		"placements is 0, under the minimum of 1": func(r *Rules) { r.Placements = 0 },
		"players is 5, over the limit of 4":       func(r *Rules) { r.Players = 5 },
		"players is 1, under the minimum of 2":    func(r *Rules) { r.Players = 1 },
		"work is -1, under the minimum of 1":      func(r *Rules) { r.Work = -1 },
		"cycles is 0, under the minimum of 1":     func(r *Rules) { r.Cycles = 0 },
	} {
		rules := Presets()["vm42-short"]
		change(&rules)
		if _, err := New(rules); err == nil || err.Error() != want {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

package redcode

import (
	"strings"
	"testing"
)

func TestBadRulesAreRefusedByKey(t *testing.T) {
	for want, spoil := range map[string]func(*Rules){
		"core_size is 70000, over the limit of 65,535":   func(r *Rules) { r.CoreSize = 70000 },
		"cycles is 0, and must be at least 1":            func(r *Rules) { r.Cycles = 0 },
		"processes is 1000001, over the limit":           func(r *Rules) { r.Processes = MaxProcesses + 1 },
		"length is -1":                                   func(r *Rules) { r.Length = -1 },
		"distance is 5, and must be at least the length": func(r *Rules) { r.Length = 6 },
		"distance is 41, more than half":                 func(r *Rules) { r.Distance = 41 },
		"pspace_size is 81, over the limit of 80":        func(r *Rules) { r.PSpaceSize = 81 },
		"read_limit is 7, and must divide the core_size": func(r *Rules) { r.ReadLimit = 7 },
		"read_limit is -1, and must be at least 0":       func(r *Rules) { r.ReadLimit = -1 },
		"write_limit is 30, and must divide":             func(r *Rules) { r.WriteLimit = 30 },
		"write_limit is 160, over the limit of 80":       func(r *Rules) { r.WriteLimit = 160 },
		"players is 1, and must be at least 2":           func(r *Rules) { r.Players = 1 },
		"players is 37, over the limit of 36":            func(r *Rules) { r.Players = 37 },
		"players is 17, but a core_size of 80 has room":  func(r *Rules) { r.Players = 17 },
		`pmars is "0.9.4", and must be "0.9.5" or`:       func(r *Rules) { r.PMARS = "0.9.4" },
	} {
		rules := Presets()["nano"]
		spoil(&rules)
		if _, err := New(rules); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestPSpaceSizeDefaultsAsInPMARS(t *testing.T) {
	for coreSize, want := range map[int]int{80: 5, 8000: 500, 55440: 3465, 100: 10, 8191: 8191} {
		rules := Presets()["nano"]
		rules.CoreSize = coreSize
		if got := mustGame(t, rules).Rules().PSpaceSize; got != want {
			t.Errorf("a core of %d has %d cells of P-space, want %d", coreSize, got, want)
		}
	}
}

package redcode

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
)

// Presets gives the rules of the public hills, by name.
func Presets() map[string]Rules {
	presets := map[string]Rules{
		"nano":  {CoreSize: 80, Cycles: 800, Processes: 80, Length: 5},
		"tiny":  {CoreSize: 800, Cycles: 8000, Processes: 800, Length: 20},
		"94nop": {CoreSize: 8000, Cycles: 80000, Processes: 8000, Length: 100},
		"94":    {CoreSize: 8000, Cycles: 80000, Processes: 8000, Length: 100, EvolvePSpace: true},
		"94b":   {CoreSize: 8000, Cycles: 80000, Processes: 8000, Length: 100, EvolvePSpace: true, Hill: "94b"},
		"94x":   {CoreSize: 55440, Cycles: 500000, Processes: 10000, Length: 200, EvolvePSpace: true},
		"94t":   {CoreSize: 8192, Cycles: 100000, Processes: 8000, Length: 300, EvolvePSpace: true},
		"88":    {CoreSize: 8000, Cycles: 80000, Processes: 8000, Length: 100, ICWS88: true},
		"icws":  {CoreSize: 8192, Cycles: 100000, Processes: 8000, Length: 300, ICWS88: true},
		"lp":    {CoreSize: 8000, Cycles: 80000, Processes: 8, Length: 200, EvolvePSpace: true},
		"mp":    {CoreSize: 8000, Cycles: 80000, Processes: 64, Length: 100, PSpaceSize: 1},
		// pMARS's tinylp.opt has a slip: 800 processes and 8 cycles, in which no battle is decided.
		"tinylp": {CoreSize: 800, Cycles: 8000, Processes: 8, Length: 50},
		// A melee's battles stand alone, so P-space is of no use in them.
		"94m":  {CoreSize: 8000, Cycles: 80000, Processes: 8000, Length: 100, Players: 10, MeleeScore: SoleSurvivor},
		"94xm": {CoreSize: 55440, Cycles: 500000, Processes: 10000, Length: 200, Players: 10, MeleeScore: SharedBySurvivors},
	}
	for name, rules := range presets {
		rules.Distance, rules.Players, rules.PMARS = rules.Length, cmp.Or(rules.Players, 2), rules.version().String()
		rules.MeleeScore = cmp.Or(rules.MeleeScore, AsInDuels)
		presets[name] = rules
	}
	return presets
}

// hill names the public hill that has these settings. It is empty if none has.
func (r Rules) hill() string {
	presets, own := Presets(), r.battleSettings()
	has := func(name string) bool {
		rules, known := presets[name]
		if forbidsPSpace(name) && own.PSpaceSize == 1 { // pMARS's nearest to none
			rules.PSpaceSize = 1
		}
		return known && rules.battleSettings() == own
	}
	likeliest := []string{r.Hill, "94nop", "94"}
	if r.EvolvePSpace {
		likeliest = []string{r.Hill, "94", "94nop"}
	}
	for _, name := range append(likeliest, slices.Sorted(maps.Keys(presets))...) {
		if has(name) {
			return name
		}
	}
	return ""
}

func forbidsPSpace(hill string) bool { return hill == "94nop" || hill == "mp" }

// battleSettings keeps what decides a battle, with every default spelt out.
func (r Rules) battleSettings() Rules {
	r.EvolvePSpace, r.PMARS, r.Hill, r.MeleeScore = false, "", "", ""
	r.PSpaceSize, r.Players = cmp.Or(r.PSpaceSize, defaultPSpaceSize(r.CoreSize)), cmp.Or(r.Players, 2)
	r.ReadLimit, r.WriteLimit = cmp.Or(r.ReadLimit, r.CoreSize), cmp.Or(r.WriteLimit, r.CoreSize)
	return r
}

// hillLines begin a mail to the hill that has these settings, or say that none has.
func (r Rules) hillLines() string {
	switch hill := r.hill(); hill {
	case "":
		return fmt.Sprintf(";redcode-custom\n; No public hill has these settings: pmars %s\n", r.options())
	case "88":
		return ";redcode\n"
	default:
		return ";redcode-" + hill + "\n"
	}
}

// options spells the settings as pMARS's options.
func (r Rules) options() string {
	r = r.battleSettings()
	options := fmt.Sprintf("-s %d -c %d -p %d -l %d -d %d -S %d",
		r.CoreSize, r.Cycles, r.Processes, r.Length, r.Distance, r.PSpaceSize)
	if r.ReadLimit < r.CoreSize || r.WriteLimit < r.CoreSize {
		options += fmt.Sprintf(" -R %d -W %d", r.ReadLimit, r.WriteLimit)
	}
	if r.ICWS88 {
		options += " -8"
	}
	if r.Players > 2 {
		options += fmt.Sprintf(", with %d warriors", r.Players)
	}
	return options
}

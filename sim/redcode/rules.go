package redcode

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/evolve/evolve/sim"
	"github.com/evolve/evolve/sim/redcode/internal/lex"
)

// The largest values that rules may have.
const (
	MaxCoreSize  = 65_535
	MaxLength    = 1_000
	MaxProcesses = 1_000_000
	MaxCycles    = 1_000_000_000
	MaxPlayers   = 36
)

// The ways to score a melee. The last two are pMARS's formulas, for each of S survivors of W warriors.
const (
	AsInDuels         = "3/1/0"
	SharedBySurvivors = "(W*W-1)/S"
	SoleSurvivor      = "S==1"
)

// Rules are the settings of a hill. The letters are pMARS's options.
type Rules struct {
	// CoreSize is the number of cells (-s).
	CoreSize int `toml:"core_size" json:"core_size"`
	// Cycles is how many turns each warrior gets before a tie (-c).
	Cycles int `toml:"cycles" json:"cycles"`
	// Processes is the most that one warrior may have (-p).
	Processes int `toml:"processes" json:"processes"`
	// Length is the most instructions that a warrior may have (-l).
	Length int `toml:"length" json:"length"`
	// Distance is the least offset of one warrior from the other (-d).
	Distance int `toml:"distance" json:"distance"`
	// PSpaceSize is the number of P-space cells (-S). 0 asks for pMARS's
	// default, which [Game.Rules] fills in.
	PSpaceSize int `toml:"pspace_size" json:"pspace_size"`
	// ICWS88 allows only the instructions of the '88 standard (-8).
	ICWS88 bool `toml:"icws88" json:"icws88"`
	// EvolvePSpace lets evolution use LDP and STP. Source may use them anyway.
	EvolvePSpace bool `toml:"evolve_pspace" json:"evolve_pspace"`
	// ReadLimit and WriteLimit are the sizes of the windows around an instruction
	// that it can read and write (-R and -W). Each divides the core size, and 0
	// means the whole core.
	ReadLimit  int `toml:"read_limit" json:"read_limit,omitempty"`
	WriteLimit int `toml:"write_limit" json:"write_limit,omitempty"`
	// Players is the number of warriors in a battle. 0 means 2.
	Players int `toml:"players" json:"players,omitempty"`
	// MeleeScore is how a battle of more than two is scored (-=). "" means [AsInDuels].
	MeleeScore string `toml:"melee_score" json:"melee_score,omitempty"`
	// PMARS is the version that is followed where they differ: "0.9.5", which is also
	// what "" means, or "0.9.2".
	PMARS string `toml:"pmars" json:"pmars,omitempty"`
	// Hill is the preset that an export names, where several have these settings.
	Hill string `toml:"-" json:"-"`
}

func (r Rules) version() lex.Version {
	if r.PMARS == lex.Old.String() {
		return lex.Old
	}
	return lex.Current
}

func (r Rules) check() error {
	for _, value := range []struct {
		key            string
		is, low, limit int
		spelt          string
	}{
		{"core_size", r.CoreSize, 2, MaxCoreSize, "65,535"},
		{"cycles", r.Cycles, 1, MaxCycles, "1,000,000,000"},
		{"processes", r.Processes, 1, MaxProcesses, "1,000,000"},
		{"length", r.Length, 1, MaxLength, "1,000"},
		{"pspace_size", r.PSpaceSize, 0, r.CoreSize, fmt.Sprint(r.CoreSize, ", the core_size")},
		{"read_limit", r.ReadLimit, 0, r.CoreSize, fmt.Sprint(r.CoreSize, ", the core_size")},
		{"write_limit", r.WriteLimit, 0, r.CoreSize, fmt.Sprint(r.CoreSize, ", the core_size")},
		{"players", cmp.Or(r.Players, 2), 2, MaxPlayers, "36"},
	} {
		if value.is < value.low {
			return sim.RuleErrorf(value.key, "is %d, and must be at least %d", value.is, value.low)
		}
		if value.is > value.limit {
			return sim.RuleErrorf(value.key, "is %d, over the limit of %s", value.is, value.spelt)
		}
	}
	if r.Distance < r.Length {
		return sim.RuleErrorf("distance", "is %d, and must be at least the length, %d", r.Distance, r.Length)
	}
	if r.Distance > r.CoreSize/2 {
		return sim.RuleErrorf("distance", "is %d, more than half the core_size of %d", r.Distance, r.CoreSize)
	}
	if r.Players*r.Distance > r.CoreSize {
		return sim.RuleErrorf("players", "is %d, but a core_size of %d has room for only %d at a distance of %d",
			r.Players, r.CoreSize, r.CoreSize/r.Distance, r.Distance)
	}
	if r.ReadLimit > 0 && r.CoreSize%r.ReadLimit != 0 {
		return sim.RuleErrorf("read_limit", "is %d, and must divide the core_size of %d", r.ReadLimit, r.CoreSize)
	}
	if r.WriteLimit > 0 && r.CoreSize%r.WriteLimit != 0 {
		return sim.RuleErrorf("write_limit", "is %d, and must divide the core_size of %d", r.WriteLimit, r.CoreSize)
	}
	if !slices.Contains([]string{"", AsInDuels, SharedBySurvivors, SoleSurvivor}, r.MeleeScore) {
		return sim.RuleErrorf("melee_score", "is %q, and must be %q, %q or %q",
			r.MeleeScore, AsInDuels, SharedBySurvivors, SoleSurvivor)
	}
	if r.PMARS != "" && r.PMARS != r.version().String() {
		return sim.RuleErrorf("pmars", `is %q, and must be "%v" or "%v"`, r.PMARS, lex.Current, lex.Old)
	}
	return nil
}

// defaultPSpaceSize is the least divisor of the core size that is at least a
// sixteenth of it.
func defaultPSpaceSize(coreSize int) int {
	share := 16
	for coreSize%share != 0 {
		share--
	}
	return coreSize / share
}

package redcode

import (
	"fmt"

	"github.com/evolve/evolve/sim"
)

// The largest values that rules may have.
const (
	MaxCoreSize  = 65_535
	MaxLength    = 1_000
	MaxProcesses = 1_000_000
	MaxCycles    = 1_000_000_000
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
	// that it can read and write (-R and -W). 0 means the whole core.
	ReadLimit  int `toml:"read_limit" json:"read_limit,omitempty"`
	WriteLimit int `toml:"write_limit" json:"write_limit,omitempty"`
	// Players is the number of warriors in a battle. 0 means 2.
	Players int `toml:"players" json:"players,omitempty"`
	// PMARS is the version whose assembler is followed: "0.9.5", which is also
	// what "" means, or "0.9.2".
	PMARS string `toml:"pmars" json:"pmars,omitempty"`
}

// Presets gives the rules of the public hills, by name.
func Presets() map[string]Rules {
	return map[string]Rules{
		"nano":  {CoreSize: 80, Cycles: 800, Processes: 80, Length: 5, Distance: 5},
		"tiny":  {CoreSize: 800, Cycles: 8000, Processes: 800, Length: 20, Distance: 20},
		"94nop": {CoreSize: 8000, Cycles: 80000, Processes: 8000, Length: 100, Distance: 100},
		"94":    {CoreSize: 8000, Cycles: 80000, Processes: 8000, Length: 100, Distance: 100, EvolvePSpace: true},
		"88":    {CoreSize: 8000, Cycles: 80000, Processes: 8000, Length: 100, Distance: 100, ICWS88: true},
		"lp":    {CoreSize: 8000, Cycles: 80000, Processes: 8, Length: 200, Distance: 200, EvolvePSpace: true},
	}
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

package fitness

import "github.com/evolve/evolve/sim"

// NicheSide is the number of steps on each axis of the grid of behaviours, and
// Niches the number of its cells.
const (
	NicheSide = 5
	Niches    = NicheSide * NicheSide * NicheSide
)

// NicheAxes gives a niche's steps in processes spawned, core touched and length.
func NicheAxes(niche int) [3]int {
	return [3]int{niche / (NicheSide * NicheSide), niche / NicheSide % NicheSide, niche % NicheSide}
}

// NicheOf is the niche of a warrior with that profile.
func NicheOf(profile sim.Profile) int {
	niche := 0
	for _, measure := range profile.Behaviour {
		niche = niche*NicheSide + min(max(int(measure*NicheSide), 0), NicheSide-1)
	}
	return niche
}

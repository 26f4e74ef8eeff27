package games

// WorkPerSecond is roughly how much of its game's [sim.Result] Work a core does in a
// second. Runs size their generations by it, so that they need no clock.
func (p Preset) WorkPerSecond() int64 {
	return map[string]int64{"koth": 800_000_000, "Redcode": 120_000_000, "vm42": 600_000_000, "robots": 50_000_000}[p.Game]
}

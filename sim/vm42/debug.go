package vm42

import (
	"cmp"
	"slices"

	"github.com/evolve/evolve/sim"
	"github.com/evolve/evolve/sim/vm42/internal/referee"
)

// ReplayAlone runs a champion as the only player.
func (g *Game) ReplayAlone(warrior sim.Warrior) sim.Replay {
	match := Match{game: g, seats: []referee.Seat{{Number: 1, Code: warrior.Code()}}}
	return match.Replay()
}

var (
	_ sim.Soloist   = (*Game)(nil)
	_ sim.Explainer = (*replay)(nil)
	_ sim.Tracer    = (*replay)(nil)
)

func (r *replay) origin(loadedBy uint8, address int32) sim.Origin {
	if loadedBy == 0 {
		return sim.Origin{}
	}
	seat := int(loadedBy - 1)
	return sim.Origin{Owner: 1 + r.side(seat), Index: r.machine.indexIn(seat, address)}
}

func (r *replay) Origin(cell int) sim.Origin {
	address := wrap(int32(cell))
	return r.origin(r.machine.loadedBy(address), address)
}

func (r *replay) turn(e execution) *sim.Turn {
	if e.cycle == 0 {
		return nil
	}
	return &sim.Turn{Tick: int(e.cycle), Side: r.side(int(e.seat)), Site: r.site(e, spell(&e.in))}
}

func (r *replay) site(e execution, text string) sim.Site {
	return sim.Site{Cell: int(e.pc), Text: text, Origin: r.origin(e.loadedBy, e.pc)}
}

func (r *replay) Trace(see func(sim.Turn)) {
	recorder := r.machine.recorder
	recorder.see, recorder.seeRemoval = nil, nil
	if see == nil {
		return
	}
	recorder.see = func(e execution, wrote []int) {
		turn := r.turn(e)
		turn.Process, turn.Wrote = int(e.id), wrote
		see(*turn)
	}
	recorder.seeRemoval = func(at execution, text string) {
		see(sim.Turn{
			Tick: int(at.cycle), Side: r.side(int(at.seat)), Process: int(at.id),
			Site: r.site(at, text), Died: true, Removed: true,
		})
	}
}

// Deaths is empty until the end, since a player with no process left can still be
// reported alive by another's. Then it has all but the winner, or a lone player.
func (r *replay) Deaths() (deaths []sim.Death) {
	m := r.machine
	if m.Ending != referee.Finished {
		return nil
	}
	var losers []int
	for seat := range m.Seats {
		if seat != m.Winner() || len(m.Seats) == 1 && m.Processes[seat] == 0 {
			losers = append(losers, seat)
		}
	}
	slices.SortStableFunc(losers, func(a, b int) int { return cmp.Compare(m.LastLive(a), m.LastLive(b)) })
	for _, seat := range losers {
		deaths = append(deaths, r.death(seat))
	}
	return deaths
}

func (r *replay) death(seat int) sim.Death {
	m := r.machine
	death := sim.Death{Side: r.side(seat), StillRunning: m.Processes[seat] > 0}
	if last := m.recorder.removed[seat]; !death.StillRunning {
		death.OutOfTime = m.CycleToDie <= 0 && int(last.at.cycle) == m.cycle
		death.Clues = []sim.Clue{{
			Tick: int(last.at.cycle), What: "lost its last process at a check, on",
			Site: r.site(last.at, last.text), Written: r.turn(last.written),
		}}
		if size := len(m.Seats[seat].Code); m.indexIn(seat, last.at.pc) < size {
			death.Struck = r.origin(uint8(1+seat), last.at.pc)
		} else if size > 0 {
			death.Left = sim.Origin{Owner: 1 + death.Side, Index: int(last.lastOwn)}
		}
	}
	if live := r.turn(m.recorder.reported[seat]); live != nil {
		death.Clues = append(death.Clues, sim.Clue{
			Tick: live.Tick, What: "was last reported alive by", Site: live.Site, Written: r.turn(m.recorder.spoilt[seat]),
		})
	}
	if death.Clues == nil {
		site := sim.Site{Cell: m.Seats[seat].Origin, Text: "its code"}
		death.Clues = []sim.Clue{{Tick: m.cycle, What: "had never been reported alive by", Site: site}}
	}
	return death
}

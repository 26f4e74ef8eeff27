package redcode

import (
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/evolve/evolve/internal/testkit"
	"github.com/evolve/evolve/sim"
)

// A turnLog lists every turn of a bare machine, and what each one queued.
type turnLog struct {
	machine *machine
	turns   []sim.Turn
	// queuedBy has, for each side, the turn behind each process that has ever been
	// queued. A queue is first in, first out, so the nth is the side's nth to run.
	queuedBy [2][]int
}

func (l *turnLog) beforeTurn(side, pc int) {
	m := l.machine
	l.turns = append(l.turns, sim.Turn{Tick: m.cycle, Side: side, Site: sim.Site{Cell: pc, Text: m.core[pc].Format(len(m.core))}})
}

func (l *turnLog) wrote(_, _, address int) {
	turn := &l.turns[len(l.turns)-1]
	turn.Wrote = append(turn.Wrote, address)
}

func (l *turnLog) processDied(_, _ int) {}

// logLoss plays a battle that a loses, a turn at a time.
func logLoss(game *Game, a, b *Warrior, start int) *turnLog {
	memory := newPSpace(game.rules, 2)
	memory.reset(a, b)
	m := newMachine(game.rules, memory)
	log := &turnLog{machine: m, queuedBy: [2][]int{{-1}, {-1}}}
	m.observer = log
	var seats seating
	game.rules.seatDuel(&seats, start)
	m.begin([]*Warrior{a, b}, &seats)
	for played := 0; m.queues[0].count > 0; played++ {
		side := (start + played) % 2
		before := m.queues[side].count
		m.cycle = 1 + played/2
		m.playTurn(side)
		for range m.queues[side].count - before + 1 {
			log.queuedBy[side] = append(log.queuedBy[side], played)
		}
	}
	return log
}

// lastWrite is the latest of the turns that wrote to a cell, or copied a whole instruction there.
func lastWrite(turns []sim.Turn, cell int, whole bool) *sim.Turn {
	for _, turn := range slices.Backward(turns) {
		if whole && strings.HasPrefix(turn.Text, "MOV.I") && turn.Wrote[len(turn.Wrote)-1] == cell || !whole && slices.Contains(turn.Wrote, cell) {
			return &sim.Turn{Tick: turn.Tick, Side: turn.Side, Site: turn.Site}
		}
	}
	return nil
}

// clues searches the log backwards for what a death should name.
func (l *turnLog) clues() []sim.Clue {
	last, earlier := l.turns[len(l.turns)-1], l.turns[:len(l.turns)-1]
	clues := []sim.Clue{{Tick: last.Tick, What: "died on", Site: last.Site, Written: lastWrite(earlier, last.Cell, true)}}
	if clues[0].Written == nil {
		clues[0].Written = lastWrite(earlier, last.Cell, false)
	}
	if !strings.HasPrefix(last.Text, "DAT") {
		clues[0].What = "divided by zero, and died, on"
	}
	if place := l.queuedBy[0][last.Tick-1]; place >= 0 {
		before := l.turns[place]
		clues = append(clues, sim.Clue{Tick: before.Tick, What: "came there from", Site: before.Site, Written: lastWrite(l.turns[:place], before.Cell, false)})
	}
	return clues
}

func TestTheNamedDeathIsThePlainInterpreters(t *testing.T) {
	random, killers := rand.New(rand.NewPCG(17, 0)), map[int]int{}
	for _, preset := range []string{"nano", "tiny"} {
		game := mustGame(t, Presets()[preset])
		arena, hill := game.NewArena(), builtinWarriors(t, game, preset)
		for losses := 0; losses < 200; {
			a, b := mutant(t, random, game, hill), mutant(t, random, game, hill)
			if losses%4 == 0 {
				a = randomWarrior(t, random, game)
			}
			start := random.IntN(game.Starts(a, b))
			if inSeries(a, b) || playArena(t, arena, a, b, []int{start})[0].Outcome != sim.Loss {
				continue
			}
			losses++
			replay := game.Replay(a, b, start)
			sim.Finish(replay)
			want := []sim.Death{{Side: 0, Clues: logLoss(game, a, b, start).clues()}}
			if diff := cmp.Diff(want, replay.(sim.Explainer).Deaths(), cmpopts.IgnoreTypes(sim.Origin{})); diff != "" {
				t.Fatalf("%s, start %d: %s\na:\n%sb:\n%s", preset, start, diff, listing(game, a), listing(game, b))
			}
			if written := want[0].Clues[0].Written; written != nil {
				killers[written.Side]++
			}
		}
	}
	if killers[0] < 20 || killers[1] < 20 {
		t.Errorf("too few deaths were written by each side to prove much: %v", killers)
	}
}

func builtinWarriors(t *testing.T, game *Game, preset string) (hill []*Warrior) {
	paths, _ := filepath.Glob(filepath.Join(testkit.Root(), "configs", "hills", preset, "*.red"))
	for _, path := range paths {
		hill = append(hill, assemble(t, game, testkit.Source(t, path).Text))
	}
	return hill
}

func TestReplayingASeriesOnceEqualsReplayingEachRound(t *testing.T) {
	game := mustGame(t, Presets()["nano"])
	// It dies at once in every other round, and otherwise sits still.
	moody, idle := assemble(t, game, "mood ldp.ab #1, #0\nadd.ab #40, mood\nstp.b mood, #1\njmz.b 0, mood"), assemble(t, game, "jmp 0")
	series := game.Series(moody, idle)
	results, seen := playArena(t, game.NewArena(), moody, idle, series), map[sim.Outcome]int{}
	for start, replay := range game.ReplaySeries(t.Context(), moody, idle, series, func(start int) bool { return start%3 == 0 }) {
		want := results[slices.Index(series, start)]
		if got, alone := sim.Finish(replay), sim.Finish(game.Replay(moody, idle, start)); got != want || alone != want {
			t.Errorf("start %d: %+v, and alone %+v, want %+v", start, got, alone, want)
		}
		seen[want.Outcome]++
	}
	if seen[sim.Loss] == 0 || seen[sim.Loss]+seen[sim.Tie] != 48 {
		t.Errorf("saw %v", seen)
	}
}

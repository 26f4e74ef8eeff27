package vm42

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"strings"

	"github.com/evolve/evolve/sim"
	"github.com/evolve/evolve/sim/vm42/internal/referee"
	"github.com/evolve/evolve/sim/vm42/internal/tuned"
	"github.com/evolve/evolve/sim/vm42/isa"
)

// A Player is a champion with its number, whose negative a live must name.
type Player struct {
	Number  int
	Warrior sim.Warrior
}

// Name is the champion's name, as one line that is safe on a terminal.
func (p Player) Name() string {
	return strings.ReplaceAll(printable(p.Warrior.Header().Name), "\n", " ")
}

// Introduction is the school's line about a player.
func (p Player) Introduction() string {
	return fmt.Sprintf(`* Player %d, weighing %d bytes, "%s" ("%s") !`,
		p.Number, len(p.Warrior.Code()), p.Name(), printable(p.Warrior.Header().Comment))
}

// A Match is a battle of one to four players, as the school's program runs it.
// It has no work budget.
type Match struct {
	game    *Game
	players []Player
	seats   []referee.Seat
	// pause, if it is set, is called after every period cycles.
	pause  func(Report) error
	period int
}

// NewMatch seats the players in the order given.
func (g *Game) NewMatch(players []Player) (*Match, error) {
	if len(players) < 1 || len(players) > isa.MaxPlayers {
		return nil, fmt.Errorf("a battle takes 1 to %d champions, not %d", isa.MaxPlayers, len(players))
	}
	match := &Match{game: g, players: players}
	taken := map[int]bool{}
	for seat, player := range players {
		if player.Number < 1 || player.Number > math.MaxInt32 {
			return nil, fmt.Errorf("a player's number runs from 1 to %d, and %d does not", math.MaxInt32, player.Number)
		}
		if taken[player.Number] {
			return nil, fmt.Errorf("two players have the number %d", player.Number)
		}
		taken[player.Number] = true
		if err := g.checkLength(len(player.Warrior.Code())); err != nil {
			return nil, fmt.Errorf("player %d: %w", player.Number, err)
		}
		origin := isa.MemorySize / len(players) * seat
		seated := referee.Seat{Number: int32(player.Number), Origin: origin, Code: player.Warrior.Code()}
		match.seats = append(match.seats, seated)
	}
	return match, nil
}

// ToTheEnd is the cycle to run until for a whole battle.
const ToTheEnd = math.MaxInt

// errCrowded says that a match passed [Rules.Processes].
var errCrowded = errors.New("too many processes")

// A Report is the state of a match when its run stopped.
type Report struct {
	Over      bool
	Winner    Player // so far, if the match is not over
	Cycles    int
	Processes int64 // left
	Peak      int64 // the most processes at once
	Memory    [isa.MemorySize]byte
}

// Every gives the same match, whose runs also call pause after each so many
// cycles, except where they stop. An error from pause ends the run. A period
// under 1 makes no pauses.
func (m *Match) Every(period int, pause func(Report) error) *Match {
	pausing := *m
	pausing.period, pausing.pause = period, pause
	return &pausing
}

// Run plays the match from its beginning on the tuned machine, until it ends or
// the cycle until is over.
func (m *Match) Run(ctx context.Context, until int) (Report, error) {
	machine := new(tuned.Machine)
	machine.Load(m.seats, m.game.limits())
	return m.runWithPauses(until, func(stop int) (Report, error) {
		if err := machine.Run(ctx, stop); err != nil {
			return Report{}, err
		}
		return m.report(&machine.Referee, machine.Memory())
	})
}

// Trace is like [Match.Run], but uses the plain machine, which writes a log.
func (m *Match) Trace(ctx context.Context, until int, log io.Writer, show Show) (Report, error) {
	machine := newPlain(m.seats, m.game.limits())
	machine.log = logger{out: log, show: show, players: m.players}
	return m.runWithPauses(until, func(stop int) (Report, error) {
		for machine.Ending == referee.Running && machine.cycle < stop {
			machine.playCycle()
			if err := errors.Join(ctx.Err(), machine.log.err); err != nil {
				return Report{}, err
			}
		}
		return m.report(&machine.Referee, machine.memory)
	})
}

func (m *Match) runWithPauses(until int, playUntil func(stop int) (Report, error)) (Report, error) {
	for stop := m.period; m.period > 0 && stop < until; stop += m.period {
		report, err := playUntil(stop)
		if err != nil || report.Over {
			return report, err
		}
		if err := m.pause(report); err != nil {
			return Report{}, err
		}
	}
	return playUntil(until)
}

// Replay sets the match up to be watched. It stops where Run would fail.
func (m *Match) Replay() sim.Replay {
	return &replay{machine: newRecorded(m.seats, m.game.limits()), order: givenOrder()}
}

func (m *Match) report(battle *referee.Referee, memory [isa.MemorySize]byte) (Report, error) {
	if battle.Ending == referee.Crowded {
		return Report{}, fmt.Errorf("%w: %d in cycle %d, over the limit of %d",
			errCrowded, battle.TotalProcesses(), battle.Cycle, battle.MaxProcesses)
	}
	return Report{
		Over: battle.Ending == referee.Finished, Winner: m.players[battle.Winner()],
		Cycles: battle.Cycle, Processes: battle.TotalProcesses(), Peak: battle.Peak, Memory: memory,
	}, nil
}

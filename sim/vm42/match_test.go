package vm42

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"math"
	"strings"
	"testing"

	"github.com/evolve/evolve/sim/vm42/internal/referee"
	"github.com/evolve/evolve/sim/vm42/internal/tuned"
	"github.com/evolve/evolve/sim/vm42/isa"
)

// A runner plays a loaded battle on, until a cycle is over.
type runner func(until int) (*referee.Referee, [isa.MemorySize]byte)

func plainRunner(seats []referee.Seat, limits referee.Limits) runner {
	m := newPlain(seats, limits)
	return func(until int) (*referee.Referee, [isa.MemorySize]byte) {
		for m.Ending == referee.Running && m.cycle < until {
			m.playCycle()
		}
		return &m.Referee, m.memory
	}
}

func tunedRunner(seats []referee.Seat, limits referee.Limits) runner {
	m := new(tuned.Machine)
	m.Load(seats, limits)
	return func(until int) (*referee.Referee, [isa.MemorySize]byte) {
		_ = m.Run(context.Background(), until)
		return &m.Referee, m.Memory()
	}
}

// checkTable plays the rows of a table from the school's machine whose peak of
// processes is at most a number.
func checkTable(t *testing.T, table, folder string, load func([]referee.Seat, referee.Limits) runner, most int) {
	game := newGame(t, "vm42")
	for _, row := range sharedTable(t, table) {
		var peak int
		if _, err := fmt.Sscan(row["peak"], &peak); err != nil {
			t.Fatal(err)
		} else if peak > most {
			continue
		}
		run := load(sharedMatch(t, game, folder, row["champions"]).seats, game.limits())
		got := map[string]string{}
		for _, cycle := range []int{100, 1500, 5000, 15000} {
			got["sha_"+itoa(cycle)] = "-"
			if battle, memory := run(cycle); battle.Ending == referee.Running {
				got["sha_"+itoa(cycle)] = fmt.Sprintf("%x", sha256.Sum256(memory[:]))
			}
		}
		battle, _ := run(ToTheEnd)
		got["winner"], got["last_cycle"], got["peak"] = itoa(1+battle.Winner()), itoa(battle.Cycle), itoa(battle.Peak)
		for column, value := range got {
			if value != row[column] {
				t.Errorf("%s: %s is %s, want %s", row["champions"], column, value, row[column])
			}
		}
	}
}

func TestTunedMachineMatchesTheSchool(t *testing.T) {
	checkTable(t, "expected.tsv", "champions", tunedRunner, math.MaxInt)
	checkTable(t, "heavy.tsv", "champions", tunedRunner, math.MaxInt)
	checkTable(t, "edge/expected.tsv", "edge", tunedRunner, math.MaxInt)
}

func TestPlainMachineMatchesTheSchool(t *testing.T) {
	checkTable(t, "expected.tsv", "champions", plainRunner, 200)
	checkTable(t, "edge/expected.tsv", "edge", plainRunner, math.MaxInt)
}

func TestShortRules(t *testing.T) {
	const zork = "sti r1,%:l,%1|ld %0,r2|l: live %0|zjmp %:l"
	const slowZork = "sti r1,%:l,%1|l: live %0|ld %0,r2|lldi %0,%0,r3|lldi %0,%0,r3|lldi %0,%0,r3|lldi %0,%0,r3|ld %0,r2|zjmp %:l"
	school, short := newGame(t, "vm42"), newGame(t, "vm42-short")
	for name, test := range map[string]struct {
		a, b          string
		school, short int // the last cycle
	}{
		"one player remains":  {zork, "aff r1", 57955, 1536},
		"there are few lives": {slowZork, slowZork, 0, 100_000},
	} {
		for game, want := range map[*Game]int{school: test.school, short: test.short} {
			report, err := newMatch(t, game, champion(t, game, test.a), champion(t, game, test.b)).Run(t.Context(), ToTheEnd)
			if err != nil || !report.Over || want > 0 && report.Cycles != want {
				t.Errorf("%s, short %v: ended in cycle %d (%v), want %d", name, game.rules.Short, report.Cycles, err, want)
			}
		}
	}

	// The parent overwrites the argument of its child's lldi while that waits.
	for game, want := range map[*Game][]string{school: {"Aff: B", "P    2 | lldi 0 66 r3"}, short: {"Aff: \xff", "P    2 | lldi 1 1 r3"}} {
		var log strings.Builder
		warrior := champion(t, game, "ld %66,r2|fork %:child|aff r2|st r2,7|child: lldi %1,%1,r3")
		if _, err := newMatch(t, game, warrior).Trace(t.Context(), 900, &log, ShowAff|ShowOperations); err != nil {
			t.Fatal(err)
		}
		for _, line := range want {
			if !strings.Contains(log.String(), line+"\n") {
				t.Errorf("short %v: no %q in\n%s", game.rules.Short, line, &log)
			}
		}
	}
}

const runaway = "ld %0,r2|l: live %0|fork %:l|zjmp %:l"

func TestBothMachinesStopAtTheProcessLimit(t *testing.T) {
	game := newGame(t, "vm42", func(r *Rules) { r.Processes = 100 })
	match := newMatch(t, game, champion(t, game, runaway))
	_, fromTuned := match.Run(t.Context(), ToTheEnd)
	_, fromPlain := match.Trace(t.Context(), ToTheEnd, io.Discard, 0)
	if !errors.Is(fromTuned, errCrowded) || fromTuned.Error() != fromPlain.Error() || !strings.HasSuffix(fromTuned.Error(), "over the limit of 100") {
		t.Errorf("got %v and %v", fromTuned, fromPlain)
	}
}

package terminal

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/evolve/evolve/internal/plumbing/text"
	"github.com/evolve/evolve/internal/view/playback"
	"github.com/evolve/evolve/sim"
)

// Ticks are a range of cycles or turns, with both ends.
type Ticks struct{ First, Last int }

// ParseTicks reads "100-200", "100-", "-200" or "150". The empty range is all.
func ParseTicks(spelt string) (Ticks, error) {
	first, last, isRange := strings.Cut(strings.NewReplacer(",", "", " ", "").Replace(spelt), "-")
	if !isRange {
		last = first
	}
	from, errFrom := strconv.Atoi(cmp.Or(first, "0"))
	to, errTo := strconv.Atoi(cmp.Or(last, strconv.Itoa(math.MaxInt)))
	switch {
	case errFrom != nil || errTo != nil:
		return Ticks{}, errors.New("it must be a range such as 100-200, 100- or 150")
	case to < from:
		return Ticks{}, errors.New("it ends before it begins")
	}
	return Ticks{from, to}, nil
}

func (t Ticks) hold(tick int) bool { return tick >= t.First && tick <= t.Last }

// Trace plays a battle to its end, and writes what happens in some of its ticks:
// each instruction in a core, or else the game's own log.
func Trace(
	ctx context.Context, out io.Writer, narrator *playback.Narrator, replay sim.Replay, ticks Ticks,
) (playback.End, error) {
	names := make([]string, len(replay.Frame().Sides))
	width := len("warrior")
	for side := range names {
		names[side] = text.Line(narrator.Name(side))
		width = max(width, len([]rune(names[side])))
	}
	tracer, traces := replay.(sim.Tracer)
	if !traces {
		end, err := playback.Finish(ctx, replay)
		Log(out, names, slices.DeleteFunc(replay.Frame().Log, func(event sim.Event) bool { return !ticks.hold(event.Tick) }))
		return end, err
	}

	// A trace can be millions of lines, so it is written as it comes, in fixed columns.
	buffered := bufio.NewWriter(out)
	row := func(tick, name, process, cell, instruction, code, events string) {
		const columns = "%7s  %-*s  %7s  %6s  %-24s  %-20s  %s"
		line := fmt.Sprintf(columns, tick, width, name, process, cell, instruction, code, events)
		fmt.Fprintln(buffered, strings.TrimRight(line, " "))
	}
	row("cycle", "warrior", "process", "cell", "instruction", "source", "effect")
	tracer.Trace(func(turn sim.Turn) {
		if turn.Tick > ticks.Last {
			tracer.Trace(nil)
		} else if ticks.hold(turn.Tick) {
			row(strconv.Itoa(turn.Tick), names[turn.Side], strconv.Itoa(turn.Process), narrator.Address(turn.Cell),
				turn.Text, text.Line(narrator.Code(turn.Origin, turn.Side)), narrator.Events(turn))
		}
	})
	end, err := playback.Finish(ctx, replay)
	fmt.Fprintln(buffered)
	return end, cmp.Or(err, buffered.Flush())
}

// Ending writes who won a battle and when, and how each loser died.
func Ending(out io.Writer, narrator *playback.Narrator, end playback.End) {
	fmt.Fprintf(out, "\n%s.\n", text.Line(narrator.Verdict(end)))
	for _, death := range end.Deaths {
		for _, sentence := range narrator.Explain(death) {
			fmt.Fprintln(out, text.Line(sentence.Text))
		}
	}
}

// A LostStart is a start that a warrior loses.
type LostStart struct {
	Start       int    `json:"start"`
	Description string `json:"description"`
}

// Losses writes a warrior's lost starts and their causes, of which either may be nil.
func Losses(out io.Writer, name string, losses int, sampled bool, starts []LostStart, causes *playback.Causes) {
	if losses == 0 && sampled {
		fmt.Fprintln(out, "It loses none of them.")
		return
	} else if losses == 0 {
		fmt.Fprintf(out, "\n%s loses no start.\n", text.Line(name))
		return
	}
	if starts != nil {
		rows := make([][]string, len(starts))
		for i, lost := range starts {
			rows[i] = []string{strconv.Itoa(lost.Start), lost.Description}
		}
		fmt.Fprintln(out)
		Table(out, []string{"lost start", "place"}, rows)
	}
	if causes != nil {
		causeTable(out, "where it died", causes.Where, losses)
		causeTable(out, "caused by", causes.By, losses)
	}
}

func causeTable(out io.Writer, heading string, causes []playback.Cause, losses int) {
	const longest = 72
	rows := make([][]string, len(causes))
	for i, cause := range causes {
		share := fmt.Sprintf("%.1f%%", 100*float64(cause.Losses)/float64(losses))
		what := text.Clip(cause.Text, longest)
		rows[i] = []string{text.Count(cause.Losses), share, strconv.Itoa(cause.Start), cause.Place, what}
	}
	fmt.Fprintln(out)
	Table(out, []string{"losses", "share", "first start", heading, ""}, rows)
}

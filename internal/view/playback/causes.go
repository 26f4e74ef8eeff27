package playback

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"maps"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/evolve/evolve/sim"
)

// Causes sum up a side's deaths in two ways, the commonest first.
type Causes struct {
	// Where is by the side's own line that was hit, or on a map by what destroyed it.
	Where []Cause `json:"where"`
	// By is by the line that wrote the fatal cell.
	By []Cause `json:"by"`
}

// A Cause is what some deaths have in common.
type Cause struct {
	// Place reads "a.red:7" or names a warrior, and Text is that line or what happened.
	Place  string `json:"place"`
	Text   string `json:"text"`
	Losses int    `json:"losses"`
	// Start is the lowest start that ends so.
	Start int `json:"start"`
}

// SumUp plays replays, each named by its start, and sums up the first side's deaths.
func (n *Narrator) SumUp(ctx context.Context, replays iter.Seq2[int, sim.Replay], workers int) (Causes, error) {
	var (
		group     errgroup.Group
		mutex     sync.Mutex
		where, by = causeCounts{}, causeCounts{}
	)
	group.SetLimit(workers)
	for start, replay := range replays {
		if ctx.Err() != nil {
			break
		}
		group.Go(func() error {
			end, err := Finish(ctx, replay)
			mutex.Lock()
			defer mutex.Unlock()
			for _, death := range end.Deaths {
				if death.Side == 0 {
					where.add(n.where(death), start)
					by.add(n.by(death), start)
				}
			}
			return err
		})
	}
	err := cmp.Or(group.Wait(), ctx.Err())
	return Causes{where.sorted(), by.sorted()}, err
}

// Finish plays a replay that has not begun to its end.
func Finish(ctx context.Context, replay sim.Replay) (End, error) {
	ticks := 1
	for done := ctx.Done(); replay.Step(); ticks++ {
		select {
		case <-done:
			return End{}, ctx.Err()
		default:
		}
	}
	return EndOf(replay, ticks), nil
}

func (n *Narrator) where(death sim.Death) Cause {
	own, last := 1+death.Side, death.Clues[0]
	switch {
	case n.columns > 0:
		return Cause{Place: n.Name(death.Side), Text: "destroyed by " + last.Text}
	case death.Struck.Owner == own:
		return n.quote(death.Struck, "")
	case last.Origin.Owner == own && last.Written == nil:
		return n.quote(last.Origin, "")
	case death.Left.Owner == own:
		return n.quote(death.Left, "after leaving: ")
	}
	return Cause{Place: n.Name(death.Side), Text: "outside its code"}
}

// by blames a write to the fatal cell, or else another side's to the cell that led there.
func (n *Narrator) by(death sim.Death) Cause {
	for i, clue := range death.Clues {
		write := clue.Written
		switch {
		case write == nil || i > 0 && write.Side == death.Side:
			continue
		case write.Origin.Owner == 1+write.Side:
			return n.quote(write.Origin, "")
		case write.Origin.Owner != 0:
			return n.quote(write.Origin, "run by "+n.Name(write.Side)+": ")
		}
		operation, _, _ := strings.Cut(write.Text, " ")
		return Cause{Place: n.Name(write.Side), Text: operation}
	}
	return Cause{Place: "nobody"}
}

func (n *Narrator) quote(origin sim.Origin, prefix string) Cause {
	side, line := origin.Owner-1, n.Line(origin).Line
	if line == 0 {
		return Cause{Place: n.Name(side), Text: prefix + n.Code(origin, side)}
	}
	words := strings.Fields(n.warriors[side].Source[line-1])
	return Cause{Place: fmt.Sprintf("%s:%d", n.Name(side), line), Text: prefix + strings.Join(words, " ")}
}

// causeCounts has each cause under its place and text.
type causeCounts map[Cause]Cause

func (t causeCounts) add(key Cause, start int) {
	cause, known := t[key]
	if !known {
		cause, cause.Start = key, start
	}
	cause.Losses, cause.Start = cause.Losses+1, min(cause.Start, start)
	t[key] = cause
}

func (t causeCounts) sorted() []Cause {
	causes := slices.AppendSeq([]Cause{}, maps.Values(t))
	slices.SortFunc(causes, func(a, b Cause) int { return cmp.Or(b.Losses-a.Losses, a.Start-b.Start) })
	return causes
}

// Package hill keeps a standing king-of-the-hill in a file.
//
// A challenger plays each member, and the members' results against each other are read
// from the file. All are then ranked as a tournament ranks them. If there is one too many,
// the last is pushed off, and the rest are ranked again without it. If the challenger
// stays, each other survivor grows one older.
//
// A challenge holds the file's lock from reading the hill until storing the outcome, which
// is one transaction. So challenges take turns, and one that is killed leaves no trace.
package hill

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/evolve/evolve/fitness"
	"github.com/evolve/evolve/internal/plumbing/text"
	"github.com/evolve/evolve/internal/setup"
	"github.com/evolve/evolve/runs"
)

// MaxSize is the limit on a hill's places, and on the warriors that it begins with.
const MaxSize = 1000

// A Hill is a standing hill that is open for changes.
type Hill struct {
	Rules *setup.Rules
	Judge fitness.Judge

	store  *runs.HillStore
	notice setup.Notice
}

// Open opens a hill's file, to play on so many cores.
func Open(ctx context.Context, path string, cores int, notice setup.Notice) (*Hill, error) {
	store, err := runs.OpenHill(ctx, path, runs.Write)
	if err != nil {
		return nil, err
	}
	h := &Hill{store: store, notice: notice}
	stored, err := store.Read(ctx)
	if err == nil {
		h.Rules, err = setup.HillRules(path, stored.HillRules)
	}
	if err != nil {
		store.Close()
		return nil, err
	}
	h.Judge = h.Rules.Judge(cores)
	return h, nil
}

// Close closes the file.
func (h *Hill) Close() error { return h.store.Close() }

// Read gives the hill as it stands.
func (h *Hill) Read(ctx context.Context) (runs.Hill, error) { return h.store.Read(ctx) }

// An Outcome is what a change did.
type Outcome struct {
	// Challenger has the place that it took, or the one that pushed it off.
	Challenger runs.Member
	// Left are those that were pushed off or removed, in that order.
	Left []runs.Member
	// Battles counts what was played, and Cut the battles that a work budget ended.
	Battles, Cut int
}

// Submit plays one challenge. A warrior whose code or name is on the hill gets a [*Duplicate].
func (h *Hill) Submit(ctx context.Context, file setup.File) (Outcome, error) {
	return h.change(ctx, func(t *table) error {
		challenger, err := t.enter(file)
		if err != nil {
			return err
		}
		if err := t.playNewPairs(ctx, h.Judge, h.notice); err != nil {
			return err
		}
		t.pushOff(challenger.ID)
		t.age(challenger.ID)
		return nil
	})
}

// Remove takes a warrior off. Nobody grows older by that.
func (h *Hill) Remove(ctx context.Context, name string) (Outcome, error) {
	return h.change(ctx, func(t *table) error {
		index, err := find(t.members, name)
		if err == nil {
			t.drop(index, runs.Removed, 0)
			t.rank()
		}
		return err
	})
}

func (h *Hill) change(ctx context.Context, do func(*table) error) (Outcome, error) {
	unlock, err := h.store.Lock(ctx, func() { h.notice("another challenge is being played: waiting for it to end") })
	if err != nil {
		return Outcome{}, err
	}
	defer unlock()
	stored, err := h.store.Read(ctx)
	if err != nil {
		return Outcome{}, err
	}
	t := newTable(stored, h.Rules.Config.Fitness.Objective)
	if err := do(t); err != nil {
		return Outcome{}, err
	}
	return t.outcome(), h.store.Change(ctx, t.change())
}

// find takes a member's exact name. Failing that, it takes any letter case, the name without
// its ending, or the name in the source, if that fits only one.
func find(members []runs.Member, name string) (int, error) {
	var names, fitting []string
	found := -1
	for i, member := range members {
		if member.Name == name {
			return i, nil
		}
		names = append(names, member.Name)
		spellings := []string{member.Name, strings.TrimSuffix(member.Name, filepath.Ext(member.Name)), cmp.Or(member.Title, member.Name)}
		if slices.ContainsFunc(spellings, func(s string) bool { return strings.EqualFold(s, name) }) {
			found, fitting = i, append(fitting, fmt.Sprintf("%q", member.Name))
		}
	}
	switch len(fitting) {
	case 0:
		message := fmt.Sprintf("no warrior on the hill is named %q", name)
		return 0, errors.New(text.WithHint(message, text.DidYouMeanQuoted(name, names)))
	case 1:
		return found, nil
	}
	return 0, fmt.Errorf("%q could be %s: give one of these", name, strings.Join(fitting, " or "))
}

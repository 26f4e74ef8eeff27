package hill

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/evolve/evolve/fitness"
	"github.com/evolve/evolve/internal/plumbing/text"
	"github.com/evolve/evolve/internal/setup"
	"github.com/evolve/evolve/runs"
)

// A table is a hill in memory, while it changes.
type table struct {
	runs.HillRules
	objective fitness.Objective
	// members are sorted by name, as a folder's files are, so that ties fall as in a tournament of those.
	members []runs.Member
	pairs   []runs.HillPair
	// lastStored and lastID are the newest warrior's id before the change, and now.
	lastStored, lastID int64

	left   []runs.Member
	played Outcome
}

func newTable(stored runs.Hill, objective fitness.Objective) *table {
	return &table{
		HillRules: stored.HillRules, objective: objective, members: slices.SortedFunc(slices.Values(stored.Members), byName),
		pairs: stored.Pairs, lastStored: stored.LastID, lastID: stored.LastID,
	}
}

func byName(a, b runs.Member) int { return cmp.Compare(a.Name, b.Name) }

// indexOf is -1 for an id that is not on the hill.
func (t *table) indexOf(id int64) int {
	return slices.IndexFunc(t.members, func(m runs.Member) bool { return m.ID == id })
}

// A Duplicate is the error for a warrior whose code or name is on the hill.
type Duplicate struct {
	// Name is the warrior's, Path its file's, and Member the name of the one on the hill.
	Name, Path, Member string
	SameCode           bool
}

func (d *Duplicate) Error() string {
	return fmt.Sprintf("%s was not entered: %s", text.Line(d.Path), d.Reason())
}

// Reason says what is wrong, without the warrior's own name.
func (d *Duplicate) Reason() string {
	if d.SameCode {
		return fmt.Sprintf("the hill has the same code already, as %q", d.Member)
	}
	return fmt.Sprintf("the hill has another warrior named %q: rename the file, or first use `evolve hill remove`", d.Member)
}

// enter adds a warrior that has yet to play.
func (t *table) enter(file setup.File) (runs.Member, error) {
	valid, header := func(s string) string { return strings.ToValidUTF8(s, "\uFFFD") }, file.Warrior.Header()
	entrant := runs.Member{
		ID: t.lastID + 1, Name: valid(file.Name()), Title: valid(header.Name), Author: valid(header.Author),
		File: file.Source.Text, Code: file.Warrior.Code(), Status: runs.Standing,
	}
	if i := slices.IndexFunc(t.members, func(m runs.Member) bool { return m.Code == entrant.Code }); i >= 0 {
		return entrant, &Duplicate{entrant.Name, file.Path, t.members[i].Name, true}
	}
	at, taken := slices.BinarySearchFunc(t.members, entrant, byName)
	if taken {
		return entrant, &Duplicate{entrant.Name, file.Path, entrant.Name, false}
	}
	t.members, t.lastID = slices.Insert(t.members, at, entrant), entrant.ID
	return entrant, nil
}

// rank gives each member its place and score, and returns the index of the last.
func (t *table) rank() (last int) {
	if len(t.members) < 2 {
		for i := range t.members {
			t.members[i].Place, t.members[i].Score, t.members[i].Points = 1, 0, 0
		}
		return 0
	}
	indexes := map[int64]int{}
	for i, member := range t.members {
		indexes[member.ID] = i
	}
	pairings := make([]fitness.Pairing, len(t.pairs))
	for i, pair := range t.pairs {
		pairings[i] = fitness.Pairing{A: indexes[pair.A], B: indexes[pair.B], Matchup: pair.Matchup}
	}
	// Sums of floats depend on their order.
	slices.SortFunc(pairings, func(p, q fitness.Pairing) int { return cmp.Or(p.A-q.A, p.B-q.B) })
	for i, standing := range fitness.Standings(len(t.members), pairings, t.objective) {
		member := &t.members[standing.Warrior]
		member.Place, member.Score, member.Points, last = i+1, standing.Score, standing.Points, standing.Warrior
	}
	return last
}

// pushOff ranks the members, and drops the last until they fit. A challenger that only
// equals the last goes in its place.
func (t *table) pushOff(challenger int64) {
	for last := t.rank(); len(t.members) > t.Size; last = t.rank() {
		if own := t.indexOf(challenger); own >= 0 && t.members[own].Score == t.members[last].Score &&
			t.members[own].Points == t.members[last].Points {
			last = own
		}
		t.drop(last, runs.PushedOff, challenger)
	}
}

func (t *table) drop(index int, status runs.MemberStatus, challenger int64) {
	member := t.members[index]
	member.Status, member.PushedBy = status, challenger
	t.left, t.members = append(t.left, member), slices.Delete(t.members, index, index+1)
	t.pairs = slices.DeleteFunc(t.pairs, func(p runs.HillPair) bool { return p.A == member.ID || p.B == member.ID })
}

// age counts a challenge for those that survived it, if it was successful.
func (t *table) age(challenger int64) {
	own := t.indexOf(challenger)
	for i := range t.members {
		if own >= 0 && i != own {
			t.members[i].Age++
		}
	}
}

func (t *table) change() runs.HillChange {
	isStored := func(p runs.HillPair) bool { return max(p.A, p.B) <= t.lastStored }
	return runs.HillChange{Members: slices.Concat(t.left, t.members), Played: slices.DeleteFunc(slices.Clone(t.pairs), isStored)}
}

func (t *table) outcome() Outcome {
	outcome := t.played
	outcome.Left = t.left
	for _, member := range slices.Concat(t.left, t.members) {
		if member.ID == t.lastID && member.ID > t.lastStored {
			outcome.Challenger = member
		}
	}
	return outcome
}

package web

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/evolve/evolve/fitness"
	"github.com/evolve/evolve/internal/plumbing/text"
	"github.com/evolve/evolve/internal/report"
	"github.com/evolve/evolve/internal/view/playback"
	"github.com/evolve/evolve/runs"
	"github.com/evolve/evolve/sim"
)

// These bound a page's size on a large hill, where only the hardest opponents' strips keep their detail.
const (
	mostOpponents            = 1000
	mostColumns              = 120
	columnsInAll             = 3600
	hardest, detailedColumns = 20, 72
	// mostUnfolded is the most opponents that take room on the page at first.
	mostUnfolded = 24
)

// results are how a warrior does against each opponent, the lowest score first. Their
// counts are the stored ones. What is played for the page only fills its strips.
type results struct {
	Groups []group
	// Telling says that the lowest scores are those of the hardest opponents. Where a sample is too
	// small for that, Rematched has those that a closing step found.
	Telling   bool
	Rematched []report.OpponentResult
	// Shown counts the opponents with a row, and Of those without one too.
	Shown, Of int
	// Sampled says that some strip lacks starts, and Sampling that a later page may have more.
	Sampled, Sampling bool
	// Stacked says that some strip's columns stand for several places.
	Stacked bool
	Scale   scale
}

// A group is the opponents of one subfolder or role, or with one kind of result.
type group struct {
	Name string
	Rows []matchup
	Open bool
	// ByResult says that its rows were chosen for how they ended.
	ByResult bool
}

type matchup struct {
	Opponent runs.Entrant
	fitness.Tally
	Exact bool
	Strip strip
}

func loadResults(ctx context.Context, store *runs.Store, account report.Account, sampler *sampler) (results, error) {
	var r results
	rows := listMatchups(account)
	r.Of, r.Shown = len(rows), min(len(rows), mostOpponents)
	if r.Shown == 0 {
		return r, nil
	}
	rows = rows[:r.Shown]
	stored := account.Results()
	r.Telling, r.Rematched = report.TellsHardest(stored), report.Rematched(stored)
	pairs := make([]pair, len(rows))
	for i, row := range rows {
		opponent, err := account.Game.Decode(row.Opponent.Code)
		if err != nil {
			return r, fmt.Errorf("%s: %w", row.Opponent.Name, err)
		}
		outcomes, err := store.Outcomes(ctx, account.Subject.ID, row.Opponent.ID)
		if err != nil {
			return r, err
		}
		key := pairKey{account.ID, account.Subject.ID, row.Opponent.ID}
		pairs[i] = pair{key: key, a: account.Program, b: opponent, outcomes: []byte(outcomes)}
	}
	columns := min(mostColumns, columnsInAll/len(pairs))
	r.Sampling = sampler.fill(ctx, account.Game, pairs, 4*columns)
	for i, pair := range pairs {
		row, width := &rows[i], columns
		if i < hardest {
			width = max(columns, detailedColumns)
		}
		describe := func(start int) string { return account.Game.DescribeStart(pair.a, pair.b, start) }
		row.Exact, row.Strip = row.Battles() >= len(pair.outcomes), newStrip(pair.outcomes, width, describe)
		r.Sampled = r.Sampled || bytes.IndexByte(pair.outcomes, unplayed) >= 0
		r.Stacked = r.Stacked || row.Strip.Stacked
	}
	r.Groups = groupMatchups(rows, mostUnfolded)
	lineUp, err := playback.NewLineUp(account.Game, []sim.Warrior{pairs[0].a, pairs[0].b})
	if err != nil {
		return r, err
	}
	r.Scale = newScale(lineUp)
	return r, ctx.Err()
}

// listMatchups gives a row, with any stored tally, to each opponent that is seated or was met.
func listMatchups(account report.Account) (rows []matchup) {
	tallies := map[int64]fitness.Tally{}
	for _, stored := range account.Matchups {
		tallies[stored.OpponentID] = stored.Tally
	}
	for _, opponent := range account.Opponents {
		if tally, met := tallies[opponent.ID]; met || !opponent.Retired {
			rows = append(rows, matchup{Opponent: opponent, Tally: tally})
		}
	}
	slices.SortStableFunc(rows, hardestFirst)
	return rows
}

// hardestFirst puts the opponents that have not been met last.
func hardestFirst(a, b matchup) int {
	return cmp.Or(min(b.Battles(), 1)-min(a.Battles(), 1), cmp.Compare(a.Score(), b.Score()))
}

// IsLong says that the group scrolls in a box of its own.
func (g group) IsLong() bool { return len(g.Rows) > mostUnfolded }

// groupMatchups keeps the rows' order. It opens the first group, and the next ones while all fit
// in so many rows. A larger set with no subfolders is split by result.
func groupMatchups(rows []matchup, room int) (groups []group) {
	sizes, hasFolders := map[runs.Role]int{}, map[runs.Role]bool{}
	for _, row := range rows {
		sizes[row.Opponent.Role]++
		hasFolders[row.Opponent.Role] = hasFolders[row.Opponent.Role] || row.Opponent.Group != ""
	}
	for _, row := range rows {
		byResult := sizes[row.Opponent.Role] > room && !hasFolders[row.Opponent.Role] &&
			row.Opponent.Role != runs.Champion && !row.Opponent.Retired
		name := groupName(row, byResult)
		place := slices.IndexFunc(groups, func(g group) bool { return g.Name == name })
		if place < 0 {
			place, groups = len(groups), append(groups, group{Name: name, ByResult: byResult})
		}
		groups[place].Rows = append(groups[place].Rows, row)
	}
	// The validation set follows the hill, whose score is the headline's.
	slices.SortStableFunc(groups, func(a, b group) int { return a.rank() - b.rank() })
	for i := range groups {
		room -= len(groups[i].Rows)
		groups[i].Open = i == 0 || room >= 0
	}
	return groups
}

func (g group) rank() int {
	return slices.Index([]runs.Role{runs.OnHill, runs.Champion, runs.Validation}, g.Rows[0].Opponent.Role)
}

var roleNames = map[runs.Role]string{
	runs.OnHill: "Hill", runs.Champion: "Earlier champions", runs.Validation: "Validation",
}

func groupName(row matchup, byResult bool) string {
	name := roleNames[row.Opponent.Role]
	switch {
	case row.Opponent.Retired:
		return "No longer on the hill"
	case row.Opponent.Group != "":
		return name + ": " + row.Opponent.Group
	case !byResult:
		return name
	case row.Battles() == 0:
		return name + ": no stored result"
	}
	return name + ": " + [...]string{"those that beat it", "those that it draws with", "those that it beats"}[row.Points()]
}

// Summary gives how many of the group's opponents the warrior beats, and its
// weighted score against those that it has met. A group that was chosen by
// result has only its size: its score would mostly tell how it was chosen.
func (g group) Summary() string {
	beaten, battles, sum, weights, mark := 0, 0, 0.0, 0.0, ""
	for _, row := range g.Rows {
		if row.Battles() > 0 {
			beaten, battles = beaten+row.Points()/2, battles+row.Battles()
			sum += row.Opponent.Weight * row.Score()
			weights += row.Opponent.Weight
		}
		if !row.Exact {
			mark = "≈ "
		}
	}
	size := text.Counted(len(g.Rows), "opponent")
	switch {
	case weights == 0 || g.ByResult && mark == "":
		return size
	case g.ByResult:
		return fmt.Sprintf("%s, in a sample of %s each", size, text.Counted(battles/len(g.Rows), "battle"))
	}
	return fmt.Sprintf("beats %d of %d, score %s%.1f", beaten, len(g.Rows), mark, sum/weights)
}

// Outcomes are letters, as the table outcomes has them, or unplayed.
const (
	outcomeLetters = "LTW" // by sim.Outcome
	unplayed       = '.'
)

func tallyOf(outcomes []byte) fitness.Tally {
	count := func(outcome sim.Outcome) int { return bytes.Count(outcomes, []byte{outcomeLetters[outcome]}) }
	return fitness.Tally{Wins: count(sim.Win), Losses: count(sim.Loss), Ties: count(sim.Tie)}
}

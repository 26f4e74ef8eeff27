package web

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strconv"

	"github.com/evolve/evolve/internal/setup"
	"github.com/evolve/evolve/internal/view/playback"
	"github.com/evolve/evolve/runs"
	"github.com/evolve/evolve/sim"
	"github.com/evolve/evolve/sim/melee"
)

// A battleKey names a battle: a stored warrior, one of its run's opponents and a
// start. Where warriors come from files, only the start counts.
type battleKey struct {
	pairKey
	start int
}

func (n *numbers) battle() battleKey {
	return battleKey{pairKey{n.get("run"), n.get("warrior"), n.get("opponent")}, int(n.get("start"))}
}

// A match is the warriors that a replay page shows, at any of their starts.
type match struct {
	playback.LineUp
	// sides gives a start's warriors. In a melee they differ from start to start.
	sides func(start int) []playback.Warrior
}

// storedMatch reads a warrior of a run, and one of that run's opponents.
func storedMatch(ctx context.Context, store *runs.Store, key pairKey) (m match, err error) {
	warrior, err := store.Warrior(ctx, key.warrior)
	if err != nil {
		return m, err
	}
	if warrior.RunID != key.run {
		return m, fmt.Errorf("run %d has no warrior %d", key.run, key.warrior)
	}
	run, err := store.Run(ctx, key.run)
	if err != nil {
		return m, err
	}
	rules, inputs, err := setup.StoredRules(ctx, store, run)
	if err != nil {
		return m, err
	}
	seat := slices.IndexFunc(inputs.Opponents, func(e runs.Entrant) bool { return e.ID == key.opponent })
	if seat < 0 {
		return m, fmt.Errorf("run %d has no opponent %d", run.ID, key.opponent)
	}
	own := runs.Entrant{Name: fmt.Sprintf("Warrior %d", warrior.ID), Source: warrior.Source, Code: warrior.Code}
	game, entrants := rules.Game, []runs.Entrant{own, inputs.Opponents[seat]}
	pair := make([]sim.Warrior, len(entrants))
	for i, entrant := range entrants {
		if pair[i], err = game.Decode(entrant.Code); err != nil {
			return m, err
		}
	}
	if warrior.Genome != "" { // a design's source has the labels that its run's page shows
		if entrants[0].Source, err = rules.Readable(inputs, warrior, pair[0], sim.Header{}); err != nil {
			return m, err
		}
	}
	lineUp, err := playback.NewLineUp(game, pair)
	return match{lineUp, func(start int) (sides []playback.Warrior) {
		for side, program := range lineUp.Sides(start) {
			var entrant runs.Entrant
			if side < len(entrants) {
				entrant = entrants[side]
			} else {
				entrant = findCompanion(game, inputs.Opponents, program)
			}
			sides = append(sides, playback.NewWarrior(game, entrant.Name, program, sim.Source{Text: entrant.Source}, sim.Use{}))
		}
		return sides
	}}, err
}

// findCompanion finds which of a run's opponents fills a further seat of a melee.
func findCompanion(game sim.Game, opponents []runs.Entrant, program sim.Warrior) runs.Entrant {
	for _, opponent := range opponents {
		if decoded, err := game.Decode(opponent.Code); err == nil && melee.Member(decoded).Code() == program.Code() {
			return opponent
		}
	}
	return runs.Entrant{Name: "a companion", Source: game.Print(program, sim.Header{})}
}

type replayPage struct {
	head
	RunID, WarriorID int64
	// Pair has the address's fields that name the warriors.
	Pair        url.Values
	Sides       []shownSide
	Description string
	// Round counts from 1 where the battle is one of a series, and is otherwise 0.
	Round                        int
	Start, Previous, Next, Final int
	HasOffsets                   bool
	LowestOffset, HighestOffset  int
}

type shownSide struct {
	Name   string
	Source []string
}

// Query names a start of the page's warriors.
func (p replayPage) Query(start int) string {
	query := url.Values{"start": {strconv.Itoa(start)}}
	maps.Copy(query, p.Pair)
	return query.Encode()
}

// Link is the address of another start's page.
func (p replayPage) Link(start int) string { return "/replay?" + p.Query(start) }

func (s *replays) page(r *http.Request) (any, error) {
	numbers := numbers{request: r}
	key, offset := numbers.battle(), int(numbers.get("offset"))
	if numbers.err != nil {
		return nil, numbers.err
	}
	m, err := s.load(r.Context(), key.pairKey)
	if err != nil {
		return nil, err
	}
	start := key.start
	if m.HasOffsets() && r.FormValue("offset") != "" {
		start, err = m.StartAt(offset)
	}
	if err := cmp.Or(err, m.Check(start)); err != nil {
		return nil, err
	}
	page := replayPage{
		RunID:       key.run,
		WarriorID:   key.warrior,
		Pair:        url.Values{},
		Description: m.Describe(start),
		Round:       1 + slices.Index(m.Series(), start),
		Start:       start,
		Previous:    (start + m.Starts - 1) % m.Starts,
		Next:        (start + 1) % m.Starts,
		Final:       m.Starts - 1,
		HasOffsets:  m.HasOffsets(),
	}
	for name, id := range map[string]int64{"run": key.run, "warrior": key.warrior, "opponent": key.opponent} {
		if id != 0 {
			page.Pair.Set(name, strconv.FormatInt(id, 10))
		}
	}
	if page.HasOffsets {
		page.LowestOffset, page.HighestOffset = m.Offsets()
	}
	sides := m.sides(start)
	for side, warrior := range sides {
		page.Sides = append(page.Sides, shownSide{playback.Name(sides, side), warrior.Source})
	}
	page.head = head{Title: page.Sides[0].Name, Served: true}
	if len(sides) == 2 {
		page.Title += " against " + page.Sides[1].Name
	}
	return page, nil
}

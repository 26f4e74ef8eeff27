package runs

import (
	"context"
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
)

// A Comparison sets groups of runs side by side.
type Comparison struct {
	Groups []Group `json:"groups"`
	// Caveats say why the figures may mislead.
	Caveats []string `json:"caveats"`
}

// A Group is some runs, and the estimates over their champions and their costs.
type Group struct {
	Runs   []int64  `json:"runs"`
	Rules  string   `json:"rules"`
	Score  Estimate `json:"score"`
	Points Estimate `json:"points"`
	// Validation is nil unless each champion has such a score.
	Validation *Estimate `json:"validation"`
	// Lead is the score less that of the first group, for which it is nil.
	Lead    *Estimate `json:"lead"`
	Battles Estimate  `json:"battles"`
	Seconds Estimate  `json:"seconds"`
	// Settings are the keys of its first run's config that other groups set otherwise.
	Settings map[string]string `json:"settings"`
}

// An entry is a run with what decides whether it is like another.
type entry struct {
	Summary
	settings map[string]string // the config by dotted key, without the seed
	contest  [sha256.Size]byte // the game and the opponents
}

// Compare compares groups of run ids. Given none, it groups all the runs that
// have a champion, putting together those that differ only in their seeds.
func (s *Store) Compare(ctx context.Context, ids [][]int64) (Comparison, error) {
	groups, err := s.chosenGroups(ctx, ids)
	if len(ids) == 0 {
		groups, err = s.naturalGroups(ctx)
	}
	if err != nil {
		return Comparison{}, err
	}
	comparison := Comparison{Caveats: caveats(groups)}
	score := func(e entry) float64 { return e.Champion.Score }
	for i, entries := range groups {
		group := Group{
			Rules: entries[0].Rules, Settings: distinctSettings(entries[0], groups),
			Score:   meanOf(measure(entries, score)),
			Points:  meanOf(measure(entries, func(e entry) float64 { return float64(e.Champion.Points) })),
			Battles: meanOf(measure(entries, func(e entry) float64 { return float64(e.Battles) })),
			Seconds: meanOf(measure(entries, func(e entry) float64 { return e.Seconds })),
		}
		for _, entry := range entries {
			if group.Runs = append(group.Runs, entry.ID); entry.Rules != group.Rules {
				group.Rules = "mixed"
			}
		}
		if !slices.ContainsFunc(entries, func(e entry) bool { return e.Validation == nil }) {
			group.Validation = new(meanOf(measure(entries, func(e entry) float64 { return *e.Validation })))
		}
		if i > 0 {
			group.Lead = new(differenceOf(measure(entries, score), measure(groups[0], score)))
		}
		comparison.Groups = append(comparison.Groups, group)
	}
	return comparison, nil
}

func (s *Store) chosenGroups(ctx context.Context, ids [][]int64) ([][]entry, error) {
	groups := make([][]entry, len(ids))
	for i := range ids {
		for _, id := range ids[i] {
			summary, err := s.Summary(ctx, id)
			if err != nil {
				return nil, err
			}
			if summary.ChampionID == 0 {
				return nil, fmt.Errorf("run %d has not finished its first generation, so it has no champion", id)
			}
			entry, err := s.entry(ctx, summary)
			if err != nil {
				return nil, err
			}
			groups[i] = append(groups[i], entry)
		}
	}
	return groups, nil
}

func (s *Store) naturalGroups(ctx context.Context) (groups [][]entry, err error) {
	summaries, err := s.Summaries(ctx)
	if err != nil {
		return nil, err
	}
	for _, summary := range slices.DeleteFunc(summaries, func(s Summary) bool { return s.ChampionID == 0 }) {
		next, err := s.entry(ctx, summary)
		if err != nil {
			return nil, err
		}
		alike := func(group []entry) bool {
			return group[0].contest == next.contest && maps.Equal(group[0].settings, next.settings)
		}
		if i := slices.IndexFunc(groups, alike); i >= 0 {
			groups[i] = append(groups[i], next)
		} else {
			groups = append(groups, []entry{next})
		}
	}
	if len(groups) == 0 {
		return nil, fmt.Errorf("%s: no run has a champion to compare", s.path)
	}
	return groups, nil
}

func (s *Store) entry(ctx context.Context, summary Summary) (entry, error) {
	e := entry{Summary: summary, settings: map[string]string{}}
	var config map[string]any
	if err := toml.Unmarshal([]byte(summary.Config), &config); err != nil {
		return e, fmt.Errorf("the config of run %d: %w", summary.ID, err)
	}
	for name, value := range config {
		table, _ := value.(map[string]any)
		for key, setting := range table {
			e.settings[name+"."+key] = fmt.Sprint(setting)
		}
	}
	delete(e.settings, "search.seed")

	inputs, err := s.Inputs(ctx, summary.ID)
	hash := sha256.New()
	fmt.Fprintln(hash, summary.Rules, config["machine"], inputs.Files)
	for _, opponent := range inputs.Opponents {
		if opponent.Role == OnHill {
			fmt.Fprintf(hash, "%x %x\n", opponent.Weight, opponent.Code)
		}
	}
	hash.Sum(e.contest[:0])
	return e, err
}

func measure(entries []entry, of func(entry) float64) []float64 {
	values := make([]float64, len(entries))
	for i, entry := range entries {
		values[i] = of(entry)
	}
	return values
}

// distinctSettings looks only at groups of the same rules, since other rules have other defaults.
func distinctSettings(e entry, groups [][]entry) map[string]string {
	distinct := maps.Clone(e.settings)
	maps.DeleteFunc(distinct, func(key, value string) bool {
		return !slices.ContainsFunc(groups, func(other []entry) bool {
			return other[0].Rules == e.Rules && other[0].settings[key] != value
		})
	})
	return distinct
}

func caveats(groups [][]entry) []string {
	caveats := []string{}
	note := func(caveat string, applies func(group []entry, i int) bool) {
		var ids []string
		for _, group := range groups {
			for i, entry := range group {
				if applies(group, i) {
					ids = append(ids, fmt.Sprint(entry.ID))
				}
			}
		}
		if len(ids) > 0 {
			caveats = append(caveats, fmt.Sprintf("%s: run %s", caveat, strings.Join(ids, ", ")))
		}
	}
	first := groups[0][0]
	note(fmt.Sprintf("the game or the hill is not that of run %d, so the scores do not compare", first.ID),
		func(group []entry, i int) bool { return group[i].contest != first.contest })
	note("the hill moved, so the score is against the run's own champions too",
		func(group []entry, i int) bool { return group[i].settings["hill.join_every"] != "0" })
	note("the champion's score is not exact",
		func(group []entry, i int) bool { return !group[i].Champion.Exact })
	note("a seed is repeated within its group, which makes the interval too narrow",
		func(group []entry, i int) bool {
			return slices.ContainsFunc(group[:i], func(e entry) bool { return e.Seed == group[i].Seed })
		})
	return caveats
}

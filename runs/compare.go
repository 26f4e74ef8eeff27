package runs

import (
	"context"
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// A Comparison sets groups of runs side by side.
type Comparison struct {
	Groups []Group `json:"groups"`
	// Caveats say why the figures may mislead.
	Caveats []string `json:"caveats"`
}

// A Group is some runs, and the estimates over their champions and their costs.
type Group struct {
	Runs []int64 `json:"runs"`
	// Label is that of its runs, if they all have the same.
	Label  string   `json:"label"`
	Rules  string   `json:"rules"`
	Score  Estimate `json:"score"`
	Points Estimate `json:"points"`
	// Validation is nil unless each champion has such a score.
	Validation *Estimate `json:"validation"`
	// Lead is the score less that of the first group, for which it is nil.
	Lead *Lead `json:"lead"`
	// ValidationLead is the same for Validation, where both groups have one.
	ValidationLead *Lead    `json:"validation_lead"`
	Battles        Estimate `json:"battles"`
	Seconds        Estimate `json:"seconds"`
	// Settings are the keys of its first run's config that other groups set otherwise.
	Settings map[string]string `json:"settings"`
	// Champions has each run's own figures, and Curves the learning curves of them all.
	Champions []RunResult  `json:"champions"`
	Curves    []CurvePoint `json:"curves"`
}

// A RunResult is how one run of a group ended.
type RunResult struct {
	Run     int64   `json:"run"`
	Seed    int64   `json:"seed"`
	Score   float64 `json:"score"`
	Points  int     `json:"points"`
	Battles int     `json:"battles"`
	Exact   bool    `json:"exact"`
	// Validation is nil where the champion has no such score.
	Validation *float64 `json:"validation"`
	Summary    Summary  `json:"-"`
}

func resultOf(run Summary) RunResult {
	c := run.Champion
	result := RunResult{Run: run.ID, Seed: run.Seed, Score: c.Score, Points: c.Points, Battles: c.Battles, Exact: c.Exact, Summary: run}
	if validation := run.Validation(); validation != nil {
		result.Validation = &validation.Value
	}
	return result
}

// An entry is a run with what decides whether it is like another.
type entry struct {
	Summary
	settings map[string]string // the config by dotted key, without the seed
	contest  [sha256.Size]byte // the game and the opponents
	unseen   [sha256.Size]byte // the validation set
	files    [sha256.Size]byte // with the parts, and any file that it improves
}

// Compare compares groups of run ids. Given none, it groups all the runs that
// have a champion: by label, and those without one where they differ only in their seeds.
// A run that has not finished is left out of a group that has one that has.
func (s *Store) Compare(ctx context.Context, ids [][]int64) (Comparison, error) {
	groups, err := s.chosenGroups(ctx, ids)
	if len(ids) == 0 {
		groups, err = s.naturalGroups(ctx)
	}
	if err != nil {
		return Comparison{}, err
	}
	leftOut := dropUnfinished(groups)
	comparison := Comparison{Caveats: append(caveats(groups), leftOut...)}
	score := func(e entry) float64 { return e.Champion.Score }
	validation := func(e entry) float64 { return e.Validation().Value }
	for i, entries := range groups {
		group := Group{
			Label: entries[0].Label, Rules: entries[0].Rules, Settings: distinctSettings(entries[0], groups),
			Score:   meanOf(measure(entries, score)),
			Points:  meanOf(measure(entries, func(e entry) float64 { return float64(e.Champion.Points) })),
			Battles: meanOf(measure(entries, func(e entry) float64 { return float64(e.Battles) })),
			Seconds: meanOf(measure(entries, func(e entry) float64 { return e.Seconds })),
		}
		for _, entry := range entries {
			group.Runs, group.Champions = append(group.Runs, entry.ID), append(group.Champions, resultOf(entry.Summary))
			if entry.Rules != group.Rules {
				group.Rules = "mixed"
			}
			if entry.Label != group.Label {
				group.Label = ""
			}
		}
		if group.Curves, err = s.curves(ctx, group.Runs); err != nil {
			return Comparison{}, err
		}
		if !slices.ContainsFunc(entries, func(e entry) bool { return e.Validation() == nil }) {
			group.Validation = new(meanOf(measure(entries, validation)))
		}
		if i > 0 {
			group.Lead = leadOf(measure(entries, score), measure(groups[0], score))
			if group.Validation != nil && comparison.Groups[0].Validation != nil {
				group.ValidationLead = leadOf(measure(entries, validation), measure(groups[0], validation))
			}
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
			return group[0].Label == next.Label && (next.Label != "" || group[0].differsOnlyInSeed(next))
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
	settings, err := flatSettings(summary.Config)
	if err != nil {
		return e, fmt.Errorf("the config of run %d: %w", summary.ID, err)
	}
	machine := map[string]any{}
	for key, setting := range settings {
		e.settings[key] = fmt.Sprint(setting)
		if strings.HasPrefix(key, "machine.") {
			machine[key] = setting
		}
	}
	delete(e.settings, "rules")
	delete(e.settings, "search.seed")

	inputs, err := s.Inputs(ctx, summary.ID)
	e.files = sha256.Sum256(fmt.Append(nil, inputs.Files))
	maps.DeleteFunc(inputs.Files, func(path string, _ []byte) bool { return !IsGameFile(path) })
	contest, unseen := sha256.New(), sha256.New()
	fmt.Fprintln(contest, summary.Rules, machine, inputs.Files)
	for _, opponent := range inputs.Opponents {
		switch opponent.Role {
		case OnHill:
			fmt.Fprintf(contest, "%x %x\n", opponent.Weight, opponent.Code)
		case Validation:
			fmt.Fprintf(unseen, "%x %x\n", opponent.Weight, opponent.Code)
		}
	}
	contest.Sum(e.contest[:0])
	unseen.Sum(e.unseen[:0])
	return e, err
}

func (e entry) differsOnlyInSeed(other entry) bool {
	return e.contest == other.contest && e.files == other.files && maps.Equal(e.settings, other.settings)
}

func measure[T any](entries []T, of func(T) float64) []float64 {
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

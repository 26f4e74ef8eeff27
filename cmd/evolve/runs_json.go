package main

import (
	"github.com/evolve/evolve/fitness"
	"github.com/evolve/evolve/internal/report"
	"github.com/evolve/evolve/runs"
)

// A summaryJSON is an element of `evolve runs -json`.
type summaryJSON struct {
	Run       int64       `json:"run"`
	Label     string      `json:"label"`
	Rules     string      `json:"rules"`
	Seed      int64       `json:"seed"`
	Status    runs.Status `json:"status"`
	StartedAt string      `json:"started_at"`
	Version   string      `json:"version"`
	// Generation and Champion are null until the first generation is stored.
	Generation *int                `json:"generation"`
	Candidates int64               `json:"candidates"`
	Battles    int64               `json:"battles"`
	Seconds    float64             `json:"seconds"`
	Champion   *storedChampionJSON `json:"champion"`
}

type storedChampionJSON struct {
	ID              int64       `json:"id"`
	Generation      int         `json:"generation"`
	Origin          string      `json:"origin"`
	SeedName        string      `json:"seed_name,omitempty"`
	Provisional     bool        `json:"provisional"`
	Score           float64     `json:"score"`
	Points          int         `json:"points"`
	Battles         int         `json:"battles"`
	Exact           bool        `json:"exact"`
	Interval        *[2]float64 `json:"interval,omitempty"`
	Validation      *float64    `json:"validation"`
	ValidationBasis *basisJSON  `json:"validation_basis,omitempty"`
	fitness.Placing
	ValidationPlace *fitness.Placing `json:"validation_place,omitempty"`
}

// A basisJSON is what a validation score rests on.
type basisJSON struct {
	Battles           int         `json:"battles,omitempty"`
	Exact             bool        `json:"exact"`
	Interval          *[2]float64 `json:"interval,omitempty"`
	OpponentsInterval *[2]float64 `json:"opponents_interval,omitempty"`
}

func summaryAsJSON(run runs.Summary) summaryJSON {
	summary := summaryJSON{
		Run: run.ID, Label: run.Label, Rules: run.Rules, Seed: run.Seed, Status: run.Status, StartedAt: run.StartedAt,
		Version: run.Version, Candidates: run.Candidates, Battles: run.Battles, Seconds: run.Seconds,
	}
	if champion := run.Champion; champion.ID != 0 {
		summary.Generation = &run.Generation
		summary.Champion = &storedChampionJSON{
			ID: champion.ID, Generation: champion.Generation, Origin: champion.Origin,
			SeedName: run.ChampionSeed, Provisional: !run.Closed, Interval: report.Interval(champion.Score, run.Headline().Reach),
			Score: champion.Score, Points: champion.Points, Battles: champion.Battles, Exact: champion.Exact,
			Placing: run.Places.Hill,
		}
		if v := run.Validation(); v != nil {
			summary.Champion.Validation, summary.Champion.ValidationBasis = &v.Value, &basisJSON{
				v.Battles, v.Exact, report.Interval(v.Value, v.Reach), report.Interval(v.Value, v.OpponentsReach),
			}
		}
		if run.Places.Hill.Of == 0 {
			summary.Champion.ObjectiveScore = champion.Score
		}
		if run.Places.Validation.Of > 0 {
			summary.Champion.ValidationPlace = &run.Places.Validation
		}
	}
	return summary
}

// An accountJSON is the answer of `evolve show -json`.
type accountJSON struct {
	summaryJSON
	Source    string              `json:"source"`
	Matchups  []storedMatchupJSON `json:"matchups"`
	Operators []operatorJSON      `json:"operators"`
	Groups    []report.Subtotal   `json:"groups,omitempty"`
}

type storedMatchupJSON struct {
	Opponent string    `json:"opponent"`
	Role     runs.Role `json:"role"`
	Group    string    `json:"group,omitempty"`
	fitness.Tally
	Rematch fitness.Tally `json:"rematch,omitzero"`
}

type operatorJSON struct {
	Operator     string `json:"operator"`
	Candidates   int64  `json:"candidates"`
	Survivors    int64  `json:"survivors"`
	Improvements int64  `json:"improvements"`
}

func accountAsJSON(run report.Account) accountJSON {
	account := accountJSON{
		summaryJSON: summaryAsJSON(run.Summary),
		Source:      run.Source,
		Matchups:    []storedMatchupJSON{},
		Operators:   []operatorJSON{},
		Groups:      report.Subtotals(run.Results()),
	}
	for _, m := range run.Matchups {
		account.Matchups = append(account.Matchups, storedMatchupJSON{m.Opponent, m.Role, m.Group, m.Tally, run.Rematches[m.OpponentID]})
	}
	for _, o := range run.Operators {
		account.Operators = append(account.Operators, operatorJSON{o.Name, o.Candidates, o.Survivors, o.Improvements})
	}
	return account
}

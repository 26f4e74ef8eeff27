package web

import (
	"cmp"
	"context"
	"encoding/base64"
	"fmt"
	"html/template"
	"time"

	"github.com/evolve/evolve/fitness"
	"github.com/evolve/evolve/internal/report"
	"github.com/evolve/evolve/internal/setup/games"
	"github.com/evolve/evolve/runs"
	"github.com/evolve/evolve/sim/melee"
)

// A runPage shows a run and one of its warriors.
type runPage struct {
	head
	report.Account
	Setup                      contest
	Scores, Fitness, Diversity chart
	// Measured and Validated say that Scores has points at all, and some of the validation set.
	Measured, Validated bool
	// HillChanges counts the times that the hill has moved. Only then is there a Yardstick.
	HillChanges int
	Yardstick   yardstick
	Results     results
	Ancestry    ancestry
	Hall        []rated
	Archive     archive
}

// samplers play the battles that a run's page needs and the store lacks.
type samplers struct {
	strips    sampler
	yardstick rater
}

// newSamplers gives each so much time for a page.
func newSamplers(budget time.Duration) *samplers {
	return &samplers{sampler{budget: budget}, rater{budget: budget}}
}

// versionOf is what a run's page polls, to learn that the run has changed.
func versionOf(summary runs.Summary) string {
	return fmt.Sprintf("%s %d %d %t %d",
		summary.Status, summary.Generation, summary.ChampionID, summary.Closed, summary.Champion.Battles)
}

func loadRunPage(
	ctx context.Context, store *runs.Store, runID, warriorID int64, samplers *samplers,
) (page runPage, err error) {
	const chartPoints = 400
	if page.Account, err = report.ReadAccount(ctx, store, runID, warriorID, chartPoints); err != nil {
		return page, err
	}
	page.Title = fmt.Sprintf("Run %d", page.ID)
	page.Version = versionOf(page.Summary)
	page.Setup = describeContest(page.Run)
	if page.ChampionID == 0 {
		return page, nil
	}
	if err := page.loadCharts(ctx, store, chartPoints/4, &samplers.yardstick); err != nil {
		return page, err
	}
	if page.Results, err = loadResults(ctx, store, page.Account, &samplers.strips); err != nil {
		return page, err
	}
	page.Changing = page.Results.Sampling || page.Yardstick.Sampling
	steps, err := store.Lineage(ctx, page.Subject.ID)
	if err != nil {
		return page, err
	}
	famous, err := store.Hall(ctx, page.ID)
	if err != nil {
		return page, err
	}
	elites, err := store.Elites(ctx, page.ID)
	page.Ancestry = newAncestry(steps)
	page.Hall = newHall(page.Champion, famous, melee.TopScore(page.Game))
	page.Archive = newArchive(elites, page.Champion, melee.TopScore(page.Game))
	return page, err
}

func (p *runPage) loadCharts(ctx context.Context, store *runs.Store, points int, rater *rater) error {
	trained, errHill := store.Measurements(ctx, p.ID, runs.OnHill, points)
	validations, errValidation := store.Measurements(ctx, p.ID, runs.Validation, points)
	changes, err := store.HillChanges(ctx, p.ID)
	if err = cmp.Or(errHill, errValidation, err); err != nil {
		return err
	}
	p.Measured, p.Validated, p.HillChanges = len(trained)+len(validations) > 0, len(validations) > 0, len(changes)
	if p.Measured {
		curves := map[string][]runs.Measurement{"trained": trained, "validation": validations}
		p.Scores = scoreChart(curves, changes, p.Generation, melee.TopScore(p.Game))
	}
	p.Fitness = hallChart(p.History, changes, melee.TopScore(p.Game))
	p.Diversity = diversityChart(p.History)
	if len(changes) > 0 {
		p.Yardstick, err = measureYardstick(ctx, store, p.Account, rater)
	}
	return err
}

// Heading names the page's warrior by its standing.
func (p runPage) Heading() string {
	switch {
	case p.Subject.ID != p.ChampionID:
		return fmt.Sprintf("Warrior %d", p.Subject.ID)
	case p.Closed:
		return "Champion"
	}
	return "Provisional champion"
}

// SampleBattles is the size of the hall of fame's latest sample, or 0 if that was not recorded.
func (p runPage) SampleBattles() int { return p.History[len(p.History)-1].SampleBattles }

// PlaceBasis says what a place goes by, and how sure it is.
func (p runPage) PlaceBasis(placing fitness.Placing) string {
	basis := "by " + string(p.Objective)
	if p.Objective.Ranked() {
		basis = fmt.Sprintf("%s score %.1f", p.Objective, placing.ObjectiveScore)
	}
	if placing.IsOpen() {
		basis += fmt.Sprintf(", from %d to %d", placing.PlaceRange[0], placing.PlaceRange[1])
	}
	return basis
}

// Seated counts the opponents on the hill as it stands.
func (p runPage) Seated() (opponents int) {
	for _, opponent := range p.Opponents {
		if !isOffHill(opponent) {
			opponents++
		}
	}
	return opponents
}

// TopSuccess is the success that fills an operator's bar.
func (p runPage) TopSuccess() float64 { return cmp.Or(p.Operators[0].ImprovedPercent, 1) }

// Download is the source as an address, so that a report can offer it too.
func (p runPage) Download() template.URL {
	return template.URL("data:application/octet-stream;base64," + base64.StdEncoding.EncodeToString([]byte(p.File)))
}

// FileName is what to save the source as.
func (p runPage) FileName() (string, error) {
	preset, err := games.Find(p.Rules)
	if err != nil {
		return "", err
	}
	return fmt.Sprintf("warrior-%d%s", p.Subject.ID, preset.Endings[0]), nil
}

// A warriorLink leads to another warrior's page. A report has none, and shows the id alone.
type warriorLink struct {
	Served    bool
	RunID, ID int64
}

// LinkTo gives the template "warrior" what it needs.
func (p runPage) LinkTo(id int64) warriorLink { return warriorLink{p.Served, p.ID, id} }

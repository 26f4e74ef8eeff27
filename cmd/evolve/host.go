package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/urfave/cli/v3"

	"github.com/evolve/evolve"
	"github.com/evolve/evolve/fitness"
	"github.com/evolve/evolve/internal/plumbing/text"
	"github.com/evolve/evolve/internal/report"
	"github.com/evolve/evolve/internal/run/loop"
	"github.com/evolve/evolve/internal/setup"
	"github.com/evolve/evolve/internal/view/terminal"
	"github.com/evolve/evolve/runs"
)

// A host is the command line's side of one run: its cluster, its progress and its ending.
type host struct {
	cmd      *cli.Command
	backend  backend
	progress *terminal.Progress // nil while nothing is shown
	scoring  bool
	// otherHill is the -hill of resume.
	otherHill []string
}

// drive has a run started or resumed with the command's flags, and tells how it ended.
func (h *host) drive(ctx context.Context, play func(evolve.Options) (evolve.Result, error)) error {
	stopsItself.Store(false) // the run before it in a sweep has set it
	result, err := play(evolve.Options{
		DB:         h.cmd.String("db"),
		Label:      h.cmd.String("label"),
		Workers:    workers(h.cmd),
		Stops:      stops(h.cmd),
		Finish:     finish(h.cmd),
		Generator:  h.cmd.String("generator"),
		OnProgress: func(state evolve.Progress) { h.progress.Update(state) },
		OnNotice:   clusterNotice,
		Hill:       h.otherHill,
		Host:       h,
	})
	h.endProgress()
	if h.backend.close != nil {
		h.backend.close()
	}
	database := h.cmd.String("db")
	if moved, ok := errors.AsType[*runs.MovedError](err); ok {
		database = moved.Saved
	}
	howToResume := fmt.Sprintf("Resume with: evolve resume -db %s -run %d", shellWord(database), result.Run)
	if h.cmd.IsSet("generator") {
		howToResume += " -generator " + shellWord(h.cmd.String("generator"))
	}
	howToResume += h.hillFlags()
	switch {
	case err == nil && h.cmd.Bool("json"):
		return printJSON(result)
	case err == nil || result.Run == 0 || result.Champion != 0:
		return err
	case ctx.Err() != nil && errors.Is(err, context.Canceled):
		notice("Stopped. " + howToResume)
		return nil
	}
	return errors.Join(err, errors.New(howToResume))
}

// hillFlags names the other hill again. It may not be stored yet, and that does no harm if it is.
func (h *host) hillFlags() string {
	var flags strings.Builder
	for _, pattern := range h.otherHill {
		flags.WriteString(" -hill " + shellWord(pattern))
	}
	return flags.String()
}

func (h *host) endProgress() {
	if h.progress != nil {
		h.progress.Close()
		h.progress = nil
	}
}

func (h *host) Prepare(rules *setup.Rules) {
	rules.AllWarnings = h.cmd.Bool("warnings")
	if h.cmd.IsSet("skip-bad") {
		rules.Config.Hill.SkipBad = h.cmd.Bool("skip-bad")
	}
}

func (h *host) Inputs(rules *setup.Rules) (runs.Inputs, error) { return rules.Inputs(notice) }

func (h *host) Backend(ctx context.Context) (_ loop.Backend, err error) {
	h.backend, err = openBackend(ctx, h.cmd)
	return h.backend.Backend, err
}

func (h *host) Began(run *loop.Run) {
	stopsItself.Store(true)
	h.endProgress() // that of a ranking
	h.scoring = false
	notice(fmt.Sprintf("run %d in %s: %s, %s, seed %d",
		run.ID(), h.cmd.String("db"), run.Preset.Name, text.Counted(run.HillSize(), "opponent"), *run.Config.Search.Seed))
	h.progress = terminal.NewProgress(os.Stderr, run.Config.Fitness.Objective)
	if h.backend.status != nil {
		h.progress.Follow(h.backend.status)
	}
}

func (h *host) Scoring(state report.Scoring) {
	if !h.scoring {
		h.endProgress() // which leaves the search's last line standing
		h.progress, h.scoring = terminal.NewProgress(os.Stderr, fitness.Score), true
	}
	h.progress.Scoring(state)
}

func (h *host) Ended(ctx context.Context, run *loop.Run, champion report.Champion) error {
	if h.cmd.Bool("json") {
		return nil
	}
	improvement, err := run.Improvement(ctx, champion, h.Scoring)
	h.endProgress()
	terminal.Champion(stdout, champion)
	if err != nil {
		return err
	}
	if improvement != nil {
		fmt.Fprintf(stdout, "Beside the file that it improves, %s\n", improvementScores(improvement, champion))
	}
	if champion.Rating.Sample != fitness.EveryStart {
		fmt.Fprintf(stdout, "For the exact score: %s -finish exact\n", h.exportLine(run))
	}
	if champion.RankingCutShort && (champion.Places.Hill.IsOpen() || champion.Places.Validation.IsOpen()) {
		fmt.Fprintln(stdout, "For a narrower place, export it, and score it with", fullRanking)
	}
	return nil
}

// exportLine is the command that prints the run's champion.
func (h *host) exportLine(run *loop.Run) string {
	return fmt.Sprintf("evolve export -db %s -run %d", shellWord(h.cmd.String("db")), run.ID())
}

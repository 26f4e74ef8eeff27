package main

import (
	"context"
	"fmt"

	"github.com/urfave/cli/v3"

	"github.com/evolve/evolve/internal/plumbing/text"
	"github.com/evolve/evolve/internal/setup"
	"github.com/evolve/evolve/internal/view/playback"
	"github.com/evolve/evolve/sim"
)

type aloneJSON struct {
	Dies  bool                `json:"dies"`
	Cycle int                 `json:"cycle"`
	Death []playback.Sentence `json:"death"`
}

// playAlone runs a warrior with no opponent, and tells whether, when and how it kills itself.
func playAlone(ctx context.Context, cmd *cli.Command, rules *setup.Rules, files []setup.File) error {
	for _, flag := range []string{"offset", "start", "rounds", "sample", "losses"} {
		if cmd.IsSet(flag) {
			return misuse(cmd, "-%s needs an opponent", flag)
		}
	}
	lineUp, err := playback.NewLineUp(rules.Game, programsOf(files))
	if err != nil {
		return err
	}
	replay := lineUp.Replay(0)
	narrator := playback.NewNarrator(narrated(rules, files, sim.Use{}), replay)
	end, err := finishReplay(ctx, cmd, replay, narrator)
	if err != nil {
		return err
	}
	result, verdict := aloneJSON{Cycle: end.Tick, Death: []playback.Sentence{}}, narrator.Verdict(end)
	for _, death := range end.Deaths {
		if result.Dies = !death.OutOfTime && !death.StillRunning; result.Dies {
			result.Death = narrator.Explain(death)
		} else {
			verdict = fmt.Sprintf("%s is still alive when the rules end the battle, in cycle %s", narrator.Name(0), text.Count(end.Tick))
		}
	}
	if cmd.Bool("json") {
		return printJSON(result)
	}
	fmt.Fprintf(stdout, "Alone, %s.\n", text.Line(verdict))
	for _, sentence := range result.Death {
		fmt.Fprintln(stdout, text.Line(sentence.Text))
	}
	return nil
}

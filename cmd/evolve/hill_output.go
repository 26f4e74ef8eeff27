package main

import (
	"context"

	"github.com/urfave/cli/v3"

	"github.com/evolve/evolve/internal/hill"
	"github.com/evolve/evolve/internal/setup"
	"github.com/evolve/evolve/internal/view/terminal"
	"github.com/evolve/evolve/runs"
)

type hillJSON struct {
	Rules     string       `json:"rules"`
	Size      int          `json:"size"`
	Sample    int          `json:"sample,omitempty"`
	Standings []memberJSON `json:"standings"`
}

type memberJSON struct {
	Warrior string  `json:"warrior"`
	Place   int     `json:"place"`
	Score   float64 `json:"score"`
	Age     int     `json:"age"`
	Points  int     `json:"points"`
	Name    string  `json:"name,omitempty"`
	Author  string  `json:"author,omitempty"`
}

type refusalJSON struct {
	Warrior string `json:"warrior"`
	Reason  string `json:"reason"`
}

func describeHill(stored runs.Hill) hillJSON {
	described := hillJSON{Rules: stored.Rules, Size: stored.Size, Sample: stored.Sample, Standings: []memberJSON{}}
	for _, m := range stored.Members {
		described.Standings = append(described.Standings, memberJSON{m.Name, m.Place, m.Score, m.Age, m.Points, m.Title, m.Author})
	}
	return described
}

// hillChanges tells what a command did to a hill: each change as it comes, or all at the end as JSON.
type hillChanges struct {
	hillJSON
	PushedOff []string      `json:"pushed_off"`
	Removed   string        `json:"removed,omitempty"`
	Refused   []refusalJSON `json:"refused,omitempty"`
	Battles   int           `json:"battles"`

	cmd *cli.Command
	cut int
}

func (c *hillChanges) add(outcome hill.Outcome) {
	c.Battles, c.cut = c.Battles+outcome.Battles, c.cut+outcome.Cut
	for _, member := range outcome.Left {
		if member.Status == runs.Removed {
			c.Removed = member.Name
		} else {
			c.PushedOff = append(c.PushedOff, member.Name)
		}
	}
	if !c.cmd.Bool("json") {
		terminal.Challenge(stdout, outcome.Challenger, outcome.Left)
	}
}

// finish ends with the hill as it stands.
func (c *hillChanges) finish(ctx context.Context, path string) error {
	noteCuts(c.cut)
	stored, err := setup.ReadHill(ctx, path)
	if err != nil {
		return err
	} else if c.cmd.Bool("json") {
		c.hillJSON, c.PushedOff = describeHill(stored), append([]string{}, c.PushedOff...)
		return printJSON(c)
	}
	terminal.Hill(stdout, path, stored)
	return nil
}
